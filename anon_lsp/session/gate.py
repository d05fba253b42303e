"""The one rule for whether drafts pass."""

from collections.abc import Sequence
from enum import IntEnum

from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.review.leaks.leak import NOT_EXAMINED


class Outcome(IntEnum):
    """Its value is the exit status of `check`."""

    PASSES = 0
    FAILS = 1
    UNJUDGED = 2


def outcome(reports: Sequence[Report], together: Report | None = None) -> Outcome:
    leaks = [leak for report in reports for leak in report.leaks]
    if together:
        # A post that is too short alone has been judged as part of the whole.
        reports = [together, *(report for report in reports if report.verdict != Verdict.TOO_SHORT)]
    if any(report.risk is None for report in reports) or any(leak.habit == NOT_EXAMINED for leak in leaks):
        return Outcome.UNJUDGED
    return Outcome.FAILS if leaks or any(report.verdict != Verdict.BLENDS_IN for report in reports) else Outcome.PASSES


def passes(report: Report) -> bool:
    return outcome([report]) is Outcome.PASSES
