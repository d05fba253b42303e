"""One draft's file: reading it, and what is made from it to be sent."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.samples.documents import MAX_DOCUMENT_BYTES, read_bytes
from anon_lsp.samples.drafts import STANDARD_INPUT, DraftFile, read_draft
from anon_lsp.settings import load_settings
from anon_lsp.text.prose import prose_spans
from anon_lsp.text.spans import Edit, Span, apply_edits
from anon_lsp.text.syntaxes import why_read_only

__all__ = [
    "STANDARD_INPUT",
    "DraftFile",
    "check_editable",
    "check_output",
    "fitting",
    "fixed_copy",
    "open_draft",
    "prose_of",
]

_LINE_END = re.compile(r"\r\n?|\n")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def open_draft(path: Path, syntax: str | None) -> DraftFile:
    with _naming(path):
        return read_draft(path, syntax)


def check_editable(path: Path, file: DraftFile) -> None:
    from anon_lsp.samples.clean_copy import CLEAN_SUFFIXES

    if file.decoded is None and path.suffix.lower() not in CLEAN_SUFFIXES:
        raise UserError(
            f"{path} cannot be fixed, as only text files, .docx and .odt can. "
            "Save its text with `anon-lsp prose FILE --output draft.txt`, and fix that."
        )
    if reason := why_read_only(file.source, file.syntax):
        raise UserError(f"{path}: {reason}")


def check_output(output: Path, draft: Path, copied: DraftFile | None = None) -> None:
    """`copied` is the draft, where the output is to be a copy of it."""
    if copied and copied.decoded is None and output.suffix.lower() != draft.suffix.lower():
        raise UserError(f"The copy is a document like {draft}, so name it likewise: --output COPY{draft.suffix}")
    if output.is_file() and os.path.samestat(output.stat(), os.fstat(0) if draft == STANDARD_INPUT else draft.stat()):
        raise UserError(f"{output} is the draft itself. Choose another name for --output.")


def fitting(path: Path, file: DraftFile, edits: Sequence[Edit]) -> Sequence[Edit]:
    """Those that can be made in the file. A document's list numbers, fields and the like stay as they are."""
    if file.decoded:
        return edits
    from anon_lsp.samples.clean_copy import fitting_edits

    with _naming(path):
        return fitting_edits(read_bytes(path, MAX_DOCUMENT_BYTES), path.suffix, edits)


def fixed_copy(path: Path, file: DraftFile, edits: Sequence[Edit]) -> bytes:
    """A text in its own encoding, or a document with nothing in it but what its reader sees."""
    if file.decoded:
        return file.decoded.encode(apply_edits(file.source, edits))
    from anon_lsp.samples.clean_copy import clean_copy

    with _naming(path):
        return clean_copy(read_bytes(path, MAX_DOCUMENT_BYTES), path.suffix, edits)


def prose_of(path: Path, file: DraftFile) -> tuple[list[Span], str]:
    """What is analysed, and the text to show for it."""
    spans = prose_spans(file.source, file.syntax, load_settings(path.parent).quotes_are_mine)
    # This is how a document is made clean to send, so its quotations must stay.
    return spans, (_joined(file.source, spans) if file.decoded else file.source).rstrip() + "\n"


def _joined(source: str, spans: Sequence[Span]) -> str:
    parts = [source[slice(*span)] for span in spans[:1]]
    for previous, span in pairwise(spans):
        gap = source[previous.end : span.start]
        parts += "\n" * min(len(_LINE_END.findall(gap)), 2) or " " * (" " in gap), source[slice(*span)]
    return _LINE_END.sub("\n", "".join(parts))
