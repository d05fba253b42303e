"""Leaks as findings."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from anon_lsp.analysis.results import Finding, Fix
from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.document import Document
from anon_lsp.text.spans import Edit


class _OwnProse:
    """Even to remove a leak, no edit may touch markup, code or a quotation."""

    def __init__(self, document: Document) -> None:
        paragraphs = dict(document.paragraphs())
        self._runs = sorted(
            (run.start, run.end, block.runs[0].start)
            for block in document.blocks
            if block.runs[0].start in paragraphs
            for run in block.runs
            if run.reads_as is None
        )
        self._paragraphs = paragraphs

    def holds(self, edit: Edit) -> bool:
        i = bisect_right(self._runs, edit.start, key=lambda run: run[0]) - 1
        if i < 0 or edit.end > self._runs[i][1]:
            return False
        origin = self._runs[i][2]
        paragraph = self._paragraphs[origin]
        first, last = (
            bisect_right(paragraph.ends, edit.start - origin),
            bisect_left(paragraph.starts, edit.end - origin),
        )
        # An invisible character has no place of its own in the paragraph, and goes by its neighbours.
        return (
            not any(paragraph.locked[first:last])
            if first < last
            else not all(paragraph.locked[max(last - 1, 0) : first + 1])
        )


def leak_findings(document: Document, leaks: Iterable[Leak], risk: float | None) -> list[Finding]:
    leaks = list(leaks)
    prose = _OwnProse(document) if any(leak.edits for leak in leaks) else None
    findings = []
    for leak in leaks:
        edits = tuple(edit for edit in leak.edits if prose and prose.holds(edit))
        fixes = (Fix(leak.title, True, risk, edits, leak.sort, f"leaks/{leak.sort}"),) if edits else ()
        text = document.source[leak.span.start : leak.span.end] or leak.value
        findings.append(Finding("leak", leak.span, text, -1.0, leak.message, leak.sort, fixes))
    return findings
