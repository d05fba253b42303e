"""What a reader sees of a document, gathered in order and laid out as plain text that remembers its sources."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from anon_lsp.samples.formats.look import Look
from anon_lsp.samples.formats.tree import Node
from anon_lsp.samples.parts import Extracted, Part, PartKind

BAR = "███"  # stands for words that were blacked out
_FIGURES = "0123456789+-−–=()"
_SHIFTED = {1: str.maketrans(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"), -1: str.maketrans(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")}
_ONLY_FIGURES = re.compile(r"[\d\W]*")
_ORDINAL = re.compile(r"\W*(?:st|nd|rd|th)\W*", re.IGNORECASE)
# The letters of the Symbol font, which documents store as Latin ones or in the private use area.
_SYMBOLS = dict(zip(b"abcdefghiklmnpqrstuwxyz", "αβχδεφγηικλμνπθρστυωξψζ", strict=True))
_SYMBOLS |= dict(zip(b"DFGLPQSWXY\xa3\xb3\xb4\xb8\xb9\xbb\xae\xa5\xb7", "ΔΦΓΛΠΘΣΩΞΨ≤≥×÷≠≈→∞•", strict=True))


def symbol(code: int) -> str:
    return _SYMBOLS.get(code & 0xFF, chr(max(code & 0xFF, 32)))


class Piece(NamedTuple):
    text: str
    node: Node | None = None  # the text node that holds it, if it may be edited there
    offset: int = 0  # in that node
    link: Node | None = None
    level: int = 0
    in_samples: str | None = None  # what it is there, if the writer did not type it
    is_margin: bool = False  # it stands before the paragraph's own text


@dataclass
class Paragraph:
    pieces: list[Piece] = field(default_factory=list)
    label: str = ""  # its list number
    quoted: bool = False
    is_prose: bool = True

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def add_mark(self, mark: str) -> None:
        self.pieces.append(Piece(f"[{mark}]", in_samples=""))


class Flow:
    def __init__(self) -> None:
        self.body: list[Paragraph] = []
        self.notes: list[Paragraph] = []
        self.parts: list[Part] = []
        # Whether something taken for hidden may yet show, so that a copy without it could lack what is seen.
        self.in_doubt = False
        self._asides: dict[tuple[PartKind, str], list[str]] = {}
        self._last_aside: object = None

    def add(self, paragraph: Paragraph, piece: Piece, look: Look) -> str:
        """Returns what a clean copy keeps of the piece."""
        text = piece.text
        if look.hidden or (look.unseen and text.strip(f" \t\n\xa0{BAR}")):
            self._aside("concealed", "the text", paragraph, text)
            if not look.blacked_out:
                return ""
            if paragraph.pieces and paragraph.pieces[-1].text == BAR:
                return ""
            paragraph.pieces.append(Piece(BAR))
            self._last_aside = ("concealed", id(paragraph), len(paragraph.pieces))
            return BAR
        if look.struck:
            self._aside("published", "struck-out text", paragraph, text)
        elif text:
            paragraph.pieces.append(piece._replace(level=look.level))
        return text

    def _aside(self, kind: PartKind, place: str, paragraph: Paragraph, text: str) -> None:
        """Neighbouring runs are joined, since an address may be split among them."""
        position = (kind, id(paragraph), len(paragraph.pieces))
        self._asides.setdefault((kind, place), []).append(text if position == self._last_aside else f"\n{text}")
        self._last_aside = position

    def conceal(self, text: str, place: str = "the text") -> None:
        if text.strip():
            self.parts.append(Part("concealed", place, text.strip()))

    def remark(self, kind: PartKind, author: str, text: str = "") -> None:
        """A comment or a tracked change."""
        self.parts.append(Part(kind, "the margin" if kind == "comment" else "the text", author))
        self.search("a comment" if kind == "comment" else "deleted text", text)

    def search(self, place: str, text: str) -> None:
        if text.strip():
            self.parts.append(Part("other", place, text.strip()))

    def publish(self, place: str, text: str) -> None:
        if text.strip():
            self.parts.append(Part("published", place, text.strip()))

    def add_note(self, mark: str, paragraphs: list[Paragraph]) -> None:
        if first := next((paragraph for paragraph in paragraphs if paragraph.text.strip()), None):
            first.label = f"[{mark}] {first.label}".strip() if mark else first.label
        self.notes += paragraphs

    def pieces(self) -> list[Piece]:
        return list(_laid_out(self.body + self.notes))

    def extracted(self) -> Extracted:
        for (kind, place), texts in self._asides.items():
            if kind == "concealed":
                self.conceal("".join(texts), place)
            else:
                self.publish(place, "".join(texts))
        self._asides.clear()
        own = _laid_out(paragraph for paragraph in self.body + self.notes if paragraph.is_prose)
        sample = "".join(piece.text if piece.in_samples is None else piece.in_samples for piece in own)
        return Extracted(text_of(self.body + self.notes), tuple(dict.fromkeys(self.parts)), sample=sample)


def text_of(paragraphs: Iterable[Paragraph]) -> str:
    return "".join(piece.text for piece in _laid_out(paragraphs))


def _laid_out(paragraphs: Iterable[Paragraph]) -> Iterator[Piece]:
    """Code and lists of sources are set as quotations are, being no more the writer's style."""
    gap = ""
    for paragraph in paragraphs:
        if not (pieces := _stripped(paragraph.pieces)):
            continue
        margin = "> " if paragraph.quoted or not paragraph.is_prose else ""
        yield Piece(gap + margin, is_margin=True)
        if paragraph.label:
            yield Piece(f"{paragraph.label} ", in_samples="", is_margin=True)
        for piece in _levelled(pieces):
            if "\n" in piece.text:
                yield Piece(piece.text.replace("\n", f"\n{margin}"))
            else:
                yield piece if paragraph.is_prose else piece._replace(node=None)
        yield Piece("\n")
        gap = "\n"


def _stripped(pieces: list[Piece]) -> list[Piece]:
    filled = [i for i, piece in enumerate(pieces) if piece.text.strip()]
    if not filled:
        return []
    pieces = pieces[filled[0] : filled[-1] + 1]
    text = pieces[0].text.lstrip()
    pieces[0] = pieces[0]._replace(text=text, offset=len(pieces[0].text) - len(text))
    pieces[-1] = pieces[-1]._replace(text=pieces[-1].text.rstrip())
    return pieces


def _levelled(pieces: list[Piece]) -> Iterator[Piece]:
    """Raised and lowered text must not run into the figure before it."""
    for level, group in groupby(pieces, lambda piece: piece.level):
        run = list(group)
        text = "".join(piece.text for piece in run)
        if not level or len(run) == len(pieces):
            yield from run
        elif _ORDINAL.fullmatch(text):
            yield Piece(text)
        elif _ONLY_FIGURES.fullmatch(text):
            yield Piece(text.translate(_SHIFTED[level]), in_samples=" " * text.endswith(" "))
        else:
            core = text.strip()
            marked = ("^" if level > 0 else "_") + (core if len(core) == 1 else f"({core})")
            yield Piece(text.replace(core, marked, 1), in_samples=text)
