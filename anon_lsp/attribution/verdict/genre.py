"""How far apart texts lie in genre. The mix of parts of speech shows genre well, and subject hardly at all."""

import numpy as np

from anon_lsp.attribution.methods.analyst import TINY, per_tally, squared_lengths
from anon_lsp.attribution.table import CountTable, Floats

_TAGS = 36
_NEIGHBOURS = 24
# Texts of one genre differ by about this much beyond chance, in the crowd's variances.
_NATURAL_VARIANCE = 0.1


class Genres:
    """A gap is the log of a squared distance over what chance would give in so few words. 0 is ordinary."""

    def __init__(self, texts: CountTable, from_crowd: int) -> None:
        """The first `from_crowd` texts are the crowd's, and the rest are by the writer's others."""
        self._columns = texts.vocabulary.columns("tags", lambda name: " " not in name, _TAGS)
        self._spread = texts.rates(self._columns)[:from_crowd].std(axis=0) + TINY
        self._points = self.place(texts)
        self._from_crowd = from_crowd
        self.gaps = per_tally(self._gaps)

    def place(self, texts: CountTable) -> Floats:
        points: Floats = texts.rates(self._columns) / self._spread
        return points

    def gaps_to(self, texts: CountTable, places: Floats) -> Floats:
        points = self.place(texts)
        chance = (points / self._spread).mean(axis=1) / texts.words
        gaps: Floats = np.log(((points - places) ** 2).mean(axis=1) / (_NATURAL_VARIANCE + chance) + TINY)
        return gaps

    def _gaps(self, texts: CountTable) -> tuple[Floats, Floats]:
        """To the middle of the nearest texts; and the share of those that are by the others."""
        distances = squared_lengths(self._points) - 2 * self.place(texts) @ self._points.T
        # Weights that fade, so that a gap does not jump when one neighbour gives way to another.
        reach = np.sort(distances)[:, [0, min(_NEIGHBOURS, len(self._points) - 1)]]
        weights = np.sqrt((reach[:, 1:] - distances).clip(0) / (np.diff(reach) + TINY) + TINY**2)
        weights /= weights.sum(axis=1, keepdims=True)
        return self.gaps_to(texts, weights @ self._points), weights[:, self._from_crowd :].sum(axis=1)
