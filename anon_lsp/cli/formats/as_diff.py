"""A unified diff, made from the edits. difflib would search for them again, in quadratic time."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from anon_lsp.text.spans import Edit, apply_edits

CONTEXT_LINES = 3


@dataclass
class _Change:
    """The lines from `first` up to `stop`, and the edits that lie in them."""

    first: int
    stop: int
    edits: list[Edit]


def unified_diff(name: str, source: str, edits: Sequence[Edit]) -> str:
    lines = _lines(source)
    starts = [0, *accumulate(map(len, lines))]
    output = [f"--- {name}\t\n+++ {name}\t\n"] if edits else []  # the tab ends a name that holds spaces
    growth = 0
    for hunk in _hunks(_changes(starts, edits)):
        first = position = max(hunk[0].first - CONTEXT_LINES, 0)
        stop = min(hunk[-1].stop + CONTEXT_LINES, len(lines))
        body: list[str] = []
        for change in hunk:
            old = lines[change.first : change.stop]
            new = apply_edits("".join(old), (edit.shifted(-starts[change.first]) for edit in change.edits))
            body += (
                *_marked(" ", lines[position : change.first]),
                *_marked("-", old),
                *_marked("+", _lines(new)),
            )
            position = change.stop
        body += _marked(" ", lines[position:stop])
        length = sum(line[0] != "-" for line in body)
        output += f"@@ -{first + 1},{stop - first} +{first + growth + bool(length)},{length} @@\n", *body
        growth += length - (stop - first)
    return "".join(output)


def _lines(text: str) -> list[str]:
    """As `patch` counts them: only LF ends a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _changes(starts: Sequence[int], edits: Sequence[Edit]) -> list[_Change]:
    changes: list[_Change] = []
    for edit in sorted(edits):
        # An edit that takes a line's end joins the next line to it, so that line changes too.
        first, last = (min(bisect_right(starts, at), len(starts) - 1) - 1 for at in edit.span)
        if changes and first <= changes[-1].stop:
            changes[-1].stop = last + 1
            changes[-1].edits.append(edit)
        else:
            changes.append(_Change(first, last + 1, [edit]))
    return changes


def _hunks(changes: Sequence[_Change]) -> list[list[_Change]]:
    hunks: list[list[_Change]] = []
    for change in changes:
        if hunks and change.first - hunks[-1][-1].stop <= 2 * CONTEXT_LINES:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    return hunks


def _marked(mark: str, lines: Sequence[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")
