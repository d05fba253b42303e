"""Whether a word is written with a capital, and whether it names a person or a thing."""

from pathlib import Path

from anon_lsp.text.dictionary import zipf
from scripts.lexicons.output import write_table
from scripts.lexicons.wordnet import PARTS, read_senses, read_synsets

_MIN_ZIPF = 2.5
_ANIMALS, _PEOPLE = 5, 18
_SURE_SHARE = 0.85


def build_noun_kinds(wordnet: Path) -> None:
    """Per word, letters for: l written in lower case, c with a capital, p a person, t a thing."""
    kinds: dict[str, set[str]] = {}
    synsets = {part: read_synsets(wordnet, part) for part in PARTS}
    for word in (word for part in synsets.values() for synset in part.values() for word in synset.words):
        if word.isalpha() and zipf(word) >= _MIN_ZIPF and not word.isupper():
            kinds.setdefault(word.lower(), set()).add("l" if word.islower() else "c")
    for word, senses in read_senses(wordnet, "NOUN").items():
        common = [(synsets["NOUN"][offset], count) for offset, count in senses.items()]
        common = [(synset.subject, count) for synset, count in common if word in synset.words]
        if word in kinds and (total := sum(count for _, count in common)):
            if sum(count for subject, count in common if subject == _PEOPLE) >= _SURE_SHARE * total:
                kinds[word].add("p")
            elif sum(count for subject, count in common if subject not in (_ANIMALS, _PEOPLE)) >= _SURE_SHARE * total:
                kinds[word].add("t")
    write_table("syntax-nouns.tsv.gz", {word: "".join(sorted(letters)) for word, letters in kinds.items()})
