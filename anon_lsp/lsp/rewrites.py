"""Offers other ways to put one sentence, on a card that grows as they come."""

import asyncio
from collections.abc import Iterator
from functools import partial

from anon_lsp.analysis.results import Report, Rewrite
from anon_lsp.errors import UserError
from anon_lsp.lsp.cards import Answer, Card, Choice, changed, marked
from anon_lsp.lsp.reviewing import ADD_MODEL, option_keys, option_title
from anon_lsp.lsp.status import effect, headline
from anon_lsp.lsp.table import Table
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.session.decisions import Item
from anon_lsp.session.queue import CHECK_THE_SENSE, model_hint
from anon_lsp.text.parser import Progress
from anon_lsp.views.wording import KIND_NAMES, NO_REWRITE

_BUSY = "Writing options…"


class Rewrites:
    def __init__(self, table: Table, offset: int) -> None:
        self._table, self._draft, self._offset = table, table.draft, offset
        self._card = 0

    async def offer(self) -> None:
        if not self._draft.in_buffer:
            raise UserError("A document's sentences are rewritten in its review.")
        # The place means nothing once the text has changed.
        self._table.close = self._table.clear
        await self._table.deal(self._deal, _BUSY, resume=self._table.clear)

    async def _deal(self) -> None:
        if hint := model_hint():
            choices = [Choice("addModel", "r", ADD_MODEL, lambda _: self.offer(), needs="model"), self._table.closing()]
            return self._table.lay(Card("", KIND_NAMES["rewrite"], lines=[hint], choices=choices))
        opened, text, loop = await self._draft.opened(), self._draft.text, asyncio.get_running_loop()
        dealing = asyncio.current_task()

        def lay_early(report: Report, rewrite: Rewrite) -> None:
            if dealing and not dealing.done() and not dealing.cancelling():
                self._lay(report, rewrite, _BUSY)

        def work(progress: Progress) -> tuple[Report, Rewrite | None]:
            self._draft.check_editable(opened)
            report, rewrite = opened.check(text, progress, vet=False), None
            for rewrite in opened.rewrites(text, report).at(self._offset, progress):
                loop.call_soon_threadsafe(lay_early, report, rewrite)
            return report, rewrite

        self._lay(*await self._table.editor.compute(ASKED_FOR, work))

    def _lay(self, report: Report, rewrite: Rewrite | None, busy: str = "") -> None:
        card = Card(headline(report), KIND_NAMES["rewrite"], lines=[NO_REWRITE], choices=[self._table.closing()])
        if rewrite:
            card.sentence, card.span = marked(self._draft.text, rewrite.span, rewrite.span), rewrite.span
            card.lines, card.busy = [CHECK_THE_SENSE], busy
            card.choices = [*self._options(report, rewrite), self._table.closing("Leave it as it is")]
            # Options only ever join the end, so an answer to the card as it was still holds.
            card.id = self._card = self._card or card.id
        self._table.lay(card)

    def _options(self, report: Report, rewrite: Rewrite) -> Iterator[Choice]:
        item = Item("rewrite", rewrite.span, rewrite.span, "", rewrite.options)

        async def accept(number: int, _: Answer) -> None:
            self._table.abandon()
            await self._draft.decide(lambda decisions: decisions.accept(item, number))

        for number, fix in enumerate(rewrite.options):
            title = option_title("Take this", effect(report.risk, fix.risk))
            pieces = changed(self._draft.text, rewrite.span, fix.edits)
            yield Choice(*option_keys(number), title, partial(accept, number), pieces)
