"""One thing that gives a writer away outright."""

from typing import NamedTuple

from anon_lsp.text.spans import Edit, Span

# The sort of a part that could not be searched. Like any leak it stops a pass, until it is removed or allowed.
NOT_EXAMINED = "not examined"
TRACEABLE = "can be traced to its owner. Remove it, or allow it if it is meant to be seen."


class Leak(NamedTuple):
    span: Span  # in the source; empty for what a document holds outside its text
    sort: str  # "mail address", "comment", ...
    message: str  # what it is, and what to do
    # Only where removal is mechanical. They may lie in markup or a quotation, where they must not be offered.
    edits: tuple[Edit, ...] = ()
    title: str = ""  # of the edits
    # Allowing this silences the leak, as allowing the text of its span does.
    value: str = ""
