"""Details as findings, and the portrait that they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from anon_lsp.analysis.results import Finding, Fix, Report, Verdict, urgency
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.finder import DetailFinder
from anon_lsp.review.details.portrait import portrait
from anon_lsp.review.details.themes import GUESS
from anon_lsp.samples.parts import Part
from anon_lsp.text.document import Document
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.text.spans import Span

MAX_DETAILS = 200


def detail_findings(finder: DetailFinder, source: str, details: Iterable[Detail], risk: float | None) -> list[Finding]:
    """Less those that are meant. A blur changes a fact, so it is never safe; it leaves the style's risk as it is."""
    findings = []
    for detail in details:
        if not finder.is_meant(detail, source):
            rule, text = f"details/{detail.sort}", source[slice(*detail.span)] or detail.value
            fixes = tuple(Fix(f"Blur to “{blur.text}”", False, risk, (blur,), id=rule) for blur in detail.blurs)
            finding = Finding("detail", detail.span, text, -1.0, detail.message, detail.sort, fixes, detail.about)
            findings.append(replace(finding, kind="leak") if detail.sole else finding)
    return findings


def _inside(span: Span, leaks: Sequence[Finding]) -> bool:
    return span.start < span.end and any(leak.span.contains(span) for leak in leaks)


def with_details(
    report: Report,
    finder: DetailFinder,
    document: Document,
    parts: Sequence[Part],
    parser: Parser,
    progress: Progress = no_progress,
) -> Report:
    if report.verdict is Verdict.NOT_ENGLISH:
        return report
    details, leaks = finder.find(document, parser, parts, progress), report.leaks
    # A shared misspelling, or a name of the writer's, is reported once.
    unreported = (detail for detail in details if detail.about != "wording" or not _inside(detail.span, leaks))
    findings = sorted(detail_findings(finder, document.source, unreported, report.risk), key=urgency)
    notes = [f"Only the first {MAX_DETAILS} of {len(findings):,} details are shown."] * (len(findings) > MAX_DETAILS)
    return replace(
        report,
        findings=tuple(sorted([*report.findings, *findings[:MAX_DETAILS]], key=urgency)),
        notes=(*report.notes, *notes),
        portrait=portrait(details),
    )


def in_passage(
    settled: Report, finder: DetailFinder, passage: Document, parser: Parser, risk: float | None
) -> list[Finding]:
    """What a part of a draft states, for a keystroke."""
    known = {finding.habit for finding in settled.details}
    return detail_findings(finder, passage.source, finder.stated(passage, parser, known=known), risk)


def is_of_the_whole(finding: Finding) -> bool:
    """No passage can show it by itself."""
    return finding.about == "wording" or (finding.kind == "detail" and finding.habit == GUESS)


def with_series_details(
    report: Report, finder: DetailFinder, documents: Sequence[Document], parts: Sequence[Part], parser: Parser
) -> Report:
    """What one post leaves open, another may settle."""
    stated = [
        (document.source, detail)
        for number, document in enumerate(documents)
        for detail in finder.stated(document, parser, () if number else parts)
    ]
    inferred = finder.inferred(documents, [detail for _, detail in stated])
    details = [*stated, *(("", detail) for detail in inferred)]
    unread = sum(not detail.sole and not finder.is_meant(detail, source) for source, detail in details)
    return replace(report, portrait=portrait(detail for _, detail in details), series_details=unread)
