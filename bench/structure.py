"""How often each structural rule applies, what all cost, and a random sample of their output to read."""

import random
import time
from collections import Counter
from itertools import pairwise

from anon_lsp.rewriting.sources.syntax import PAIR_RULES, PATTERNS, RULES
from anon_lsp.rewriting.sources.syntax.patterns import as_rule
from anon_lsp.text.spans import apply_edits
from bench.corpora import arguments, document, ebg_folds

DOCUMENTS_PER_CORPUS = 60


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--read", type=int, default=0, metavar="N", help="print N rewrites, each from another place")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    corpora = [sorted((options.corpora / name).glob("*/*.txt")) for name in ("crowd", "blogs", "news")]
    corpora.append([path for paths in ebg_folds(options.corpora)[0]["known"].values() for path in paths])
    documents = [document(path) for paths in corpora for path in chance.sample(paths, DOCUMENTS_PER_CORPUS)]
    sentences = [sentence for one in documents for sentence in one.sentences]
    neighbours = [pair for one in documents for pair in pairwise(one.located)]
    pairs = [(a.sentence, b.sentence) for a, b in neighbours if a.paragraph is b.paragraph]

    started = time.process_time()
    offered = sum(len(list(rule(sentence))) for sentence in sentences for rule in RULES)
    offered += sum(len(list(rule(*pair))) for pair in pairs for rule in PAIR_RULES)
    seconds = time.process_time() - started

    runs = [(pattern.propose.__name__, as_rule([pattern]), [(one,) for one in sentences]) for pattern in PATTERNS]
    runs += [(rule.__name__, rule, pairs) for rule in PAIR_RULES]
    places = [
        (name, " ".join(sentence.text for sentence in given), rewrites)
        for name, rule, inputs in runs
        for given in inputs
        if (rewrites := list(rule(*given)))
    ]
    for name, text, rewrites in chance.sample(places, options.read):
        print(f"[{name}]\n- {text}\n+ {apply_edits(text, chance.choice(rewrites).edits)}")
    for name, count in Counter(name for name, _, _ in places).most_common():
        print(f"{name:32} {1000 * count / len(sentences):6.1f} in 1,000 sentences")
    print(f"{len(sentences):,} sentences; for each, {len(places) / len(sentences):.2f} rules apply,")
    print(f"offering {offered / len(sentences):.2f} rewrites in {1000 * seconds / len(sentences):.2f} ms")


if __name__ == "__main__":
    main()
