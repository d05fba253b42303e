"""What a syntax reader returns: where the prose of a source lies."""

from typing import Literal, NamedTuple

# Stands in a sentence for code, math, an address or a quotation: a noun that is never counted or edited.
OPAQUE = "\ufffc"

BlockKind = Literal["paragraph", "heading", "item", "cell", "footnote"]


class Run(NamedTuple):
    """A stretch of the source. What lies between two runs is markup, which no edit may cross."""

    start: int
    end: int
    # None for prose that reads as it is written. Otherwise what the stretch reads as, and it is not edited:
    # an entity, an escape, inline code, or words that markup depends on, such as a link's own label.
    reads_as: str | None = None


class Block(NamedTuple):
    """A unit that no sentence runs out of. Its runs are ordered, disjoint and at least one."""

    runs: tuple[Run, ...]
    kind: BlockKind = "paragraph"
    quoted: bool = False
    # For a quotation of several paragraphs: the marks that this one leaves out at its start and its end.
    implied_marks: tuple[str, str] = ("", "")
