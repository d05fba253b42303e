"""The fluency judge: how much likelier a small language model finds a sentence after an edit."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from anon_lsp.language_models.runtime import Network
from anon_lsp.language_models.tree import TokenTree, shared_start

JUDGE = Path(__file__).parent / "judge"
# Tokens scored after an edit. More cost time and agree little better with the whole sentence: see bench/fluency.py.
WINDOW = 5
# Two tokens, since what a model predicts from its very first token does not survive quantising.
LEAD_IN = ".\n"
MAX_TOKENS = 512
_BATCH_TOKENS = 64


class _Change(NamedTuple):
    """`tokens` take the place of the original's from `start` to `end`. Both include the window."""

    start: int
    end: int
    tokens: tuple[int, ...]


class FluencyJudge:
    """Keeps nothing between calls, and may be shared by threads."""

    def __init__(self, folder: Path = JUDGE, threads: int = 1, window: int = WINDOW) -> None:
        self._network = Network(folder, threads, "Install anon-lsp again.", keeps_memory=False)
        self._window = window
        self._lead_in = self._network.encode(LEAD_IN)

    def changes(self, original: str, variants: Sequence[str], before: str = "") -> list[float]:
        """Each variant's log-probability less the original's, in nats, whatever the other variants are.

        `before` is text that leads up to both. What is too long to judge gets minus infinity.
        """
        old = self._tokens(before, original)
        changes = [self._change(old, self._tokens(before, variant)) for variant in variants]
        scores = self._score(old, [change for change in dict.fromkeys(changes) if change])
        return [scores[change] if change else -math.inf for change in changes]

    def _tokens(self, before: str, text: str) -> list[int]:
        return self._lead_in + self._network.encode(f"{before} {text}" if before else text)

    def _change(self, old: list[int], new: list[int]) -> _Change | None:
        if max(len(old), len(new)) > MAX_TOKENS:
            return None
        start = shared_start(old, new)
        unscored = max(shared_start(old[start:][::-1], new[start:][::-1]) - self._window, 0)
        return _Change(start, len(old) - unscored, tuple(new[start : len(new) - unscored]))

    def _score(self, old: list[int], changes: list[_Change]) -> dict[_Change, float]:
        if not changes:
            return {}
        texts = [(*old[: change.start], *change.tokens) for change in changes]
        originals = [tuple(old[: change.end]) for change in changes]
        # For each beginning of a text, the tokens after it whose probability is needed.
        needed: dict[tuple[int, ...], set[int]] = {}
        for change, *pair in zip(changes, texts, originals, strict=True):
            for text in pair:
                for end in range(1, len(text)):
                    following = needed.setdefault(text[:end], set())
                    if end >= change.start:
                        following.add(text[end])
        found = self._log_probabilities(needed)

        def total(text: tuple[int, ...], start: int) -> float:
            return math.fsum(found[text[: end + 1]] for end in range(start, len(text)))

        return {
            change: total(text, change.start) - total(original, change.start)
            for change, text, original in zip(changes, texts, originals, strict=True)
        }

    def _log_probabilities(self, needed: dict[tuple[int, ...], set[int]]) -> dict[tuple[int, ...], float]:
        tree = TokenTree(self._network)
        paths: dict[tuple[int, ...], tuple[int, ...]] = {(): ()}
        found: dict[tuple[int, ...], float] = {}
        # In sorted order, a batch can need no earlier token but those on the last one's path.
        ordered = sorted(needed)
        for first in range(0, len(ordered), _BATCH_TOKENS):
            batch = ordered[first : first + _BATCH_TOKENS]
            for text in batch:
                paths[text] = tree.add(paths[text[:-1]], text[-1:])
            asked = [text for text in batch if needed[text]]
            for text, row in zip(asked, tree.run([paths[text][-1] for text in asked]), strict=True):
                found |= {(*text, token): float(row[token]) for token in needed[text]}
            tree.keep([paths[batch[-1]]])
        return found


_loaded, _loading = cache(FluencyJudge), Lock()


def fluency_judge() -> FluencyJudge:
    with _loading:
        return _loaded()
