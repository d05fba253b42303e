"""Judges files one by one. Whatever goes wrong with one becomes its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.errors import explain
from anon_lsp.samples.drafts import DraftFile, read_draft
from anon_lsp.session.selection import Target
from anon_lsp.session.session import Session
from anon_lsp.text.parser import Progress, no_progress
from anon_lsp.text.phrasing import capitalised


class Checked(NamedTuple):
    path: str
    report: Report
    file: DraftFile | None = None

    @property
    def source(self) -> str:
        return self.file.source if self.file else ""

    @property
    def extracted(self) -> bool:
        """From a document, so offsets count in its text and not in the file."""
        return bool(self.file and self.file.decoded is None)


def unreadable(cause: str) -> Report:
    """Readers give a bare clause, such as "it is encrypted". A sentence may begin with a file's name."""
    return Report(Verdict.UNREADABLE, cause if cause.endswith((".", "?")) else f"{capitalised(cause)}.")


@dataclass(frozen=True)
class Checker:
    session: Session
    syntax: str | None = None
    every_analyst: bool = False
    most_findings: int | None = None  # on style

    def check(self, target: Target, progress: Progress = no_progress) -> Checked:
        if target.problem:
            return Checked(target.path, unreadable(target.problem))
        try:
            file = target.piped or read_draft(Path(target.path), self.syntax)
            draft = self.session.open_file(Path(target.path), file)
            report = draft.check(file.source, progress, most=self.most_findings)
            if self.every_analyst:
                report = draft.with_every_analyst(report, [(file.source, file.syntax)], progress)
        except Exception as error:
            return Checked(target.path, unreadable(explain(error)))
        return Checked(target.path, report if file.source.strip() else replace(report, reason="It is empty."), file)

    def check_together(self, checked: Sequence[Checked]) -> Report:
        files = {path: file for path, report, file in checked if file and report.verdict != Verdict.NOT_ENGLISH}
        if not files:
            return unreadable("None of the files could be read as English.")
        try:
            path, first = next(iter(files.items()))
            draft = self.session.open_file(Path(path), first)
            report = draft.check_with(list(files.values()))
            drafts = list(dict.fromkeys((file.source, file.syntax) for file in files.values()))
            return draft.with_every_analyst(report, drafts) if self.every_analyst else report
        except Exception as error:
            return unreadable(explain(error))
