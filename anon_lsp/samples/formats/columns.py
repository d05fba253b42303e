"""Some programs write a PDF's columns across the page, a line of each in turn. This reads them down."""

from itertools import pairwise
from statistics import median

from anon_lsp.samples.formats.layout import Line

Row = list[Line]  # its words, from left to right

_GUTTER = 0.8  # of a line's height, at least
_LEAST_LINES = 3
_LEAST_WORDS = 3  # to a line; narrower columns are a table's, which is read across


def lines_in_order(rows: list[Row]) -> list[Line]:
    lines: list[Line] = []
    first = 0
    while first < len(rows):
        if columns := _columns(rows, first):
            left, right, first = columns
            lines += lines_in_order(left) + lines_in_order(right)
        else:
            row = rows[first]
            text = " ".join(word.text for word in row)
            lines.append(row[0]._replace(text=text, right=row[-1].right))
            first += 1
    return lines


def _columns(rows: list[Row], first: int) -> tuple[list[Row], list[Row], int] | None:
    """The two sides of a gutter that starts at this row, and where it ends."""
    # Lines of two columns need not be level, and then come as rows of their own.
    words = sorted((word for row in rows[first : first + 2] for word in row), key=lambda word: word.left)
    width = _GUTTER * max(rows[first][0].height, 1)
    for before, after in pairwise(words):
        if after.left - before.right < width:
            continue
        start, end, last = before.right, after.left, first
        for row in rows[first:]:
            edge = max([start, *(word.right for word in row if word.left < end - width / 2)])
            if end - edge < width:
                break
            start, last = edge, last + 1
        sides = [[[word for word in row if (word.left > start) == side] for row in rows[first:last]] for side in (0, 1)]
        order = [side for pair in zip(*sides, strict=True) for side in (0, 1) if pair[side]]
        left, right = ([row for row in side if row] for side in sides)
        is_interleaved = sum(a < b for a, b in pairwise(order)) >= _LEAST_LINES
        if is_interleaved and min(median(map(len, left)), median(map(len, right))) >= _LEAST_WORDS:
            return left, right, last
    return None
