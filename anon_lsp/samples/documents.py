"""Reading a file within the limits, and a word-processor document or PDF as plain text."""

import io
import re
import stat
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from anon_lsp.errors import UserError
from anon_lsp.samples.formats import docx, odt
from anon_lsp.samples.formats.archive import DAMAGE, MAX_PARTS, unpacks_safely
from anon_lsp.samples.formats.isolated import read_isolated
from anon_lsp.samples.parts import Extracted
from anon_lsp.text.limits import MAX_CHARACTERS, check_size

DOCUMENT_SUFFIXES = frozenset({".docx", ".odt", ".rtf", ".pdf"})
MAX_DOCUMENT_BYTES = 200 * 2**20
MAX_TEXT_BYTES = 2 * MAX_CHARACTERS
_OPEN_TEXT = b"application/vnd.oasis.opendocument.text"
_START = re.compile(rb"\s{0,100}(?:(?P<pdf>%PDF-\d)|(?P<rtf>\{\\rtf))")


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


def document_format(data: bytes) -> str | None:
    """By its content, since a name may say anything."""
    if start := _START.match(data):
        return start.lastgroup
    if data.startswith(b"PK\3\4") and data.count(b"PK\1\2") <= MAX_PARTS:
        with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
            if any(re.fullmatch(r"word/document\d*\.xml", name) for name in archive.namelist()):
                return "docx"
            if unpacks_safely([archive.getinfo("mimetype")]):
                return "odt" if archive.read("mimetype").startswith(_OPEN_TEXT) else None
    return None


def extract(data: bytes, kind: str, searched: bool = True) -> Extracted:
    if not data:
        raise UserError("it is empty")
    if kind == "docx":
        extracted = docx.read(data)
    elif kind == "odt":
        extracted = odt.read(data)
    else:
        extracted = read_isolated("pdf_objects" if kind == "pdf" and searched else kind, data)
    check_size(extracted.text)
    return extracted
