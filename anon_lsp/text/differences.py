"""What differs between two versions of a text, word by word."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from anon_lsp.text.spans import Edit, changed_span

_WORD = re.compile(r"\w+(?:['’]\w+)*|\s+|.", re.DOTALL)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
# Comparing takes the square of the length, so longer stretches are compared by lines first.
_MOST_PIECES = 1500


def edits_between(old: str, new: str) -> list[Edit]:
    """Edits of whole words that turn `old` into `new`. Those with only a space between them are one."""
    start, end = changed_span(old, new)
    start, end = old.rfind(" ", 0, start) + 1, old.find(" ", end) % (len(old) + 1)
    whole = Edit(start, end, new[start : end + len(new) - len(old)])
    edits: list[Edit] = []
    for edit in (word for line in _refined(old, whole, _LINE) for word in _refined(old, line, _WORD)):
        if edits and old[edits[-1].end : edit.start] in ("", " "):
            last = edits.pop()
            edit = Edit(last.start, edit.end, last.text + old[last.end : edit.start] + edit.text)
        edits.append(edit)
    return edits


def _refined(old: str, edit: Edit, unit: re.Pattern[str]) -> list[Edit]:
    before, after = unit.findall(old, edit.start, edit.end), unit.findall(edit.text)
    if unit is _WORD and len(before) * len(after) > _MOST_PIECES**2:
        return [edit]
    starts = list(accumulate(map(len, before), initial=edit.start))
    steps = SequenceMatcher(None, before, after, autojunk=unit is _LINE).get_opcodes()
    return [Edit(starts[a], starts[b], "".join(after[c:d])) for kind, a, b, c, d in steps if kind != "equal"]
