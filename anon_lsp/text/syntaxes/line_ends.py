"""Lets every reader assume that lines end in LF."""

import re
from bisect import bisect_left
from collections.abc import Callable

from anon_lsp.text.blocks import Block, Run


def with_any_line_ends(read: Callable[[str], list[Block]], source: str) -> list[Block]:
    if "\r" not in source:
        return read(source)
    shortened_at = [pair.start() - number for number, pair in enumerate(re.finditer("\r\n", source))]

    def restored(run: Run) -> Run:
        start, end = (place + bisect_left(shortened_at, place) for place in (run.start, run.end))
        is_fixed = run.reads_as == text[run.start : run.end]
        return Run(start, end, source[start:end] if is_fixed else run.reads_as)

    text = source.replace("\r\n", "\n").replace("\r", "\n")
    return [block._replace(runs=tuple(map(restored, block.runs))) for block in read(text)]
