"""Turns a proposal of a sentence into edits of the source, or declines."""

import re
from itertools import pairwise

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.document import Document, Located
from anon_lsp.text.paragraph import DASH
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.syntaxes import escape

_LINE_BREAK = re.compile(r"[ \t]*(?:\r\n|[\r\n])[ \t]*")
# A new line must not start with what could be a list marker or other markup.
_BREAKABLE_SPACE = re.compile(r" (?=[^\W\d_]{2}|$)")
_TYPED_DASH = re.compile(r"(?<=\w)(?: ?— ?| – | ?-- ?)(?=\w)")
_CURLY, _STRAIGHT = re.compile(r"(?<=\w)’(?=\w)"), re.compile(r"(?<=\w)'(?=\w)")
_SAMPLE_CHARACTERS = 20_000


class Placer:
    """New text follows the file's own apostrophes, dashes and line breaks."""

    def __init__(self, source: str, syntax: str, apostrophe: str = "") -> None:
        """`apostrophe` is for a file that shows none."""
        self._syntax = syntax
        sample = source[:_SAMPLE_CHARACTERS]
        curly = len(_CURLY.findall(sample)) + ("“" in sample) / 2
        straight = len(_STRAIGHT.findall(sample)) + ('"' in sample) / 4
        self._apostrophe = "’" if curly > straight else "'" if straight else apostrophe or "'"
        dash = _TYPED_DASH.search(sample) if syntax not in ("latex", "typst", "html") else None
        self._dash = dash[0] if dash else "—"

    def _spelled(self, text: str) -> str:
        return escape(text.replace(DASH, self._dash).replace("'", self._apostrophe), self._syntax)

    def _edit(self, source: str, place: Located, edit: Edit, limit: int) -> Edit:
        span, text = place.source_span(edit.span), self._spelled(edit.text)
        if line_break := _LINE_BREAK.search(source, *span):
            follows = place.offset + edit.end
            can_take_space = edit.end < limit and re.match(r" [^\W\d_]{2}", place.paragraph.text[follows : follows + 3])
            if " " not in text and can_take_space and source[span.end : span.end + 1] == " " != source[span.end + 1]:
                span, text = Span(span.start, span.end + 1), text + " "
            text = _BREAKABLE_SPACE.sub(lambda _: line_break[0], text, count=1)
        return Edit(*span, text)

    def place(self, document: Document, place: Located, proposal: Proposal) -> tuple[Edit, ...]:
        """Empty where the proposal would touch markup, code or a quotation."""
        edits = sorted(proposal.edits)
        if any(OPAQUE in edit.text or '"' in edit.text or not place.editable(edit.span) for edit in edits):
            return ()
        if _disturbs_markup(place, edits):
            return ()
        limits = [*(edit.start for edit in edits[1:]), len(place.sentence.text)]
        placed = [self._edit(document.source, place, edit, limit) for edit, limit in zip(edits, limits, strict=True)]
        return tuple(placed) if all(a.end <= b.start for a, b in pairwise(placed)) else ()


def _disturbs_markup(place: Located, edits: list[Edit]) -> bool:
    """Words may not move into or out of emphasis or a link, and its delimiters must keep a letter beside them."""
    starts, ends = place.paragraph.starts, place.paragraph.ends
    start, end = place.offset + edits[0].start, place.offset + edits[-1].end

    def markup_at(i: int) -> bool:
        return 0 < i < len(starts) and starts[i] > ends[i - 1]

    if any(map(markup_at, range(start + 1, end))):
        return True
    edges = ((start, edits[0], edits[0].text[:1]), (end, edits[-1], edits[-1].text[-1:]))
    text = place.paragraph.text
    return any(
        markup_at(i) and not (edit.start < edit.end and letter.isalpha() and text[i - (i == end)].isalpha())
        for i, edit, letter in edges
    )
