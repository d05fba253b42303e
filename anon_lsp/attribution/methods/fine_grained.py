"""Moreau's fine-grained verifier: distances weighted by confidence, then a regressor.

A `Configuration` says which observations and measures to use; `genetic.py` searches for one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from anon_lsp.attribution.methods.analyst import TINY, Scorer, author_means, per_tally, standardiser
from anon_lsp.attribution.methods.jstylo import distinct_words
from anon_lsp.attribution.methods.ngrams import Features
from anon_lsp.attribution.table import CountTable, Floats, Integers

TYPE_TOKEN_RATIO = "type-token ratio"


def _tokens(number: int) -> Callable[[str], bool]:
    return lambda name: name.count(" ") == number - 1


def _characters(number: int) -> Callable[[str], bool]:
    return lambda name: len(name) == number


# An observation type, to its kind and which of that kind's observations it takes.
_COUNTED: dict[str, tuple[str, Callable[[str], bool]]] = {
    "words": ("words", bool),
    **{f"character {n}-grams": ("characters", _characters(n)) for n in (1, 3, 4)},
    **{f"tag {n}-grams": ("tags", _tokens(n)) for n in (1, 2, 3)},
    **{f"word and tag {n}-grams": ("masked", _tokens(n)) for n in (2, 3)},
    "skip-grams": ("skip-grams", bool),
    "stop-word n-grams": ("stop-word n-grams", bool),
    "word lengths": ("shapes", lambda name: name.startswith("letters")),
}
OBSERVATION_TYPES = (*_COUNTED, TYPE_TOKEN_RATIO)


@dataclass(frozen=True)
class Measures:
    least_share: float  # of the reference's texts that must hold an observation
    consistency: str  # none, deviation or range
    divergence: str  # none, mean or bhattacharyya
    distance: str  # cosine, jaccard or normal


@dataclass(frozen=True)
class Configuration:
    observations: Sequence[str]
    measures: Measures
    # Fitted: a linear SVM's `weights` and `bias`, or a tree's `feature`, `threshold`, `left`, `right`, `value`.
    regressor: dict[str, Any]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Configuration":
        return cls(fields["observations"], Measures(**fields["measures"]), fields["regressor"])


def regress(regressor: dict[str, Any], features: Floats) -> Floats:
    if "weights" in regressor:
        linear: Floats = features @ np.array(regressor["weights"]) + regressor["bias"]
        return linear
    tree = {name: np.array(column) for name, column in regressor.items()}
    nodes = np.zeros(features.shape[:-1], np.intp)
    while (inner := tree["left"][nodes] >= 0).any():
        asked = np.take_along_axis(features, np.maximum(tree["feature"][nodes], 0)[..., None], axis=-1)[..., 0]
        children = np.where(asked <= tree["threshold"][nodes], tree["left"][nodes], tree["right"][nodes])
        nodes = np.where(inner, children, nodes)
    values: Floats = tree["value"][nodes]
    return values


def _rates(observation: str, least_share: float, reference: CountTable) -> Features:
    if observation == TYPE_TOKEN_RATIO:
        return lambda tally: distinct_words(tally)[:, None]
    columns = np.array(reference.vocabulary.columns(*_COUNTED[observation]), np.intp)
    common = columns[(reference.counts.take(columns, axis=1) > 0).mean(axis=0) >= least_share]
    return lambda tally: tally.rates(common)


class Observed:
    """One observation type, compared by one set of measures."""

    def __init__(self, observation: str, measures: Measures, reference: CountTable) -> None:
        self._measures = measures
        rates = _rates(observation, measures.least_share, reference)
        standardise = standardiser(rates(reference))
        self._z = per_tally(lambda tally: standardise(rates(tally)))

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        z = self._z(known)
        means, pieces = author_means(z, authors), np.bincount(authors)[:, None].astype(z.dtype)
        # Few texts show little of an author's variance: the reference's, which is 1, counts as two more.
        variances = (author_means((z - means[authors]) ** 2, authors) * pieces + 2) / (pieces + 1)
        confidence = self._consistency(z, authors, variances) * self._divergence(means, variances)
        confidence = confidence / (confidence.sum(axis=1, keepdims=True) + TINY)
        return lambda questioned: self._likeness(self._z(questioned), means, variances, confidence)

    def _consistency(self, z: Floats, authors: Integers, variances: Floats) -> Floats:
        spread: Floats = np.ones_like(variances)
        if self._measures.consistency == "range":
            spread += [np.ptp(z[authors == author], axis=0) for author in range(len(variances))]
        elif self._measures.consistency == "deviation":
            spread = np.sqrt(variances)
        return 1 / spread

    def _divergence(self, means: Floats, variances: Floats) -> Floats:
        if self._measures.divergence == "bhattacharyya":
            distance: Floats = means**2 / (variances + 1) / 4 + np.log((variances + 1 / variances + 2) / 4) / 4
            return np.maximum(distance, 0)
        return np.abs(means) if self._measures.divergence == "mean" else np.ones_like(means)

    def _likeness(self, z: Floats, means: Floats, variances: Floats, confidence: Floats) -> Floats:
        if self._measures.distance == "cosine":
            lengths = np.sqrt(np.square(z) @ confidence.T * (confidence * means**2).sum(axis=1))
            likeness: Floats = z @ (confidence * means).T / (lengths + TINY)
        elif self._measures.distance == "jaccard":  # of the observations that each uses more than is usual
            here, there = (z > 0).astype(z.dtype), confidence * (means > 0)
            both = here @ there.T
            likeness = both / (here @ confidence.T + there.sum(axis=1) - both + TINY)
        else:
            weights = confidence / variances
            squares = z**2 @ weights.T - 2 * z @ (weights * means).T + (weights * means**2).sum(axis=1)
            likeness = np.exp(-squares / 2)
        return likeness


class FineGrained:
    def __init__(self, configuration: Configuration, reference: CountTable) -> None:
        self._regressor = configuration.regressor
        self._observed = [Observed(name, configuration.measures, reference) for name in configuration.observations]

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        scorers = [observed.learn(known, authors) for observed in self._observed]
        return lambda questioned: regress(self._regressor, np.stack([s(questioned) for s in scorers], axis=-1))
