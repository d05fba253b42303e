"""What `fix` does to the drafts, by the yardstick. The attackers never steer an edit.

Parts: main; curve (the hit rate against perplexity, as more edits are taken); ebg (EBG-10, a development figure);
retrained (attackers who also train on fixed text); and effects (what `fix` does to the product's own view).
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from anon_lsp.analysis.odds import log_odds
from bench import yardstick
from bench.corpora import arguments, by_author, ebg_folds, read_text
from bench.fixed_drafts import analyser_for, is_wording, with_fixes
from bench.treated import Fold, fixed_texts, planned_fixes

CURVE = (0, 5, 10, 20)


def main_part(folds: Sequence[Fold], args: argparse.Namespace) -> None:
    yardstick.report(folds, {"fixed": fixed_texts(folds)}, args)
    drafts = [(fold["known"][path.parent.name], read_text(path)) for fold in folds for path in fold["drafts"]]
    edits = sum(sum(map(is_wording, planned_fixes(*draft))) for draft in drafts)
    print(f"Changes of wording in 500 words: {500 * edits / sum(len(text.split()) for _, text in drafts):.1f}")


def curve_part(folds: Sequence[Fold], args: argparse.Namespace) -> None:
    yardstick.report(folds, {f"typography and {limit} edits": fixed_texts(folds, limit) for limit in CURVE}, args)


def ebg_part(_: Sequence[Fold], args: argparse.Namespace) -> None:
    main_part(ebg_folds(args.corpora)[: args.folds], args)


def retrained_hits(fold: Fold, texts: dict[Path, str]) -> np.ndarray:
    """The attackers run `fix` on each suspect's known files, against that suspect's other files, and train on both."""

    def both(path: Path) -> list[str]:
        text, others = read_text(path), [known for known in fold["known"][path.parent.name] if known != path]
        return [text, with_fixes(text, planned_fixes(others, text))]

    return yardstick.hits([fold], [texts], both).mean(axis=1)


def retrained_part(folds: Sequence[Fold], _: argparse.Namespace) -> None:
    hits = np.concatenate(list(map(retrained_hits, folds, fixed_texts(folds))))
    baseline = yardstick.hits(folds, yardstick.untouched(folds)).mean(axis=1)
    print(f"fixed, retrained: {yardstick.rate(hits, yardstick.writers_of(folds), baseline)}")


def effects_part(folds: Sequence[Fold], _: argparse.Namespace) -> None:
    changes = []
    for fold, fixed in zip(folds, fixed_texts(folds), strict=True):
        for name, drafts in by_author(fold["drafts"]).items():
            analyser = analyser_for(fold["known"][name])
            for path in drafts:
                old, new = (analyser.judge(text, "text") for text in (read_text(path), fixed[path]))
                changes.append((old.risk, new.risk, log_odds(new.risk) - log_odds(old.risk), new.score - old.score))
    before, after, moves, scores = np.transpose(changes)
    print(f"Mean risk: {before.mean():.1%} before, {after.mean():.1%} after")
    print(f"Log-odds of the risk per unit of score: {moves @ scores / (scores @ scores):.1f}")


def main() -> None:
    parts = {
        "main": main_part,
        "curve": curve_part,
        "ebg": ebg_part,
        "retrained": retrained_part,
        "effects": effects_part,
    }
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=["main"], metavar="PART")
    yardstick.add_options(parser)
    args = parser.parse_args()
    for part in args.parts:
        parts[part](yardstick.chosen_folds(args), args)


if __name__ == "__main__":
    main()
