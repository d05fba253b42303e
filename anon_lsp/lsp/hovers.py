"""Why a place gives the writer away, and how far the draft lies from the crowd."""

import re

from lsprotocol import types

from anon_lsp.analysis.results import Finding, Habit, Report
from anon_lsp.lsp.draft import Result
from anon_lsp.lsp.snapshot import Snapshot, difference
from anon_lsp.lsp.status import headline
from anon_lsp.text.phrasing import amount, capitalised, interval
from anon_lsp.text.spans import Span
from anon_lsp.views.wording import PORTRAIT, aids, percent

BAR_WIDTH = 20
MAX_QUOTED = 600
# Markup, and what would begin a bare link or a list.
_MARKDOWN = re.compile(r"[\\`*_\[\]~|$@]|<(?![\d ])|&(?! )|:(?=//)|(?<=www)\.|^[-+=>#]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


class _Card:
    """A hover's paragraphs. In Markdown, all that it is given stays text."""

    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown
        self._paragraphs: list[str] = []

    def say(self, text: str, label: str = "") -> None:
        text, label = self._literal(text), self._literal(label)
        if label:
            text = f"**{label}** {text}" if self._markdown else f"{label} {text}"
        self._paragraphs.append(text)

    def draw(self, rows: list[str]) -> None:
        self._paragraphs.append("\n".join(["```text", *rows, "```"] if self._markdown else rows))

    def content(self) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(self._paragraphs))

    def _literal(self, text: str) -> str:
        text = _UNPRINTABLE.sub(" ", text).strip()
        text = text if len(text) <= MAX_QUOTED else f"{text[:MAX_QUOTED]}…"
        return _LIST_NUMBER.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", text)) if self._markdown else text


def hover(
    result: Result, now: Snapshot, position: types.Position, markdown: bool, with_aids: bool = False
) -> types.Hover | None:
    """`result` may be for an earlier text. It still holds for what the writer has not touched since."""
    offset = now.offset(position)
    report = result.report
    edit = None if result.snapshot is now else difference(result.snapshot.text, now.text)
    growth = len(now.text) - len(result.snapshot.text)

    def place(span: Span) -> Span | None:
        if edit and span.end > edit.start:
            if span.start < edit.end:
                return None
            span = span.shifted(growth)
        return span if span.start <= offset < span.end else None

    findings = [(span, finding) for finding in report.findings if (span := place(finding.span))]
    sentences = [(span, advice) for advice in report.sentences if (span := place(advice.span))]
    if not findings and not sentences and offset:
        return None
    card = _Card(markdown)
    for _, finding in findings:
        _explain(card, finding, report)
    for _, advice in sentences:
        card.say(advice.advice, "This is one of your most revealing sentences.")
        for label, text in aids(advice) if with_aids else ():
            card.say(text, label)
    if report.portrait and (not offset or any(finding.about for _, finding in findings)):
        card.say(f"{'; '.join(report.portrait)}.", f"{PORTRAIT}:")
    _place_draft(card, report, with_reason=not offset)
    spans = [span for span, _ in findings] or [span for span, _ in sentences] or [Span(0, 0)]
    return types.Hover(card.content(), now.range(spans[0]))


def _explain(card: _Card, finding: Finding, report: Report) -> None:
    habit = next((habit for habit in report.habits if habit.name == finding.habit), None)
    if finding.kind in ("leak", "detail"):
        card.say(finding.message, "Leak." if finding.kind == "leak" else f"Detail ({finding.about}).")
        if finding.about and finding.fixes:
            card.say("; ".join(fix.title for fix in finding.fixes), "If it stays true:")
        return
    message = finding.message
    if habit:
        card.say(habit.figures, label := f"{capitalised(habit.name)}:")
        card.draw(_habit_bars(habit))
        message = message.replace(f"{label} {habit.figures}", "")
    if message.strip():
        card.say(message)
    if finding.fixes:
        card.say("; ".join(fix.title for fix in finding.fixes), "Quick fixes:")


def _place_draft(card: _Card, report: Report, with_reason: bool) -> None:
    if report.risk is None or with_reason:
        card.say(report.reason, f"{headline(report)}.")
    if report.risk is not None:
        steps = round(BAR_WIDTH * max(report.risk - report.chance, 0) / (1 - report.chance))
        card.draw(
            [f"the crowd ├{'─' * steps}●{'─' * (BAR_WIDTH - steps)}┤ you   ● this draft, risk {percent(report.risk)}"]
        )


def _habit_bars(habit: Habit) -> list[str]:
    low, high = habit.crowd
    scale = BAR_WIDTH / (max(habit.present, habit.you or 0, high, habit.target) or 1)

    def row(label: str, solid: float, shaded: float) -> str:
        bar = ("█" * round(solid * scale)).ljust(round(shaded * scale), "░") or "▏"
        return f"{label:<12}{bar} {interval(amount(solid), amount(shaded))}"

    usual = [] if habit.you is None else [row("you usually", habit.you, habit.you)]
    return [
        row("this draft", habit.present, habit.present),
        *usual,
        row("the crowd", low, high),
        row("target", habit.target, habit.target),
    ]
