"""What a word-processor document or a PDF tells outside its text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from anon_lsp.review.leaks.fields import names_somebody
from anon_lsp.review.leaks.leak import NOT_EXAMINED, Leak
from anon_lsp.samples.parts import Part
from anon_lsp.text.spans import Span

_NOWHERE = Span(0, 0)
_PLAIN_TEXT = "`anon-lsp prose` prints the clean text, to send instead."
_CLEAN = f"`mat2 FILE` writes a copy without hidden properties, or {_PLAIN_TEXT}"
_REMARKS = {
    "comment": ("comment", "comments", "Delete all comments"),
    "change": ("tracked change", "tracked changes", "Accept or reject all changes"),
    "concealed": ("hidden text", "hidden text", "Show the hidden text and delete it"),
}


def leaks_in_properties(parts: Sequence[Part], scan: Callable[[str], Iterable[Leak]]) -> Iterator[Leak]:
    """`scan` finds the leaks in a stretch of text."""
    kinds = Counter(item.kind for item in parts)
    for kind, (sort, plural, remedy) in _REMARKS.items():
        if kind in kinds:
            people = sorted({item.value for item in parts if item.kind == kind and item.value})
            by = f", by {', '.join(people[:5])}" if people else ""
            message = f"The document holds {plural}{by}. {remedy}. Then {_CLEAN}"
            yield Leak(_NOWHERE, sort, message, value=plural)
    for kind, place, value, _ in dict.fromkeys(parts):
        if kind == "author" and names_somebody(value):
            message = f"The document names “{value[:100]}” in {place}. {_CLEAN}"
            yield Leak(_NOWHERE, "author field", message, value=value)
        elif kind == "unexamined":
            message = f"Not examined: {place}. {value} Remove it, or look at it yourself and allow “{place}”."
            yield Leak(_NOWHERE, NOT_EXAMINED, message, value=place)
        elif kind in ("other", "published"):
            for leak in scan(value):
                found = value[leak.span.start : leak.span.end]
                message = f"The document has “{found[:100]}” ({leak.sort}) in {place}. Remove it there. {_CLEAN}"
                yield Leak(_NOWHERE, leak.sort, message, value=found)
