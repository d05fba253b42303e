"""Which of some candidates wrote a text: the attack, for a writer to run on themselves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from anon_lsp.attribution.methods.analyst import TINY, Analyst, author_means, unit_rows
from anon_lsp.attribution.methods.classifiers import Classified, information_gain
from anon_lsp.attribution.methods.jstylo import BASIC_9, basic_9, writeprints, writeprints_names
from anon_lsp.attribution.methods.ngrams import Residual
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.table import (
    CountTable,
    Floats,
    Integers,
    TableLayout,
    most_frequent,
    numbered,
    runs_of_documents,
)
from anon_lsp.features.pieces import Piece
from anon_lsp.objective.space import load_space

PRETRAINED = "pretrained"
FEATURE_SETS = {"writeprints": writeprints, "basic-9": basic_9}
FOLDS = 5
_SHARPNESSES = np.geomspace(0.01, 30, 120)


def pretrained(reference: CountTable) -> Analyst:
    """The pretrained space, with what the candidates have in common taken out."""

    def embedded(tally: CountTable) -> Floats:
        assert tally.embedded is not None
        return tally.embedded

    centre = embedded(reference).mean(axis=0)
    return Residual(lambda tally: unit_rows(embedded(tally) - centre), reference)


def analyst_maker(method: str, classifier: str = "svm") -> Callable[[CountTable], Analyst]:
    if method in FEATURE_SETS:
        return lambda _: Classified(FEATURE_SETS[method], classifier)
    return pretrained if method == PRETRAINED else METHODS[method].make


class CrossValidation(NamedTuple):
    confusion: Integers  # documents: a row per true author, a column per author chosen
    untested: list[str]  # authors with one document, which cannot be kept apart from itself

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())


class Attribution:
    """Needs two candidates or more."""

    def __init__(
        self, candidates: Mapping[str, Sequence[Piece]], method: str = PRETRAINED, classifier: str = "svm"
    ) -> None:
        self.names = list(candidates)
        self._method, self._make = method, analyst_maker(method, classifier)
        self._vocabulary = TableLayout({}) if method == PRETRAINED else most_frequent(candidates.values())
        pieces, self._authors = numbered(candidates.values())
        self._known = self._tally(pieces)
        self._documents = np.array([piece.document for piece in pieces])
        # An author's only piece is never held out. Shifting by author keeps the folds of one size.
        self._folds = np.concatenate(
            [
                (runs_of_documents(own, FOLDS) + number) % FOLDS if len(own) > 1 else [-1]
                for number, own in enumerate(candidates.values())
            ]
        )

    def _tally(self, pieces: Sequence[Piece]) -> CountTable:
        tally = self._vocabulary.tally(pieces)
        return replace(tally, embedded=load_space().embed(pieces)) if self._method == PRETRAINED else tally

    def scores(self, texts: Sequence[Sequence[Piece]]) -> Floats:
        """A row per text, the mean of its pieces' scores; a column per candidate."""
        pieces, numbers = numbered(texts)
        score = self._make(self._known).learn(self._known, self._authors)
        return author_means(score(self._tally(pieces)), numbers)

    def probabilities(self, texts: Sequence[Sequence[Piece]]) -> Floats:
        """As sure as the method proves to be on the candidates' own documents, when those are held out."""
        from scipy.special import log_softmax, softmax

        scores, (held_out, truth) = self.scores(texts), self._held_out
        scale = np.sqrt((held_out if len(truth) else scores).var(axis=1).mean()) + TINY
        # As if each author had one more document, of no telling style: a few successes are no certainty.
        doubt = len(self.names) / (len(truth) + len(self.names))
        targets = np.eye(len(self.names))[truth] * (1 - doubt) + doubt / len(self.names)
        fits = [(targets * log_softmax(held_out * s / scale, axis=1)).sum() for s in _SHARPNESSES if len(truth)]
        sharpness = _SHARPNESSES[np.argmax(fits)] if fits else 0.5
        probabilities: Floats = softmax(scores.astype(float) * sharpness / scale, axis=1)
        return probabilities

    def _folds_scored(self) -> Iterator[tuple[Floats, int]]:
        for fold in np.unique(self._folds[self._folds >= 0]):
            rest, held = np.flatnonzero(self._folds != fold), np.flatnonzero(self._folds == fold)
            known = self._known.rows(rest)
            scores = self._make(known).learn(known, self._authors[rest])(self._known.rows(held))
            pairs = np.column_stack([self._authors[held], self._documents[held]])
            documents, numbers = np.unique(pairs, axis=0, return_inverse=True)
            yield from zip(author_means(scores, numbers), documents[:, 0], strict=True)

    @cached_property
    def _held_out(self) -> tuple[Floats, Integers]:
        """Each known document's scores when held out, and its author."""
        scored = list(self._folds_scored())
        rows = np.array([scores for scores, _ in scored]).reshape(-1, len(self.names))
        return rows, np.array([author for _, author in scored], np.intp)

    def cross_validate(self) -> CrossValidation:
        scores, truth = self._held_out
        tested = np.array([np.ptp(self._documents[self._authors == a]) > 0 for a in range(len(self.names))])
        confusion = np.zeros((len(self.names), len(self.names)), np.intp)
        np.add.at(confusion, (truth[tested[truth]], scores.argmax(axis=1)[tested[truth]]), 1)
        return CrossValidation(confusion, [name for name, ok in zip(self.names, tested, strict=True) if not ok])

    def ranked_features(self) -> list[tuple[str, float]]:
        """With their information gain in bits, the highest first. Only JStylo's sets name their features."""
        if self._method not in FEATURE_SETS:
            return []
        names = BASIC_9 if self._method == "basic-9" else writeprints_names(self._vocabulary)
        gains = information_gain(FEATURE_SETS[self._method](self._known), self._authors)
        return sorted(zip(names, gains.tolist(), strict=True), key=lambda pair: -pair[1])
