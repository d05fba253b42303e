"""Splits a paragraph into sentences before parsing, so that a keystroke costs the parse of one sentence."""

import re
from collections.abc import Iterator

from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.spans import Span

# Text with no sentence end is cut here, which keeps every later step linear.
MAX_SENTENCE_CHARACTERS = 900

_END = re.compile(r"""(?P<stop>[.!?](?<![.!?].)[.!?]*+)(?P<closers>["')\]]*+)(?:\[\d{1,3}\])*+(?= ++(?P<next>\S))""")
_ABBREVIATION = re.compile(
    r"(?<![\w'.])(?:(?i:mrs?|ms|dr|prof|messrs|vs?|cf|viz|approx|e\.g|i\.e|eg|ie)"
    r"|Gen|Gov|Sen|Reps?|Rev|Lt|Col|Sgt|Capt|Maj|Adm|Hon|Pres|Mt|Ft)$"
)
_BEFORE_A_NUMBER = re.compile(
    r"(?<![\w'.])(?i:nos?|art|sect?|figs?|eqs?|tab|vols?|pp?|ch|chap|para|ca?|refs?|ext"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$"
)
_MAY_END_SENTENCE = re.compile(
    r"(?<![\w'.])(?:(?i:etc|inc|ltd|corp|co|bros|dept|al|jr|sr|st|ave|lbs?|oz|ft|eds?|ibid|resp|incl)"
    r"|(?:[A-Za-z]\.)+[A-Za-z]|[A-HJ-Z]|Ph\.D|Calif|Mass|Fla)$"
)
_LIST_NUMBER = re.compile(r"\d{1,2}|[IVX]+")
_OPENER = re.compile(
    r"""["(]?(?:The|This|That|These|Those|It|Its|He|She|They|We|I|You|But|And|So|Yet|However|In|On|At|As|An?"""
    r"|For|By|There|Then|If|When|While|What|After|Although|Since|My|Our|His|Her|Their|Some|Many|Most)\b(?!\.)"
)


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    if end["next"] in ",;:—":
        return False
    if end["closers"] or end["stop"].startswith(".."):
        return not end["next"].islower()
    if end["stop"] != ".":
        return True
    last_word = max(end.start() - 12, 0), end.start()
    if _ABBREVIATION.search(text, *last_word) or _LIST_NUMBER.fullmatch(text, 0, min(end.start(), 8)):
        return False
    if _BEFORE_A_NUMBER.search(text, *last_word):
        return not (end["next"].isdigit() or end["next"] in f"({OPAQUE}")
    return not _MAY_END_SENTENCE.search(text, *last_word) or bool(_OPENER.match(text, end.start("next")))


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
