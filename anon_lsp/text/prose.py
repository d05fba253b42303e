"""Which stretches of a source are analysed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from anon_lsp.text.blocks import OPAQUE, Block
from anon_lsp.text.quotations import quotations_of
from anon_lsp.text.spans import Span
from anon_lsp.text.spelling import spell
from anon_lsp.text.syntaxes import read_blocks

_WITHOUT_OUTER_SPACE = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def _analysed(source: str, block: Block, quotes_are_mine: bool) -> Iterator[Span]:
    spelling, origin = spell(source, block.runs), block.runs[0].start
    left_out = bytearray(
        character == OPAQUE or (character == " " and locked)
        for character, locked in zip(spelling.text, spelling.locked, strict=True)
    )
    for (start, end), is_passage in () if quotes_are_mine else quotations_of(block, spelling.text):
        if is_passage:
            left_out[start:end] = b"\1" * (end - start)
    # One canonical character, such as a dash with its spaces, can stand for source with markup inside.
    analysed = bytearray(block.runs[-1].end - origin)
    for start, end, is_left_out in zip(spelling.starts, spelling.ends, left_out, strict=True):
        if not is_left_out:
            analysed[start:end] = b"\1" * (end - start)
    for run, following in pairwise(block.runs):
        analysed[run.end - origin : following.start - origin] = bytes(following.start - run.end)
    for start, end, reads_as in block.runs:
        if reads_as and OPAQUE in reads_as:
            analysed[start - origin : end - origin] = bytes(end - start)
    for stretch in re.finditer(b"\1+", analysed):
        if words := _WITHOUT_OUTER_SPACE.search(source, stretch.start() + origin, stretch.end() + origin):
            yield Span(*words.span())


def prose_spans(source: str, syntax: str, quotes_are_mine: bool = False) -> list[Span]:
    """Ordered and disjoint, without markup, code, addresses or other people's words."""
    blocks = [block for block in read_blocks(source, syntax) if quotes_are_mine or not block.quoted]
    return sorted(span for block in blocks for span in _analysed(source, block, quotes_are_mine))
