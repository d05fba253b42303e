import argparse
from pathlib import Path

from scripts.lexicons import classes, details, nouns, pairs, spelling, thesaurus

parser = argparse.ArgumentParser(prog="python -m scripts.lexicons")
parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
arguments = parser.parse_args()

spelling.build_dictionary(arguments.scowl)
spelling.build_varieties(arguments.scowl)
spelling.build_irregular_forms(arguments.scowl)
pairs.build_pairs(arguments.wordnet)
nouns.build_noun_kinds(arguments.wordnet)
classes.build_noun_classes(arguments.wordnet)
details.build_detail_nouns(arguments.wordnet)
thesaurus.build_thesaurus(arguments.wordnet)
