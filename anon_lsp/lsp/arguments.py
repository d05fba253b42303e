"""A command's arguments come from outside, so each is checked."""

from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.lsp.draft import path_of


def text_in(given: object) -> str:
    if not isinstance(given, str) or not given:
        raise UserError("The command's argument must be a text that is not empty.")
    return given


def path_in(given: object, root: Path | None) -> Path:
    """A path or a file URI."""
    text = text_in(given)
    path = path_of(text) if text.startswith("file:") else None
    return (root or Path()) / (path or Path(text).expanduser())
