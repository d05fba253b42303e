"""Loads the session's profile behind the editor's back, and again whenever it changes."""

import asyncio
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from lsprotocol import types

from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.options import EditorOptions
from anon_lsp.lsp.protocol import disclose
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.session.session import Session, load_models
from anon_lsp.text.parser import Progress

if TYPE_CHECKING:
    from anon_lsp.session.draft import OpenDraft


class Engine:
    def __init__(self, session: Session, editor: Editor) -> None:
        self.session = session
        self.options = EditorOptions(session)
        self._editor = editor
        self._loading: asyncio.Task[str] | None = None
        self._loaded_from: Hashable = None
        self._last_warning = ""

    def start_loading(self) -> "asyncio.Task[str]":
        inputs = self.session.profile_inputs()
        if self._loading is None or inputs != self._loaded_from:
            if self._loading:
                self._loading.cancel()
            self._loading, self._loaded_from = asyncio.create_task(self._load()), inputs
        return self._loading

    async def loaded(self) -> str:
        """Returns what the writer should be warned of, if anything."""
        while not (loading := self.start_loading()).done():
            await asyncio.wait([loading])
        return loading.result()

    async def open(self, opening: Callable[[Session], "OpenDraft"]) -> "OpenDraft":
        warning = await self.loaded()
        if warning and warning != self._last_warning:
            self._editor.tell(warning, types.MessageType.Warning)
        self._last_warning = warning
        return await self._editor.compute(ASKED_FOR, lambda _: opening(self.session))

    async def _load(self) -> str:
        return await self._editor.compute(ASKED_FOR, self._read, "Loading your profile")

    def _read(self, progress: Progress) -> str:
        load_models()
        try:
            warnings = self.session.load(progress=progress)
            if self.session.has_profile:
                return "\n".join(warnings)
            problem = f"Your style cannot be judged yet. {self.options.learn_hint}"
        except Exception as error:
            problem = disclose(error)
        self.session.go_without_profile(problem)
        return problem
