"""Finds Markdown code fences that are not closed yet, which CommonMark would run on over the prose."""

import re
from collections.abc import Iterator

from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import stanzas
from anon_lsp.text.syntaxes.guesses import reads_as_sentences

_FENCE = re.compile(
    r"^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?(?P<marks>`{3,}+(?![^\n]*`)|~{3,}+)[ \t]*+(?P<info>[^\n]*)",
    re.M,
)


def _unclosed(source: str) -> Iterator[re.Match[str]]:
    fences = list(_FENCE.finditer(source))
    longest = {"`": 0, "~": 0}
    can_close = []
    for fence in reversed(fences):
        marks = fence["marks"]
        can_close.append(longest[marks[0]] >= len(marks))
        if not fence["info"]:
            longest[marks[0]] = max(longest[marks[0]], len(marks))
    opening: re.Match[str] | None = None
    # One missing fence turns the bare fences after it inside out, so that prose lies in their blocks.
    suspects: list[tuple[re.Match[str], int]] = []
    for fence, closes in zip(fences, reversed(can_close), strict=True):
        if opening and fence["marks"].startswith(opening["marks"]) and not fence["info"]:
            suspects.append((opening, fence.start()))
            opening = None
            continue
        if opening and fence["marks"] != opening["marks"]:
            continue
        if opening:
            yield opening
        if fence["info"]:
            suspects = []
        opening = fence if closes else None
        if not closes:
            yield next((block for block, end in suspects if _ends_in_prose(source, block, end)), fence)
            suspects = []


def _ends_in_prose(source: str, fence: re.Match[str], end: int) -> bool:
    body = list(stanzas(source, fence.start(), end))[1:]
    return any(reads_as_sentences(source[start:stop]) for start, stop in body)


def half_typed_fences(source: str) -> Iterator[Span]:
    """Each such fence, with the code right under it."""
    for fence in _unclosed(source):
        following = _FENCE.search(source, fence.end())
        code = next(stanzas(source, fence.start("marks"), following.start() if following else len(source)))
        is_prose = reads_as_sentences(source[fence.end() : code.end])
        yield Span(fence.start("marks"), fence.end() if is_prose else code.end)
