"""The second opinion: every analyst's view of a draft, and the one risk that they add up to."""

from collections.abc import Mapping, Sequence

from anon_lsp.analysts.calibration import load_calibration
from anon_lsp.analysts.cohort import load_cohort
from anon_lsp.analysts.evidence import Company, Suspect
from anon_lsp.analysts.lineup import STANDARD, in_lineup
from anon_lsp.analysts.opinion import AnalystView, Opinion
from anon_lsp.analysts.roster import METHODS
from anon_lsp.style.pieces import Piece


class Panel:
    def __init__(self, pieces: Sequence[Piece], others: Mapping[str, Sequence[Piece]], others_sorted: bool) -> None:
        self.size = max(len(others) + 1, STANDARD) if others_sorted else STANDARD
        self._suspect = Suspect(pieces, Company(load_cohort(), others))

    def judge(self, draft: Piece, sections: Sequence[Piece] = ()) -> Opinion:
        calibration = load_calibration()
        evidence = self._suspect.evidence(self._suspect.company.vocabulary.tally([draft]))
        risk = float(in_lineup(calibration.risk(evidence), self.size)[0])
        risks = in_lineup(calibration.views(evidence)[0], self.size)
        views = tuple(
            AnalystView(method.title, float(own), float(weight), f"Looks at {method.looks_at}.")
            for method, own, weight in zip(METHODS.values(), risks, calibration.weights, strict=True)
        )
        agree = all(view.risk < 0.4 for view in views if view.weight)
        return Opinion(risk, (risk * 0.7, risk**0.7), 1 / self.size, agree, True, views)
