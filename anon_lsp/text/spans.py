"""Places in a text and changes to it, in code points."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def shifted(self, by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    position = 0
    for edit in sorted(edits):
        if edit.start < position:
            raise ValueError("edits overlap")
        parts += text[position : edit.start], edit.text
        position = edit.end
    return "".join([*parts, text[position:]])


def changed_span(old: str, new: str) -> Span:
    """The shortest stretch of `old` that was replaced to give `new`."""

    def shared(limit: int, same: Callable[[int, int], bool]) -> int:
        # Slices compare at the speed of memory, which a loop over characters does not.
        length, step = 0, 1 << 14
        while step:
            if length + step <= limit and same(length, length + step):
                length += step
            else:
                step //= 2
        return length

    shorter, old_end, new_end = min(len(old), len(new)), len(old), len(new)
    start = shared(shorter, lambda a, b: old[a:b] == new[a:b])
    tail = shared(shorter - start, lambda a, b: old[old_end - b : old_end - a] == new[new_end - b : new_end - a])
    return Span(start, old_end - tail)
