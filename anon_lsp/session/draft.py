"""One draft, and all that can be asked about its text."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.findings import MAX_FINDINGS
from anon_lsp.analysis.live import LiveDraft
from anon_lsp.analysis.results import Fix, Forecast, Picture, Report, Verdict
from anon_lsp.analysis.verdicts import estimated_risk, second_opinion
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.errors import UserError
from anon_lsp.language_models.installed import NOT_INSTALLED, can_rewrite
from anon_lsp.rewriting.wishes import NO_WISHES, Wishes
from anon_lsp.samples.drafts import STANDARD_INPUT, DraftFile, parts_of_text
from anon_lsp.samples.parts import Part
from anon_lsp.session.decisions import kind_of
from anon_lsp.text.parser import Progress, no_progress
from anon_lsp.text.spans import Edit, Span, apply_edits

if TYPE_CHECKING:
    from anon_lsp.analysis.rewrites import RewritePlanner


class OpenDraft:
    """Each question comes with the text as it then is, since an editor's changes under it."""

    def __init__(
        self, analyser: Analyser, syntax: str, path: Path | None, file: DraftFile | None, problem: str = ""
    ) -> None:
        self.syntax, self.settings = syntax, analyser.settings
        self.analyser, self._file, self._problem = analyser, file, problem
        self._path = None if path == STANDARD_INPUT else path
        self._live = LiveDraft(analyser, syntax, self._parts_of)

    def _parts_of(self, source: str) -> Sequence[Part]:
        if self._file and (self.is_document or source == self._file.source):
            return self._file.parts
        return parts_of_text(source, self.syntax, self._path)

    def _qualified(self, report: Report) -> Report:
        return replace(report, verdict=Verdict.NO_PROFILE, reason=self._problem) if self._problem else report

    @property
    def is_document(self) -> bool:
        return bool(self._file and self._file.decoded is None)

    def check(
        self,
        source: str,
        progress: Progress = no_progress,
        *,
        vet: bool = True,
        most: int | None = None,
        wishes: Wishes = NO_WISHES,
    ) -> Report:
        """A caller that shows no fixes, or at `most` so many findings on style, can spare their vetting."""
        parts = self._parts_of(source)
        report = self.analyser.analyse(
            source, self.syntax, parts=parts, progress=progress, vet=vet, most=most or MAX_FINDINGS
        )
        return as_wished(self._qualified(report), wishes)

    def estimate(self, report: Report, changed: str) -> float | None:
        """The risk of a text that differs a little from the one that was reported on."""
        if report.risk is None or report.score is None:
            return None
        document = self.analyser.read(changed, self.syntax)
        gauge = self.analyser.standpoint([document]).gauge(self.analyser.tallier.tally(document.sentences))
        return estimated_risk(report.risk, gauge.score - report.score)

    def check_with(self, files: Sequence[DraftFile]) -> Report:
        """A series, judged as one body under this draft's settings."""
        drafts = list(dict.fromkeys((file.source, file.syntax) for file in files))
        return self.analyser.analyse_together(drafts, [part for file in files for part in file.parts])

    def update(self, source: str, progress: Progress = no_progress) -> Report:
        """After a keystroke: quick, and so an estimate."""
        return self._qualified(self._live.update(source, progress))

    def settle(self, progress: Progress = no_progress) -> Report:
        """Equals a check of the text that `update` was last given."""
        return self._qualified(self._live.settle(progress))

    def fixes(self, source: str, wishes: Wishes = NO_WISHES, progress: Progress = no_progress) -> tuple[Fix, ...]:
        """The safe changes, any of which may be left out."""
        return self.analyser.fixes(source, self.syntax, wishes, progress)

    def plan(
        self, source: str, within: Span | None = None, family: str | None = None, progress: Progress = no_progress
    ) -> tuple[Edit, ...]:
        return self.analyser.plan(source, self.syntax, Wishes(within, family), progress)

    def foresee(self, source: str, progress: Progress = no_progress, wishes: Wishes = NO_WISHES) -> Forecast:
        fixes = self.fixes(source, wishes, progress)
        edits = tuple(sorted(edit for fix in fixes for edit in fix.edits))
        return Forecast(edits, self.check(apply_edits(source, edits), progress, vet=False), fixes)

    def rewrites(self, source: str, report: Report) -> "RewritePlanner":
        """`report` is of `source`. Raises a UserError where no model is installed."""
        from anon_lsp.analysis.rewrites import RewritePlanner
        from anon_lsp.language_models.rewriter import rewriter

        if not can_rewrite():
            raise UserError(NOT_INSTALLED)
        if report.verdict in (Verdict.NOT_ENGLISH, Verdict.NO_PROFILE):
            raise UserError(report.reason)
        return RewritePlanner(self.analyser, source, self.syntax, report, rewriter())

    def illustrate(self, source: str, progress: Progress = no_progress) -> tuple[Report, Picture]:
        """What the HTML page shows."""
        document = self.analyser.read(source, self.syntax, progress)
        examination = self.analyser.examine(document, self._parts_of(source), progress)
        report, picture = self._qualified(examination.report), self.analyser.picture(examination)
        return self.with_every_analyst(report, [(source, self.syntax)], progress), picture

    def with_every_analyst(
        self, report: Report, drafts: Sequence[tuple[str, str]], progress: Progress = no_progress
    ) -> Report:
        """A verdict runs only the analysts that have weight. `drafts` are its sources, each with its syntax."""
        if not report.analysts:
            return report
        documents = [self.analyser.read(source, syntax, progress) for source, syntax in drafts]
        standpoint = self.analyser.standpoint(documents)
        others_sorted = bool(standpoint.profile and standpoint.profile.others_sorted)
        panel = Panel(standpoint.pieces, standpoint.others, others_sorted, tuple(METHODS))
        unweighted = (view for view in second_opinion(panel, documents, progress).views if not view.weight)
        return replace(report, analysts=(*report.analysts, *unweighted))


def is_wished(fix: Fix, wishes: Wishes) -> bool:
    # Typography changes no word, so it goes on where the wording is to be left alone.
    ruling = replace(wishes, leave=()) if kind_of(fix) == "typography" else wishes
    return ruling.allow_rule(fix.id, fix.family) and ruling.allow_edits(fix.id, fix.edits)


def as_wished(report: Report, wishes: Wishes) -> Report:
    """Without the fixes that the writer has refused, nor the findings on style that had no others."""
    findings = []
    for finding in report.findings:
        if finding.kind in ("style", "typography"):
            fixes = [fix for fix in finding.fixes if is_wished(fix, wishes)]
            if finding.fixes and not fixes:
                continue
            finding = replace(finding, fixes=tuple(fixes))
        findings.append(finding)
    return replace(report, findings=tuple(findings))
