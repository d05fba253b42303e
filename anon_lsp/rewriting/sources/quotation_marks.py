"""Curly or straight: the shape of quotation marks and apostrophes is the writer's typing, even within a quotation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.document import Document
from anon_lsp.text.paragraph import read_paragraph
from anon_lsp.text.spans import Edit, Span

_MARK = re.compile("['\"]")
_ANY_MARK = re.compile("['\"‘’“”&]")
_ENTITY = re.compile(r"&(?:([lr][sd]quo)|quot|apos);")
_ELISION = re.compile(r"(?i:tis|twas|em|till?|cause|cos|cuz|bout|n)\b|\d\d(?:s\b|\b(?!'))")
_CLOSING_SINGLE = re.compile(r"(?<=\S)'(?!\w)")
_BEFORE_AN_OPENING = " ([{/"


class QuotationMark(NamedTuple):
    span: Span  # in the source
    is_curly: bool
    # How it would be typed in the other shape, or None where it cannot be changed.
    other: str | None


def _curled(text: str) -> Iterator[tuple[int, str]]:
    """Each mark of a canonical text with its curly form. Signs for feet and inches are passed over."""
    is_open = {"'": False, '"': False}
    opened_at = -2
    for match in _MARK.finditer(text):
        at, mark = match.start(), match[0]
        before, after = text[at - 1] if at else " ", text[at + 1 : at + 2] or " "
        if mark == "'" and (before.isalnum() or before == OPAQUE) and after.isalpha():
            yield at, "’"
            continue
        if before.isdigit() and not is_open[mark]:
            continue
        leads, trails = before in _BEFORE_AN_OPENING or opened_at == at - 1, after in " ,;:?!)"
        opens = leads if leads != trails and after != "." else not is_open[mark] and (leads or after.isalnum())
        if mark == "'" and opens:
            opens = not _ELISION.match(text, at + 1) and (at == 0 or _CLOSING_SINGLE.search(text, at + 1) is not None)
        is_open[mark], opened_at = opens, at if opens else opened_at
        yield at, ("‘’" if mark == "'" else "“”")[not opens]


def quotation_marks(document: Document) -> Iterator[QuotationMark]:
    """In all the prose, but for a mail's quoted lines, which somebody else typed."""
    source = document.source
    for block in document.blocks:
        origin = block.runs[0].start
        if (block.quoted and document.syntax == "mail") or not _ANY_MARK.search(source, origin, block.runs[-1].end):
            continue
        paragraph = read_paragraph(source, block, quotes_are_mine=True)
        for at, curly in _curled(paragraph.text):
            span = paragraph.source_span(Span(at, at + 1)).shifted(origin)
            typed = source[span.start : span.end]
            entity = _ENTITY.fullmatch(typed)
            if entity or typed in ("'", '"', "‘", "’", "“", "”"):
                is_curly = bool(entity[1]) if entity else typed not in "'\""
                is_free = entity or not paragraph.locked[at]
                yield QuotationMark(span, is_curly, (paragraph.text[at] if is_curly else curly) if is_free else None)


def reshaped(marks: list[QuotationMark], curly: bool) -> list[Edit]:
    """Nothing, if some mark would be left in the old shape."""
    wrong = [mark for mark in marks if mark.is_curly != curly]
    edits = [Edit(*mark.span, mark.other) for mark in wrong if mark.other]
    return edits if len(edits) == len(wrong) else []
