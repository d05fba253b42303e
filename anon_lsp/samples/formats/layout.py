"""A PDF has only lines on pages. This finds its paragraphs again."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from anon_lsp.text.dictionary import is_word

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*\d{0,2}$""")
# A raised number comes out as an ordinary one, and would hide the end of its sentence.
_NOTE_MARK = re.compile(r"""(?<=[a-z]{3})([.,;!?]["”’)]?)\d{1,2}(?= |$)""")
_BULLET = re.compile(r"[•◦▪‣\uf0b7]")
_LETTERS = re.compile(r"[^\W\d_]*")
_MARGIN_LINES = 2
_NEIGHBOURS = 8


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


def paragraphs(pages: list[list[Line]]) -> tuple[list[str], list[str]]:
    """The body's paragraphs, and the running heads and feet."""
    recurring = Counter(shape for page in pages for shape in set(map(_shape, _outermost(page))))
    lines: list[Line] = []
    margins: list[str] = []
    for page in pages:
        running = [
            line
            for line in _outermost(page)
            if _PAGE_NUMBER.fullmatch(line.text) or recurring[_shape(line)] >= max(2, len(pages) / 3)
        ]
        margins += [line.text for line in running]
        lines += [line for line in page if line not in running]
    texts = (_unwrapped(group).translate(_LIGATURES) for group in _groups(lines))
    return [_NOTE_MARK.sub(r"\1", text) for text in texts], margins


def _outermost(page: list[Line]) -> list[Line]:
    ordered = sorted(page, key=lambda line: line.bottom)
    return ordered[:_MARGIN_LINES] + ordered[_MARGIN_LINES:][-_MARGIN_LINES:]


def _shape(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), int(line.bottom // 10)


def _groups(lines: list[Line]) -> Iterator[list[Line]]:
    # Lines that end in mid-sentence show the spacing within a paragraph.
    steps = [a.bottom - b.bottom for a, b in pairwise(lines) if not _SENTENCE_END.search(a.text[-8:])]
    leading = median([step for step in steps if step > 0] or [0])
    first = 0
    for i in range(1, len(lines)):
        column = lines[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS]
        edge = max(line.right for line in column if line.left <= lines[i - 1].right or line is lines[i - 1])
        if _starts_paragraph(lines[i - 1], lines[i], leading, edge):
            yield lines[first:i]
            first = i
    if lines:
        yield lines[first:]


def _starts_paragraph(before: Line, line: Line, leading: float, right_edge: float) -> bool:
    ended = bool(_SENTENCE_END.search(before.text[-8:]))
    if line.text[0].islower() and not ended:
        return False
    if _BULLET.match(line.text) or abs(line.height - before.height) > 0.15 * before.height:
        return True
    if leading and before.bottom - line.bottom > 1.2 * leading:
        return True
    if ended and 0.5 * line.height < line.left - before.left < 5 * line.height:
        return True
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    return right_edge - before.right > 1.5 * next_word + (1 if ended else 4) * line.height


def _unwrapped(lines: list[Line]) -> str:
    parts = [lines[0].text]
    for line in lines[1:]:
        before = parts[-1]
        if before[-2:-1].isalpha() and before.endswith(("-", "\xad")):
            parts[-1] = before[:-1] if _is_broken_word(before[:-1], line.text) else before
        else:
            parts.append(" ")
        parts.append(line.text)
    return "".join(parts)


def _is_broken_word(before: str, after: str) -> bool:
    """Tells "inspec-tion", which the typesetter broke, from "well-known"."""
    head, tail = _LETTERS.findall(before[::-1])[0][::-1], _LETTERS.findall(after)[0]
    return is_word(head + tail) or not (is_word(head) and is_word(tail))
