"""What a treatment of the drafts does: how often attackers pick the writer, how it reads, and whether it shows.

Alone, it measures CMCC's untouched drafts.
"""

import argparse
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from bench import neural
from bench.analyst import picks
from bench.attackers import NAMES
from bench.cmcc import PROTOCOLS, cmcc_folds
from bench.corpora import arguments, read_text

Fold = Mapping[str, Any]
# Per fold, the text of each draft.
Texts = Sequence[Mapping[Path, str]]
RESAMPLINGS = 2000
_EVEN_MARKS = str.maketrans("‘’“”", "''\"\"")
_DASH = re.compile(r" ?(?:—|--+) ?| [-–] ")


def untouched(folds: Sequence[Fold]) -> Texts:
    return [{path: read_text(path) for path in fold["drafts"]} for fold in folds]


def writers_of(folds: Sequence[Fold]) -> np.ndarray:
    """Of each row of hits."""
    return np.array([path.parent.name for fold in folds for lineup in fold["lineups"] for path in lineup["drafts"]])


def _as_it_is(path: Path) -> list[str]:
    return [read_text(path)]


def hits(folds: Sequence[Fold], texts: Texts, learn_from: Callable[[Path], list[str]] = _as_it_is) -> np.ndarray:
    """A row per draft of each line-up, and a column for each of the six attackers: did it pick the writer?"""
    named = []
    for fold, own in zip(folds, texts, strict=True):
        for lineup in fold["lineups"]:
            known = {name: [t for path in fold["known"][name] for t in learn_from(path)] for name in lineup["authors"]}
            named.append(picks(known, [own[path] for path in lineup["drafts"]]))
    return np.concatenate(named) == writers_of(folds)[:, None]


def neural_hits(folds: Sequence[Fold], texts: Texts) -> np.ndarray:
    """For CMCC: a column for each neural attacker, and one for all eight combined."""
    named = []
    for fold, own in zip(folds, texts, strict=True):
        known = {name: list(map(read_text, paths)) for name, paths in fold["known"].items()}
        drafts, usual = [own[path] for path in fold["drafts"]], list(map(read_text, fold["usual"]))
        named.append(picks(known, drafts, usual, combined=True)[:, len(NAMES) :])
    return np.concatenate(named) == writers_of(folds)[:, None]


def interval(values: np.ndarray, writers: np.ndarray, over: np.ndarray | None = None) -> tuple[float, float]:
    """Of the mean of `values`, or of its ratio to that of `over`: 90%, by resampling writers."""
    numbers = np.unique(writers, return_inverse=True)[1]
    above, below = np.bincount(numbers, values), np.bincount(numbers, over)
    drawn = np.random.default_rng(0).integers(len(above), size=(RESAMPLINGS, len(above)))
    low, high = np.quantile(above[drawn].sum(axis=1) / below[drawn].sum(axis=1), [0.05, 0.95])
    return low, high


def rate(values: np.ndarray, writers: np.ndarray, baseline: np.ndarray | None = None) -> str:
    shown = "{:.1%} ({:.0%} to {:.0%})".format(values.mean(), *interval(values, writers))
    if baseline is None or baseline is values:
        return shown
    share = "{:.2f} ({:.2f} to {:.2f})".format(values.mean() / baseline.mean(), *interval(values, writers, baseline))
    return f"{shown}, or {share} of untouched"


def _wording(text: str) -> str:
    return re.sub(r" (?=[,.;:?!](?: |$))", "", " ".join(_DASH.sub("—", text).translate(_EVEN_MARKS).split())).replace(
        "…", "..."
    )


def perplexity(texts: Texts) -> float:
    """GPT-2's, with typography evened out, so that only the wording counts."""
    loss, tokens = neural.scores("surprise", [_wording(text) for own in texts for text in own.values()]).sum(axis=0)
    return float(np.exp(loss / tokens))


def detection(texts: Texts) -> float:
    """How often a classifier, trained on other writers, tells treated from untouched text."""
    treated = {path: text for own in texts for path, text in own.items()}
    pairs = [version for path, text in treated.items() for version in (read_text(path), text)]
    writers = np.repeat([path.parent.name for path in treated], 2)
    features = TfidfVectorizer(token_pattern=r"\w+(?:'\w+)?|[^\w\s]", ngram_range=(1, 2), min_df=5, sublinear_tf=True)
    detector = make_pipeline(features, LogisticRegression(C=10, max_iter=1000))
    return cross_val_score(detector, pairs, [0, 1] * len(treated), groups=writers, cv=GroupKFold(5)).mean()


def report(folds: Sequence[Fold], treatments: Mapping[str, Texts], args: argparse.Namespace) -> None:
    """`args` come from a parser that `add_options` has seen."""
    writers, plain = writers_of(folds), untouched(folds)
    baseline = hits(folds, plain).mean(axis=1)
    print(f"{len(writers)} drafts by {len(set(writers))} writers")
    for name, texts in {"untouched": plain, **treatments}.items():
        each, treated = hits(folds, texts), texts is not plain
        print(f"{name}: {rate(each.mean(axis=1), writers, baseline if treated else None)}")
        print("  " + ", ".join(f"{who} {share:.1%}" for who, share in zip(NAMES, each.mean(axis=0), strict=True)))
        if treated:
            print(f"  told from untouched: {detection(texts):.1%}")
        if treated and args.perplexity:
            print(f"  perplexity: {perplexity(texts) / perplexity(plain) - 1:+.1%}")
        if args.neural:
            after, before = (neural_hits(folds[:1], version[:1]).T for version in (texts, plain))
            for who, own, usual in zip((*neural.ATTACKERS, "all eight combined"), after, before, strict=True):
                print(f"  {who}, first rotation: {rate(own, writers_of(folds[:1]), usual if treated else None)}")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--test", action="store_true", help="CMCC's test writers, not its development writers")
    parser.add_argument("--protocol", choices=PROTOCOLS, default="new-subject")
    parser.add_argument("--folds", type=int, default=3, help="use only the first so many rotations")
    parser.add_argument("--perplexity", action="store_true", help="GPT-2's; needs TORCH_PYTHON")
    parser.add_argument("--neural", action="store_true", help="the neural attackers; needs TORCH_PYTHON")


def chosen_folds(args: argparse.Namespace) -> list[Fold]:
    return cmcc_folds(args.corpora, args.test, args.protocol)[: args.folds]


def main() -> None:
    parser = arguments(__doc__.splitlines()[0])
    add_options(parser)
    args = parser.parse_args()
    report(chosen_folds(args), {}, args)


if __name__ == "__main__":
    main()
