"""How often each syntax rule applies, what all cost, and a random sample of their proposals to read."""

import random
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

from anon_lsp.rewriting.proposal import Proposal, signed
from anon_lsp.rewriting.sources.syntax import PAIR_RULES, RULES
from anon_lsp.text.document import Document
from anon_lsp.text.spans import apply_edits
from bench.corpora import arguments, document, ebg_folds

DOCUMENTS_PER_CORPUS = 60
# Of CMCC, only the writers outside the test line-up.
DEVELOPMENT = (("crowd/*",), ("blogs/*",), ("news/*",), ("cmcc/x*", "cmcc/w21"))

# The proposals of each rule, by its id and the text that they change.
Places = dict[tuple[str, str], list[Proposal]]


def draw(corpora: Path, chance: random.Random) -> list[Document]:
    groups = [sorted(path for name in names for path in corpora.glob(f"{name}/*.txt")) for names in DEVELOPMENT]
    groups.append([path for paths in ebg_folds(corpora)[0]["known"].values() for path in paths])
    return [document(path) for paths in groups for path in chance.sample(paths, DOCUMENTS_PER_CORPUS)]


def proposals(one: Document) -> list[tuple[str, Proposal]]:
    found = [(sentence.text, each) for sentence in one.sentences for rule in RULES for each in rule(sentence)]
    for first, second in ((a.sentence, b.sentence) for a, b in pairwise(one.located) if a.paragraph is b.paragraph):
        for rule in PAIR_RULES:
            found += [(f"{first.text} {second.text}", each) for each in signed("syntax", rule, rule(first, second))]
    return found


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--read", type=int, default=0, metavar="N", help="print N proposals, each from another place")
    parser.add_argument("--rule", default="", metavar="NAME", help="print only those of this rule")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    documents = draw(options.corpora, chance)
    sentences = sum(len(one.sentences) for one in documents)

    started = time.process_time()
    found = [each for one in documents for each in proposals(one)]
    seconds = time.process_time() - started

    places: Places = {}
    for text, proposal in found:
        places.setdefault((proposal.id, text), []).append(proposal)
    wanted = [place for place in places if place[0].endswith(options.rule)]
    for rule, text in chance.sample(wanted, min(options.read, len(wanted))):
        print(f"[{rule}]\n- {text}\n+ {apply_edits(text, chance.choice(places[rule, text]).edits)}")
    for rule, count in Counter(rule for rule, _ in places).most_common():
        print(f"{rule:40} {1000 * count / sentences:6.1f} in 1,000 sentences")
    print(f"{sentences:,} sentences; for each, {len(places) / sentences:.2f} rules apply,")
    print(f"offering {len(found) / sentences:.2f} proposals in {1000 * seconds / sentences:.2f} ms")


if __name__ == "__main__":
    main()
