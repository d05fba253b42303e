"""Where one draft's cards are laid: one at a time, and never one that was made for another text."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from anon_lsp.errors import UserError
from anon_lsp.lsp.cards import Answer, Card, Choice
from anon_lsp.lsp.draft import Draft
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.names import CARD
from anon_lsp.lsp.status import status

# A card that comes sooner than this follows the last with nothing between.
QUIET_SECONDS = 0.5
PASSED = "That question has passed, so nothing was changed."

Dealer = Callable[[], Awaitable[None]]


class Table:
    def __init__(self, draft: Draft, editor: Editor) -> None:
        self.draft, self.editor = draft, editor
        self.card: Card | None = None
        self.close: Dealer = self.clear  # what the writer's "close" does
        self._resume: Dealer | None = None  # deals again once the writer has stopped typing
        self._task: asyncio.Task[None] | None = None
        self._asked = self._answering = self._outdated = False

    def as_json(self) -> object:
        return self.card and self.card.as_json(self.draft.snapshot if self.draft.in_buffer else None)

    def lay(self, card: Card | None) -> None:
        self.card = card
        self.draft.foresees = card is None
        news = {"uri": self.draft.uri, "card": self.as_json(), "asked": self._asked}
        self.editor.protocol.notify_json(CARD, news)

    def closing(self, title: str = "Close") -> Choice:
        return Choice("close", "q", title, lambda _: self.close())

    async def clear(self) -> None:
        self.abandon()
        self.draft.refresh()

    def abandon(self) -> None:
        self._cancel()
        self._resume = None
        if self.card:
            self.lay(None)

    async def deal(self, dealer: Dealer, busy: str, resume: Dealer | None) -> None:
        """Runs `dealer`, which lays cards. With `resume`, a change of the text calls it off, and that follows."""
        self._cancel()
        self._resume, self._outdated = resume, False
        self._asked = self._asked or not self.card
        if self.card:
            self.card = replace(self.card, choices=[self.closing()])
        waiting = asyncio.get_running_loop().call_later(QUIET_SECONDS * bool(self.card), self._wait, busy, self.card)
        task = self._task = asyncio.ensure_future(dealer())
        try:
            await asyncio.wait([task])
        finally:
            waiting.cancel()
            if task is self._task and (not task.done() or task.exception()):
                self._fail(busy, dealer, resume)
        if not task.cancelled():
            task.result()

    async def answer(self, answer: Answer) -> None:
        choices = self.card.choices if self.card and (self.card.id == answer.card or answer.choice == "close") else ()
        choice = next((choice for choice in choices if choice.name == answer.choice), None)
        if choice is None or self._answering:
            raise UserError(PASSED)
        self._asked = True
        await choice.act(answer)

    async def undisturbed(self, work: Awaitable[object]) -> None:
        """For a decision, whose own change to the text must not count as the writer's typing."""
        self._answering = True
        try:
            await work
        finally:
            self._answering = False

    def ask(self) -> None:
        """The next card is one that the writer waits for, so a plug-in may bring it to the front."""
        self._asked = True

    def outdate(self) -> None:
        """The text, the profile or the settings have changed."""
        self._asked = self._asked and self._answering
        if self._resume and not self._answering and not self._outdated:
            self._cancel()
            self._outdated = True
            self._wait("Waiting for you to pause…", self.card)

    def catch_up(self) -> None:
        """The draft has been checked in full."""
        if self._outdated and self._resume:
            self._outdated = False
            self.editor.in_background(self._resume())

    def _fail(self, busy: str, dealer: Dealer, resume: Dealer | None) -> None:
        """A document's changes are only in memory, and the card is the way to them."""
        if self.draft.text == self.draft.snapshot.text:
            return self.abandon()
        self._cancel()
        again = Choice("retry", "y", "Try again", lambda _: self.deal(dealer, busy, resume))
        self.lay(Card("", "The review has stopped", choices=[again, self.closing("Finish")]))

    def _wait(self, busy: str, last: Card | None) -> None:
        if self.card is last:
            standing = last.standing if last and not self._outdated else status(self.draft)["headline"]
            self.lay(Card(standing, "", choices=[self.closing()], busy=busy))

    def _cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
