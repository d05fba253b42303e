"""The short summary for a terminal: verdict, habits, findings."""

import textwrap
from collections.abc import Sequence

from rich.text import Text

from anon_lsp.analysis.results import Finding, Report, Verdict
from anon_lsp.cli.lines import Lines
from anon_lsp.cli.terminal import console
from anon_lsp.session.checking import Checked
from anon_lsp.text.phrasing import capitalised, counted
from anon_lsp.views.wording import (
    STYLE_ONLY,
    VERDICT_NAMES,
    percent,
    portrait_line,
    printable,
    standing,
    unread_details,
)

TOP_HABITS = 5
TOP_FINDINGS = 12
TOP_DETAILS = 25
TOP_SENTENCES = 2
VERDICT_COLOURS = {Verdict.BLENDS_IN: "green", Verdict.BORDERLINE: "yellow", Verdict.EXPOSED: "red"}
KIND_COLOURS = {"leak": "bold red", "detail": "magenta", "typography": "yellow", "style": "cyan"}


class Summary:
    def __init__(self, *, all_findings: bool, analysts: bool) -> None:
        self._all_findings, self._analysts = all_findings, analysts
        self._console = console()

    def show(self, files: Sequence[Checked], together: Report | None) -> None:
        for file in files:
            self._report(file.path, file.report)
            self._findings(file)
            self._sentences(file)
            self._line()
        if together:
            self._report("All together", together)
            self._line()
        self._closing([file.report for file in files], together)

    def _line(self, *parts: str | tuple[str, str]) -> None:
        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        self._console.print(Text.assemble(*((printable(text), style) for text, style in styled)))

    def _paragraph(self, text: str, indent: str = "  ", style: str = "") -> None:
        """Wrapped for a person, and left whole for grep."""
        lines = [text]
        if self._console.is_terminal:
            width = max(min(self._console.width, 110) - len(indent), 20)
            lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        for line in lines:
            self._line((indent + line, style))

    def _report(self, name: str, report: Report) -> None:
        colour = VERDICT_COLOURS.get(report.verdict, "magenta")
        left = [counted(n, noun) for n, noun in ((len(report.leaks), "leak"), (report.unread, "detail")) if n]
        blends = report.verdict == Verdict.BLENDS_IN
        figures = [standing(report), counted(report.words, "word") if report.words else ""]
        self._line(
            (f"{name}: ", "bold"),
            (report.verdict, f"bold {colour}"),
            (f", but has {' and '.join(left)}" if left and blends else "", "red"),
            "".join(f" · {figure}" for figure in figures if figure),
        )
        for text in (report.reason, *report.notes):
            self._paragraph(text)
        if report.unread:
            self._paragraph(f"{'Style blends in. ' * blends}{unread_details(report)}.", style="bold")
        if report.portrait:
            self._paragraph(portrait_line(report))
        if report.habits and report.verdict != Verdict.TOO_SHORT:  # counts in a few words show no habit
            self._heading("Top habits")
            for habit in report.habits[:TOP_HABITS]:
                self._line((f"  {capitalised(habit.name)}: ", "bold"), habit.figures)
        if self._analysts and report.analysts:
            self._heading("Each analyst's chance of picking you")
            for view in report.analysts:
                self._line(f"  {percent(view.risk):>4}  ", (view.name, "bold"), f" (weight {view.weight:.0%})")
                self._paragraph(view.says, indent=" " * 8)

    def _heading(self, title: str) -> None:
        self._line()
        self._line((title, "underline"))

    def _findings(self, file: Checked) -> None:
        findings, lines = file.report.findings, Lines(file.source)
        if not findings:
            return
        style = [finding for finding in findings if finding.kind not in ("leak", "detail")]
        strongest = (*file.report.leaks, *file.report.details[:TOP_DETAILS], *style[:TOP_FINDINGS])
        shown = findings if self._all_findings else strongest
        self._heading("Findings, strongest first")
        if file.extracted:
            self._paragraph("Lines count in the text that `anon-lsp prose` prints.", indent="", style="dim")
        for finding in shown:
            self._finding(finding, lines.place(file.path, finding.span.start))
        if len(shown) < len(findings):
            self._line((f"… and at least {len(findings) - len(shown):,} more (--all lists them)", "dim"))
        elif len(style) == TOP_FINDINGS and not self._all_findings:
            self._line(("… and perhaps more (--all lists them)", "dim"))

    def _sentences(self, file: Checked) -> None:
        if file.report.verdict in (Verdict.EXPOSED, Verdict.BORDERLINE) and file.report.sentences:
            self._heading("Sentences to rework")
            lines = Lines(file.source)
            for sentence in file.report.sentences[: None if self._all_findings else TOP_SENTENCES]:
                self._paragraph(f"{lines.place(file.path, sentence.span.start)}: {' '.join(sentence.text.split())}", "")
                self._paragraph(sentence.advice, "    ", "green")

    def _finding(self, finding: Finding, place: str) -> None:
        quoted = textwrap.shorten(finding.text, 60, placeholder=" …", break_long_words=False)
        fix = finding.fixes[0] if finding.fixes else None
        title = " ".join(fix.title.split()) if fix else ""
        said = not quoted.strip(" …") or f"“{quoted.lower()}" in f"{finding.message} {title}".lower()
        label = "" if said else f"“{quoted}”: "
        kind = f"{finding.kind} ({finding.about})" if finding.kind == "detail" else finding.kind
        self._line(f"{place}: ", (f"{kind}: ", KIND_COLOURS[finding.kind]), label + finding.message)
        if fix and finding.about:
            blurs = " or ".join(f"“{blur.edits[0].text}”" for blur in finding.fixes)
            self._line((f"    blur: {blurs}", "green"))
        elif fix:
            self._line((f"    fix: {title}", "green"))

    def _closing(self, reports: Sequence[Report], together: Report | None) -> None:
        verdicts = [report.verdict for report in reports]
        if len(reports) > 1:
            tally = [f"{verdicts.count(v):,} {VERDICT_NAMES[v].lower()}" for v in Verdict if v in verdicts]
            unread = sum(report.unread for report in reports)
            details = f" {counted(unread, 'detail')} could point to you." if unread else ""
            self._line((f"{counted(len(reports), 'file')}: {', '.join(tally)}.{details}", "bold"))
        if any(report.has_leaks for report in reports):
            self._paragraph("Remove each leak. If one is meant to be there: anon-lsp allow TEXT", indent="")
        if any(report.unread for report in reports):
            advice = "Blur or cut each detail that the reader can do without. To mark one as meant: anon-lsp allow TEXT"
            self._paragraph(advice, indent="")
        if {Verdict.EXPOSED, Verdict.BORDERLINE} & {*verdicts, together and together.verdict}:
            self._paragraph("Next: `anon-lsp review FILE` goes through all of this, one decision at a time.", indent="")
        if Verdict.BLENDS_IN in {*verdicts, together and together.verdict}:
            self._paragraph(STYLE_ONLY, indent="", style="dim")
