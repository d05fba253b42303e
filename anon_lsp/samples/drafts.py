"""A draft, from a file of any kind or from standard input."""

import sys
from dataclasses import dataclass
from pathlib import Path

from anon_lsp.samples.documents import DOCUMENT_SUFFIXES, MAX_TEXT_BYTES, extract, read_bytes, read_stream
from anon_lsp.samples.parts import Part
from anon_lsp.text.encoding import Decoded, decode
from anon_lsp.text.syntaxes import choose_syntax

STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class DraftFile:
    source: str
    syntax: str
    # None where `source` was extracted from the file, and so cannot be written back.
    decoded: Decoded | None
    parts: tuple[Part, ...] = ()
    sample: str | None = None  # the text to learn from, where it is not `source`


def read_draft(path: Path, syntax: str | None = None, *, searched: bool = True) -> DraftFile:
    """A UserError gives the cause, as in "it is encrypted"; the caller names the file."""
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        extracted = extract(path)
        return DraftFile(extracted.text, "text", None, extracted.parts, extracted.sample)
    data = read_stream(sys.stdin.buffer, MAX_TEXT_BYTES) if path == STANDARD_INPUT else read_bytes(path)
    decoded = decode(data)
    syntax = syntax or choose_syntax(path.name)
    parts = parts_of_text(decoded.text, syntax, None if path == STANDARD_INPUT else path) if searched else ()
    return DraftFile(decoded.text, syntax, decoded, parts)


def parts_of_text(source: str, syntax: str, path: Path | None) -> tuple[Part, ...]:
    """What is sent with a text, which may be an editor's unsaved buffer."""
    return (Part("other", "the file's name", path.name),) if path else ()
