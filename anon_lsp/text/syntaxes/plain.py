"""Plain text."""

import re

from anon_lsp.text.blocks import Block, Run

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BLANK_LINE = re.compile(r"(?:\r\n|\n|\r(?!\n))[^\r\n]*[\r\n]")


def read(source: str) -> list[Block]:
    runs: list[Run] = []
    last = 0
    for line in _LINE.finditer(source):
        wrapped = runs and not _BLANK_LINE.search(source, runs[-1].end, line.start())
        if wrapped and (line[0][0].islower() or 40 < last < 100):
            runs[-1] = Run(runs[-1].start, line.end())
        else:
            runs.append(Run(*line.span()))
        last = len(line[0])
    return [Block((run,)) for run in runs]
