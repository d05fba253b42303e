"""Word documents, as they read with every tracked change accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from anon_lsp.samples.formats.archive import Event, Package, open_package
from anon_lsp.samples.formats.properties import read_properties
from anon_lsp.samples.formats.styles import Styles
from anon_lsp.samples.parts import Extracted, Part, plain_text
from anon_lsp.text.blocks import OPAQUE

_MAIN = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_MARGINS = re.compile(r"word/(header|footer)\d*\.xml")
_CHANGES = frozenset({"ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel"})
# Deleted text, the second copy of a text box, formulas, and formatting as it was before a change.
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "oMath", "pPrChange", "rPrChange", "tabs"})
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "oMath": OPAQUE}


@dataclass
class _Paragraph:
    parts: list[str] = field(default_factory=list)
    style: str = ""
    joins_next: bool = False  # its paragraph mark was deleted


class _Part:
    """The paragraphs of the body, the notes, a header or a footer."""

    def __init__(self, events: Iterator[Event], styles: Styles, hidden: list[Part]) -> None:
        self.paragraphs: list[tuple[str, bool]] = []
        self._styles, self._hidden = styles, hidden
        self._inside: Counter[str] = Counter()
        self._open = [_Paragraph()]  # a text box puts paragraphs inside a paragraph
        self._carried: list[str] = []
        self._run_is_hidden = False
        self._unread = 0
        for event in events:
            if event.kind == "open":
                self._enter(event.tag, event.attributes)
            elif event.kind == "close":
                self._leave(event.tag)
            elif not self._unread:
                self._read(event.tag, event.text)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        paragraph = self._open[-1]
        if tag in _CHANGES or tag.endswith("PrChange"):
            self._hidden.append(Part("change", "the text", attributes.get("author", "")))
            paragraph.joins_next |= tag == "del" and self._inside["pPr"] > 0
        if tag == "p":
            self._open.append(_Paragraph(self._carried))
            self._carried = []
        elif tag == "r":
            self._run_is_hidden = False
        elif tag == "vanish":
            self._run_is_hidden = attributes.get("val") not in ("0", "false", "off")
        elif tag == "pStyle" and not self._unread:
            paragraph.style = attributes.get("val", "")
        elif tag in _CHARACTERS and not self._unread:
            paragraph.parts.append(_CHARACTERS[tag])
        elif "descr" in attributes:
            self._hidden.append(Part("other", "a picture's description", attributes["descr"]))
        self._inside[tag] += 1
        self._unread += tag in _UNREAD

    def _leave(self, tag: str) -> None:
        self._inside[tag] -= 1
        self._unread -= tag in _UNREAD
        if tag == "p":
            paragraph = self._open.pop()
            if paragraph.joins_next:
                self._carried = paragraph.parts
                return
            text = "".join(paragraph.parts)
            if self._styles.is_prose(paragraph.style, text):
                self.paragraphs.append((text, self._styles.is_quote(paragraph.style)))
            else:
                self._hidden.append(Part("other", "code or a list of sources", text))

    def _read(self, tag: str, text: str) -> None:
        if tag == "t" and self._run_is_hidden:
            self._hidden.append(Part("concealed", "the text", ""))
        elif tag == "t":
            self._open[-1].parts.append(text)
        elif tag == "instrText":
            self._hidden.append(Part("other", "a field", text))


def _styles(package: Package) -> Styles:
    styles, current = Styles(), ""
    if "word/styles.xml" in package.names:
        for kind, tag, attributes, _ in package.events("word/styles.xml"):
            if kind == "open" and tag == "style":
                current = attributes.get("styleId", "")
            elif kind == "open" and tag == "name":
                styles.names[current] = attributes.get("val", "")
            elif kind == "open" and tag == "basedOn":
                styles.parents[current] = attributes.get("val", "")
    return styles


def _hidden_in(package: Package, name: str, styles: Styles) -> Iterator[Part]:
    if name.startswith("docProps/") and name.endswith(".xml"):
        yield from read_properties(package, name)
    elif margin := _MARGINS.fullmatch(name):
        within: list[Part] = []
        paragraphs = _Part(package.events(name), styles, within).paragraphs
        yield from (*within, Part("other", f"a {margin[1]}", plain_text(paragraphs)))
    elif name.endswith(".rels") or name in ("word/comments.xml", "word/people.xml"):
        for kind, tag, attributes, _ in package.events(name):
            if kind == "open" and tag == "comment":
                yield Part("comment", "the margin", attributes.get("author", ""))
            elif kind == "open" and tag == "person":
                yield Part("author", "the list of reviewers", attributes.get("author", ""))
            elif kind == "open" and attributes.get("TargetMode") == "External":
                yield Part("other", "a link or the path of a template", attributes.get("Target", ""))


def read(data: bytes) -> Extracted:
    with open_package(data) as package:
        styles = _styles(package)
        hidden = [item for name in package.names for item in _hidden_in(package, name, styles)]
        main = next(filter(_MAIN.fullmatch, package.names), "word/document.xml")
        names = [main, *(name for name in _NOTES if name in package.names)]
        parts = [_Part(package.events(name), styles, hidden) for name in names]
    return Extracted(plain_text([p for part in parts for p in part.paragraphs]), tuple(hidden))
