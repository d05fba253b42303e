"""A block's prose in one canonical spelling, with the way back to the source."""

import re
import unicodedata
from array import array
from dataclasses import dataclass

from anon_lsp.text.blocks import OPAQUE, Block, BlockKind, Run
from anon_lsp.text.quotations import find_quotations
from anon_lsp.text.spans import Span

DASH = " — "
_STRAIGHT = str.maketrans("‘’‚ʼ`´“”„«»", "''''''\"\"\"\"\"")
_INVISIBLE = re.compile(r"[\x00-\x08\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_IRREGULAR = re.compile(
    r"(?P<address>(?:https?://|www\.)\S*[^\s.,;:!?)\]\"']|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    r"|(?P<dash>(?<!\s)(?:\s*(?:—|―|-{2,3}(?!-))\s*|\s+[-–]\s+))"
    r"|(?P<dots>…|\.(?: \.){2,})"
    r"|(?P<space>\s{2,}|[^\S ])"
    r"|(?P<broken>[\ud800-\udfff])"
    r"|(?P<accented>\w[\u0300-\u036f]+)"
)
_CANONICAL = {
    "address": OPAQUE,
    "dash": DASH,
    "dots": "...",
    "space": " ",
    "broken": "\ufffd",
}


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Prose with straight quotes, single spaces, composed accents and one kind of dash.

    It holds no absolute offset, so it stays valid when text before it changes.
    """

    text: str
    kind: BlockKind
    # Per character of `text`: the stretch of source that it stands for, counted from the block's start.
    starts: "array[int]"
    ends: "array[int]"
    # Per character: 1 inside quotation marks and for what is not prose.
    locked: bytes
    quoted_words: int

    def source_span(self, span: Span) -> Span:
        if span.start == span.end:
            point = self.ends[span.start - 1] if span.start else self.starts[0]
            return Span(point, point)
        return Span(self.starts[span.start], self.ends[span.end - 1])

    def editable(self, span: Span) -> bool:
        """Whether the span is the writer's own prose, in one stretch with no markup inside."""
        start, end = span
        if start == end:
            return not all(self.locked[max(start - 1, 0) : end + 1])
        if any(self.locked[start:end]):
            return False
        return all(self.starts[i + 1] <= self.ends[i] for i in range(start, end - 1))


class _Mapped:
    """A text that remembers each character's origin through rewriting."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.starts, self.ends, self.locked = array("i"), array("i"), bytearray()

    def add(self, text: str, start: int, end: int, locked: bool) -> None:
        self.parts.append(text)
        self.starts.extend([start] * len(text))
        self.ends.extend([end] * len(text))
        self.locked.extend([locked] * len(text))

    def add_verbatim(self, text: str, start: int) -> None:
        self.parts.append(text)
        self.starts.extend(range(start, start + len(text)))
        self.ends.extend(range(start + 1, start + len(text) + 1))
        self.locked.extend(bytes(len(text)))

    def replacing(self, replacements: list[tuple[int, int, str]]) -> "_Mapped":
        if not replacements:
            return self
        text, result, position = self.text, _Mapped(), 0
        for start, end, new in [*replacements, (len(text), len(text), "")]:
            result.parts.append(text[position:start])
            result.starts += self.starts[position:start]
            result.ends += self.ends[position:start]
            result.locked += self.locked[position:start]
            if new:
                crosses_markup = any(self.starts[i + 1] > self.ends[i] for i in range(start, end - 1))
                locked = new == OPAQUE or crosses_markup or any(self.locked[start:end])
                result.add(new, self.starts[start], self.ends[end - 1], locked)
            position = end
        return result

    @property
    def text(self) -> str:
        return "".join(self.parts)


def _spelled_out(source: str, runs: tuple[Run, ...]) -> _Mapped:
    mapped, origin = _Mapped(), runs[0].start
    for start, end, reads_as in runs:
        if reads_as is None:
            mapped.add_verbatim(source[start:end].translate(_STRAIGHT), start - origin)
        else:
            mapped.add(reads_as.translate(_STRAIGHT), start - origin, end - origin, locked=True)
    return mapped


def _canonical(match: re.Match[str]) -> str:
    return _CANONICAL.get(match.lastgroup or "", unicodedata.normalize("NFC", match[0]))


def read_paragraph(source: str, block: Block, quotes_are_mine: bool = False) -> Paragraph:
    mapped = _spelled_out(source, block.runs)
    mapped = mapped.replacing([(*m.span(), "") for m in _INVISIBLE.finditer(mapped.text)])
    mapped = mapped.replacing([(*m.span(), _canonical(m)) for m in _IRREGULAR.finditer(mapped.text)])
    quoted_words = 0
    if not quotes_are_mine:
        text, passages = mapped.text, []
        for (start, end), is_passage in find_quotations(text):
            mapped.locked[start:end] = b"\1" * (end - start)
            if is_passage:
                # Its closing punctuation stays, since that may end the writer's sentence too.
                passages.append((start + 1, end - 1 - (text[end - 2] in ".,?!"), OPAQUE))
                quoted_words += len(text[start:end].split())
        mapped = mapped.replacing(passages)
    return Paragraph(mapped.text, block.kind, mapped.starts, mapped.ends, bytes(mapped.locked), quoted_words)
