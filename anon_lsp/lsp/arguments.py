"""A command's arguments come from outside, so each is checked."""

from pathlib import Path

from lsprotocol import types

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


def position_in(given: object) -> types.Position:
    match given:
        case {"line": int(line), "character": int(character)} if 0 <= line < 2**31 and 0 <= character < 2**31:
            return types.Position(line, character)
    raise UserError("The position is malformed.")
