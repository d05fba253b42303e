"""Carries a risk from a line-up of ten to one of another size."""

import math
from functools import cache

import numpy as np

from anon_lsp.attribution.table import Floats

STANDARD = 10
_LEADS = np.linspace(-4, 8, 121)


@cache
def _wins(size: int) -> Floats:
    """The chance that a normal score with each of these leads beats `size - 1` scores with none."""
    scores = np.linspace(-10, 14, 481)
    beats_one = np.array([math.erfc(-score / math.sqrt(2)) / 2 for score in scores])
    density = np.exp(-((scores - _LEADS[:, None]) ** 2) / 2)
    wins: Floats = density @ beats_one ** (size - 1) / density.sum(axis=1)
    return wins


def in_lineup(risk: Floats, size: int) -> Floats:
    """Chance stays chance, and a strong lead loses less than a weak one."""
    carried: Floats = np.interp(risk, _wins(STANDARD), _wins(size))
    return carried
