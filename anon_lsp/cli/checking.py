"""Judges files one by one. Whatever goes wrong with one becomes its verdict."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.cli.paths import Target
from anon_lsp.errors import explain
from anon_lsp.profile.profile import Profile
from anon_lsp.samples.drafts import read_draft
from anon_lsp.settings import Settings, load_settings
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.views.wording import as_sentence


class Checked(NamedTuple):
    path: str
    report: Report
    source: str = ""
    syntax: str = ""
    extracted: bool = False  # from a .docx, .odt or .pdf, so offsets count in its text and not in the file


def unreadable(cause: str) -> Report:
    return Report(Verdict.UNREADABLE, as_sentence(cause))


class Checker:
    def __init__(self, profile: Profile | None, syntax: str | None, me: Sequence[str]) -> None:
        self._profile, self._syntax, self._me = profile, syntax, me
        self._parser = Parser()
        self._analysers: dict[Settings, Analyser] = {}

    def __reduce__(self) -> tuple[type["Checker"], tuple[object, ...]]:
        """A process that is spawned loads its own models."""
        return Checker, (self._profile, self._syntax, self._me)

    def check(self, target: Target, progress: Progress = no_progress) -> Checked:
        if target.problem:
            return Checked(target.path, unreadable(target.problem))
        try:
            draft = target.piped or read_draft(Path(target.path), self._syntax)
            analyser = self._analyser_for(target.path)
            report = analyser.analyse(draft.source, draft.syntax, parts=draft.parts, progress=progress)
        except Exception as error:
            return Checked(target.path, unreadable(explain(error)))
        if not draft.source.strip():
            report = replace(report, reason="It is empty.")
        return Checked(target.path, report, draft.source, draft.syntax, extracted=draft.decoded is None)

    def check_together(self, files: Sequence[Checked]) -> Report:
        left_out = {Verdict.UNREADABLE, Verdict.NOT_ENGLISH}
        readable = [file for file in files if file.report.verdict not in left_out]
        if not readable:
            return unreadable("None of the files could be read as English.")
        drafts = list(dict.fromkeys((file.source, file.syntax) for file in readable))
        try:
            return self._analyser_for(readable[0].path).analyse_together(drafts)
        except Exception as error:
            return unreadable(explain(error))

    def _analyser_for(self, path: str) -> Analyser:
        settings = load_settings(Path(path).parent, {"me": self._me})
        if settings not in self._analysers:
            self._analysers[settings] = Analyser(self._profile, settings, self._parser)
        return self._analysers[settings]


def exit_status(files: Sequence[Checked], together: Report | None = None) -> int:
    reports = [file.report for file in files]
    leaks = any(report.has_leaks for report in reports)
    if together:
        # A post that is too short alone has been judged as part of the whole.
        reports = [together, *(report for report in reports if report.verdict != Verdict.TOO_SHORT)]
    if any(report.risk is None for report in reports):
        return 2
    return int(leaks or any(report.verdict != Verdict.BLENDS_IN for report in reports))
