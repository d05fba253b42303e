"""A draft that is being typed. A keystroke costs only the paragraph that it changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from anon_lsp.analysis import details, verdicts
from anon_lsp.analysis.analyser import Analyser, Examination
from anon_lsp.analysis.findings import WORDS_PER_FINDING, finding_budget
from anon_lsp.analysis.leaks import leak_findings
from anon_lsp.analysis.results import Finding, Report, SentenceAdvice, Verdict, urgency
from anon_lsp.attribution.limits import MIN_DRAFT_WORDS
from anon_lsp.features.tally import Tally
from anon_lsp.features.vocabulary import Integers
from anon_lsp.rewriting.placing import Placer
from anon_lsp.samples.parts import Part
from anon_lsp.text.document import Document
from anon_lsp.text.limits import check_size
from anon_lsp.text.parser import Progress, no_progress
from anon_lsp.text.spans import Edit, Span, changed_span
from anon_lsp.text.tokens import Sentence

# Of a longer text, only so much is analysed before the first findings are shown.
OPENING_CHARACTERS = 12_000
# A change of this size is a new text, of which the analysts' last opinion says nothing.
_NEW_TEXT_SHARE = 0.25
_NEW_TEXT_CHARACTERS = 200
# How many neighbouring blocks to read with a changed one, when it does not read the same without them.
_CONTEXT_BLOCKS = (0, 6)
ONLY_THE_OPENING = "Only the opening has been analysed so far."


def _extents(document: Document, origin: int = 0) -> Integers:
    pairs = [(block.runs[0].start, block.runs[-1].end) for block in document.blocks]
    return np.array(pairs, np.int64).reshape(-1, 2) + origin


def _moved(finding: Finding, by: int, gone: Span) -> Finding:
    """As it is after the text in `gone` was replaced by one that is `by` longer."""
    start, end = gone
    if finding.span.end <= start and all(fix.edits[-1].end <= start for fix in finding.fixes):
        return finding
    fixes = []
    for fix in finding.fixes:
        edits = [
            Edit(a + by, b + by, text) if a >= end else Edit(a, b, text)
            for a, b, text in fix.edits
            if a >= end or b <= start
        ]
        if len(edits) == len(fix.edits):
            fixes.append(replace(fix, edits=tuple(edits)))
    span = finding.span.shifted(by) if finding.span.start >= gone.end else finding.span
    return replace(finding, span=span, fixes=tuple(fixes))


def _outside(advice: Iterable[SentenceAdvice], gone: Span, by: int) -> Iterator[SentenceAdvice]:
    for sentence in advice:
        if not sentence.span.overlaps(gone):
            yield replace(sentence, span=sentence.span.shifted(by)) if sentence.span.start >= gone.end else sentence


@dataclass
class _State:
    settled: Examination  # the last time that the analysts saw the text
    parts: tuple[Part, ...]
    placer: Placer
    source: str
    report: Report
    tally: Tally
    sentences: Counter[Sentence]  # it also keeps them parsed
    extents: Integers  # each block's start and end
    window: Document | None = None  # what the last change read, which the next is likely to change again


class LiveDraft:
    def __init__(
        self, analyser: Analyser, syntax: str, parts_of: Callable[[str], Sequence[Part]] = lambda _: ()
    ) -> None:
        """`parts_of` gives what would be sent with a text."""
        self._analyser, self._syntax, self._parts_of = analyser, syntax, parts_of
        self._source = ""
        self._state: _State | None = None
        self._parsed: list[Sentence] = []  # by analyses that were abandoned

    def settle(self, progress: Progress = no_progress) -> Report:
        """Equals a fresh analysis of the last text."""
        source = self._source
        parts = tuple(self._parts_of(source))  # an included file may have changed, though the text has not
        if (state := self._state) and state.settled.document.source == source == state.source and state.parts == parts:
            state.report = state.settled.report
            return state.report
        with self._analyser.parser.keeping(self._parsed):
            document = self._analyser.read(source, self._syntax, progress)
            settled = self._analyser.examine(document, parts, progress)
        if source is self._source:
            self._adopt(settled, parts)
        return settled.report

    def _adopt(self, settled: Examination, parts: tuple[Part, ...]) -> None:
        report, document, _, gauge = settled
        placer = Placer(document.source, self._syntax)
        sentences = Counter(document.sentences)
        self._state = _State(
            settled, parts, placer, document.source, report, gauge.tally, sentences, _extents(document)
        )
        self._parsed.clear()

    def update(self, source: str, progress: Progress = no_progress) -> Report:
        """Quick, and so an estimate. The rest of the text keeps its findings until `settle`."""
        check_size(source)
        self._source = source
        state = self._state
        if state and (state.source == source or self._patch(state, source)):
            return state.report
        if len(source) <= OPENING_CHARACTERS:
            return self.settle(progress)
        if state and abs(len(source) - len(state.source)) < OPENING_CHARACTERS:
            return self.settle(progress)
        return self._opening(source)

    def _opening(self, source: str) -> Report:
        end = max(source.rfind("\n", 0, OPENING_CHARACTERS), source.rfind(" ", 0, OPENING_CHARACTERS // 2), 0)
        with self._analyser.parser.keeping(self._parsed):
            report = self._analyser.examine(self._analyser.read(source[:end], self._syntax), vet=False).report
        self._state = None
        if report.risk is not None:
            verdict, reason = verdicts.decide(report.risk, report.chance, None)
            report = replace(report, verdict=verdict, reason=reason)
        # Markup that closes past the cut could make code look like prose, so nothing can be applied yet.
        findings = tuple(replace(finding, fixes=()) for finding in report.findings)
        return replace(report, findings=findings, analysts=(), notes=(ONLY_THE_OPENING,))

    def _windows(self, state: _State, changed: Span) -> Iterator[Span]:
        """Whole lines around the change, from the start of a block, so that any markup before it is read too."""
        starts, reach = state.extents[:, 0], np.maximum.accumulate(state.extents[:, 1])
        touched = int(reach.searchsorted(changed.start))
        if touched == len(starts) or starts[touched] > changed.start:
            touched -= 1
        last = int(starts.searchsorted(changed.end, side="right")) - 1
        for context in _CONTEXT_BLOCKS:
            first, final = touched - context, min(last + context, len(starts) - 1)
            start = int(starts[first]) if first >= 0 else 0
            end = max(int(reach[final]) if final >= 0 else 0, changed.end)
            window = self._whole_lines(state.source, Span(start, end))
            while (grown := self._with_whole_blocks(state, window)) != window:
                window = grown
            yield window

    def _with_whole_blocks(self, state: _State, window: Span) -> Span:
        met = state.extents[(state.extents[:, 0] < window.end) & (state.extents[:, 1] > window.start)]
        return self._whole_lines(
            state.source, Span(int(met.min(initial=window.start)), int(met.max(initial=window.end)))
        )

    @staticmethod
    def _whole_lines(source: str, span: Span) -> Span:
        end = source.find("\n", span.end)
        return Span(source.rfind("\n", 0, span.start) + 1, end if end >= 0 else len(source))

    def _patch(self, state: _State, source: str) -> bool:
        changed, by = changed_span(state.source, source), len(source) - len(state.source)
        size = max(changed.end - changed.start, changed.end - changed.start + by)
        if size > max(len(state.source) * _NEW_TEXT_SHARE, _NEW_TEXT_CHARACTERS) or size > OPENING_CHARACTERS:
            return False
        for window in self._windows(state, changed):
            text = state.source[window.start : window.end]
            old = state.window if state.window and state.window.source == text else None
            old = old or self._analyser.read(text, self._syntax)
            inside = (state.extents[:, 0] >= window.start) & (state.extents[:, 0] < window.end)
            same_blocks = np.array_equal(state.extents[inside], _extents(old, window.start))
            if same_blocks and all(sentence in state.sentences for sentence in old.sentences):
                new = self._analyser.read(source[window.start : window.end + by], self._syntax)
                tally = state.tally.replacing(*(self._analyser.tallier.tally(d.sentences) for d in (old, new)))
                if (tally.words < MIN_DRAFT_WORDS) != (state.settled.report.words < MIN_DRAFT_WORDS):
                    return False
                if not (tally.words and state.settled.report.words):
                    return False
                state.source, state.tally, state.window = source, tally, new
                state.sentences.update(new.sentences)
                for sentence in old.sentences:
                    state.sentences[sentence] -= 1
                    if state.sentences[sentence] <= 0:
                        del state.sentences[sentence]
                before, after = state.extents[:, 0] < window.start, state.extents[:, 0] >= window.end
                parts = state.extents[before], _extents(new, window.start), state.extents[after] + by
                state.extents = np.concatenate(parts)
                state.report = self._revised(state, window, changed, new)
                return True
        return False

    def _revised(self, state: _State, window: Span, changed: Span, new: Document) -> Report:
        analyser, report, (settled, _, standpoint, settled_gauge) = self._analyser, state.report, state.settled
        by, words = len(new.source) - (window.end - window.start), state.tally.words
        gauge = standpoint.gauge(state.tally)
        verdict, reason, risk = settled.verdict, settled.reason, None
        if verdicts.NOT_EDITED in settled.notes:
            risk = settled.risk  # the score does not count the passage that sets it
        elif settled.risk is not None:
            risk = verdicts.estimated_risk(settled.risk, gauge.score - settled_gauge.score)
            verdict, reason = verdicts.decide(risk, settled.chance, None)
        elif verdict is Verdict.TOO_SHORT:
            reason = verdicts.too_short(words, MIN_DRAFT_WORDS)

        gone = ((finding, changed if details.is_of_the_whole(finding) else window) for finding in report.findings)
        kept = [_moved(finding, by, span) for finding, span in gone if not finding.span.overlaps(span)]
        fresh, habits = leak_findings(new, standpoint.leaks.in_passage(new), risk), report.habits
        if verdict is not Verdict.NOT_ENGLISH:
            fresh += details.in_passage(settled, standpoint.details, new, analyser.parser, risk)
            styled = sum(finding.kind in ("style", "typography") for finding in kept)
            room = max(finding_budget(words) - styled, min(2, words // WORDS_PER_FINDING - styled))
            chooser = analyser.chooser(new, gauge, state.placer, risk)
            fresh += chooser.choose(standpoint.tells(new), min(room, new.words // 10 + 1))
            named = {habit.name for habit in habits[:10]} | {finding.habit for finding in (*kept, *fresh)}
            order = [*(habit.name for habit in habits), *(finding.habit for finding in fresh)]
            habits = tuple(chooser.habits.named(name for name in dict.fromkeys(order) if name in named))
        kept += [_moved(finding, window.start, Span(-1, -1)) for finding in fresh]
        return replace(
            report,
            verdict=verdict,
            reason=reason,
            words=words,
            score=None if settled.score is None else gauge.score,
            risk=risk,
            risk_range=None,
            findings=tuple(sorted(kept, key=lambda finding: (urgency(finding), finding.index))),
            habits=habits,
            sentences=tuple(_outside(report.sentences, window, by)),
            analysts=(),
        )
