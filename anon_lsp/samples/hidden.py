"""What comes of reading a document: its text and what it carries outside that, or why it cannot be read."""

from textwrap import indent
from typing import Literal, NamedTuple

DAMAGED = "it is damaged, or is not what its extension says"
ENCRYPTED = "it is encrypted; save a copy without a password"

# author: a property that names a person or their employer.  comment, change: the value is who made it.
# other: headers, link targets, titles and the like, which give a writer away only by what they say.
HiddenKind = Literal["author", "comment", "change", "concealed", "other"]


class Hidden(NamedTuple):
    kind: HiddenKind
    place: str  # as the writer would look for it: "the Author property", "a header"
    value: str


class Extracted(NamedTuple):
    """A document as plain text, with a blank line between paragraphs and "> " before quoted ones."""

    text: str
    hidden: tuple[Hidden, ...] = ()


def plain_text(paragraphs: list[tuple[str, bool]]) -> str:
    """Joins paragraphs, each given with whether it is a quotation."""
    filled = ((text.strip(), quoted) for text, quoted in paragraphs if text.strip())
    return "\n".join(f"{indent(text, '> ') if quoted else text}\n" for text, quoted in filled)
