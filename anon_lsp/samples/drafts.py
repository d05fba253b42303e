"""A draft, from a file of any kind or from standard input."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.samples.containers.walk import parts_of_document, parts_within_text
from anon_lsp.samples.documents import (
    DOCUMENT_SUFFIXES,
    MAX_DOCUMENT_BYTES,
    MAX_TEXT_BYTES,
    document_format,
    extract,
    read_bytes,
    read_stream,
)
from anon_lsp.samples.inputs import included_parts
from anon_lsp.samples.parts import FILE_NAME, Part
from anon_lsp.text.encoding import Decoded, decode
from anon_lsp.text.syntaxes import choose_syntax

STANDARD_INPUT = Path("-")
_WORD_BREAK = re.compile(r"[_.+-]+|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class DraftFile:
    source: str
    syntax: str
    # None where `source` was extracted from the file, and so cannot be written back.
    decoded: Decoded | None
    parts: tuple[Part, ...] = ()
    sample: str | None = None  # the text to learn from, where it is not `source`


def read_draft(path: Path, syntax: str | None = None, *, searched: bool = True) -> DraftFile:
    """A UserError gives the cause, as in "it is encrypted"; the caller names the file.

    Unless it is to be `searched`, only its text is read.
    """
    named = None if path == STANDARD_INPUT else path
    suffix = path.suffix.lower()
    claimed = suffix[1:] if suffix in DOCUMENT_SUFFIXES else None
    limit = MAX_DOCUMENT_BYTES if claimed else MAX_TEXT_BYTES
    data = read_bytes(path, limit) if named else read_stream(sys.stdin.buffer, limit)
    if kind := document_format(data) or claimed:
        extracted = extract(data, kind, searched)
        if kind == "pdf" and not extracted.text:
            raise UserError("it shows no text, and may be a scan")
        parts = (*parts_of_document(data, extracted), *_name(named)) if searched else ()
        return DraftFile(extracted.text, "text", None, parts, extracted.sample)
    decoded = decode(data)
    syntax = syntax or choose_syntax(path.name)
    return DraftFile(decoded.text, syntax, decoded, parts_of_text(decoded.text, syntax, named) if searched else ())


def parts_of_text(source: str, syntax: str, path: Path | None) -> tuple[Part, ...]:
    """What is sent with a text, which may be an editor's unsaved buffer. Raises UserError past the limits."""
    included = included_parts(source, syntax, path)
    encoded = (
        inner._replace(place=f"{inner.place} of {part.place}")
        for part in included
        if part.kind == "published"
        for inner in parts_within_text(part.value, part.syntax)
    )
    return (*parts_within_text(source, syntax), *included, *encoded, *_name(path))


def _name(path: Path | None) -> tuple[Part, ...]:
    spellings = dict.fromkeys((path.name, _WORD_BREAK.sub(" ", path.stem))) if path else ()
    return tuple(Part("other", FILE_NAME, spelling) for spelling in spellings)
