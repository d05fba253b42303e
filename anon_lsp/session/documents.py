"""A word-processor file under review, and the clean copy that takes the changes."""

from collections.abc import Sequence
from pathlib import Path

from anon_lsp.analysis.results import Fix
from anon_lsp.errors import UserError
from anon_lsp.samples.clean_copy import CLEAN_SUFFIXES
from anon_lsp.session.files import fitting, fixed_copy, open_draft
from anon_lsp.storage import write_atomically
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import apply_edits


def free_name(beside: Path) -> Path:
    """It says nothing of the draft or of this tool."""
    names = (beside.with_stem(f"document{number or ''}") for number in range(10_000))
    return next(name for name in names if not name.exists())


class DocumentCopy:
    def __init__(self, path: Path) -> None:
        self._path, self.file = path, open_draft(path, None)
        self._is_possible = False

    def check_possible(self) -> None:
        """If the copy must be refused, then before the work."""
        if self._path.suffix.lower() not in CLEAN_SUFFIXES:
            raise UserError("This kind of file cannot be changed. Save it as .docx or .odt, and review that.")
        if not self._is_possible:
            fixed_copy(self._path, self.file, ())
            self._is_possible = True

    def can_hold(self, text: str) -> bool:
        edits = edits_between(self.file.source, text)
        return len(fitting(self._path, self.file, edits)) == len(edits)

    def fitting(self, text: str, fixes: Sequence[Fix]) -> list[Fix]:
        """Those fixes of `text` that the copy can take. By halves, since each trial reads the file."""
        if self.can_hold(apply_edits(text, sorted(edit for fix in fixes for edit in fix.edits))):
            return list(fixes)
        half = len(fixes) // 2
        return [*self.fitting(text, fixes[:half]), *self.fitting(text, fixes[half:])] if half else []

    def free_name(self) -> Path:
        return free_name(self._path)

    def save(self, text: str, target: Path) -> None:
        if target.suffix.lower() != self._path.suffix.lower():
            raise UserError(f"The copy's name must end in {self._path.suffix}.")
        if target.exists() and target.samefile(self._path):
            raise UserError("That is the document itself. Choose another name for the copy.")
        if open_draft(self._path, None).source != self.file.source:
            raise UserError("The document was changed in the meantime, so nothing was saved.")
        write_atomically(target, fixed_copy(self._path, self.file, edits_between(self.file.source, text)))
