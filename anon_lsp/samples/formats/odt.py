"""OpenDocument text, as it reads with every tracked change accepted."""

import re
from collections import Counter
from collections.abc import Iterator

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.archive import Event, open_package
from anon_lsp.samples.formats.properties import read_properties
from anon_lsp.samples.formats.styles import Styles
from anon_lsp.samples.parts import ENCRYPTED, Extracted, Part, PartKind, plain_text

_PARAGRAPHS = ("p", "h")
_REMARKS: dict[str, tuple[PartKind, str]] = {
    "annotation": ("comment", "the margin"),
    "changed-region": ("change", "the text"),
}
_UNREAD = frozenset({*_REMARKS, "note-citation", "table-of-content", "binary-data", "object", "desc"})
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_MAX_SPACES = 4
_LAYOUT = re.compile(r"[ \t\r\n]+")


class _Part:
    """The paragraphs of the body with its notes last, or of the headers and footers."""

    def __init__(self, events: Iterator[Event], styles: Styles, hidden: list[Part]) -> None:
        self._styles, self._hidden = styles, hidden
        self._body: list[tuple[str, bool]] = []
        self._notes: list[tuple[str, bool]] = []
        self._inside: Counter[str] = Counter()
        self._open: list[list[str]] = [[]]  # a note puts paragraphs inside a paragraph
        self._unread = 0
        self._remark_author = ""
        for event in events:
            if event.kind == "open":
                self._enter(event.tag, event.attributes)
            elif event.kind == "close":
                self._leave(event.tag, event.attributes)
            elif event.tag == "creator" and self._unread:
                self._remark_author = event.text
            elif not self._unread:
                self._open[-1].append(_LAYOUT.sub(" ", event.text))
        self.text = plain_text(self._body + self._notes)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _PARAGRAPHS:
            self._open.append([])
        elif tag == "style":
            self._styles.parents[attributes.get("name", "")] = attributes.get("parent-style-name", "")
        elif tag in _CHARACTERS and not self._unread:
            self._open[-1].append(_CHARACTERS[tag] * min(int(attributes.get("c", 1)), _MAX_SPACES))
        elif tag in ("hidden-text", "hidden-paragraph"):
            self._hidden.append(Part("concealed", "the text", ""))
        elif "href" in attributes:
            self._hidden.append(Part("other", "a link", attributes["href"]))
        self._inside[tag] += 1
        self._unread += tag in _UNREAD

    def _leave(self, tag: str, attributes: dict[str, str]) -> None:
        self._inside[tag] -= 1
        self._unread -= tag in _UNREAD
        if tag in _REMARKS:
            self._hidden.append(Part(*_REMARKS[tag], self._remark_author))
            self._remark_author = ""
        elif tag in _PARAGRAPHS:
            text, style = "".join(self._open.pop()), attributes.get("style-name", "")
            if self._styles.is_prose(style, text):
                target = self._notes if self._inside["note"] else self._body
                target.append((text, self._styles.is_quote(style)))
            else:
                self._hidden.append(Part("other", "code or a list of sources", text))


def read(data: bytes) -> Extracted:
    styles, hidden = Styles(), list[Part]()
    with open_package(data) as package:
        manifest = "META-INF/manifest.xml"
        if manifest in package.names and any(e.tag == "encryption-data" for e in package.events(manifest)):
            raise UserError(ENCRYPTED)
        if "meta.xml" in package.names:
            hidden += read_properties(package, "meta.xml")
        if "styles.xml" in package.names:
            margins = _Part(package.events("styles.xml"), styles, hidden)
            hidden.append(Part("other", "a header or footer", margins.text))
        body = _Part(package.events("content.xml"), styles, hidden)
    return Extracted(body.text, tuple(hidden))
