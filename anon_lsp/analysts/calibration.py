"""From evidence to the chance that an attacker picks the writer out of ten. `bench.verdict` fits the numbers."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from anon_lsp.analysts.evidence import Evidence
from anon_lsp.analysts.tally import Floats


def logistic(x: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(x / 2)) / 2
    return chance


@dataclass(frozen=True)
class Calibration:
    weights: Floats

    def risk(self, evidence: Evidence) -> Floats:
        return logistic(np.maximum(evidence.among_authors, evidence.among_texts) @ self.weights - 3.4)

    def views(self, evidence: Evidence) -> Floats:
        return logistic(np.maximum(evidence.among_authors, evidence.among_texts) * 0.8 - 3.0)


def load_calibration() -> Calibration:
    return Calibration(np.array([0.45, 0.45, 0.1, 0, 0, 0, 0, 0, 0, 0]))
