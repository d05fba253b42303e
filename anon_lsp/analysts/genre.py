"""How far a text's genre lies from other people's. The mix of parts of speech shows genre, and hardly subject."""

import numpy as np

from anon_lsp.analysts.analyst import TINY, per_tally, squared_lengths
from anon_lsp.analysts.tally import Floats, Tally

_TAGS = 36
_NEIGHBOURS = 16


class Genres:
    def __init__(self, texts: Tally, from_crowd: int) -> None:
        """The first `from_crowd` texts are the crowd's, and the rest are by the writer's others."""
        self._columns = texts.vocabulary.columns("tags", lambda name: " " not in name, _TAGS)
        self._spread = texts.rates(self._columns)[:from_crowd].std(axis=0) + TINY
        self._points = self._place(texts.rates(self._columns))
        self._from_crowd = from_crowd
        self.of_drafts = per_tally(self._draft_gaps)

    def _place(self, rates: Floats) -> Floats:
        return rates / self._spread

    def _gaps(self, counts: Floats, words: Floats) -> tuple[Floats, Floats]:
        """To the middle of the nearest texts, less what chance adds in so few words; and the others' share."""
        rates = counts / words[:, None]
        points = self._place(rates)
        nearest = np.argsort(squared_lengths(self._points) - 2 * points @ self._points.T)[:, :_NEIGHBOURS]
        squares = ((points - self._points[nearest].mean(axis=1)) ** 2).mean(axis=1)
        chance = (rates / self._spread**2).mean(axis=1) / words
        return np.log(squares / (0.1 + chance) + TINY), (nearest >= self._from_crowd).mean(axis=1)

    def of_writer(self, samples: Tally) -> tuple[float, float]:
        counts = samples.counts[:, self._columns].sum(axis=0, keepdims=True)
        gaps, others_near = self._gaps(counts, samples.words.sum(keepdims=True))
        return float(gaps[0]), float(others_near[0])

    def _draft_gaps(self, drafts: Tally) -> Floats:
        return self._gaps(drafts.counts[:, self._columns], drafts.words)[0]
