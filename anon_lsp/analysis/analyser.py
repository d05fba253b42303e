"""The one way in, for the command line and the server alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from anon_lsp.analysis.advice import sentence_advice, words_to_remove
from anon_lsp.analysis.details import with_details, with_series_details
from anon_lsp.analysis.findings import MAX_FINDINGS, WORDS_PER_FINDING, FindingChooser, finding_budget
from anon_lsp.analysis.fixing import Fixer
from anon_lsp.analysis.habits import HabitTable
from anon_lsp.analysis.judging import are_english, judge
from anon_lsp.analysis.leaks import leak_findings
from anon_lsp.analysis.picture import draw_picture
from anon_lsp.analysis.results import Fix, Picture, Report, Verdict
from anon_lsp.analysis.series import Post, posts_of
from anon_lsp.analysis.standpoint import Standpoint, copies_of_draft
from anon_lsp.features.tally import Tallier
from anon_lsp.objective.gauge import Gauge
from anon_lsp.objective.index import DraftIndex, words_to_add
from anon_lsp.objective.space import Space, load_space
from anon_lsp.profile.profile import Profile
from anon_lsp.rewriting.catalogue import Catalogue
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.screening import Screen
from anon_lsp.rewriting.sources.swaps.spelling import wanted_variety
from anon_lsp.rewriting.vetting.fluency import Judge, shipped_judge
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.rewriting.wishes import NO_WISHES, Wishes
from anon_lsp.samples.parts import Part
from anon_lsp.settings import Settings
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.text.spans import Edit

LISTED_HABITS = 10
LISTED_WORDS = 10
MAX_LEAKS = 200


class Examination(NamedTuple):
    """A report with what it was made from."""

    report: Report
    document: Document
    standpoint: Standpoint
    gauge: Gauge


class Analyser:
    def __init__(
        self,
        profile: Profile | None,
        settings: Settings,
        parser: Parser | None = None,
        space: Space | None = None,
        fluency: Judge = shipped_judge,
        published: Sequence[tuple[str, str]] = (),
    ) -> None:
        """`published` holds a pseudonym's earlier posts, each as a source and its syntax."""
        self.profile, self.settings = profile, settings
        self._fluency = fluency
        self.parser, self.space = parser or Parser(), space or load_space()
        self.tallier, self.catalogue = Tallier(self.space.vocabulary), Catalogue(self.space)
        self._published = published
        self._standpoints: dict[frozenset[int], Standpoint] = {}
        # Keeps the last text's sentences parsed, for the call that usually follows.
        self._last: Document | None = None

    @cached_property
    def _posts(self) -> list[Post]:
        return posts_of(self.read(source, syntax) for source, syntax in self._published)

    def read(self, source: str, syntax: str, progress: Progress = no_progress) -> Document:
        return read_document(source, syntax, self.parser, self.settings.quotes_are_mine, progress)

    def standpoint(self, documents: Sequence[Document]) -> Standpoint:
        pieces = self.profile.pieces if self.profile else ()
        left_out = frozenset(number for document in documents for number in copies_of_draft(pieces, document))
        if left_out not in self._standpoints:
            self._standpoints = {key: kept for key, kept in self._standpoints.items() if not key}
            self._standpoints[left_out] = Standpoint(self.space, self.profile, self.settings, left_out)
        return self._standpoints[left_out]

    def analyse(
        self,
        source: str,
        syntax: str,
        *,
        parts: Sequence[Part] = (),
        progress: Progress = no_progress,
        vet: bool = True,
        most: int = MAX_FINDINGS,
    ) -> Report:
        self._last = self.read(source, syntax, progress)
        return self.examine(self._last, parts, progress, vet=vet, most=most).report

    def judge(self, source: str, syntax: str) -> Report:
        """The verdict alone."""
        document = self.read(source, syntax)
        standpoint = self.standpoint([document])
        gauge = standpoint.gauge(self.tallier.tally(document.sentences))
        return judge(
            [document], (), standpoint, gauge, standpoint.tells(document), self._posts, self.parser, no_progress
        )

    def analyse_together(self, drafts: Sequence[tuple[str, str]], parts: Sequence[Part] = ()) -> Report:
        """A series of sources, each with its syntax, judged as one body. It has no findings."""
        documents = [self.read(source, syntax) for source, syntax in drafts]
        standpoint = self.standpoint(documents)
        gauge = standpoint.gauge(self.tallier.tally([s for document in documents for s in document.sentences]))
        tells = [tell for document in documents for tell in standpoint.tells(document)]
        report = judge(documents, parts, standpoint, gauge, tells, self._posts, self.parser, no_progress)
        report = with_series_details(report, standpoint.details, documents, parts, self.parser)
        habits = HabitTable(gauge, self.settings.ignored_habits)
        listed = habits.most_revealing(LISTED_HABITS) if report.verdict is not Verdict.NOT_ENGLISH else []
        return replace(report, habits=tuple(habits[habit] for habit in listed))

    def fixes(
        self, source: str, syntax: str, wishes: Wishes = NO_WISHES, progress: Progress = no_progress
    ) -> tuple[Fix, ...]:
        """The safe changes that hide the writer best. Each edits `source` itself, and any may be left out."""
        self._last = self.read(source, syntax, progress)
        return self.fixer(self._last, wishes, progress).run() if are_english([self._last]) else ()

    def plan(
        self, source: str, syntax: str, wishes: Wishes = NO_WISHES, progress: Progress = no_progress
    ) -> tuple[Edit, ...]:
        """The edits of all those changes, in order."""
        return tuple(sorted(edit for fix in self.fixes(source, syntax, wishes, progress) for edit in fix.edits))

    def fixer(self, document: Document, wishes: Wishes = NO_WISHES, progress: Progress = no_progress) -> Fixer:
        standpoint = self.standpoint([document])
        screen = self.screen(document, standpoint, wishes)
        return Fixer(document, standpoint, screen, self.tallier, self.catalogue, progress)

    def screen(self, document: Document, standpoint: Standpoint, wishes: Wishes = NO_WISHES) -> Screen:
        variety = wanted_variety(self.settings.spelling, standpoint.pieces, standpoint.others.values())
        vetter, untouchable = Vetter(document, self.settings, self._fluency), standpoint.untouchable(document)
        return Screen(self.parser, vetter, self.settings, wishes, variety, untouchable)

    def picture(self, examination: Examination) -> Picture:
        report, document, standpoint, gauge = examination
        return draw_picture(report, standpoint, DraftIndex(document, self.tallier, gauge))

    def chooser(
        self,
        document: Document,
        gauge: Gauge,
        placer: Placer,
        risk: float | None,
        screen: Screen | None = None,
        progress: Progress = no_progress,
    ) -> FindingChooser:
        return FindingChooser(
            self.catalogue,
            self.catalogue.alternatives(document, placer, progress),
            gauge,
            DraftIndex(document, self.tallier, gauge, progress),
            HabitTable(gauge, self.settings.ignored_habits),
            self.settings,
            screen,
            risk,
        )

    def examine(
        self,
        document: Document,
        parts: Sequence[Part] = (),
        progress: Progress = no_progress,
        wishes: Wishes = NO_WISHES,
        *,
        vet: bool = True,
        most: int = MAX_FINDINGS,
    ) -> Examination:
        """`most` limits the findings on style. Without `vet`, only fixes that have passed before are offered."""
        standpoint = self.standpoint([document])
        gauge = standpoint.gauge(self.tallier.tally(document.sentences, progress))
        tells = standpoint.tells(document)
        report = judge([document], parts, standpoint, gauge, tells, self._posts, self.parser, progress)
        progress(0, 1)
        in_text = standpoint.leaks.find(document)
        reported = [document.source[leak.span.start : leak.span.end] for leak in in_text]
        leaks = [*standpoint.leaks.in_properties(parts, reported), *in_text]
        findings, notes = leak_findings(document, leaks[:MAX_LEAKS], report.risk), list(report.notes)
        findings += report.findings
        if len(leaks) > MAX_LEAKS:
            notes.append(f"Only the first {MAX_LEAKS} of {len(leaks):,} leaks are shown.")
        if report.verdict is not Verdict.NOT_ENGLISH and report.words:
            placer = Placer(document.source, document.syntax, standpoint.apostrophe(document.syntax))
            screen = self.screen(document, standpoint, wishes) if vet else None
            chooser = self.chooser(document, gauge, placer, report.risk, screen, progress)
            findings += chooser.choose(tells, min(finding_budget(report.words), most))
            habits, ignored, named = chooser.habits, self.settings.ignored_words, {f.habit for f in findings}
            listed = [*habits.most_revealing(LISTED_HABITS), *(i for i, n in enumerate(habits.names) if n in named)]
            add = words_to_add(gauge, LISTED_WORDS)
            report = replace(
                report,
                habits=tuple(habits[habit] for habit in dict.fromkeys(listed)),
                sentences=sentence_advice(chooser.index, habits, add, ignored),
                words_to_remove=words_to_remove(chooser.index, ignored, LISTED_WORDS),
                words_to_add=tuple(add),
            )
            if most == MAX_FINDINGS and report.words > MAX_FINDINGS * WORDS_PER_FINDING:
                notes.append(f"At most {MAX_FINDINGS} findings on style are shown. Fixing all covers the whole text.")
        report = replace(report, findings=tuple(findings), notes=tuple(notes))
        report = with_details(report, standpoint.details, document, parts, self.parser, progress)
        return Examination(report, document, standpoint, gauge)
