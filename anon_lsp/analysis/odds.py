"""Risks add up as log-odds."""

from math import exp, log

_TINY = 1e-9


def log_odds(risk: float) -> float:
    bounded = min(max(risk, _TINY), 1 - _TINY)
    return log(bounded / (1 - bounded))


def moved(risk: float, by_log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds(risk) - by_log_odds))
