"""Zip archives of XML, streamed within limits: the container of .docx and .odt."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple
from xml.parsers import expat

from anon_lsp.errors import UserError
from anon_lsp.samples.parts import DAMAGED, ENCRYPTED

MAX_UNPACKED_BYTES = 200 * 2**20
# Real documents pack about 10 to 1. A part that is small when unpacked may pack as well as it likes.
MAX_PACKING_RATIO = 200
HARMLESS_BYTES = 8 * 2**20
MAX_ELEMENTS = 3_000_000
MAX_DEPTH = 200
MAX_PARTS = 10_000
_CHUNK = 2**18
_MAX_TAG_BYTES = 8 * 2**20
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"

# What zipfile and expat raise on bad bytes.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
BOMB = "it unpacks to far more than any real document does"


class Event(NamedTuple):
    kind: Literal["open", "text", "close"]
    # Names come without their prefix, which each program chooses for itself.
    tag: str
    attributes: dict[str, str]
    text: str = ""


def refuse_entities(*_: object) -> None:
    raise UserError("it declares XML entities, which no word processor does")


def unpacks_safely(parts: Iterable[zipfile.ZipInfo]) -> bool:
    """The declared sizes can be trusted, since zipfile reads no further than they say."""
    parts = list(parts)
    size = sum(part.file_size for part in parts)
    allowance = max(HARMLESS_BYTES, MAX_PACKING_RATIO * sum(part.compress_size for part in parts))
    # zipfile unpacks the other methods without any bound, and no word processor writes them.
    usual = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
    return usual and size <= min(allowance, MAX_UNPACKED_BYTES)


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._elements = 0
        self.names = sorted(set(archive.namelist()))

    def events(self, name: str) -> Iterator[Event]:
        """One XML part, never whole in memory."""
        pending: list[Event] = []
        stack: list[Event] = []

        def opened(tag: str, attributes: dict[str, str]) -> None:
            self._elements += 1
            if len(stack) >= MAX_DEPTH:
                raise UserError(f"its markup is nested more than {MAX_DEPTH} deep")
            if self._elements > MAX_ELEMENTS:
                raise UserError(f"it holds more than {MAX_ELEMENTS:,} pieces of markup")
            local = {key.rpartition(":")[2]: value for key, value in attributes.items()}
            stack.append(Event("open", tag.rpartition(":")[2], local))
            pending.append(stack[-1])

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = opened
        parser.EndElementHandler = lambda _: pending.append(Event("close", *stack.pop()[1:]))
        parser.CharacterDataHandler = lambda text: pending.append(Event("text", *stack[-1][1:3], text))
        parser.EntityDeclHandler = refuse_entities
        with self._archive.open(name) as part:
            while chunk := part.read(_CHUNK):
                parser.Parse(chunk)
                # expat reads an unfinished tag again with every chunk.
                if part.tell() - parser.CurrentByteIndex > _MAX_TAG_BYTES:
                    raise UserError(BOMB)
                yield from pending
                pending.clear()
        parser.Parse(b"", True)
        yield from pending


@contextmanager
def open_package(data: bytes) -> Iterator[Package]:
    if data.startswith(_COMPOUND_FILE):
        raise UserError("it is encrypted, or in Word's old format; save it as .docx without a password")
    if data.count(b"PK\1\2") > MAX_PARTS:
        raise UserError(f"it has more than {MAX_PARTS:,} parts")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if any(part.flag_bits & 1 for part in archive.infolist()):
                raise UserError(ENCRYPTED)
            if not unpacks_safely(p for p in archive.infolist() if p.filename.endswith((".xml", ".rels"))):
                raise UserError(BOMB)
            yield Package(archive)
    except DAMAGE:
        raise UserError(DAMAGED) from None
