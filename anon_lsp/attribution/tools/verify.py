"""Whether a text is by the same person as some known writing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.attribution.methods.cohort import load_cohort
from anon_lsp.attribution.methods.distractors import PValues, distractor_test
from anon_lsp.attribution.verdict.calibration import Standing, load_calibration
from anon_lsp.attribution.verdict.evidence import Company, Suspect
from anon_lsp.features.pieces import Piece, joined


class Verification(NamedTuple):
    probability: float  # from even odds
    p_values: PValues
    crowd_fits: bool
    like_known: bool  # in genre


def verify(known: Sequence[Piece], questioned: Sequence[Piece], others: Mapping[str, Sequence[Piece]]) -> Verification:
    """The distractors are the others, or else the crowd. `questioned` must be thinned, as their pieces are."""
    company = Company(load_cohort(), others)
    tally = company.vocabulary.tally
    standing = Standing(Suspect(known, company).evidence(tally([joined(questioned)])))
    rows = np.arange(company.crowd_texts if others else 0, len(company.texts))
    authors = company.authors[rows] - company.authors[rows[0]]
    return Verification(
        float(load_calibration().same_author.probability(standing)[0]),
        distractor_test(tally(known), tally(questioned), company.texts.rows(rows), authors),
        bool(standing.crowd_fits[0]),
        bool(standing.like_samples[0]),
    )
