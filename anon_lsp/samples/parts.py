"""What comes of reading a document: its text and what it carries outside that, or why it cannot be read."""

from textwrap import indent
from typing import Literal, NamedTuple

DAMAGED = "it is damaged, or is not what its extension says"
ENCRYPTED = "it is encrypted; save a copy without a password"
PICTURE = "It is a picture, and what it shows cannot be searched."
HERE = ""  # the place of a part that lies directly in the file being opened
FILE_NAME = "the file's name"

# author: a property that names a person or their employer.  comment, change: the value is who made it.
# other: headers, link targets, titles and the like, which give a writer away only by what they say.
# published: text that the recipient reads as the writer's, such as an attachment. It is judged as well as searched.
# unexamined: what could be neither, such as a picture. The value says why.
# machine: the address or name of the sender's computer.  concealed: the value is the hidden text.
PartKind = Literal["author", "machine", "comment", "change", "concealed", "other", "published", "unexamined"]


class Part(NamedTuple):
    """Something that is sent with a draft, outside its own text."""

    kind: PartKind
    place: str  # as the writer would look for it: "the Author property", "a header"
    value: str
    syntax: str = "text"  # of the value
    fingerprint: str = ""  # of what was not examined, so that allowing it allows nothing else


class Embedded(NamedTuple):
    """A picture, object or file within a document, for the walk to open."""

    place: str
    data: bytes
    syntax: str | None = None  # in which its text, if it is text, is published; None where that is no one's prose
    routine: bool = False  # programs put it in every file, so it is searched as far as can be, but never named


class Extracted(NamedTuple):
    """A document as plain text, with a blank line between paragraphs and "> " before quoted ones."""

    text: str
    parts: tuple[Part, ...] = ()
    embedded: tuple[Embedded, ...] = ()
    sample: str | None = None  # the text to learn from, where that leaves out list numbers and the like


def plain_text(paragraphs: list[tuple[str, bool]]) -> str:
    """Joins paragraphs, each given with whether it is a quotation."""
    filled = ((text.strip(), quoted) for text, quoted in paragraphs if text.strip())
    return "\n".join(f"{indent(text, '> ') if quoted else text}\n" for text, quoted in filled)
