"""Likeness in many features at once: Cosine Delta, and a cosine from which what is common is taken out."""

from collections.abc import Callable

import numpy as np

from anon_lsp.attribution.methods.analyst import (
    TINY,
    Scorer,
    author_means,
    per_tally,
    squared_lengths,
    standardiser,
    unit_rows,
)
from anon_lsp.attribution.table import CountTable, Floats, Integers

Features = Callable[[CountTable], Floats]
# Each text's vector, its products with the reference's vectors, and its regression coefficients on those.
Description = tuple[Floats, Floats, Floats]

DELTA_WORDS = 500
# One freak count, such as a table's worth of digits, must not outweigh everything else.
LARGEST_Z = 3.0
RIDGE = 0.7


def character_ngrams(tally: CountTable) -> Floats:
    return np.hstack([tally.of("characters"), tally.of("seams")]) / tally.words[:, None]


def grammar_ngrams(tally: CountTable) -> Floats:
    return np.hstack([tally.of("masked"), tally.of("tags"), tally.of("links")]) / tally.words[:, None]


def roots(rates: Features, reference: CountTable) -> Features:
    """Square roots, less their usual size at the text's length: the shorter a text, the more of them are 0."""
    usual = rates(reference).mean(axis=0)
    return lambda tally: np.sqrt(rates(tally)) - usual / np.sqrt(usual + 1 / tally.words[:, None])


def frequent_words(tally: CountTable) -> Floats:
    return tally.of("words")[:, :DELTA_WORDS] / tally.words[:, None]


def directions(features: Features, reference: CountTable) -> Features:
    """Features as unit vectors of z-scores."""
    rows = features(reference)
    standardise = standardiser(rows)

    def direct(rows: Floats) -> Floats:
        return unit_rows(standardise(rows).clip(-LARGEST_Z, LARGEST_Z))

    own = direct(rows)
    return lambda tally: own if tally is reference else direct(features(tally))


class Cosine:
    """The cosine to an author's mean. On the most frequent words' z-scores, it is Cosine Delta."""

    def __init__(self, vectors: Features) -> None:
        self._vectors = per_tally(vectors)

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        centroids = unit_rows(author_means(self._vectors(known), authors))
        return lambda questioned: self._vectors(questioned) @ centroids.T


class Residual:
    """The cosine between what a ridge regression on the reference's texts leaves unexplained.

    That damps every direction in which the reference varies, such as its subjects and its genres.
    """

    def __init__(self, vectors: Features, reference: CountTable) -> None:
        basis = vectors(reference)
        gram = basis @ basis.T
        inverse = np.linalg.inv(gram + RIDGE * np.eye(len(gram), dtype=gram.dtype))

        def describe(tally: CountTable) -> Description:
            rows = vectors(tally)
            products = rows @ basis.T
            return rows, products, products @ inverse

        own = (basis, gram, np.eye(len(gram), dtype=gram.dtype) - RIDGE * inverse)
        remembered = per_tally(describe)
        self._describe: Callable[[CountTable], Description] = lambda tally: (
            own if tally is reference else remembered(tally)
        )

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        means, mean_products, mean_coefficients = (author_means(x, authors) for x in self._describe(known))
        lengths = _residual_lengths(means, mean_products, mean_coefficients)

        def score(questioned: CountTable) -> Floats:
            rows, products, coefficients = self._describe(questioned)
            shared = rows @ means.T - products @ mean_coefficients.T
            return shared / np.outer(_residual_lengths(rows, products, coefficients), lengths)

        return score


def _residual_lengths(rows: Floats, products: Floats, coefficients: Floats) -> Floats:
    explained = np.einsum("ij,ij->i", products, coefficients)
    lengths: Floats = np.sqrt(np.maximum(squared_lengths(rows) - explained, TINY))
    return lengths
