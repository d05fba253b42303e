"""What a file tells outside its own text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from anon_lsp.review.leaks.fields import names_somebody
from anon_lsp.review.leaks.leak import NOT_EXAMINED, Leak
from anon_lsp.samples.parts import FILE_NAME, Part
from anon_lsp.text.spans import Span

Scan = Callable[[str, str], Iterable[Leak]]

_NOWHERE = Span(0, 0)
_CLEAN = "The review of a .docx or .odt ends with a clean copy that lacks it. Of another file, send the bare text."
_REMARKS = {
    "comment": ("comment", "comments", "Delete all comments"),
    "change": ("tracked change", "tracked changes", "Accept or reject all changes"),
    "concealed": ("hidden text", "hidden text", "Anyone can uncover it: delete it"),
}
_MOST_NAMED = 5


def leaks_in_parts(parts: Sequence[Part], scan: Scan, reported: Iterable[str] = ()) -> Iterator[Leak]:
    """`scan` finds the leaks in a text of some syntax. `reported` holds the text of those in the draft's source."""
    parts = list(dict.fromkeys(parts))
    yield from _remarks(parts)
    # An author is named once, with the comments or changes that they made.
    people = {_key(part.value) for part in parts if part.kind in ("comment", "change") and part.value}
    named = (leak for leak in _named(parts) if _key(leak.value) not in people)
    seen = set(map(_key, reported))
    for leak in (*named, *_searched(parts, scan)):
        if (key := _key(leak.value)) not in seen:
            seen.add(key)
            yield leak
    yield from (_not_examined(part) for part in parts if part.kind == "unexamined")
    # Renaming the file is a step of its own, whatever else holds the same name.
    names = "\n".join(part.value for part in parts if part.place == FILE_NAME)
    for found, sort in {_key(found): (found, sort) for found, sort in _found(names, "text", scan)}.values():
        message = f"The file's name holds “{_brief(found)}” ({sort}), and is sent with it. Rename the file."
        yield Leak(_NOWHERE, sort, message, value=found)


def _key(value: str) -> str:
    return re.sub(r"[\W_]+", "", value).casefold() or value


def _brief(text: str) -> str:
    text = " ".join(text[:400].split())
    return text if len(text) <= 100 else f"{text[:99]}…"


def _some(values: Iterable[str]) -> str:
    return ", ".join(map(_brief, sorted(set(values) - {""})[:_MOST_NAMED]))


def _remarks(parts: Sequence[Part]) -> Iterator[Leak]:
    for kind, (sort, plural, remedy) in _REMARKS.items():
        if alike := [part for part in parts if part.kind == kind]:
            if kind == "concealed":
                example = next((part.value for part in alike if part.value.strip()), "")
                detail = f", such as “{_brief(example)}”" * bool(example)
            else:
                detail = f", by {people}" if (people := _some(part.value for part in alike)) else ""
            places = _some(part.place for part in alike)
            yield Leak(_NOWHERE, sort, f"The file holds {plural} in {places}{detail}. {remedy}. {_CLEAN}", value=plural)


def _named(parts: Sequence[Part]) -> Iterator[Leak]:
    for part in parts:
        if part.kind == "author" and names_somebody(part.value):
            message = f"The file names “{_brief(part.value)}” in {part.place}. Remove it there. {_CLEAN}"
            yield Leak(_NOWHERE, "author field", message, value=part.value)
        elif part.kind == "machine":
            message = (
                f"“{_brief(part.value)}”, in {part.place}, points to a computer or network that sent it. "
                "Delete that header, and send from an account and a network that are not tied to you."
            )
            yield Leak(_NOWHERE, "computer address", message, value=part.value)


def _searched(parts: Sequence[Part], scan: Scan) -> Iterator[Leak]:
    # One search for each place, since a package may hold a hundred thousand short values.
    values: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for part in parts:
        if part.kind not in ("unexamined", "machine") and part.place != FILE_NAME:
            values[part.place, part.syntax].append(part.value)
    for (place, syntax), texts in values.items():
        for text in ["\n\n".join(texts)] if syntax == "text" else texts:
            for found, sort in _found(text, syntax, scan):
                message = f"The file has “{_brief(found)}” ({sort}) in {place}. Remove it there. {_CLEAN}"
                yield Leak(_NOWHERE, sort, message, value=found)


def _found(text: str, syntax: str, scan: Scan) -> Iterator[tuple[str, str]]:
    for leak in scan(text, syntax) if text.strip() else ():
        yield text[leak.span.start : leak.span.end], leak.sort


def _not_examined(part: Part) -> Leak:
    name = f"part {part.fingerprint}" if part.fingerprint else part.place
    message = f"Not examined: {part.place}. {part.value} Remove it, or look at it yourself and allow “{name}”."
    return Leak(_NOWHERE, NOT_EXAMINED, message, value=name)
