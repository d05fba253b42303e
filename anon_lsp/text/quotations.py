"""Finds quotations. Marks are judged by what stands beside them, so curly and straight ones read alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anon_lsp.text.blocks import OPAQUE, Block
from anon_lsp.text.spans import Span
from anon_lsp.text.spelling import spell

MIN_PASSAGE_WORDS = 4
# How far to look for the end of a quotation whose later paragraphs do not repeat its opening mark.
MAX_QUOTED_PARAGRAPHS = 8

_DOUBLE = re.compile('"')
_SINGLE = re.compile(r"'(?:(?<!\w')|(?!\w))")
_ELISION = re.compile(r"(?i:tis|twas|em|till?|cause|cos|cuz|bout|n|s)\b|\d\d(?:s\b|\b(?!'| [a-z]+'))")
_SENTENCE_END = re.compile(r"[a-z][.?!] [A-Z]")
_ANY_OPENING_MARK = re.compile(r"""["“„«'‘`]""")


class Quotation(NamedTuple):
    span: Span  # with its marks
    is_passage: bool  # closed, and long enough to be somebody else's style


class _Marks(NamedTuple):
    """How the marks of one kind pair up in a paragraph."""

    pairs: list[Span]
    unclosed: list[int]
    unopened: list[int]


def _is_wordlike(character: str) -> bool:
    return character.isalnum() or character == OPAQUE


def _neighbours(text: str, at: int) -> tuple[str, str]:
    return text[at - 1] if at else " ", text[at + 1 : at + 2] or " "


def _double_opens(text: str, at: int, inside: bool) -> bool:
    before, after = _neighbours(text, at)
    if before in " ([{/":
        if after not in " .,;:?!)" or text.startswith("...", at + 1):
            return True
        return not inside and at + 2 < len(text)
    if inside or before.isdigit():
        return False
    # Typed with the space on the wrong side, or with none: said," Yes" and said,"Yes".
    return _is_wordlike(after) or (before in ",:" and text[at + 2 : at + 3].isupper())


def _double_marks(text: str) -> _Marks:
    marks = _Marks([], [], [])
    for match in _DOUBLE.finditer(text):
        at = match.start()
        if _double_opens(text, at, bool(marks.unclosed)):
            marks.unclosed.append(at)
        elif marks.unclosed:
            marks.pairs.append(Span(marks.unclosed.pop(), at + 1))
        elif text[at - 1 : at].isdigit():
            continue  # inches
        elif marks.pairs and text[marks.pairs[-1].end - 2].isdigit():
            marks.pairs[-1] = Span(marks.pairs[-1].start, at + 1)  # what seemed to close it was inches
        else:
            marks.unopened.append(at)
    return marks


def _single_marks(text: str) -> _Marks:
    marks = _Marks([], [], [])
    doubtful: Span | None = None  # the last pair, if what closed it may be an apostrophe, as in drivers'
    for match in _SINGLE.finditer(text):
        at = match.start()
        before, after = _neighbours(text, at)
        if before in ' ([{/"' and after not in " ,;:?!)":
            if not _ELISION.match(text, at + 1):
                marks.unclosed.append(at)
                doubtful = None
            continue
        if before == " " or _is_wordlike(after):
            continue
        may_be_apostrophe = after == " " and (before in "s0123456789" or text.endswith("in", 0, at))
        if marks.unclosed:
            pair = Span(marks.unclosed.pop(), at + 1)
            if may_be_apostrophe and _SENTENCE_END.search(text, max(pair.start, at - 1000), at):
                marks.unclosed.append(pair.start)
            else:
                marks.pairs.append(pair)
                doubtful = pair if may_be_apostrophe else None
        elif doubtful and not may_be_apostrophe:
            marks.pairs[-1] = Span(doubtful.start, at + 1)
            doubtful = None
    return marks


def find_quotations(text: str) -> list[Quotation]:
    """The outermost quotations in canonical text, and after them any that is still open at its end."""
    double = _double_marks(text)
    found: list[Quotation] = []
    for span in sorted(double.pairs + _single_marks(text).pairs):
        if not found or span.start >= found[-1].span.end:
            words = sum(word != "—" for word in text[span.start + 1 : span.end - 1].split())
            found.append(Quotation(span, words >= MIN_PASSAGE_WORDS))
    if double.unclosed:
        found.append(Quotation(Span(double.unclosed[0], len(text)), False))
    return found


def _leaves_a_mark_open(source: str, block: Block) -> bool:
    """A quick test that spares most blocks a proper reading."""
    raw = source[block.runs[0].start : block.runs[-1].end]
    return sum(map(raw.count, ('"', "“", "”", "``", "''", "&quot;", "dquo;"))) % 2 == 1


def _starts_with_a_mark(source: str, block: Block) -> bool:
    start, _, reads_as = block.runs[0]
    return bool(_ANY_OPENING_MARK.match(reads_as or source[start]))


def _continuations(source: str, blocks: list[Block], first: int) -> Iterator[tuple[int, str, str]]:
    """The blocks of a quotation that runs on from `first`, each with the marks that it leaves out."""
    text = spell(source, blocks[first].runs).text
    if text[-1:].isalnum():
        return  # still being typed
    following = spell(source, blocks[first + 1].runs).text
    if _double_marks(text).unclosed:
        if following.startswith('"'):
            yield first, "", '"'
            return
        for last in range(first + 1, min(first + MAX_QUOTED_PARAGRAPHS, len(blocks))):
            later = spell(source, blocks[last].runs).text
            if '"' in later:
                if later.index('"') in _double_marks(later).unopened:
                    for number in range(first, last + 1):
                        yield number, '"' * (number > first), '"' * (number < last)
                return
    elif following.startswith("'") and not _ELISION.match(following, 1) and _single_marks(text).unclosed:
        yield first, "", "'"


def link_quotations(source: str, blocks: list[Block]) -> list[Block]:
    """Notes the implied marks of quotations that run over several paragraphs."""
    linked = list(blocks)
    for first in range(len(blocks) - 1):
        if _starts_with_a_mark(source, blocks[first + 1]) or _leaves_a_mark_open(source, blocks[first]):
            for number, opening, closing in _continuations(source, blocks, first):
                marks = opening or linked[number].implied_marks[0], closing
                linked[number] = linked[number]._replace(implied_marks=marks)
    return linked


def quotations_of(block: Block, text: str) -> list[Quotation]:
    """The quotations in a block's canonical text. A mark that is only implied is not in its span."""
    opening, closing = block.implied_marks
    return [
        Quotation(Span(max(start - len(opening), 0), min(end - len(opening), len(text))), is_passage)
        for (start, end), is_passage in find_quotations(opening + text + closing)
    ]
