"""One version of an open text, and the one place where offsets and the protocol's positions meet."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np
from lsprotocol import types
from numpy.typing import NDArray

from anon_lsp.text.spans import Edit, Span, changed_span

Offsets = NDArray[np.int64]

# A character takes one more code unit for each of these that it reaches.
_WIDER_FROM = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}
_serials = count(1)


class Counting(NamedTuple):
    """How an editor counts columns and lines."""

    encoding: str = "utf-16"
    cr_ends_lines: bool = True


@dataclass(frozen=True, eq=False)
class Snapshot:
    text: str
    version: int
    counting: Counting
    _breaks: Offsets  # of the last character of each line's end
    _wide: Offsets  # a character's offset, once for each code unit beyond its first
    # Versions start again when a file is reopened, and some editors skip their own check at version 0.
    serial: int = field(default_factory=_serials.__next__)

    @classmethod
    def of(cls, text: str, version: int, counting: Counting) -> "Snapshot":
        return cls(text, version, counting, *_scan(text, Span(0, len(text)), counting))

    def changed(self, change: types.TextDocumentContentChangeEvent, version: int) -> "Snapshot":
        """Scans only the new text, even where the editor sends all of it."""
        if isinstance(change, types.TextDocumentContentChangePartial):
            edit = self._edit(change)
            text = "".join((self.text[: edit.start], edit.text, self.text[edit.end :]))
        else:
            edit, text = difference(self.text, change.text), change.text
        # Whether a CR ends its line depends on the character after it.
        scanned = Span(max(edit.start - 1, 0), edit.start + len(edit.text))
        growth = len(text) - len(self.text)
        breaks, wide = (
            np.concatenate((old[: old.searchsorted(scanned.start)], new, old[old.searchsorted(edit.end) :] + growth))
            for old, new in zip((self._breaks, self._wide), _scan(text, scanned, self.counting), strict=True)
        )
        return Snapshot(text, version, self.counting, breaks, wide)

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line > len(self._breaks):
            return len(self.text)
        start = int(self._breaks[position.line - 1]) + 1 if position.line else 0
        end = int(self._breaks[position.line]) if position.line < len(self._breaks) else len(self.text)
        if self.counting.cr_ends_lines and end > start and self.text.startswith("\r\n", end - 1):
            end -= 1
        wanted = self._units_before(start) + position.character
        return start + bisect_left(range(start, end), wanted, key=self._units_before)

    def span(self, range_: types.Range) -> Span:
        return Span(*sorted((self.offset(range_.start), self.offset(range_.end))))

    def range(self, span: Span) -> types.Range:
        start, end = self.ranges([span])[0].values()
        return types.Range(types.Position(**start), types.Position(**end))

    def ranges(self, spans: Sequence[Span]) -> list[dict[str, dict[str, int]]]:
        """As JSON, since lsprotocol's classes would take longer than the rest of a keystroke."""
        offsets = np.array([offset for span in spans for offset in span], dtype=np.int64)
        lines = self._breaks.searchsorted(offsets)
        starts = np.concatenate(([-1], self._breaks))[lines] + 1
        columns = offsets - starts + self._wide.searchsorted(offsets) - self._wide.searchsorted(starts)
        positions = [
            {"line": line, "character": column} for line, column in zip(lines.tolist(), columns.tolist(), strict=True)
        ]
        return [{"start": s, "end": e} for s, e in zip(positions[::2], positions[1::2], strict=True)]

    def _edit(self, change: types.TextDocumentContentChangePartial) -> Edit:
        edit = Edit(*self.span(change.range), change.text)
        if self.counting.encoding != "utf-16":
            return edit
        # An editor that compares in UTF-16 may replace half of a surrogate pair. `span` has rounded up.
        first, last = sorted((change.range.start, change.range.end))
        rounded = self.range(edit.span)
        head, tail = (
            self.text[offset - 1].encode("utf-16-le")
            if (at.line, at.character - 1) == (asked.line, asked.character)
            else b""
            for offset, asked, at in ((edit.start, first, rounded.start), (edit.end, last, rounded.end))
        )
        units = head[:2] + edit.text.encode("utf-16-le", "surrogatepass") + tail[2:]
        return Edit(edit.start - bool(head), edit.end, units.decode("utf-16-le", "surrogatepass"))

    def _units_before(self, offset: int) -> int:
        return offset + int(self._wide.searchsorted(offset))


def difference(old: str, new: str) -> Edit:
    """The shortest single edit that turns `old` into `new`."""
    start, end = changed_span(old, new)
    return Edit(start, end, new[start : end + len(new) - len(old)])


def _scan(text: str, span: Span, counting: Counting) -> tuple[Offsets, Offsets]:
    with_next = text[span.start : span.end + 1].ljust(span.end + 1 - span.start)
    codes = np.frombuffer(with_next.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    here, following = codes[:-1], codes[1:]
    ends_line = here == ord("\n")
    if counting.cr_ends_lines:
        ends_line |= (here == ord("\r")) & (following != ord("\n"))
    wide = [np.flatnonzero(here >= code) for code in _WIDER_FROM[counting.encoding]]
    return (
        np.flatnonzero(ends_line) + span.start,
        np.sort(np.concatenate([np.empty(0, np.int64), *wide])) + span.start,
    )
