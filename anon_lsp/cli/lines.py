"""Offsets as the lines and columns that a person reads."""

import re
from bisect import bisect_right


class Lines:
    """Both count from 1, columns in code points. Lines end at LF, CRLF and CR only, as in editors."""

    def __init__(self, source: str) -> None:
        self._starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", source))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def place(self, path: str, offset: int) -> str:
        line, column = self.position(offset)
        return f"{path}:{line}:{column}"
