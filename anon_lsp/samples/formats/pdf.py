"""The text of a PDF, through PDFium."""

import ctypes
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.columns import Row, lines_in_order
from anon_lsp.samples.formats.layout import Line, paragraphs
from anon_lsp.samples.parts import DAMAGED, ENCRYPTED, Extracted, Part, plain_text
from anon_lsp.text.dictionary import is_word

MAX_PAGES = 5000
_FEW = 10  # rules and frames on a page that is otherwise blank
_BROKEN_WORD = 2  # PDFium's code for a hyphen that ends a line, after which it puts no line end

Box = tuple[float, float, float, float]  # left, bottom, right, top


class Run(NamedTuple):
    """A word, or as much of it as one object draws."""

    text: str
    first: int  # the indexes of its characters
    last: int
    owner: int  # the object's address
    row: int
    word: int


Unseen = Callable[[pypdfium2.PdfPage, pypdfium2.PdfTextPage, list[Run]], set[Run]]


def address(handle: "ctypes._Pointer[ctypes.c_byte]") -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _runs(characters: pypdfium2.PdfTextPage) -> Iterator[Run]:
    def placed() -> Iterator[tuple[tuple[int, int, int], int, str]]:
        row = word = 0
        handle = characters.raw
        for index in range(characters.count_chars()):
            code = raw.FPDFText_GetUnicode(handle, index)
            character = "-" if code == _BROKEN_WORD else chr(min(code, 0x10FFFF))
            if character.isspace():
                word += 1
            elif code >= 0x20 or code == _BROKEN_WORD:
                yield (address(raw.FPDFText_GetTextObject(handle, index)), row, word), index, character
            row += code in (_BROKEN_WORD, 10, 13)

    for key, group in groupby(placed(), key=lambda item: item[0]):
        _, indexes, letters = zip(*group, strict=True)
        text = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Run(text, indexes[0], indexes[-1], *key)


def _words(runs: list[Run]) -> Iterator[list[list[Run]]]:
    for _, row in groupby(runs, key=lambda run: run.row):
        yield [list(word) for _, word in groupby(row, key=lambda run: run.word)]


def _rows(characters: pypdfium2.PdfTextPage, runs: list[Run]) -> list[Row]:
    def line(word: list[Run]) -> Line:
        left, bottom, _, top = characters.get_charbox(word[0].first, loose=True)
        right = characters.get_charbox(word[-1].last, loose=True)[2]
        return Line("".join(run.text for run in word), left, right, bottom, top - bottom)

    return [list(map(line, row)) for row in _words(runs)]


def _is_illegible(page: pypdfium2.PdfPage, characters: pypdfium2.PdfTextPage, runs: list[Run]) -> bool:
    """Letters may be outlines, or be set in a font that does not say which they are."""
    if not runs:
        return characters.count_chars() > _FEW or len(list(page.get_objects([raw.FPDF_PAGEOBJ_PATH]))) > _FEW
    unmapped = [run for run in runs if raw.FPDFText_HasUnicodeMapError(characters, run.first) == 1]
    return sum(not is_word(run.text) for run in unmapped) > len(runs) / 2


def _extract(document: pypdfium2.PdfDocument, unseen: Unseen | None) -> Extracted:
    if len(document) > MAX_PAGES:
        raise UserError(f"it has more than {MAX_PAGES:,} pages")
    pages, parts = [], []
    for number, page in enumerate(document, 1):
        characters = page.get_textpage()
        runs = list(_runs(characters))
        if hidden := unseen(page, characters, runs) if unseen and runs else set():
            rows = _words([run for run in runs if run in hidden])
            text = "\n".join(" ".join("".join(run.text for run in word) for word in row) for row in rows)
            if any(map(str.isalnum, text)):
                parts.append(Part("concealed", f"page {number}", text))
        if unseen and _is_illegible(page, characters, runs):
            parts.append(Part("unexamined", f"page {number}", "It is drawn in shapes that cannot be read as text."))
        pages.append(lines_in_order(_rows(characters, [run for run in runs if run not in hidden])))
        page.close()
    body, margins = paragraphs(pages)
    parts += [Part("other", "a header or footer", text) for text in margins]
    return Extracted(plain_text([(text, False) for text in body]), tuple(parts))


def read(data: bytes, unseen: Unseen | None = None) -> Extracted:
    """`unseen` picks out the text that a page does not show, which is then left out."""
    try:
        return _extract(pypdfium2.PdfDocument(data), unseen)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UserError(ENCRYPTED) from None
        raise UserError(DAMAGED) from None
