"""The client, as the rest of the server sees it: what it can do, and how to tell it things."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp._capabilities import get_capability
from pygls.lsp.server import LanguageServer

from anon_lsp.lsp.protocol import DiscreetProtocol, disclose
from anon_lsp.lsp.snapshot import Counting, Snapshot
from anon_lsp.lsp.worker import Job, Worker
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit

T = TypeVar("T")

PROGRESS_SECONDS = 0.3
# To these a stray CR is a character like any other, whatever the protocol says.
_LF_ONLY_EDITORS = ("Neovim", "Eglot")


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.protocol = cast(DiscreetProtocol, server.protocol)
        self.name = ""
        self._worker = Worker()
        self._tasks: set[asyncio.Task[None]] = set()

    def can(self, capability: str) -> Any:
        return get_capability(self.server.client_capabilities, capability)

    def counting(self, text: str) -> Counting:
        encoding = types.PositionEncodingKind(self.server.server_capabilities.position_encoding).value
        old_mac_file = "\r" in text and "\n" not in text
        return Counting(encoding, cr_ends_lines=old_mac_file or self.name not in _LF_ONLY_EDITORS)

    @property
    def reads_markdown(self) -> bool:
        formats = self.can("text_document.hover.content_format") or ()
        return next((f for f in formats if isinstance(f, types.MarkupKind)), None) == types.MarkupKind.Markdown

    @property
    def resolves_edits(self) -> bool:
        return "edit" in (self.can("text_document.code_action.resolve_support.properties") or ())

    def workspace_edit(self, uri: str, snapshot: Snapshot, edits: Sequence[Edit]) -> types.WorkspaceEdit:
        """One edit, which editors undo in one step. It names its version where the client can take that."""
        changes = [types.TextEdit(snapshot.range(edit.span), edit.text) for edit in sorted(edits)]
        # Neovim takes it without saying so.
        if not (self.can("workspace.workspace_edit.document_changes") or self.name == "Neovim"):
            return types.WorkspaceEdit(changes={uri: changes})
        document = types.OptionalVersionedTextDocumentIdentifier(uri, snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])

    async def apply(self, uri: str, snapshot: Snapshot, edits: Sequence[Edit], label: str) -> bool:
        """Whether the client made the change. The writer is told if not."""
        params = types.ApplyWorkspaceEditParams(self.workspace_edit(uri, snapshot, edits), label)
        with suppress(JsonRpcException):
            if (await self.server.workspace_apply_edit_async(params)).applied:
                return True
        self.tell("The editor did not make the change, so the draft is as it was.", types.MessageType.Warning)
        return False

    def tell(self, message: str, level: types.MessageType = types.MessageType.Info) -> None:
        """Some editors log these, so they hold no word of a draft."""
        # VS Code would make a link, even to a command, of a file named like [this](one).
        self.server.window_show_message(types.ShowMessageParams(level, message.replace("](", "] (")))

    async def choose(self, question: str, answers: Sequence[str]) -> str | None:
        params = types.ShowMessageRequestParams(
            types.MessageType.Info, question, [*map(types.MessageActionItem, answers)]
        )
        chosen = await self.server.window_show_message_request_async(params)
        return chosen.title if chosen else None

    def refresh_code_lenses(self) -> None:
        if self.can("workspace.code_lens.refresh_support"):
            self.server.workspace_code_lens_refresh(None)

    def in_background(self, work: Awaitable[object]) -> None:
        """For work that no request waits for, and whose failure would else go unheard."""

        async def run() -> None:
            try:
                await work
            except Exception as error:
                self.tell(disclose(error), types.MessageType.Error)

        self._tasks.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._tasks.discard)

    async def compute(
        self, rank: int, work: Callable[[Progress], T], title: str = "", quiet_for: float = PROGRESS_SECONDS
    ) -> T:
        """Runs `work` on the worker's thread. With a title, it gets a progress bar once it proves slow."""
        job = self._worker.submit(rank, work)
        shown = title and self.can("window.work_done_progress")
        bar = asyncio.create_task(self._show_progress(job, title, quiet_for)) if shown else None
        try:
            return cast(T, await job.result)
        finally:
            if bar:
                bar.cancel()

    async def _show_progress(self, job: Job, title: str, quiet_for: float) -> None:
        await asyncio.sleep(quiet_for)
        token = str(uuid.uuid4())

        def send(value: object) -> None:
            self.server.progress(types.ProgressParams(token, value))

        with suppress(JsonRpcException):  # the editor may decline
            await self.server.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
            send(types.WorkDoneProgressBegin(title, percentage=0))
            percentage = 0
            try:
                while True:
                    await asyncio.sleep(PROGRESS_SECONDS)
                    percentage = max(percentage, int(100 * job.share_done))
                    send(types.WorkDoneProgressReport(percentage=percentage))
            finally:
                send(types.WorkDoneProgressEnd())
