"""The EBG-10 protocol: how often the attackers pick the writer, for any treatment of the drafts."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from bench.attackers import NAMES, Attackers
from bench.corpora import read_text

# A variant's name, then its text of each draft.
Variants = Mapping[str, Mapping[Path, str]]


def _as_it_is(path: Path) -> list[str]:
    return [read_text(path)]


def lineup_hits(
    fold: Mapping[str, Any], variants: Variants, learn_from: Callable[[Path], list[str]] = _as_it_is
) -> dict[str, np.ndarray]:
    """Per variant, one row per draft of each line-up and one column per attacker: did it pick the writer?"""
    rows: dict[str, list[np.ndarray]] = {name: [] for name in variants}
    for lineup in fold["lineups"]:
        known = {name: [t for path in fold["known"][name] for t in learn_from(path)] for name in lineup["authors"]}
        attackers = Attackers(known)
        truth = np.array([path.parent.name for path in lineup["drafts"]])
        for name, texts in variants.items():
            picks = attackers.attribute([texts[path] for path in lineup["drafts"]])
            rows[name].append(np.array([picks[attacker] == truth for attacker in NAMES]).T)
    return {name: np.concatenate(parts) for name, parts in rows.items()}


def print_hits(folds: Sequence[Mapping[str, np.ndarray]]) -> None:
    print(f"{'':24}{'hit rate':>9}", *(f"{name[-14:]:>14}" for name in NAMES), " by fold")
    for name in folds[0]:
        hits = np.concatenate([fold[name] for fold in folds])
        by_attacker = (f"{rate:14.1%}" for rate in hits.mean(axis=0))
        print(f"{name:24}{hits.mean():9.1%}", *by_attacker, "", *(f"{fold[name].mean():.1%}" for fold in folds))
