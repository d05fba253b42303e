"""The review loop, and the preview of many small edits, as cards."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from anon_lsp.analysis.results import Fix, Report, Verdict
from anon_lsp.errors import UserError
from anon_lsp.lsp.arguments import path_in
from anon_lsp.lsp.cards import Answer, Card, Choice, changed, flat, in_brief, marked
from anon_lsp.lsp.document import Document
from anon_lsp.lsp.fixing import NOTHING_TO_FIX, Scope, planned
from anon_lsp.lsp.status import effect, headline
from anon_lsp.lsp.table import Dealer, Table
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.session.decisions import Decisions, Item, kind_of
from anon_lsp.session.queue import Turn, model_hint, next_turn
from anon_lsp.text.parser import Progress
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.views.wording import KIND_NAMES, STYLE_ONLY, aids, percent

if TYPE_CHECKING:
    from anon_lsp.session.draft import OpenDraft

ADD_MODEL = "Add the model that rewrites sentences"

Decide = Callable[[Decisions, Answer], Sequence[Edit] | None]


class Review:
    def __init__(self, table: Table) -> None:
        self._table, self._draft, self._editor = table, table.draft, table.editor
        self._risk: float | None = None  # on the last card

    async def go_on(self) -> None:
        self._table.close = self._finish if isinstance(self._draft, Document) else self._table.clear
        await self._table.deal(self._next, "Reading the draft…", resume=self.go_on)

    async def preview(self, scope: Scope) -> None:
        """Of all the small edits in `scope`."""
        is_document = isinstance(self._draft, Document)
        leave = self._table.close = self._finish if is_document else self._table.clear

        async def dealer() -> None:
            fixes = await planned(self._editor, self._draft, scope)
            await self._lay_preview(fixes, leave, partial(self.preview, scope))

        # A selection means nothing once the text has changed.
        again = leave if scope.within else lambda: self.preview(replace(scope, serial=self._draft.snapshot.serial))
        await self._table.deal(dealer, "Choosing small edits…", resume=again)

    async def _next(self) -> None:
        opened, text = await self._draft.opened(), self._draft.text

        def work(progress: Progress) -> Turn:
            self._draft.check_editable(opened)
            return next_turn(opened, self._draft.decisions_on(text), progress)

        turn = await self._editor.compute(ASKED_FOR, work)
        if turn.report.verdict in (Verdict.NOT_ENGLISH, Verdict.NO_PROFILE):
            raise UserError(turn.report.reason)
        standing = self._standing(turn.report)
        self._table.lay(self._question(standing, turn, turn.item) if turn.item else self._last(standing, turn.report))

    def _standing(self, report: Report) -> str:
        earlier, self._risk = self._risk, report.risk
        if earlier is None or report.risk is None or percent(earlier) == percent(report.risk):
            return headline(report)
        return headline(report).replace("risk", f"risk {percent(earlier)} →", 1)

    def _question(self, standing: str, turn: Turn, item: Item) -> Card:
        text, left = self._draft.text, len(turn.small_edits)
        heading = KIND_NAMES[item.kind] + (f" ({left - 1} more after it)" if left > 1 else "")
        card = Card(standing, heading, marked(text, item.context, item.span), item.span, [item.message])
        card.choices = [*self._options(turn.report, item), *self._other_answers(card, turn, item), *self._ways_out()]
        return card

    def _options(self, report: Report, item: Item) -> Iterator[Choice]:
        def accept(number: int, decisions: Decisions, _: Answer) -> Sequence[Edit]:
            return decisions.accept(item, number)

        for number, fix in enumerate(item.options):
            moves = effect(report.risk, fix.risk) if item.kind in ("rewrite", "edit") else ""
            title = option_title("Take this" if item.kind == "rewrite" else fix.title, moves)
            pieces = changed(self._draft.text, item.context, fix.edits)
            yield Choice(*option_keys(number), title, self._then_on(partial(accept, number)), pieces)

    def _other_answers(self, card: Card, turn: Turn, item: Item) -> Iterator[Choice]:
        own = flat(self._draft.text[item.context.start : item.context.end])

        def write(decisions: Decisions, answer: Answer) -> Sequence[Edit]:
            if answer.given == own:
                raise UserError("That is the same as before.")
            return decisions.write(item, answer.given)

        async def show_aids(_: Answer) -> None:
            advice = next(advice for advice in turn.report.sentences if advice.span == item.span)
            lines = [*card.lines, *(f"{label} {text}" for label, text in aids(advice))]
            self._table.lay(replace(card, lines=lines, choices=[c for c in card.choices if c.name != "aids"]))

        async def show_rest(_: Answer) -> None:
            dealer = partial(self._lay_preview, turn.small_edits, self.go_on, self.go_on)
            await self._table.deal(dealer, "Reading the draft…", resume=self.go_on)

        yield Choice("refuse", "n", "Leave it as it is", self._then_on(lambda decisions, _: decisions.refuse(item)))
        if item.context.end:
            yield Choice("write", "e", "Write my own", self._then_on(write), needs="text", given=own)
        if item.text:
            allow = self._then_on(lambda decisions, _: decisions.allow(item))
            yield Choice("meant", "m", "It is meant: allow it in every draft", allow)
        if turn.small_edits:
            yield Choice("never", "x", "Never suggest this", self._then_on(lambda decisions, _: decisions.never(item)))
            yield Choice("rest", "a", f"See all {counted(len(turn.small_edits), 'small edit')} at once", show_rest)
        if item.kind == "sentence":
            yield Choice("aids", "h", "Show words to drop, and a shuffle", show_aids)
            if model_hint():
                yield Choice("addModel", "r", ADD_MODEL, lambda _: self.go_on(), needs="model")

    def _ways_out(self) -> Iterator[Choice]:
        if self._draft.can_undo:
            yield Choice("undo", "u", "Undo the last decision", self._then_on(lambda decisions, _: decisions.undo()))
        yield self._table.closing("Finish, and save a clean copy" if isinstance(self._draft, Document) else "Close")

    def _last(self, standing: str, report: Report) -> Card:
        lines = [report.reason, *report.notes, STYLE_ONLY, "Read it through once more, as its recipient will."]
        return Card(standing, "Nothing is left to decide", lines=lines, choices=list(self._ways_out()))

    def _then_on(self, decide: Decide) -> Callable[[Answer], Awaitable[None]]:
        async def act(answer: Answer) -> None:
            await self._table.undisturbed(self._draft.decide(lambda decisions: decide(decisions, answer)))
            await self.go_on()

        return act

    async def _lay_preview(self, offered: Sequence[Fix], leave: Dealer, again: Dealer) -> None:
        opened, text = await self._draft.opened(), self._draft.text

        def work(progress: Progress) -> tuple[list[Fix], Report, Report]:
            fixes = sorted(self._draft.possible(offered), key=lambda fix: fix.edits[0])
            return fixes, opened.check(text, progress, vet=False), _after(opened, text, fixes, progress)

        fixes, before, after = await self._editor.compute(ASKED_FOR, work)
        if not fixes:
            raise UserError(NOTHING_TO_FIX)

        async def apply(answer: Answer) -> None:
            ticked = [fix for number, fix in enumerate(fixes) if number not in answer.without]
            unticked = [fix for fix in fixes if fix not in ticked]
            # The other edits spell their apostrophes as the unticked change would have left them.
            replan = any(kind_of(fix) == "typography" for fix in unticked) and any(map(_has_quotes, ticked))

            def decide(decisions: Decisions) -> Sequence[Edit]:
                for fix in unticked:
                    decisions.refuse_fix(fix)
                if replan:
                    decisions.planned = None
                return decisions.accept_all(ticked) if ticked and not replan else ()

            await self._table.undisturbed(self._draft.decide(decide))
            if replan:
                self._editor.tell("That changes some of the other edits, so nothing was applied yet. Look again.")
            await (again if replan else leave)()

        in_review = leave == self.go_on
        back = (
            Choice("back", "n", "Go on one by one", lambda _: leave()) if in_review else self._table.closing("Cancel")
        )
        card = Card(self._standing(before), counted(len(fixes), "small edit"))
        card.lines = [
            f"With all of them: {headline(after)}.",
            "Untick any that you don't want. One undo takes back the rest.",
        ]
        card.changes = [(in_brief(text, fix), fix.edits[0].span) for fix in fixes]
        card.choices = [Choice("apply", "y", "Make the ticked changes", apply), back]
        card.choices += [self._table.closing()] if in_review else []
        self._table.lay(card)

    async def _finish(self) -> None:
        document = self._draft
        assert isinstance(document, Document)

        async def save(answer: Answer) -> None:
            target, text = path_in(answer.given, document.folder), document.text
            await self._editor.compute(ASKED_FOR, lambda _: document.copy.save(text, target), "Saving the copy")
            await discard(answer)

        async def discard(_: Answer) -> None:
            self._table.abandon()
            document.drop_changes()

        async def dealer() -> None:
            choices = [
                Choice("save", "y", "Save a clean copy", save, needs="path", given=str(document.copy.free_name())),
                Choice("back", "n", "Back to the review", lambda _: self.go_on()),
                Choice("discard", "d", "Throw the changes away", discard),
            ]
            lines = [
                "The copy has your changes, and only what a reader sees: no author, comments or tracked changes.",
                "Your document stays as it is. The copy is checked once it is saved.",
            ]
            self._table.lay(Card("Not saved yet", "The clean copy", lines=lines, choices=choices))

        await self._table.deal(dealer, "", resume=self._finish)


def option_keys(number: int) -> tuple[str, str]:
    """A choice's name and key."""
    return f"option{number + 1}", str(number + 1) if number else "y"


def option_title(change: str, moves: str) -> str:
    return f"{change} ({moves})" if moves else change


def _after(opened: "OpenDraft", text: str, fixes: Sequence[Fix], progress: Progress) -> Report:
    return opened.check(apply_edits(text, sorted(edit for fix in fixes for edit in fix.edits)), progress, vet=False)


def _has_quotes(fix: Fix) -> bool:
    return any(mark in edit.text for edit in fix.edits for mark in "'’\"“”")
