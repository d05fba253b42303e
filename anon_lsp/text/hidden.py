"""Text that a source holds and its page does not show. It is never prose, and it is a leak."""

from typing import Literal, NamedTuple

from anon_lsp.text.spans import Span


class Hidden(NamedTuple):
    span: Span  # with its marks
    kind: Literal["comment", "hidden"] = "comment"


def hidden_spans(source: str, syntax: str) -> list[Hidden]:
    """In order. It leaves out the classic comments of HTML, LaTeX, Org and reStructuredText."""
    from anon_lsp.text.syntaxes import reader_of  # the readers import `Hidden`

    find = getattr(reader_of(syntax), "hidden", None)
    return sorted(find(source.replace("\r\n", " \n").replace("\r", "\n"))) if find else []
