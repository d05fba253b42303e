"""Anonymouth's targets: for each habit, a value that real people have and the writer does not."""

from functools import cache
from typing import NamedTuple

import numpy as np

from anon_lsp.features.usage import AVERAGES
from anon_lsp.features.vocabulary import Integers, Vector

CLUSTERS = 5
MIN_CLUSTER_SIZE = 3
# So many habits are aimed at together, through a cluster group. No one document suits them all.
KEY_HABITS = 12
BEST_GROUPS = 10
# So many of the writer's most marked habits are never moved away from their targets.
MARKED_HABITS = 20
RANGE_PERCENTILES = (2.5, 97.5)


class Cluster(NamedTuple):
    low: float
    centre: float
    high: float
    size: int


def cluster_values(values: Vector) -> list[Cluster]:
    """One-dimensional k-means. It starts from quantiles, so it needs no seed to give the same clusters."""
    ordered = np.sort(values).astype(np.float64)
    sums = np.concatenate([[0], ordered.cumsum()])
    distinct = np.unique(ordered)
    centres = np.unique(distinct[np.linspace(0, (len(distinct) - 1) * 0.9, CLUSTERS).round().astype(int)])
    bounds = np.empty(0, int)
    for _ in range(25):
        previous = bounds
        cuts = ordered.searchsorted((centres[:-1] + centres[1:]) / 2)
        bounds = np.unique(np.concatenate([[0], cuts, [len(ordered)]]))
        centres = np.diff(sums[bounds]) / np.diff(bounds)
        if np.array_equal(previous, bounds):
            break
    kept = [0]
    for bound in bounds[1:-1]:
        if min(bound - kept[-1], len(ordered) - bound) >= MIN_CLUSTER_SIZE:
            kept.append(int(bound))
    return [
        Cluster(ordered.item(start), float(sums[end] - sums[start]) / (end - start), ordered.item(end - 1), end - start)
        for start, end in zip(kept, [*kept[1:], len(ordered)], strict=True)
    ]


def information_gain(own: Vector, others: Vector) -> Vector:
    """In bits per column, of a split halfway between the two means, with both sides weighted equally."""

    def entropy(share: Vector) -> Vector:
        bits: Vector = -share * np.log2(share) - (1 - share) * np.log2(1 - share)
        return bits

    middle = (own.mean(axis=0) + others.mean(axis=0)) / 2
    above = [((rows > middle).sum(axis=0) + 0.5) / (len(rows) + 1) for rows in (own, others)]
    gain: Vector = entropy((above[0] + above[1]) / 2) - (entropy(above[0]) + entropy(above[1])) / 2
    return gain


class Targets:
    """Fixed by the writer's pieces and the others' alone, so they stay put while a draft is edited.

    Values are as in `usage.habit_values`: a row per piece, a column per habit.
    """

    def __init__(self, own: Vector | None, others: Vector, emphasis: Vector) -> None:
        self.own, self._others, self._emphasis = own, others, emphasis
        self.mean: Vector = others.mean(axis=0)
        self._spread: Vector = np.maximum(others.std(axis=0), np.maximum(self.mean, 0.001) * 0.1)
        self._low, self._high = np.percentile(others, RANGE_PERCENTILES, axis=0)
        self.usual: Vector = self.mean if own is None else own.mean(axis=0)
        self.usual_spread: Vector = self._spread if own is None else own.std(axis=0)
        # Worked out on demand: of 600 habits, a draft names a few dozen.
        self.clusters, self.target = cache(self._clusters), cache(self._target)
        self.key: dict[int, float] = {} if own is None else self._best_group(own)
        self.marked: list[int] = (
            [] if own is None else np.argsort(-self.revealing(self.usual), kind="stable")[:MARKED_HABITS].tolist()
        )

    def _clusters(self, habit: int) -> list[Cluster]:
        return cluster_values(self._others[:, habit])

    def _primary_preference(self, habit: int) -> Integers:
        """Each cluster's rank, 0 the best. Distance counts only on the way from the writer towards the others."""
        towards = np.sign(self.mean[habit] - self.usual[habit])
        merit = [(cluster.centre - self.usual[habit]) * towards * cluster.size for cluster in self.clusters(habit)]
        return np.argsort(np.argsort(np.negative(merit), kind="stable"))

    def _best_group(self, own: Vector) -> dict[int, float]:
        gains = information_gain(own, self._others)
        habits = np.argsort(-gains, kind="stable")[:KEY_HABITS].tolist()
        ranks, centres = [], []
        for habit in habits:
            clusters = self.clusters(habit)
            member = np.searchsorted([np.float32(cluster.high) for cluster in clusters], self._others[:, habit])
            ranks.append(self._primary_preference(habit)[member])
            centres.append(np.array([cluster.centre for cluster in clusters])[member])
        groups, first = np.unique(np.transpose(centres), axis=0, return_index=True)
        secondary_preference = np.transpose(ranks)[first] @ gains[habits]
        best = groups[np.argsort(secondary_preference, kind="stable")[:BEST_GROUPS]]
        likeness = self._standard(best, habits) @ self._standard(self.usual[habits], habits)
        return dict(zip(habits, best[likeness.argmin()].tolist(), strict=True))

    def _standard(self, values: Vector, habits: list[int] | slice = slice(None)) -> Vector:
        scores: Vector = ((values - self.mean[habits]) / self._spread[habits]).clip(-4, 4) * self._emphasis[habits]
        return scores

    def _target(self, habit: int) -> float:
        if self.own is None:
            return float(max(self.clusters(habit), key=lambda cluster: cluster.size).centre)
        preferred = self.clusters(habit)[int(self._primary_preference(habit).argmin())].centre
        centre = self.key.get(habit, preferred)
        # A real document may happen to share one of the writer's habits, which is nothing to aim at.
        if (centre - self.usual[habit]) * (self.mean[habit] - self.usual[habit]) <= 0:
            centre = preferred
        return float(np.clip(centre, self._low[habit], self._high[habit]))

    def scale(self, words: int) -> Vector:
        """What turns each habit's value into a count for a text of this length. Averages stay as they are."""
        scale = np.full(len(self.mean), words, np.float32)
        scale[-len(AVERAGES) :] = 1
        return scale

    def crowd_range(self, words: int) -> tuple[Vector, Vector]:
        """Widened to what chance alone gives, since a short text has few chances and rare words do turn up."""
        scale = self.scale(words)
        low, high, mean = self._low * scale, self._high * scale, self.mean * scale
        counts = slice(-len(AVERAGES))
        noise = 2 * np.sqrt(mean[counts])
        low[counts] = np.floor(np.minimum(low[counts], mean[counts] - noise).clip(0))
        high[counts] = np.ceil(np.maximum(high[counts], mean[counts] + noise).clip(1))
        return low, high

    def allowed_range(self, words: int) -> tuple[Vector, Vector]:
        """The crowd's range, with a marked habit's target as its bound on the writer's side."""
        (low, high), scale = self.crowd_range(words), self.scale(words)
        for habit in self.marked:
            (high if self.usual[habit] > self.mean[habit] else low)[habit] = round(self.target(habit) * scale[habit])
        return low, high

    def revealing(self, present: Vector) -> Vector:
        """Positive where a draft strays from the others in the way that the writer does."""
        strays = self._standard(present)
        revealing: Vector = strays * (strays if self.own is None else self._standard(self.usual))
        return revealing
