"""Plain text, where only the look of the lines tells a hard wrap from the end of a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from anon_lsp.text.blocks import Block
from anon_lsp.text.syntaxes.collector import Collector, lines

MIN_WRAP_WIDTH = 30
MAX_WRAP_WIDTH = 135
# A wrapped line that has since been edited may be this much of its neighbours' width.
EDITED_LINE_FILL = 0.8
MAX_QUOTED_LINES = 30

_PREFIX = re.compile(
    r"(?P<quote>(?:[ \t]*+>)*+)(?P<indent>\s*+)(?P<marker>(?:[-*+•◦▪–]|\(?(?:\d{1,2}|[a-h])[.)])\s++(?=\S))?"
)
_RULE = re.compile(r"([-=_*~#+])(?: ?\1){2,}+\s*")
_ENDS_SENTENCE = re.compile(r"[.!?:…][\"'”’)\]\u200b-\u200f\u202a-\u202e ]*$")
_ENDS_MID_PHRASE = re.compile(
    r"(?:[-–—(]|\b(?:the|an?|of|to|in|on|at|by|for|from|with|and|or|but|that|as|is|was|are|were|(?:Mrs?|Ms|Dr|Prof|No|pp?|vs|cf|e\.g|i\.e)\.))$"
)
_DOUBLE_MARK = re.compile('["“”]')
_FIRST_WORD = re.compile(r"\S*")


class _Line(NamedTuple):
    start: int  # of its text, after any quote marks and indent
    text: str
    width: int
    indent: int
    marker: int  # the length of its bullet or number
    quote_depth: int


def _stanzas(source: str) -> Iterator[list[_Line]]:
    """The groups of lines between blank lines and rules."""
    stanza: list[_Line] = []
    for start, end in lines(source):
        prefix = _PREFIX.match(source, start, end)
        assert prefix
        first = prefix.end("indent")
        text, depth = source[first:end].rstrip(), prefix["quote"].count(">")
        is_blank = not text or _RULE.fullmatch(text)
        if stanza and (is_blank or depth != stanza[-1].quote_depth):
            yield stanza
            stanza = []
        if not is_blank:
            width = first - start + len(text)
            stanza.append(_Line(first, text, width, len(prefix["indent"]), prefix.end() - first, depth))
    if stanza:
        yield stanza


def _ends_sentence(line: _Line) -> bool:
    return bool(_ENDS_SENTENCE.search(line.text[-8:]))


def _usual_width(stanzas: list[list[_Line]]) -> int:
    """Of the lines that end where the width ran out. 0 where lines mostly end because the writer pressed Enter."""
    breaks = [line for stanza in stanzas for line in stanza[:-1]]
    widths = [
        line.width for line in breaks if MIN_WRAP_WIDTH <= line.width <= MAX_WRAP_WIDTH and not _ends_sentence(line)
    ]
    return median_high(widths) if len(widths) > len(breaks) / 4 else 0


def _fill(stanza: list[_Line], number: int) -> float:
    """How much of the width a line would take with the next line's first word. Over 1 if it was wrapped."""
    if stanza[number].width > MAX_WRAP_WIDTH:
        return 0
    nearby = stanza[max(number - 3, 0) : number + 4]
    widths = [line.width for line in nearby if " " in line.text]
    first_word = _FIRST_WORD.findall(stanza[number + 1].text[:MAX_WRAP_WIDTH])[0]
    return (stanza[number].width + 1 + len(first_word)) / max([MIN_WRAP_WIDTH, *widths])


def _quotation_closes(later: list[_Line]) -> bool:
    for line in later:
        if mark := _DOUBLE_MARK.search(line.text):
            return line.text[mark.start() - 1 : mark.start()] not in " (["
    return False


def _continues(stanza: list[_Line], number: int, usual_width: int, in_item: bool, in_quotation: bool) -> bool:
    """Whether the line after this one belongs to the same block."""
    line, following = stanza[number], stanza[number + 1]
    mid_phrase = bool(_ENDS_MID_PHRASE.search(line.text[-8:]))
    finished = _ends_sentence(line) and not mid_phrase
    if following.marker:
        # A wrap can put a dash or a number first on a line.
        return not (in_item or finished) and usual_width > 0 and _fill(stanza, number) > 1
    if mid_phrase or (following.text[0].islower() and (not finished or line.text[-1] == ":")):
        return True
    if in_quotation and _quotation_closes(stanza[number + 1 : number + MAX_QUOTED_LINES]):
        return True
    if following.indent > line.indent:
        return in_item
    return _was_wrapped(stanza, number, usual_width, finished)


def _was_wrapped(stanza: list[_Line], number: int, usual_width: int, finished: bool) -> bool:
    """Where the words do not tell, the line's width does."""
    line = stanza[number]
    if finished:
        return usual_width > 0 and _fill(stanza, number) > 1
    if line.text[-1] in ",;" and line.width >= MIN_WRAP_WIDTH:
        return True
    is_title = number == 0 and (line.text.isupper() or line.text.istitle())
    if is_title:
        return _fill(stanza, number) > 1
    # A neighbour that has grown in editing makes a full line look short, so the usual width counts too.
    return _fill(stanza, number) > EDITED_LINE_FILL or 0 < usual_width * EDITED_LINE_FILL < line.width


def read(source: str) -> list[Block]:
    collector = Collector(source)
    stanzas = list(_stanzas(source))
    usual_width = _usual_width(stanzas)
    for stanza in stanzas:
        collector.close()
        collector.quoted = stanza[0].quote_depth > 0
        marks = _begin_block(collector, stanza[0])
        for number, (previous, line) in enumerate(pairwise(stanza)):
            if not _continues(stanza, number, usual_width, collector.kind == "item", marks % 2 == 1):
                marks = _begin_block(collector, line)
                continue
            line_break = previous.start + len(previous.text), line.start
            if collector.quoted:
                collector.reads_as(*line_break, " ")
            else:
                collector.prose(*line_break)
            collector.prose(line.start, line.start + len(line.text))
            marks += len(_DOUBLE_MARK.findall(line.text))
    return collector.finish()


def _begin_block(collector: Collector, line: _Line) -> int:
    """Returns the number of double quotation marks on the line."""
    collector.close("item" if line.marker else "paragraph")
    collector.prose(line.start + line.marker, line.start + len(line.text))
    return len(_DOUBLE_MARK.findall(line.text))


def escape(prose: str) -> str:
    return prose
