"""Loads the session's profile behind the editor's back, and again whenever it changes."""

import asyncio
from collections.abc import Hashable
from pathlib import Path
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
        self._loading: asyncio.Task[None] | None = None
        self._loaded_from: Hashable = None
        self._last_warning = ""

    def start_loading(self) -> "asyncio.Task[None]":
        inputs = self.session.profile_inputs()
        if self._loading is None or inputs != self._loaded_from:
            if self._loading:
                self._loading.cancel()
            self._loading, self._loaded_from = asyncio.create_task(self._load()), inputs
        return self._loading

    async def open(self, path: Path | None, name: str, language_id: str) -> "OpenDraft":
        while not (loading := self.start_loading()).done():
            await asyncio.wait([loading])
        loading.result()
        return await self._editor.compute(ASKED_FOR, lambda _: self.session.open_buffer(path, name, language_id))

    async def _load(self) -> None:
        warning = await self._editor.compute(ASKED_FOR, self._read, "Loading your profile")
        if warning and warning != self._last_warning:
            self._editor.tell(warning, types.MessageType.Warning)
        self._last_warning = warning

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
