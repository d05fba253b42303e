"""Splits a paragraph into sentences before parsing, so that a keystroke costs the parse of one sentence."""

import re
from collections.abc import Iterator

from anon_lsp.text.spans import Span

# Text with no sentence end is cut here, which keeps every later step linear.
MAX_SENTENCE_CHARACTERS = 900

_END = re.compile(r"""(?<![.!?])[.!?]+["')\]]*(?= +(\S))""")
_ABBREVIATION = re.compile(
    r"(?:(?<![\w'])(?i:mrs?|ms|dr|prof|st|jr|sr|gen|gov|sen|rep|rev|lt|col|sgt|capt|mt|vs?|cf|viz|figs?|eqs?"
    r"|vol|pp?|ch|al|approx|dept|jan|feb|aug|sept?|oct|nov|dec|e\.g|i\.e)|(?<![\w'.])[A-HJ-Z])$"
)
_MAY_END_SENTENCE = re.compile(
    r"(?:\b(?i:etc|inc|ltd|corp|co|no|art|sec)|\b(?:[A-Za-z]\.)+[A-Za-z]|\bPh\.D)$"
)
_OPENER = re.compile(r"(?:The|This|That|These|It|He|She|They|We|I|You|But|However|In|An?|There|If|When)\b")


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    if end[1] in ",;—":
        return False
    if end[0] != ".":
        trails_on = end[0].startswith("..") or end[0][-1] not in ".!?"
        return not (trails_on and end[1].islower())
    window = max(end.start() - 12, 0)
    if _ABBREVIATION.search(text, window, end.start()):
        return False
    return not _MAY_END_SENTENCE.search(text, window, end.start()) or bool(_OPENER.match(text, end.start(1)))


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = end
        if end - start > MAX_SENTENCE_CHARACTERS:
            limit = start + MAX_SENTENCE_CHARACTERS
            space = text.rfind(" ", start + 1, limit)
            stop = space if space > 0 else limit
        part = text[start:stop]
        if part.strip():
            yield Span(stop - len(part.lstrip()), start + len(part.rstrip()))
        start = stop


def split_sentences(text: str) -> list[Span]:
    ends = [end.end() for end in _END.finditer(text) if _ends_sentence(text, end)]
    bounds = zip([0, *ends], [*ends, len(text)], strict=True)
    return [span for start, end in bounds for span in _bounded(text, start, end)]
