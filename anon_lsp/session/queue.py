"""The review loop's one queue, the most urgent first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from anon_lsp.analysis.results import Fix, Report, Verdict, urgency
from anon_lsp.language_models.installed import NOT_INSTALLED, can_rewrite
from anon_lsp.session.decisions import Decisions, Item, Kind, kind_of
from anon_lsp.session.draft import OpenDraft, is_wished
from anon_lsp.text.parser import Progress, no_progress
from anon_lsp.text.spans import Span, apply_edits
from anon_lsp.text.syntaxes import why_read_only

CHECK_THE_SENSE = "Take a rewrite only if it says just what you mean."
MAX_OPTIONS = 3
# Of a line that is no sentence, so much is shown on either side of a finding.
_LINE_CHARACTERS = 200
_URGENT: tuple[Kind, ...] = ("leak", "detail", "wording")


@dataclass(frozen=True)
class Turn:
    report: Report  # of the text as it now is
    item: Item | None  # None when nothing is left to decide
    small_edits: tuple[Fix, ...] = ()  # this one and all that follow it, for `Decisions.accept_all`


def next_turn(draft: OpenDraft, decisions: Decisions, progress: Progress = no_progress) -> Turn:
    """Asked twice with no decision between, it gives the same. No place comes up again once it is decided."""
    return _Queue(draft, decisions, progress).turn()


def model_hint() -> str:
    """What the optional model would add. Empty once it is installed."""
    return "" if can_rewrite() else NOT_INSTALLED


class _Queue:
    def __init__(self, draft: OpenDraft, decisions: Decisions, progress: Progress) -> None:
        self._draft, self._decisions, self._progress = draft, decisions, progress
        self._source = decisions.source
        self._report = draft.check(self._source, progress, wishes=decisions.wishes())
        self._sentences = [place.span for place in draft.analyser.read(self._source, draft.syntax).located]

    def turn(self) -> Turn:
        report = self._report
        item = next(self._urgent(), None)
        is_judged = report.verdict not in (Verdict.NOT_ENGLISH, Verdict.NO_PROFILE)
        if item or not is_judged or why_read_only(self._source, self._draft.syntax):
            return Turn(report, item)
        if item := self._rewrite():
            return Turn(report, item)
        if small_edits := self._small_edits():
            return Turn(report, self._small_edit(small_edits[0]), small_edits)
        return Turn(report, next(self._by_hand(), None))

    def _context(self, span: Span) -> Span:
        if span.start == span.end == 0:
            return span
        if met := [sentence for sentence in self._sentences if sentence.overlaps(span) or sentence.contains(span)]:
            return Span(min(span.start, *(s.start for s in met)), max(span.end, *(s.end for s in met)))
        before = self._source[max(span.start - _LINE_CHARACTERS, 0) : span.start].rpartition("\n")[2]
        after = self._source[span.end : span.end + _LINE_CHARACTERS].partition("\n")[0].rstrip("\r")
        return Span(span.start - len(before), span.end + len(after))

    def _urgent(self) -> Iterator[Item]:
        for finding in sorted(self._report.findings, key=lambda finding: (urgency(finding), finding.span)):
            # A document's clean copy drops what lies outside its text, and is then checked for what is left.
            if urgency(finding) < len(_URGENT) and not (finding.span.end == 0 and self._draft.is_document):
                kind, context = _URGENT[urgency(finding)], self._context(finding.span)
                item = Item(kind, finding.span, context, finding.message, finding.fixes, finding.text)
                if not self._decisions.is_settled(item):
                    yield item

    def _rewrite(self) -> Item | None:
        """Small edits are planned for the text that the rewrites leave, so none is offered after those."""
        decisions = self._decisions
        if decisions.settled("edit") or self._report.verdict is Verdict.BLENDS_IN or not can_rewrite():
            return None
        leave = [*decisions.settled("rewrite"), *decisions.reworked]
        sentence = next(self._draft.rewrites(self._source, self._report).plan(leave, self._progress), None)
        message = f"This sentence sounds like you. {CHECK_THE_SENSE}"
        return Item("rewrite", sentence.span, sentence.span, message, sentence.options) if sentence else None

    def _small_edits(self) -> tuple[Fix, ...]:
        decisions, wishes = self._decisions, self._decisions.wishes()
        if decisions.planned is None:
            fixes = self._draft.fixes(self._source, wishes, self._progress)
            decisions.planned = [fix for fix in fixes if not fix.id.startswith("leaks/")]  # those came first
        return tuple(fix for fix in decisions.planned if is_wished(fix, wishes))

    def _small_edit(self, fix: Fix) -> Item:
        kind, span = kind_of(fix), Span(fix.edits[0].start, fix.edits[-1].end)
        # A change that runs through the draft is shown at its first place.
        if kind == "typography" or sum(map(span.overlaps, self._sentences)) > 2:
            span = fix.edits[0].span
            fix = replace(fix, title=f"{fix.title} ({len(fix.edits)} places)") if fix.edits[1:] else fix
        alike = (f for f in self._report.findings if any(_is_for(own, fix, kind) for own in f.fixes))
        finding = next(alike, None)
        others = finding.fixes if finding and kind == "edit" else ()
        options = [self._with_risk(fix), *(other for other in others if not self._same(other, fix))]
        message = finding.message if finding else "This is closer to your earlier writing than it need be."
        return Item(kind, span, self._context(span), message, tuple(options[:MAX_OPTIONS]))

    def _same(self, one: Fix, other: Fix) -> bool:
        return apply_edits(self._source, one.edits) == apply_edits(self._source, other.edits)

    def _with_risk(self, fix: Fix) -> Fix:
        return replace(fix, risk=self._draft.estimate(self._report, apply_edits(self._source, fix.edits)))

    def _by_hand(self) -> Iterator[Item]:
        if self._report.verdict is not Verdict.BLENDS_IN:
            done = [*self._decisions.settled("rewrite", "sentence"), *self._decisions.reworked]
            for sentence in self._report.sentences:
                if not any(map(sentence.span.overlaps, done)):
                    yield Item("sentence", sentence.span, sentence.span, sentence.advice)


def _is_for(offered: Fix, planned: Fix, kind: Kind) -> bool:
    """Whether a finding's fix is for the same habit of typing, or the same place."""
    if "typography" in (kind, kind_of(offered)):
        return offered.id == planned.id
    return offered.edits[0].start == planned.edits[0].start
