"""Analysts that look for shared runs of words: Juola's trigram distances and Moreau's robust verifier."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from anon_lsp.attribution.methods.analyst import Scorer, per_tally
from anon_lsp.attribution.table import CountTable, Floats, Integers

_HASH_BITS = 32


class Overlap(NamedTuple):
    """A row per questioned text and a column per author, or a shape that spreads to that."""

    shared: Floats  # distinct phrases in both
    known: Floats  # distinct phrases of the author's
    questioned: Floats
    cosine: Floats  # of the phrases' frequencies


def cosine(overlap: Overlap) -> Floats:
    return overlap.cosine


def jaccard(overlap: Overlap) -> Floats:
    return overlap.shared / np.maximum(overlap.known + overlap.questioned - overlap.shared, 1)


def robust(overlap: Overlap) -> Floats:
    """Moreau's J1 and J2 are each side's share of the union. Their sum passes 1 by what the sides share."""
    union = np.maximum(overlap.known + overlap.questioned - overlap.shared, 1)
    return (overlap.known / union + overlap.questioned / union) / 2


class _Bags(NamedTuple):
    """Each distinct pair of a phrase and its owner, sorted by phrase."""

    phrases: Integers
    owners: Integers
    counts: Integers
    distinct: Floats  # per owner
    lengths: Floats  # of each owner's vector of counts


def _bags(tally: CountTable, owners: Integers, length: int) -> _Bags:
    number = int(owners.max()) + 1
    phrases = np.concatenate(tally.phrases)
    pairs = phrases * number + np.repeat(owners, [len(row) for row in tally.phrases])
    pairs, counts = np.unique(pairs[phrases >> _HASH_BITS == length], return_counts=True)
    phrases, owners = np.divmod(pairs, number)
    distinct = np.bincount(owners, minlength=number).astype(float)
    return _Bags(phrases, owners, counts, distinct, np.sqrt(np.bincount(owners, counts**2, number)))


def _overlap(known: _Bags, questioned: _Bags) -> Overlap:
    first = np.searchsorted(known.phrases, questioned.phrases)
    matches = np.searchsorted(known.phrases, questioned.phrases, side="right") - first
    asked = np.repeat(np.arange(len(matches)), matches)
    found = first[asked] + np.arange(len(asked)) - (np.cumsum(matches) - matches)[asked]
    shape = len(questioned.distinct), len(known.distinct)
    cells = questioned.owners[asked] * shape[1] + known.owners[found]

    def summed(weights: Integers) -> Floats:
        return np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape).astype(float)

    products = summed(questioned.counts[asked] * known.counts[found])
    lengths = np.maximum(np.outer(questioned.lengths, known.lengths), 1)
    return Overlap(summed(np.ones_like(cells)), known.distinct, questioned.distinct[:, None], products / lengths)


class SharedPhrases:
    def __init__(self, length: int, measure: Callable[[Overlap], Floats]) -> None:
        self._length, self._measure = length, measure
        self._per_text = per_tally(lambda tally: _bags(tally, np.arange(len(tally)), length))

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        bags = _bags(known, authors, self._length)
        return lambda questioned: self._measure(_overlap(bags, self._per_text(questioned)))
