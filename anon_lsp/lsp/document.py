"""A word-processor file or PDF. An editor has no buffer for it, so it is read from the disk."""

from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from anon_lsp.lsp.draft import Draft, path_of
from anon_lsp.lsp.snapshot import Snapshot
from anon_lsp.lsp.worker import ASKED_FOR

if TYPE_CHECKING:
    from anon_lsp.session.draft import OpenDraft

# Repeated from the readers, which take too long to import.
SUFFIXES = frozenset({".docx", ".odt", ".rtf", ".pdf"})


def is_document(uri: str) -> bool:
    path = path_of(uri)
    return path is not None and path.suffix.lower() in SUFFIXES


class Document(Draft):
    in_buffer = False

    def present_inputs(self) -> Hashable:
        return self._engine.session.inputs(self.folder, cast(Path, self.path))

    async def _open(self) -> "OpenDraft":
        from anon_lsp.session.files import open_draft

        path = cast(Path, self.path)
        file = await self._editor.compute(ASKED_FOR, lambda _: open_draft(path, None), "Reading the document")
        self.snapshot = Snapshot.of(file.source, self.snapshot.version, self.snapshot.counting)
        return await self._engine.open(lambda session: session.open_file(path, file))
