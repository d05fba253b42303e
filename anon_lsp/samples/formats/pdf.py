"""PDF, through PDFium."""

import ctypes
import re
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.layout import Line, paragraphs
from anon_lsp.samples.parts import DAMAGED, ENCRYPTED, Extracted, Part, plain_text

MAX_PAGES = 5000
# PDFium puts U+FFFE, and no line end, where a hyphen ends a line.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_XMP_AUTHOR = re.compile(rb"<dc:creator>\s*<rdf:\w+>\s*<rdf:li[^<>]*>([^<]+)<")
_NOT_REMARKS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
_LONGEST_STRING = 4096


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    characters = page.get_textpage()
    lines = []
    offset = position = 0  # PDFium counts in UTF-16
    text = characters.get_text_range(errors="replace")
    for line in _LINE.finditer(text):
        content = line[0].rstrip()
        offset += len(text[position : line.start()].encode("utf-16-le")) // 2
        position = line.start()
        units = (offset, offset + len(content.encode("utf-16-le")) // 2 - 1)
        first, last = (raw.FPDFText_GetCharIndexFromTextIndex(characters, unit) for unit in units)
        left, bottom, _, top = characters.get_charbox(max(first, 0), loose=True)
        right = characters.get_charbox(max(last, 0), loose=True)[2]
        lines.append(Line(content.replace("\ufffe", "-"), left, right, bottom, top - bottom))
    return lines


def _string(get: Callable[..., int], *arguments: Any) -> bytes:
    buffer = (ctypes.c_ushort * _LONGEST_STRING)()
    size = get(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer)[:size]


def _annotations(document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage) -> Iterator[Part]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        if link := raw.FPDFAnnot_GetLink(annotation):
            target = _string(raw.FPDFAction_GetURIPath, document, raw.FPDFLink_GetAction(link))
            yield Part("other", "a link", target.decode(errors="replace").rstrip("\0"))
        elif raw.FPDFAnnot_GetSubtype(annotation) not in _NOT_REMARKS:
            author = _string(raw.FPDFAnnot_GetStringValue, annotation, b"T")
            yield Part("comment", "the margin", author.decode("utf-16-le", "replace").rstrip("\0"))
        raw.FPDFPage_CloseAnnot(annotation)


def _extract(document: pypdfium2.PdfDocument, data: bytes) -> Extracted:
    if len(document) > MAX_PAGES:
        raise UserError(f"it has more than {MAX_PAGES:,} pages")
    properties = document.get_metadata_dict()
    authors = [properties.pop("Author"), *(a.decode(errors="replace") for a in _XMP_AUTHOR.findall(data))]
    hidden = [Part("author", "the “Author” property", name.strip()) for name in authors if name.strip()]
    hidden += [Part("other", f"the “{key}” property", value) for key, value in properties.items() if value]
    pages = []
    for page in document:
        pages.append(_lines(page))
        hidden += _annotations(document, page)
        page.close()
    body, margins = paragraphs(pages)
    if not body:
        raise UserError("it holds no text, and may be a scan")
    hidden += [Part("other", "a header or footer", text) for text in margins]
    return Extracted(plain_text([(text, False) for text in body]), tuple(hidden))


def read(data: bytes) -> Extracted:
    try:
        return _extract(pypdfium2.PdfDocument(data), data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UserError(ENCRYPTED) from None
        raise UserError(DAMAGED) from None
