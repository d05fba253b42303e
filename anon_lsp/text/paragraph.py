"""A block's prose in one canonical spelling, with the way back to the source."""

from array import array
from dataclasses import dataclass

from anon_lsp.text.blocks import OPAQUE, Block, BlockKind
from anon_lsp.text.quotations import quotations_of
from anon_lsp.text.spans import Span
from anon_lsp.text.spelling import DASH, Replacement, spell

__all__ = ["DASH", "Paragraph", "read_paragraph"]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Prose with straight quotes, single spaces, composed accents and one kind of dash.

    It holds no absolute offset, so it stays valid when text before it changes.
    """

    text: str
    kind: BlockKind
    # Per character of `text`: the stretch of source that it stands for, counted from the block's start.
    starts: "array[int]"
    ends: "array[int]"
    # Per character: 1 inside quotation marks and for what is not prose.
    locked: bytes

    def source_span(self, span: Span) -> Span:
        if span.start == span.end:
            point = self.ends[span.start - 1] if span.start else self.starts[0]
            return Span(point, point)
        return Span(self.starts[span.start], self.ends[span.end - 1])

    def editable(self, span: Span) -> bool:
        """Whether the span is the writer's own prose, in one stretch with no markup inside."""
        start, end = span
        if start == end:
            return not all(self.locked[max(start - 1, 0) : end + 1])
        if any(self.locked[start:end]):
            return False
        return all(self.starts[i + 1] <= self.ends[i] for i in range(start, end - 1))


def _hidden(text: str, passage: Span) -> Replacement:
    """Its marks and closing punctuation stay, since that may end the writer's sentence too."""
    start = passage.start + (text[passage.start] in "\"'")
    end = passage.end - (text[passage.end - 1] in "\"'")
    return start, end - (text[end - 1] in ".,?!"), OPAQUE


def read_paragraph(source: str, block: Block, quotes_are_mine: bool = False) -> Paragraph:
    spelling = spell(source, block.runs)
    text, passages = spelling.text, []
    for span, is_passage in () if quotes_are_mine else quotations_of(block, text):
        spelling.locked[span.start : span.end] = b"\1" * (span.end - span.start)
        if is_passage:
            passages.append(span)
    spelling.replace(_hidden(text, passage) for passage in passages)
    return Paragraph(spelling.text, block.kind, spelling.starts, spelling.ends, bytes(spelling.locked))
