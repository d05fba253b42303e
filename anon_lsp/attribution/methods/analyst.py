"""The one interface behind which every method stands."""

from collections.abc import Callable
from typing import Protocol, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from anon_lsp.attribution.table import CountTable, Floats, Integers

T = TypeVar("T")
TINY = 1e-9

# Questioned texts to scores: a row per text and a column per author. Higher is more alike.
Scorer = Callable[[CountTable], Floats]


class Analyst(Protocol):
    """Made from a reference: many people's writing, which shows what is usual."""

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        """`authors` numbers each known row's author, from 0 and with no gaps."""


class Absent:
    """Keeps the column of an analyst who was not asked."""

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        return lambda texts: np.zeros((len(texts), authors.max() + 1), np.float32)


def per_tally(derive: Callable[[CountTable], T]) -> Callable[[CountTable], T]:
    """Keeps a result for as long as its tally lives."""
    results: WeakKeyDictionary[CountTable, T] = WeakKeyDictionary()

    def remembered(tally: CountTable) -> T:
        if tally not in results:
            results[tally] = derive(tally)
        return results[tally]

    return remembered


def author_means(rows: Floats, authors: Integers) -> Floats:
    members = (authors == np.arange(authors.max() + 1)[:, None]).astype(rows.dtype)
    means: Floats = members / members.sum(axis=1, keepdims=True) @ rows
    return means


def squared_lengths(rows: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", rows, rows)
    return squares


def unit_rows(rows: Floats) -> Floats:
    units: Floats = rows / np.sqrt(squared_lengths(rows) + TINY)[:, None]
    return units


def standardiser(reference: Floats) -> Callable[[Floats], Floats]:
    """To z-scores. A column that never varies in the reference tells nothing, and becomes 0."""
    mean, spread = reference.mean(axis=0), reference.std(axis=0)
    scale = np.where(spread > 1e-6 * np.abs(mean), 1 / (spread + TINY), 0).astype(reference.dtype)
    return lambda rows: (rows - mean) * scale
