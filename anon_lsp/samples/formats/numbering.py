"""The numbers that a word processor puts before list items and notes."""

import re
from typing import NamedTuple

BULLET = "•"
MAX_LEVELS = 10
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_PLACEHOLDER = re.compile(r"%(10|[1-9])")


def numeral(count: int, form: str) -> str:
    """`form` is how the first is written: 1, 01, a, A, i, I, or nothing."""
    if form in ("i", "I") and 0 < count < 4000:
        text = ""
        for letters, worth in _ROMAN.items():
            times, count = divmod(count, worth)
            text += letters * times
    elif form in ("a", "A") and 0 < count < 800:
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    else:
        text = str(count).zfill(2 * (form == "01")) if form else ""
    return text.upper() if form.isupper() else text


class Level(NamedTuple):
    pattern: str = ""  # "%1.%2)" shows the counts of the first two levels
    form: str = "1"
    start: int = 1


def next_label(levels: dict[int, Level], counts: dict[int, int], depth: int, restart: int | None = None) -> str:
    """Counts one more item at that depth, from 0."""
    for outer in range(depth):
        counts.setdefault(outer, levels.get(outer, Level()).start)
    for deeper in range(depth + 1, MAX_LEVELS):
        counts.pop(deeper, None)
    level = levels.get(depth, Level())
    counts[depth] = counts.get(depth, level.start - 1) + 1 if restart is None else restart

    def shown(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        return numeral(counts.get(at, 1), levels.get(at, Level()).form)

    return _PLACEHOLDER.sub(shown, level.pattern[:200]).strip()
