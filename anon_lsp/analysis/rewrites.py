"""Plans which sentences to rewrite: the most revealing first, and no more than the risk needs."""

from collections.abc import Iterator, Sequence

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Fix, Report, Rewrite
from anon_lsp.analysis.verdicts import estimated_risk
from anon_lsp.errors import UserError
from anon_lsp.language_models.rewriter import Rewriter
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.sentences import MAX_WORDS, MIN_WORDS, REPLIES, Option, SentenceRewriter
from anon_lsp.rewriting.sources.neural.asking import FAMILY, ID
from anon_lsp.text.parser import Progress, no_progress
from anon_lsp.text.spans import Edit, Span, apply_edits

MAX_OPTIONS = 3
# The plan stops at this share of chance, since the writer will refuse some of it.
ROOM = 0.7
NO_SENTENCE = "There is no sentence of your own prose here."
NOT_THIS_SENTENCE = (
    f"Only sentences of {MIN_WORDS} to {MAX_WORDS} words are rewritten, "
    "and none that reports speech or holds a leak. Reword this one by hand."
)


class RewritePlanner:
    """Options are chosen by the pretrained model. Of the analysts it hears only the risk, to know when to stop."""

    def __init__(self, analyser: Analyser, source: str, syntax: str, report: Report, model: Rewriter) -> None:
        """`report` is of `source`."""
        self._analyser, self._report = analyser, report
        self._document = document = analyser.read(source, syntax)
        standpoint = analyser.standpoint([document])
        self._gauge = standpoint.gauge(analyser.tallier.tally(document.sentences))
        placer = Placer(source, syntax, standpoint.apostrophe(syntax))
        screen = analyser.screen(document, standpoint)
        self._rewriter = SentenceRewriter(document, self._gauge, screen, placer, analyser.tallier, model)

    def plan(self, leave: Sequence[Span] = (), progress: Progress = no_progress) -> Iterator[Rewrite]:
        """An option's risk is for the draft with the first options before it taken."""
        risk, taken, edits = self._report.risk, list(leave), list[Edit]()
        order = self._rewriter.most_revealing()
        for done, number in enumerate(order):
            if risk is not None and risk <= ROOM * self._report.chance:
                return
            if not (stretch := self._rewriter.stretch(number, taken)):
                continue
            found = self._rewriter.options(stretch, lambda *_, done=done: progress(done, len(order)))
            if options := _best(list(found)):
                yield self._offer(stretch.span, options, risk)
                self._rewriter.take(options[0])
                taken.append(stretch.span)
                edits += options[0].edits
                changed = apply_edits(self._document.source, edits)
                risk = self._analyser.judge(changed, self._document.syntax).risk

    def at(self, offset: int, progress: Progress = no_progress) -> Iterator[Rewrite]:
        """For one sentence, with more effort. Each has all the options so far."""
        located = self._document.located
        number = next((n for n, place in enumerate(located) if place.span.start <= offset <= place.span.end), None)
        if number is None or not (stretch := self._rewriter.stretch(number)):
            raise UserError(NO_SENTENCE if number is None else NOT_THIS_SENTENCE)
        found: list[Option] = []
        for option in self._rewriter.options(stretch, progress, 2 * REPLIES):
            # In the order of their coming, so that none moves from under the writer's finger.
            found.append(option)
            yield self._offer(stretch.span, found, self._report.risk)
            if len(found) == MAX_OPTIONS:
                return

    def _offer(self, span: Span, options: Sequence[Option], risk: float | None) -> Rewrite:
        def after(option: Option) -> float | None:
            return None if risk is None else estimated_risk(risk, float(self._gauge.effects(option.change).scores[0]))

        return Rewrite(span, tuple(Fix("Rewrite", False, after(o), o.edits, FAMILY, ID) for o in options))


def _best(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.worth)[:MAX_OPTIONS]
