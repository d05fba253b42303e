"""The second opinion: every analyst's view of a draft, and the one risk that they add up to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from anon_lsp.attribution.limits import SHORT_WORDS
from anon_lsp.attribution.methods.cohort import load_cohort
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.table import CountTable, Floats, distinct_words, stack
from anon_lsp.attribution.verdict.calibration import POINTS_AT_WRITER, Standing, load_calibration, logistic, logit
from anon_lsp.attribution.verdict.evidence import Company, Suspect
from anon_lsp.attribution.verdict.lineup import STANDARD, in_lineup
from anon_lsp.attribution.verdict.opinion import AnalystView, Opinion
from anon_lsp.features.pieces import Piece
from anon_lsp.text.parser import in_batches

_PIECES_AT_ONCE = 3


class Panel:
    """None of its analysts reads the pretrained space, against which edits are planned."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        others: Mapping[str, Sequence[Piece]],
        others_sorted: bool,
        also: Collection[str] = (),
    ) -> None:
        """Only the analysts that have weight are run, and those that `also` names."""
        # An unsorted folder does not say how many people it holds.
        self.size = max(len(others) + 1, STANDARD) if others_sorted else STANDARD
        self._calibration = load_calibration()
        self._asked = {*also, *(name for name, weight in self._calibration.hit.weights.items() if weight)}
        self._suspect = Suspect(pieces, Company(load_cohort(), others, self._asked))

    def judge(self, draft: Piece, sections: Iterable[Piece] = ()) -> Opinion:
        """An analyst may pick an excerpt, so the most revealing of `sections` can raise the risk."""
        return self._opinion(self._tally(chain([draft], sections)))

    def judge_sections(self, sections: Iterable[Piece]) -> Opinion:
        """As `judge` does their sum and each of them."""
        words = set[str]()

        def noted(section: Piece) -> Piece:
            words.update(distinct_words(section))
            return section

        parts = self._tally(map(noted, sections))
        return self._opinion(stack([parts.summed(len(words)), parts]) if len(parts) > 1 else parts)

    def _tally(self, pieces: Iterable[Piece]) -> CountTable:
        """Only a few pieces are held at a time, since they are large."""
        batches = in_batches(pieces, _PIECES_AT_ONCE)
        return stack(list(map(self._suspect.company.vocabulary.tally, batches)))

    def _opinion(self, texts: CountTable) -> Opinion:
        """Of a draft, which the rows for its sections follow."""
        standing = Standing(self._suspect.evidence(texts))
        # By luck alone, the highest of n sections lies up to this far above their mean.
        luck = self._calibration.section_spread * np.sqrt(2 * np.log(max(len(texts) - 1, 1)))
        whole, parts = self._calibration.risk(standing)[0], self._calibration.section_risks(standing, luck)[1:]
        section = int(parts.argmax()) if parts.max(initial=0) > whole else None
        risk, row = (whole, 0) if section is None else (parts[section], section + 1)
        is_short = texts.words[0] < SHORT_WORDS
        spread = (self._calibration.short_spread if is_short else self._calibration.writer_spread) * np.array(
            [-1, 0, 1]
        )
        low, middle, high = in_lineup(logistic(logit(risk) + spread), self.size).tolist()
        return Opinion(
            risk=middle,
            risk_range=(low, high),
            chance=1 / self.size,
            agree=bool(self._calibration.agree(standing)[0]),
            crowd_fits=bool(standing.crowd_fits[0] and standing.like_samples[0]),
            views=self._views(self._calibration.own_risks(standing)[row]),
            like_samples=bool(standing.like_samples[0]),
            section=section,
        )

    def _views(self, risks: Floats) -> tuple[AnalystView, ...]:
        views = [
            AnalystView(
                method.title,
                float(in_lineup(risk, self.size)),
                self._calibration.hit.weights[name],
                f"By {method.looks_at}, {_finding(risk)}.",
            )
            for (name, method), risk in zip(METHODS.items(), risks, strict=True)
            if name in self._asked
        ]
        return tuple(sorted(views, key=lambda view: -view.weight))


def _finding(risk: float) -> str:
    if risk >= POINTS_AT_WRITER:
        return "this points at you"
    return "you are one of the likelier authors" if risk > 1 / STANDARD else "others are likelier than you"
