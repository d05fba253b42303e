"""Each method of attribution, beside what its paper reports."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from sklearn.model_selection import StratifiedKFold

from anon_lsp.attribution.methods.classifiers import CLASSIFIERS
from anon_lsp.attribution.methods.distractors import distractor_test
from anon_lsp.attribution.methods.rhythm import distribution, divergences, pattern_counts
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.table import CountTable, most_frequent, numbered
from anon_lsp.attribution.tools.attribute import FEATURE_SETS, PRETRAINED, Attribution, analyst_maker
from anon_lsp.features.pieces import Piece, count_piece, cut_evenly
from anon_lsp.features.rhythm import MARKS, WINDOWS, rhythm_patterns
from anon_lsp.objective.space import load_space
from bench.corpora import arguments, authors, document, draft_piece, ebg_folds, sample_pieces

AUTHOR_COUNTS = (5, 10, 20, 40)
DRAWS = 3
RHYTHM_AUTHORS = 8
RHYTHM_DRAWS = 50


def _accuracy(method: str, classifier: str, tally: CountTable, names: np.ndarray, known, asked) -> np.ndarray:
    candidates, numbers = np.unique(names[known], return_inverse=True)
    reference = tally.rows(known)
    score = analyst_maker(method, classifier)(reference).learn(reference, numbers)
    return candidates[score(tally.rows(asked)).argmax(axis=1)] == names[asked]


def ebg(corpora: Path) -> None:
    """A file is one piece, with all its phrases. Which observations are the most frequent is settled once."""
    paths = sorted((corpora / "ebg").glob("samples/*/*.txt"))
    names = [path.parent.name for path in paths]
    essays = {kind: sorted((corpora / "ebg" / kind).glob("*.txt")) for kind in ("disguised", "imitation")}
    samples = np.arange(len(paths))
    for own in essays.values():
        paths, names = paths + own, names + [path.stem for path in own]
    pieces, names, row = list(map(draft_piece, paths)), np.array(names), {path: i for i, path in enumerate(paths)}
    tally = most_frequent([pieces[: len(samples)]]).tally(pieces)
    tally = replace(tally, embedded=load_space().embed(pieces))

    print("EBG-45, documents kept apart (chance 2.2%)")
    folds = [
        (np.array([row[p] for own in fold["known"].values() for p in own]), np.array([row[p] for p in fold["drafts"]]))
        for fold in ebg_folds(corpora)
    ]
    for method in (PRETRAINED, *METHODS):
        for classifier in CLASSIFIERS if method in FEATURE_SETS else ("",):
            hits = np.concatenate([_accuracy(method, classifier, tally, names, *fold) for fold in folds])
            print(f"  {method:16}{classifier:9}{hits.mean():6.1%}", flush=True)

    disguises = [[row[path] for path in own] for own in essays.values()]
    _writeprints_by_count(tally, names, samples, list(map(np.array, disguises)))


def _writeprints_by_count(tally: CountTable, names: np.ndarray, samples: np.ndarray, essays: list[np.ndarray]) -> None:
    print("Writeprints SVM: authors, shuffled ten-fold, disguised, imitation")
    for count in AUTHOR_COUNTS:
        results = []
        for draw in range(DRAWS):
            chosen = Random(draw).sample(sorted(set(names)), count)
            rows = samples[np.isin(names[samples], chosen)]
            splits = StratifiedKFold(10, shuffle=True, random_state=draw).split(rows, names[rows])
            tests = [[(rows[known], rows[asked]) for known, asked in splits]]
            tests += [[(rows, own[np.isin(names[own], chosen)])] for own in essays]
            hits = [[_accuracy("writeprints", "svm", tally, names, *split) for split in test] for test in tests]
            results.append([np.concatenate(test).mean() for test in hits])
        print(f"  {count:3}", *(f"{rate:7.1%}" for rate in np.mean(results, axis=0)), flush=True)


def _unthinned(paths: Sequence[Path]) -> list[Piece]:
    texts = [document(path).sentences for path in paths]
    return [count_piece(text[cut], thinned=False) for text in texts for cut in cut_evenly(text)]


def federalist(corpora: Path) -> None:
    papers = authors(corpora / "federalist")
    known = {name: sample_pieces(papers[name]) for name in ("madison", "hamilton", "jay")}
    disputed = [_unthinned([path]) for path in papers["disputed"]]
    for method in (PRETRAINED, "characters", "writeprints", "delta"):
        madison = Attribution(known, method).scores(disputed).argmax(axis=1) == 0
        print(f"Disputed Federalist papers given to Madison, {method}: {madison.sum()} of {len(madison)}")
    rivals = [papers["hamilton"], papers["jay"], *list(authors(corpora / "ebg/samples").values())[:3]]
    pieces, numbers = numbered(map(_unthinned, rivals))
    tally = most_frequent([]).tally
    asked = tally([piece for paper in disputed for piece in paper])
    values = distractor_test(tally(_unthinned(papers["madison"])), asked, tally(pieces), numbers)
    print(f"Juola's test of them against Madison, with five distractors: {values}, combined {values.combined}")


def rhythm(corpora: Path) -> None:
    """Summed pairwise divergence among eight journalists, as written and with each one's sentences shuffled."""
    chance, written, shuffled = Random(0), [], []
    for paths in authors(corpora / "news").values():
        texts = [document(path).sentences for path in paths]
        pool = [sentence for text in texts for sentence in text]
        mixed = iter(chance.sample(pool, len(pool)))
        for kept, arranged in ((written, texts), (shuffled, [[next(mixed) for _ in text] for text in texts])):
            kept.append(Counter(pattern for text in arranged for pattern in rhythm_patterns(text)))
    draws = [chance.sample(range(len(written)), RHYTHM_AUTHORS) for _ in range(RHYTHM_DRAWS)]
    for mark in MARKS:
        for label, rhythms in (("as written", written), ("shuffled", shuffled)):
            shares = [distribution(pattern_counts(rhythms, mark, window)) for window in WINDOWS]
            sums = [np.mean([divergences(s[draw], s[draw]).sum() / 2 for draw in draws]) for s in shares]
            print(f"{mark:7}{label:11}", *(f"{total:6.2f}" for total in sums))


PARTS: dict[str, Callable[[Path], None]] = {"ebg": ebg, "federalist": federalist, "rhythm": rhythm}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=PARTS)
    args = parser.parse_args()
    for name in [args.only] if args.only else PARTS:
        PARTS[name](args.corpora)


if __name__ == "__main__":
    main()
