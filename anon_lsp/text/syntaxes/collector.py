"""Gathers runs into blocks as a reader walks its source."""

import re
from collections.abc import Callable, Iterator

from anon_lsp.text.blocks import OPAQUE, Block, BlockKind, Run
from anon_lsp.text.spans import Span

_LETTER = re.compile(r"[^\W\d_]")
_LINE = re.compile(r"([^\n]*)(?:\n|\Z)")
_STANZA = re.compile(r"\S[^\n]*+(?:\n[^\S\n]*+\S[^\n]*+)*+")


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def stanzas(source: str, start: int, end: int) -> Iterator[Span]:
    """The stretches between blank lines, each from its first character that is not a space."""
    return (Span(*stanza.span()) for stanza in _STANZA.finditer(source, start, end))


def lines(source: str) -> Iterator[Span]:
    """Without their ends. A form feed or a Unicode line separator does not end one."""
    for line in _LINE.finditer(source):
        if line[0]:
            yield Span(*line.span(1))


class Collector:
    def __init__(self, source: str) -> None:
        self.source = source
        self.kind: BlockKind = "paragraph"
        self.quoted = False
        self.is_fixed = False  # while True, all prose is collected as `fixed`
        self._blocks: list[Block] = []
        self._runs: list[Run] = []
        self._interrupted: list[tuple[list[Run], BlockKind]] = []

    def prose(self, start: int, end: int) -> None:
        if start >= end or self.is_fixed:
            return self.fixed(start, end)
        if self._runs and self._runs[-1].end == start and self._runs[-1].reads_as is None:
            start = self._runs.pop().start
        self._runs.append(Run(start, end))

    def reads_as(self, start: int, end: int, text: str) -> None:
        if start < end and text:
            self._runs.append(Run(start, end, text))

    def opaque(self, start: int, end: int) -> None:
        self.reads_as(start, end, OPAQUE)

    def fixed(self, start: int, end: int) -> None:
        """Prose that is scored, but that markup depends on."""
        self.reads_as(start, end, self.source[start:end])

    def _stripped(self, run: Run, strip: Callable[[str], str]) -> Run | None:
        """None if the run is only white space."""
        written = self.source[run.start : run.end]
        kept = strip(run.reads_as or written)
        if not kept or run.reads_as not in (None, written):
            return run if kept else None
        start = run.start + written.index(kept)
        return Run(start, start + len(kept), run.reads_as and kept)

    def drop_space(self) -> None:
        """Takes the white space off the end of the open block."""
        while self._runs:
            if last := self._stripped(self._runs.pop(), str.rstrip):
                self._runs.append(last)
                return

    def close(self, next_kind: BlockKind = "paragraph") -> None:
        """Ends the open block, which is kept if it has a letter."""
        self.drop_space()
        runs, self._runs = self._runs, []
        for number, run in enumerate(runs):
            if first := self._stripped(run, str.lstrip):
                runs = [first, *runs[number + 1 :]]
                break
        if any(
            _LETTER.search(reads_as) if reads_as else _LETTER.search(self.source, start, end)
            for start, end, reads_as in runs
        ):
            self._blocks.append(Block(tuple(runs), self.kind, self.quoted))
        self.kind = next_kind

    def begin_footnote(self) -> None:
        """Sets the open block aside, so that its sentence goes on after the note."""
        self.drop_space()
        self._interrupted.append((self._runs, self.kind))
        self._runs, self.kind = [], "footnote"

    def end_footnote(self) -> None:
        self.close()
        self._runs, self.kind = self._interrupted.pop()

    def finish(self) -> list[Block]:
        while self._interrupted:
            self.end_footnote()
        self.close()
        return sorted(self._blocks, key=lambda block: block.runs[0].start)
