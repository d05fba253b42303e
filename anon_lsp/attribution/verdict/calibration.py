"""From evidence to probabilities. `bench.verdict` fits the numbers, and docs/verdict.md explains them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.table import Floats
from anon_lsp.attribution.verdict.evidence import Evidence
from anon_lsp.attribution.verdict.lineup import STANDARD
from anon_lsp.errors import UserError
from anon_lsp.storage import MODELS

FORMAT = 1
FILE = MODELS / "calibration.json"

# The gaps at which a writer is half out of the company's genres, and a 500-word draft half out of the writer's.
WRITER_GAP = 0.8
DRAFT_APART = 1.7
_APART_BY_LENGTH = 0.45
# Where the others are what makes the line-up fit, its genre is narrow, and a draft is out of it sooner.
_APART_BY_OTHERS = -0.6
_GATE_SLOPE = 8
_PROBIT = 1.702  # a logistic curve this steep is all but the normal one
# An analyst's own risk, in a line-up of ten, from which it withholds its agreement.
POINTS_AT_WRITER = 0.5
# What the fit has seen. Beyond these, a length counts as the nearest that it has.
_DRAFT_WORDS = (50, 3000)
_SAMPLE_WORDS = (700, 9000)
_USUAL_OF_ONE_PIECE = 4.0
# Most strangers stay below this likeness, and the risk climbs fastest as a draft passes it.
_STRANGERS_REACH = 1.5


def logistic(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chance


def logit(chance: Floats) -> Floats:
    bounded = np.clip(chance, 1e-9, 1 - 1e-9)
    log_odds: Floats = np.log(bounded / (1 - bounded))
    return log_odds


def _tamed(z: Floats) -> Floats:
    """Past about 3, more of the same tells less and less."""
    tamed: Floats = 3 * np.arcsinh(z.clip(-30, 30) / 3)
    return tamed


class Standing:
    """Evidence in the terms that the curves take."""

    def __init__(self, evidence: Evidence) -> None:
        # Either ranking can fail on genre alone, so the more revealing one counts.
        self.likeness = _tamed(np.maximum(evidence.among_authors, evidence.among_texts))
        self.usual = _tamed(np.nan_to_num(evidence.usual, nan=_USUAL_OF_ONE_PIECE))
        self.writer_misfit = logistic(_GATE_SLOPE * (evidence.writer_gap - WRITER_GAP)) * (1 - evidence.others_near)
        length = np.log(evidence.words.clip(*_DRAFT_WORDS) / 500)
        too_far = DRAFT_APART + _APART_BY_LENGTH * length + _APART_BY_OTHERS * evidence.others_near
        self.draft_misfit = logistic(_GATE_SLOPE * (evidence.apart - too_far))
        self.crowd_fits, self.like_samples = self.writer_misfit < 0.5, self.draft_misfit < 0.5
        self.terms = {
            "bias": np.ones(len(evidence.words)),
            "draft_length": length,
            "sample_size": np.log(evidence.sample_words.clip(*_SAMPLE_WORDS) / 6000),
            "others_near": evidence.others_near,
            "others_near_draft": evidence.others_near_draft,
            "new_genre": self.draft_misfit,
            "writer_gap": evidence.writer_gap.clip(-1, 2.5),
            "draft_gap": evidence.draft_gap.clip(-1, 2),
        }


@dataclass(frozen=True)
class Curve:
    """Two logistic curves: one where the company shares the writer's genre, and one where it does not.

    In the second, every text of the genre looks like the writer, so the writer's usual likeness is the yardstick.
    Both allow for a draft of another genre than the samples, where a low likeness proves less.
    """

    weights: Mapping[str, float]  # by analyst; they sum to 1
    in_genre: Mapping[str, float]  # by term
    out_of_genre: Mapping[str, float]

    @property
    def shares(self) -> Floats:
        return np.array([self.weights[name] for name in METHODS])

    def likeness(self, standing: Standing) -> Floats:
        return standing.likeness @ self.shares

    def probability(self, standing: Standing, allowance: float = 0.0) -> Floats:
        """`allowance` is taken off the likeness."""
        likeness = self.likeness(standing) - allowance
        terms = standing.terms | {
            "likeness": likeness,
            "likeness_by_length": likeness * standing.terms["draft_length"],
            "likeness_in_new_genre": likeness * standing.draft_misfit,
            "first_likeness": np.tanh(likeness - _STRANGERS_REACH),
            "usual": standing.usual @ self.shares,
        }
        inside, outside = (
            logistic(np.sum([factor * terms[name] for name, factor in factors.items()], axis=0))
            for factors in (self.in_genre, self.out_of_genre)
        )
        mixed: Floats = inside + standing.writer_misfit * (outside - inside)
        return mixed


@dataclass(frozen=True)
class Calibration:
    hit: Curve  # that an attacker picks the writer out of ten
    same_author: Curve  # from even odds
    strangers: Mapping[str, tuple[float, float]]  # by analyst: the mean and deviation of their likeness
    writer_spread: float  # in log odds: four writers in five have a true risk within this of the curve's
    short_spread: float  # the same for short drafts
    section_spread: float  # of the likeness, among sections by one stranger

    def risk(self, standing: Standing) -> Floats:
        return self.hit.probability(standing)

    def section_risks(self, standing: Standing, luck: float) -> Floats:
        return self.hit.probability(standing, allowance=luck)

    def own_risks(self, standing: Standing) -> Floats:
        """A column per analyst: the chance that it ranks the writer above nine strangers."""
        means, deviations = np.array([self.strangers[name] for name in METHODS]).T
        return logistic(_PROBIT * (standing.likeness - means) / deviations) ** (STANDARD - 1)

    def agree(self, standing: Standing) -> NDArray[np.bool_]:
        """No analyst that has any weight points at the writer."""
        agreed: NDArray[np.bool_] = self.own_risks(standing)[:, self.hit.shares > 0].max(axis=1) < POINTS_AT_WRITER
        return agreed


@cache
def load_calibration() -> Calibration:
    fields = json.loads(FILE.read_bytes())
    if fields.pop("format") != FORMAT:
        raise UserError(f"{FILE} is from another release. Install anon-lsp again.")
    return Calibration(Curve(**fields.pop("hit")), Curve(**fields.pop("same_author")), **fields)
