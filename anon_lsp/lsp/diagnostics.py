"""A result as underlines, led by one that states the risk: silence must never pass for a clean result."""

from typing import Any

from lsprotocol.types import DiagnosticSeverity

from anon_lsp.analysis.results import Finding, Verdict
from anon_lsp.lsp.draft import Result
from anon_lsp.lsp.status import headline
from anon_lsp.text.spans import Span

_WARNING, _INFORMATION = DiagnosticSeverity.Warning.value, DiagnosticSeverity.Information.value
# While the writer types a draft is borderline at best, and the mark should not flicker.
_CALM_VERDICTS = (Verdict.BLENDS_IN, Verdict.BORDERLINE)


def diagnostics(result: Result) -> list[dict[str, Any]]:
    report = result.report
    top, *ranges = result.snapshot.ranges([Span(0, 0), *(finding.span for finding in report.findings)])
    calm = report.verdict in _CALM_VERDICTS and not report.has_leaks
    summary = " ".join((f"{headline(report)}.", report.reason, *report.notes))
    return [
        _diagnostic(top, "risk", _INFORMATION if calm else _WARNING, summary),
        *map(_underline, report.findings, ranges),
    ]


def _underline(finding: Finding, range_: object) -> dict[str, Any]:
    severity = _WARNING if finding.kind in ("leak", "detail") else _INFORMATION
    about = {"data": {"about": finding.about}} if finding.about else {}
    return _diagnostic(range_, finding.kind, severity, finding.message) | about


def _diagnostic(range_: object, code: str, severity: int, message: str) -> dict[str, Any]:
    return {"range": range_, "severity": severity, "source": "anon-lsp", "code": code, "message": message}
