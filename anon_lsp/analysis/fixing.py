"""Applies safe edits round after round, with a fresh parse between, until none helps."""

from collections.abc import Iterable, Sequence
from itertools import islice

from anon_lsp.analysis.findings import is_wanted, passes
from anon_lsp.analysis.leaks import leak_findings
from anon_lsp.analysis.standpoint import Standpoint
from anon_lsp.features.tally import Tallier
from anon_lsp.rewriting.catalogue import Candidate, Catalogue
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.planner import Step, plan_round
from anon_lsp.rewriting.sources.typography import find_tells
from anon_lsp.rewriting.trials import Trials
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.settings import Settings
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.parser import Parser, Progress
from anon_lsp.text.spans import Edit, Span, apply_edits, compose_edits

MAX_ROUNDS = 8


class Fixer:
    def __init__(
        self,
        document: Document,
        standpoint: Standpoint,
        settings: Settings,
        parser: Parser,
        tallier: Tallier,
        catalogue: Catalogue,
        progress: Progress,
    ) -> None:
        self.document, self._original = document, document.source
        self._standpoint, self._settings, self._progress = standpoint, settings, progress
        self._parser, self._tallier, self._catalogue = parser, tallier, catalogue
        self._trials, self._vetter = Trials(parser, tallier), Vetter(parser, settings)
        self._within = Span(0, len(document.source))
        self.edits: list[Edit] = []  # of the original text
        self.steps: list[Step] = []  # each of its own round's text

    def run(self, within: Span | None = None, habit: str | None = None, limit: int | None = None) -> None:
        """`limit` counts changes of wording, not of typography."""
        self._within = within or self._within
        self.remove_marks(habit)
        self.even_typography(habit)
        seen = {self.document.source}
        for _ in range(MAX_ROUNDS):
            steps = list(islice(self._round(habit), None if limit is None else limit - len(self.steps)))
            edits = [edit for step in steps for edit in step.edits]
            if (result := apply_edits(self.document.source, edits)) in seen:
                break
            seen.add(result)
            self.steps += steps
            self.apply(edits)
            self.even_typography(habit)

    def remove_marks(self, habit: str | None = None) -> None:
        """Invisible and look-alike characters."""
        leaks = self._standpoint.leaks.in_source(self.document.source, self.document.syntax)
        fixes = [fix for finding in leak_findings(self.document, leaks, None) for fix in finding.fixes]
        self._apply_apart(edit for fix in fixes if habit in (None, fix.habit) for edit in fix.edits)

    def even_typography(self, habit: str | None = None) -> None:
        tells = find_tells(self.document, self._standpoint.typography, self._standpoint.space.typography)
        ignored = self._settings.ignored_habits
        self._apply_apart(t.edit for t in tells if habit in (None, t.habit) and not t.is_ignored(ignored))

    def _round(self, habit: str | None) -> Iterable[Step]:
        def wanted(candidate: Candidate) -> bool:
            if habit not in (None, candidate.proposal.family) or not is_wanted(candidate, self._settings):
                return False
            return passes([candidate], self._vetter) and all(
                self._within.contains(candidate.place.source_span(edit.span)) for edit in candidate.proposal.edits
            )

        document = self.document
        alternatives = self._catalogue.alternatives(document, Placer(document.source, document.syntax), self._progress)
        gauge = self._standpoint.gauge(self._tallier.tally(document.sentences, self._progress))
        return plan_round(alternatives, gauge, self._trials, wanted, self._progress)

    def _apply_apart(self, edits: Iterable[Edit]) -> None:
        apart: list[Edit] = []
        for edit in sorted(edits):
            if self._within.contains(edit.span) and (not apart or apart[-1].end <= edit.start):
                apart.append(edit)
        self.apply(apart)

    def apply(self, edits: Sequence[Edit]) -> None:
        if not edits:
            return
        source = apply_edits(self.document.source, edits)
        self.edits = compose_edits(self._original, self.edits, edits)
        self._within = Span(self._within.start, self._within.end + len(source) - len(self.document.source))
        quotes_are_mine = self._settings.quotes_are_mine
        self.document = read_document(source, self.document.syntax, self._parser, quotes_are_mine, self._progress)
