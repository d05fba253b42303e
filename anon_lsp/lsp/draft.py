"""One open document, and its analysis: quick after each change, in full after a pause."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.uris import to_fs_path

from anon_lsp.analysis.results import Fix, Forecast, Report, Verdict
from anon_lsp.errors import UserError
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.engine import Engine
from anon_lsp.lsp.protocol import disclose
from anon_lsp.lsp.snapshot import Snapshot
from anon_lsp.lsp.worker import ASKED_FOR, BACKGROUND, KEYSTROKE
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.text.syntaxes import why_read_only

if TYPE_CHECKING:
    from anon_lsp.session.decisions import Decisions
    from anon_lsp.session.draft import OpenDraft

PAUSE_SECONDS = 0.6
# After a longer pause, a draft up to this long also learns what fixing it all would do.
FORECAST_SECONDS, FORECAST_WORDS = 1.0, 5000
# How long an editor that has made a change may take to tell of it.
ECHO_SECONDS = 5.0
_CHECKING = "Checking the whole draft"
_OUT_OF_STEP = "A change from the editor was malformed or out of order. Close the draft and open it again."


class StaleError(UserError):
    def __init__(self) -> None:
        super().__init__("The draft has changed since that fix was offered, so it was not applied. Ask again.")


@dataclass(frozen=True)
class Result:
    snapshot: Snapshot
    report: Report
    settled: bool  # the report is final for this text
    forecast: Forecast | None = None


class Draft:
    in_buffer = True  # the editor holds its text

    def __init__(
        self,
        item: types.TextDocumentItem,
        editor: Editor,
        engine: Engine,
        on_result: Callable[["Draft", bool], None],
    ) -> None:
        self.uri = item.uri
        self.path = path_of(item.uri)
        self.snapshot = Snapshot.of(item.text, item.version, editor.counting(item.text))
        self.on = False
        self.result: Result | None = None
        self.inputs: Hashable = None
        self.shows_aids = False
        self.foresees = True
        self.on_outdated: Callable[[], None] = lambda: None
        self._decisions: Decisions | None = None
        self._language_id = item.language_id
        self._editor, self._engine, self._on_result = editor, engine, on_result
        self._in_step = True
        self._opened: OpenDraft | None = None
        self._retired: OpenDraft | None = None  # its parsed sentences spare the next one the work
        self._task: asyncio.Task[None] | None = None
        self._hurried, self._caught_up, self._edited = asyncio.Event(), asyncio.Event(), asyncio.Event()

    @property
    def folder(self) -> Path | None:
        return self.path.parent if self.path else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.uri.rpartition("/")[2]

    @property
    def text(self) -> str:
        """What the writer's decisions are about."""
        return self.snapshot.text

    @property
    def can_undo(self) -> bool:
        return bool(self._decisions and self._decisions.can_undo)

    def decisions_on(self, text: str) -> "Decisions":
        """Only for the analysis thread."""
        from anon_lsp.session.decisions import Decisions

        self._decisions = self._decisions or Decisions(text)
        self._decisions.follow(text)
        return self._decisions

    async def decide(self, decide: Callable[["Decisions"], Sequence[Edit] | None]) -> None:
        """Makes the edits that the decision gives, and checks the draft again."""
        text = self.text
        self._call_off()
        self.result = self.result and replace(self.result, forecast=None)
        try:
            edits = await self._editor.compute(ASKED_FOR, lambda _: decide(self.decisions_on(text)))
            if edits and self.text != text:
                raise StaleError
            if edits and await self.apply(edits) and self.text == (made := apply_edits(text, edits)):
                await self._editor.compute(KEYSTROKE, lambda _: self.decisions_on(made))
        finally:
            self.refresh()

    def possible(self, fixes: Sequence[Fix]) -> Sequence[Fix]:
        return fixes

    async def apply(self, edits: Sequence[Edit]) -> bool:
        made = apply_edits(self.text, edits)
        if not await self._editor.apply(self.uri, self.snapshot, edits, "anon-lsp"):
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(ECHO_SECONDS):
                while self.text != made:
                    self._edited.clear()
                    await self._edited.wait()
        return True

    def present_inputs(self) -> Hashable:
        return self._engine.session.inputs(self.folder)

    def check_editable(self, opened: "OpenDraft") -> None:
        if reason := why_read_only(self.snapshot.text, opened.syntax):
            raise UserError(reason)

    def start(self) -> None:
        """From scratch, with the profile and settings as they are now."""
        self.on = True
        self.inputs = self.present_inputs()
        self._opened, self._retired = None, self._opened or self._retired
        self.on_outdated()
        self._schedule()

    def refresh(self) -> None:
        if self.on and self.inputs != self.present_inputs():
            self.start()
        else:
            self._schedule()

    def stop(self) -> None:
        self._call_off()
        self.on = False
        self.result = self._opened = self._retired = self._task = self._decisions = None

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        version = params.text_document.version
        late = version < self.snapshot.version
        for change in params.content_changes:
            whole = isinstance(change, types.TextDocumentContentChangeWholeDocument)
            if whole and late:
                return
            self._in_step = whole or (self._in_step and not late)
            self.snapshot = self.snapshot.changed(change, max(version, self.snapshot.version))
        if version > self.snapshot.version:
            self.snapshot = replace(self.snapshot, version=version)
        self._edited.set()
        self.on_outdated()
        self._schedule()

    def lose_step(self) -> None:
        """Our text may differ from the editor's, so no range can be trusted until it is sent whole."""
        self._in_step = False
        self.snapshot = Snapshot.of(self.snapshot.text, self.snapshot.version, self.snapshot.counting)
        self.on_outdated()
        self._schedule()

    async def current_result(self, patience: float) -> Result | None:
        """The result for the text as it is now, if that can be had in `patience` seconds."""
        if self.result and self.result.snapshot is not self.snapshot:
            self._hurried.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._caught_up.wait(), patience)
        return self.result if self.result and self.result.snapshot is self.snapshot else None

    async def opened(self) -> "OpenDraft":
        if not self._in_step:
            raise UserError(_OUT_OF_STEP)
        while self._opened is None:
            inputs = self.inputs
            opened = await self._open()
            if not self.on:
                return opened
            if inputs == self.inputs:
                self._opened = self._opened or opened
        return self._opened

    async def _open(self) -> "OpenDraft":
        return await self._engine.open(lambda session: session.open_buffer(self.path, self.name, self._language_id))

    def _call_off(self) -> None:
        if self._task:
            self._task.cancel()

    def _schedule(self) -> None:
        self._call_off()
        if self.on:
            self._hurried.clear()
            self._caught_up.clear()
            self._task = asyncio.create_task(self._analyse(typing=self._opened is not None))

    async def _analyse(self, typing: bool) -> None:
        try:
            opened = await self.opened()
            snapshot = self.snapshot
            if typing and opened.settings.debounce_ms:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._hurried.wait(), opened.settings.debounce_ms / 1000)

            def update(progress: Progress) -> Report:
                return self._as_decided(snapshot.text, opened.update(snapshot.text, progress))

            quick = await self._editor.compute(KEYSTROKE, update, _CHECKING)
            self._show(Result(snapshot, quick, settled=False))
            await asyncio.sleep(PAUSE_SECONDS if typing else 0)
            await self._settle(opened, snapshot)
        except Exception as error:
            self._opened = None
            reason = disclose(error)
            if not self.result or self.result.report.reason != reason:
                self._editor.tell(reason, types.MessageType.Error)
            self._show(Result(self.snapshot, Report(Verdict.UNREADABLE, reason), settled=True))

    async def _settle(self, opened: "OpenDraft", snapshot: Snapshot) -> None:
        def settle(progress: Progress) -> Report:
            report = self._as_decided(snapshot.text, opened.settle(progress))
            if self._decisions:
                self._decisions.note_advice(snapshot.text, [sentence.span for sentence in report.sentences])
            return report

        def foresee(progress: Progress) -> Forecast:
            return opened.foresee(snapshot.text, progress, self.decisions_on(snapshot.text).wishes())

        # A much shorter draft does not wait for a long one.
        rank = BACKGROUND + len(str(len(snapshot.text)))
        report = await self._editor.compute(rank, settle, _CHECKING)
        self._retired = None
        self._show(Result(snapshot, report, settled=True))
        if report.findings and report.words <= FORECAST_WORDS and self.in_buffer:
            await asyncio.sleep(FORECAST_SECONDS)
            if self.foresees:
                self._show(Result(snapshot, report, True, await self._editor.compute(rank + 1, foresee)))

    def _as_decided(self, text: str, report: Report) -> Report:
        from anon_lsp.session.draft import as_wished

        return as_wished(report, self.decisions_on(text).wishes())

    def _show(self, result: Result) -> None:
        earlier, self.result = self.result, result
        self._caught_up.set()
        self._on_result(self, not earlier or (earlier.snapshot, earlier.report) != (result.snapshot, result.report))


def path_of(uri: str) -> Path | None:
    """None for a buffer that is no file."""
    path = to_fs_path(uri)
    return Path(path) if path and "\0" not in path else None
