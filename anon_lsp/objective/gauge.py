"""Where a draft stands, and what a change in its counts would do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.features.pieces import PIECE_WORDS
from anon_lsp.features.tally import Tally
from anon_lsp.features.vocabulary import Integers, Vector
from anon_lsp.objective.space import Space
from anon_lsp.objective.targets import Targets
from anon_lsp.objective.writer import Writer


class Changes(NamedTuple):
    """What each of several alternatives would do to the counts, as a sparse table ordered by row."""

    rows: Integers
    columns: Integers
    amounts: Integers
    words: Integers  # per row

    def row(self, row: int) -> "Changes":
        start, end = self.rows.searchsorted((row, row + 1))
        rows = np.zeros(end - start, np.int32)
        return Changes(rows, self.columns[start:end], self.amounts[start:end], self.words[row : row + 1])

    @staticmethod
    def netted(rows: Integers, columns: Integers, amounts: Integers, words: Integers) -> "Changes":
        keys, inverse = np.unique(rows.astype(np.int64) << 16 | columns, return_inverse=True)
        sums = np.bincount(inverse, amounts, len(keys))
        keys = keys[sums != 0]
        return Changes(
            (keys >> 16).astype(np.int32), (keys & 0xFFFF).astype(np.int16), sums[sums != 0].astype(np.int32), words
        )

    @staticmethod
    def stacked(tables: Sequence["Changes"]) -> "Changes":
        nothing = np.empty(0, np.int32)
        rows, columns, amounts, words = map(np.concatenate, zip(Changes(*[nothing] * 4), *tables, strict=True))
        firsts = np.cumsum([0, *(len(table.words) for table in tables)])[:-1]
        shifts = np.repeat(firsts, [len(table.rows) for table in tables])
        return Changes(rows + shifts.astype(np.int32), columns, amounts, words)


class Effects(NamedTuple):
    """Per alternative."""

    gains: Vector  # how much less the draft would reveal, on one scale for every length
    scores: Vector  # the change in the score


class Gauge:
    """With no writer, it works against whatever lies above the crowd's range."""

    def __init__(self, space: Space, tally: Tally, writer: Writer | None, targets: Targets) -> None:
        self.space, self.tally, self.targets = space, tally, targets
        self.counts = tally.counts.copy()
        self._words = max(tally.words, 1)
        self._mean = space.mean_at(self._words)
        self.habits = space.vocabulary.slices["habits"]
        self.low, self.high = targets.crowd_range(tally.words)
        self._floor, self._ceiling = targets.allowed_range(tally.words)

        standard = space.standardise(tally.counts, self._words)
        damped = space.damp(standard)
        self._length = max(float(np.linalg.norm(damped)), 1e-9)
        self.vector = damped / self._length
        if writer:
            self._cosine = float(self.vector @ writer.centre)
            self.score = self._cosine - writer.baseline
            self._score_slope = space.damp(writer.centre - self._cosine * self.vector) / self._length
            weights, self._use_weights = writer.weights, writer.use_weights
        else:
            self.score, self._cosine, self._score_slope = 0.0, 0.0, np.zeros_like(standard)
            weights, self._use_weights = np.zeros_like(standard), np.zeros_like(standard)
            counts = tally.counts[self.habits]
            weights[self.habits] = (counts > self.high[: len(counts)]) / 10
        self.weights: Vector = weights * (
            max(self._words / PIECE_WORDS, 0.5) / max(float(np.linalg.norm(standard)), 1e-9)
        )
        step = self._words / 100
        per_word = (space.standardise(tally.counts, self._words + step) - standard) / step
        thinning = float(tally.counts @ self._use_weights) / self._words
        self._per_word = float(per_word @ self.weights) - thinning, float(per_word @ self._score_slope)

    def moves(self, columns: Integers, amounts: Integers | int) -> Vector:
        """The change in each column's standard score."""
        counts, mean = self.counts[columns], self._mean[columns]
        roots = np.sqrt(np.maximum([counts, counts + amounts], 0) / self._words)
        before, after = self.space.deviate(roots - mean, columns)
        moves: Vector = after - before
        return moves

    def effects(self, changes: Changes) -> Effects:
        moves, size = self.moves(changes.columns, changes.amounts), len(changes.words)
        curvature = self._cosine / (2 * self._length**2)
        pulls = moves * self.weights[changes.columns] + changes.amounts * self._use_weights[changes.columns]
        revealed = np.bincount(changes.rows, pulls, size)
        scores = np.bincount(changes.rows, moves * (self._score_slope[changes.columns] - curvature * moves), size)
        return Effects(-revealed - changes.words * self._per_word[0], scores + changes.words * self._per_word[1])

    def stays_in_range(self, change: Changes) -> bool:
        """Whether no habit would leave its allowed range, or move further from it."""
        of_habits = change.columns >= self.habits.start
        columns, amounts = change.columns[of_habits], change.amounts[of_habits]
        after, habits = self.counts[columns] + amounts, columns - self.habits.start
        return not np.where(amounts > 0, after > self._ceiling[habits], after < self._floor[habits]).any()

    def apply(self, change: Changes) -> None:
        self.counts[change.columns] = np.maximum(self.counts[change.columns] + change.amounts, 0)
