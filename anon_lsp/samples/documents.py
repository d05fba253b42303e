"""Reading a file within the limits, and a word-processor document or PDF as plain text."""

import stat
from pathlib import Path
from typing import BinaryIO

from anon_lsp.errors import UserError
from anon_lsp.samples.formats import docx, odt
from anon_lsp.samples.formats.isolated import read_isolated
from anon_lsp.samples.parts import Extracted
from anon_lsp.text.limits import MAX_CHARACTERS, check_size

DOCUMENT_SUFFIXES = frozenset({".docx", ".odt", ".rtf", ".pdf"})
MAX_DOCUMENT_BYTES = 200 * 2**20
MAX_TEXT_BYTES = 2 * MAX_CHARACTERS


def read_stream(stream: BinaryIO, limit: int) -> bytes:
    data = bytearray()
    while chunk := stream.read(2**20):
        data += chunk
        if len(data) > limit:
            raise _too_large(limit)
    return bytes(data)


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UserError("it is a folder")
        if status.st_size > limit:
            raise _too_large(limit)
        with path.open("rb") as file:
            return read_stream(file, limit)
    except OSError as error:
        raise UserError(why_unreadable(error)) from None


def _too_large(limit: int) -> UserError:
    return UserError(f"it is larger than {limit // 2**20} MB")


def why_unreadable(error: OSError) -> str:
    return f"it cannot be read: {(error.strerror or 'input error').lower()}"


def extract(path: Path) -> Extracted:
    suffix, data = path.suffix.lower(), read_bytes(path, MAX_DOCUMENT_BYTES)
    if not data:
        raise UserError("it is empty")
    if suffix == ".docx":
        extracted = docx.read(data)
    elif suffix == ".odt":
        extracted = odt.read(data)
    else:
        extracted = read_isolated(suffix.removeprefix("."), data)
    check_size(extracted.text)
    return extracted
