"""All that a PDF holds: its text, and every string and stream of every object in every revision."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from hashlib import sha256
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream, String

from anon_lsp.errors import UserError
from anon_lsp.samples.containers.binary import strings, unexamined
from anon_lsp.samples.containers.budget import Budget
from anon_lsp.samples.formats import pdf
from anon_lsp.samples.formats.pdf_ink import unseen
from anon_lsp.samples.parts import DAMAGED, PICTURE, Embedded, Extracted, Part

MAX_REVISIONS = 100
_EARLIER = "an earlier version kept in the file"
# By the key that leads to it: what fonts, colours and encryption are made of.
_MACHINERY = re.compile(
    r"/(?:FontFile\d?|ToUnicode|CIDToGIDMap|CIDSet|CIDSystemInfo|CharSet|FontFamily|Encoding|CharProcs|Style"
    r"|ColorSpace|CS|DestOutputProfile|SMask|Mask|Thumb|Function|Encrypt|ID|DA|CheckSum)"
)
_MACHINE_STREAMS = frozenset({"/FunctionType", "/ShadingType", "/N", "/W", "/S"})  # the last three: indexes, profiles
_NOT_REMARKS = ("/Link", "/Popup", "/Widget", "/Screen", "/Watermark", "/PrinterMark")
_PLACES = {
    "/Info": "the document's properties",
    "/PTEX.InfoDict": "the properties of an included figure",
    "/PTEX.FileName": "the path of an included figure",
    "/Metadata": "the XMP properties",
    "/Outlines": "a bookmark",
    "/AcroForm": "a form field",
    "/Annots": "a note, link or form field",
    "/URI": "a link",
    "/EmbeddedFiles": "an attachment",
    "/StructTreeRoot": "the tags for screen readers",
    "/OCProperties": "a layer's name",
}
_INNER = "the PDF's inner data"
_SHOWS_TEXT = re.compile(rb"[)>\]]\s*(?:Tj|TJ|['\"])(?!\S)")
_CARRIES_MORE = re.compile(rb"/(?:ActualText|Alt|E)\b|\bBI\s")
_STREAM = re.compile(rb"(?<!end)stream\r?\n.*?(?:endstream|\Z)", re.DOTALL)
_LOOSE_TEXT = re.compile(rb"\([ -'*-~]{6,}+\)|(?<!\S)%[ -~]{6,}")
_TROUBLE = (pikepdf.PdfError, pikepdf.PasswordError, pikepdf.DataDecodingError, RuntimeError, ValueError, TypeError)


def read(data: bytes) -> Extracted:
    shown = pdf.read(data, unseen)
    ends = [match.end() for match in re.finditer(rb"startxref\s+[1-9]\d*\s+%%EOF", data)]
    if len(ends) > MAX_REVISIONS:
        raise UserError(f"it holds more than {MAX_REVISIONS} earlier versions")
    objects = _Objects()
    try:
        objects.read(data, "")
    except _TROUBLE:
        raise UserError(DAMAGED) from None
    for end in reversed(ends):
        if data[end:].strip():
            with suppress(*_TROUBLE):  # the mark may be that of a file within a stream
                objects.read(data[:end], _EARLIER)
    # Comments, and objects that no index lists any more.
    loose = [text for text in _LOOSE_TEXT.findall(_STREAM.sub(b"", data)) if re.search(rb"@|[/\\].*[/\\]|^%", text)]
    objects.add(
        Part("other", _INNER, "\n\n".join(text.decode().strip("()%") for text in loose if b"/.notdef" not in text))
    )
    objects.add(Part("other", _INNER, strings(data.rpartition(b"%%EOF")[2])))
    found = objects.found.values()
    parts = (*shown.parts, *(item for item in found if isinstance(item, Part)))
    return Extracted(shown.text, parts, tuple(item for item in found if isinstance(item, Embedded)))


class _Objects:
    def __init__(self) -> None:
        self.found: dict[object, Part | Embedded] = {}
        self._budget = Budget()
        self._streams: set[bytes] = set()

    def add(self, item: Part | Embedded) -> None:
        key = item.data if isinstance(item, Embedded) else (item.kind, item.value, item.fingerprint)
        self.found.setdefault(key, item)

    def read(self, data: bytes, version: str) -> None:
        with pikepdf.open(io.BytesIO(data), inherit_page_attributes=False) as document:
            pages = {}
            for number, page in enumerate(document.pages, 1):
                contents = page.obj.get("/Contents")
                for stream in _listed(contents):
                    if isinstance(stream, Stream):
                        pages[stream.objgen] = number
            for item, key, place in self._reached(document):
                place = version or place
                if isinstance(item, Stream):
                    self._stream(item, key, place, None if version else pages.get(item.objgen))
                elif isinstance(item, Dictionary):
                    self._dictionary(item, key, place)
                elif isinstance(item, String):
                    self._string(item, key, place)
                elif isinstance(item, Name) and b"@" in (name := bytes(item)):
                    self.add(Part("other", place, name[1:].decode(errors="replace")))

    def _reached(self, document: pikepdf.Pdf) -> Iterator[tuple[Any, str, str]]:
        """Every object, with the key and the place by which it was first reached; at last those that none leads to."""
        seen = set()
        pending: list[tuple[Any, str, str]] = [(item, "", _INNER) for item in document.objects]
        pending.append((document.trailer, "", _INNER))
        while pending:
            item, key, place = pending.pop()
            if not isinstance(item, pikepdf.Object):
                continue
            if item.is_indirect:
                if item.objgen in seen:
                    continue
                seen.add(item.objgen)
            self._budget.elements.spend()
            is_machinery = bool(_MACHINERY.fullmatch(key))
            if not is_machinery:
                yield item, key, place
            if isinstance(item, Array):
                pending += [(child, key, place) for child in item]
            elif isinstance(item, Dictionary | Stream):
                # The pages come first, so that they are not reached by way of a bookmark.
                for name, child in sorted(item.items(), key=lambda entry: entry[0] == "/Pages"):
                    keeps_key = is_machinery or key == "/EF"
                    pending.append((child, key if keeps_key else name, _PLACES.get(name, place)))
                    if "@" in name:
                        yield String(name[1:].encode(errors="replace")), "", place

    def _dictionary(self, item: Any, key: str, place: str) -> None:
        if key == "/Annots" and str(item.get("/Subtype")) not in _NOT_REMARKS:
            self.add(Part("comment", "the margin", _text(item.get("/T"))))
        if "/ByteRange" in item and isinstance(signature := item.get("/Contents"), String):
            self.add(Part("other", "the digital signature", strings(bytes(signature))))
            self.add(unexamined("the digital signature", "It says who signed the file.", bytes(signature)))

    def _string(self, item: Any, key: str, place: str) -> None:
        text = _text(item)
        if key == "/Author":
            self.add(Part("author", "the “Author” property" if place == _PLACES["/Info"] else place, text.strip()))
        elif re.search(r"[\0-\x08\ufffd]", text.rstrip("\0")):
            self.add(Part("other", place, strings(bytes(item))))
        else:
            self.add(Part("published" if key == "/V" else "other", place, text))  # what a form's field was filled with

    def _stream(self, stream: Any, key: str, place: str, page: int | None) -> None:
        packed = stream.read_raw_bytes()
        if (digest := sha256(packed).digest()) in self._streams:
            return
        self._streams.add(digest)
        if stream.get("/Subtype") == "/Image":
            name = f"the picture of {stream.get('/Width')} × {stream.get('/Height')} pixels"
            self.add(
                Embedded(name, packed) if packed.startswith(b"\xff\xd8\xff") else unexamined(name, PICTURE, packed)
            )
            return
        is_file = key == "/EF" or stream.get("/Type") == "/EmbeddedFile"
        if not is_file and page is None and not _MACHINE_STREAMS.isdisjoint(stream.keys()):
            return
        try:
            data = stream.read_bytes(pikepdf.StreamDecodeLevel.specialized)
        except _TROUBLE:
            self.add(unexamined(place, "It is damaged, or packed in an unusual way.", packed))
            return
        self._budget.bytes.spend(len(data))
        is_drawn = stream.get("/Subtype") == "/Form" or "/PatternType" in stream
        if is_file:
            self.add(Embedded("an attached file", data, "text"))
        elif page is not None:
            if _CARRIES_MORE.search(data):
                self._drawing(stream, f"page {page}")
        elif is_drawn:
            if (_SHOWS_TEXT.search(data) or _CARRIES_MORE.search(data)) and (text := self._drawing(stream, place)):
                self.add(Part("other", "a figure, stamp or form field", text))
        elif b"BT" in data and _SHOWS_TEXT.search(data):
            left_over = place if place == _EARLIER else "a page that was removed"
            self.add(Part("concealed", left_over, self._drawing(stream, left_over)))
        else:
            self.add(Embedded(place, data))

    def _drawing(self, stream: Any, place: str) -> str:
        """Notes its pictures and descriptions. Returns its text, where the font spells that in the usual way."""
        pieces = []
        for instruction in pikepdf.parse_content_stream(stream, "BI ID EI BDC DP Tj TJ ' \" ET Td TD T* Tm"):
            operator = str(instruction.operator)
            if isinstance(instruction, pikepdf.ContentStreamInlineImage):
                self.add(unexamined(f"a small picture in {place}", PICTURE, instruction.iimage.read_raw_bytes()))
            elif operator in ("BDC", "DP"):
                for properties in instruction.operands:
                    for value in properties.values() if isinstance(properties, Dictionary) else ():
                        if any(map(str.isalnum, text := _text(value))):  # or it only spells a joiner
                            self.add(Part("other", f"a description in {place}", text))
            elif operator in ("Tj", "TJ", "'", '"'):
                for piece in (piece for operand in instruction.operands for piece in _listed(operand)):
                    pieces.append(" " if isinstance(piece, int | Decimal) and piece < -150 else _text(piece))
            else:
                pieces.append("\n")
        return "\n".join(line for line in "".join(pieces).split("\n") if line.strip() and line.isprintable())


def _listed(item: Any) -> list[Any]:
    return list(item) if isinstance(item, Array) else [item]


def _text(item: object) -> str:
    if not isinstance(item, String):
        return ""
    data = bytes(item)
    if data.startswith((b"\xfe\xff", b"\xff\xfe")):
        return data.decode("utf-16", "replace")
    with suppress(UnicodeError):
        return data.decode("utf-8-sig")
    return data.decode("pdfdoc", "replace")
