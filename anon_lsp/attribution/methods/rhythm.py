"""Karlgren and Eriksson's measure: how far apart two writers' sequences of heavy and light sentences lie."""

from collections.abc import Mapping, Sequence

import numpy as np

from anon_lsp.attribution.methods.analyst import Scorer, author_means
from anon_lsp.attribution.observations import patterns
from anon_lsp.attribution.table import CountTable, Floats, Integers
from anon_lsp.features.rhythm import MARKS, WINDOWS

# Spread over a window's patterns, so that one which was never seen does not make a divergence infinite.
_PRIOR_WINDOWS = 2.0


def distribution(counts: Floats) -> Floats:
    smoothed = counts + _PRIOR_WINDOWS / counts.shape[-1]
    shares: Floats = smoothed / smoothed.sum(axis=-1, keepdims=True)
    return shares


def divergences(these: Floats, those: Floats) -> Floats:
    """The symmetric Kullback-Leibler divergence, in bits, from each of these distributions to each of those."""
    log_these, log_those = np.log2(these), np.log2(those)
    own = (these * log_these).sum(axis=1)[:, None] + (those * log_those).sum(axis=1)
    divergence: Floats = (own - these @ log_those.T - log_these @ those.T) / 2
    return divergence


def pattern_counts(rhythms: Sequence[Mapping[str, int]], mark: str, window: int) -> Floats:
    names = patterns(mark, window)
    return np.array([[rhythm.get(name, 0) for name in names] for rhythm in rhythms], float)


def _windows(tally: CountTable) -> list[Floats]:
    """The counts of patterns, for each mark and window."""
    vocabulary = tally.vocabulary
    return [
        tally.counts[:, [vocabulary.column("rhythm", name) for name in patterns(mark, window)]].astype(float)
        for mark in MARKS
        for window in WINDOWS
    ]


class Rhythm:
    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        pieces = np.bincount(authors)[:, None]
        theirs = [distribution(author_means(counts, authors) * pieces) for counts in _windows(known)]

        def score(questioned: CountTable) -> Floats:
            # Long windows are sparse, so each counts for less.
            parts = [
                divergences(distribution(counts), author) / author.shape[1]
                for counts, author in zip(_windows(questioned), theirs, strict=True)
            ]
            closeness: Floats = -np.sqrt(np.maximum(np.sum(parts, axis=0), 0))
            return closeness

        return score
