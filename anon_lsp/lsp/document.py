"""A word-processor file or PDF. An editor has no buffer for it, so it is read from the disk."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from anon_lsp.analysis.results import Fix, Report
from anon_lsp.errors import UserError
from anon_lsp.lsp.draft import Draft, path_of
from anon_lsp.lsp.snapshot import Snapshot
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, apply_edits

if TYPE_CHECKING:
    from anon_lsp.session.documents import DocumentCopy
    from anon_lsp.session.draft import OpenDraft

# Repeated from the readers, which take too long to import.
SUFFIXES = frozenset({".docx", ".odt", ".rtf", ".pdf"})


def is_document(uri: str) -> bool:
    path = path_of(uri)
    return path is not None and path.suffix.lower() in SUFFIXES


class Document(Draft):
    """Its result is always that of the file. What a review changes is only in `text`, until a copy is saved."""

    path: Path
    copy: "DocumentCopy"
    in_buffer = False
    _changed: str | None = None

    @property
    def text(self) -> str:
        return self.snapshot.text if self._changed is None else self._changed

    def present_inputs(self) -> Hashable:
        return self._engine.session.inputs(self.folder, self.path)

    def check_editable(self, opened: "OpenDraft") -> None:
        self.copy.check_possible()

    def possible(self, fixes: Sequence[Fix]) -> Sequence[Fix]:
        return self.copy.fitting(self.text, fixes)

    async def apply(self, edits: Sequence[Edit]) -> bool:
        text = apply_edits(self.text, edits)
        if not await self._editor.compute(ASKED_FOR, lambda _: self.copy.can_hold(text)):
            raise UserError("That would change a number, a field or the layout. Do it in your word processor.")
        self._changed = text
        return True

    def stop(self) -> None:
        super().stop()
        self.drop_changes()

    def drop_changes(self) -> None:
        self._changed = self._decisions = None

    def _as_decided(self, text: str, report: Report) -> Report:
        return report

    async def _open(self) -> "OpenDraft":
        def read(_: Progress) -> "DocumentCopy":
            from anon_lsp.session.documents import DocumentCopy

            return DocumentCopy(self.path)

        self.copy = await self._editor.compute(ASKED_FOR, read, "Reading the document")
        if (file := self.copy.file).source != self.snapshot.text:
            if self._changed is not None:
                self._editor.tell("The document was changed in another program, so its review begins again.")
            self.drop_changes()
            self.snapshot = Snapshot.of(file.source, self.snapshot.version, self.snapshot.counting)
        return await self._engine.open(lambda session: session.open_file(self.path, file))
