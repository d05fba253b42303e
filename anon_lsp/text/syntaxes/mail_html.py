"""HTML mail as the plain text that a mail program would have sent beside it, with the way back to the markup."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import unescape
from itertools import accumulate

from anon_lsp.text.spans import Span

# Mail programs mark what they add by a class or an id, which the HTML syntax has no cause to know.
_NAMES = re.compile(r"""\b(?:class|id|name)\s*+=\s*+("[^"]*+"|'[^']*+'|\S++)""", re.IGNORECASE)
_EARLIER_MAIL = re.compile(r"_quote|quoted|forward-container|reference-message|zmail_extra|\Wquote\W", re.IGNORECASE)
_SIGNATURE = re.compile(r"signature", re.IGNORECASE)
_REST_IS_EARLIER = re.compile(r"divRplyFwdMsg|stopSpelling|OLK_SRC_BODY_SECTION", re.IGNORECASE)
_RULED = re.compile(r"border-top:\s*+solid", re.IGNORECASE)
_UNSEEN = frozenset({"head", "style", "script", "title"})
_PARAGRAPHS = frozenset({"p", "li", "table", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})
_EMPTY = frozenset({"br", "hr", "img", "meta", "link", "input", "col", "wbr"})
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<closing>/?)(?P<tag>[a-zA-Z!?][^\s<>/]*+)(?P<rest>[^<>]*+)>|\n|.[^<\n]*+", re.DOTALL
)
_LAYOUT = re.compile(r"[ \t\r\n]+")


@dataclass
class _Element:
    tag: str
    first_line: int
    holds_earlier_mail: bool
    is_signature: bool


@dataclass
class _Line:
    words: list[str] = field(default_factory=list)
    places: list[Span] = field(default_factory=list)
    quoted: bool = False
    added: bool = False  # by the mail program


class Rendering:
    def __init__(self, markup: str) -> None:
        self._lines = [_Line()]
        self._open: list[_Element] = []
        self._depths: Counter[str] = Counter()
        self._added: list[range] = []
        for token in _TOKEN.finditer(markup):
            if not (tag := (token["tag"] or "").lower()):
                self._text(token)
            elif token["closing"]:
                self._close(tag)
            else:
                self._start(tag, token["rest"], len(markup))
        while self._open:
            self._close(self._open[-1].tag)
        done = 0
        for lines in sorted(self._added, key=lambda lines: lines.start):
            for line in self._lines[max(done, lines.start) : lines.stop]:
                line.added = True
            done = max(done, lines.stop)
        texts = [self._spelt(line) for line in self._lines]
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self.text = "\n".join(texts)

    @staticmethod
    def _spelt(line: _Line) -> str:
        text = "".join(line.words).replace("\xa0", " ").lstrip()
        return f"> {text}" if text and (line.quoted or line.added) else text

    def _text(self, token: re.Match[str]) -> None:
        if token[0].startswith("<!--") or any(self._depths[tag] for tag in _UNSEEN):
            return
        line = self._lines[-1]
        if token[0] == "\n" and self._depths["pre"]:
            self._lines.append(_Line())
        elif line.words or token[0].strip():
            text = token[0] if self._depths["pre"] else _LAYOUT.sub(" ", token[0])
            line.words.append(unescape(text.lstrip(" ") if line.words and line.words[-1].endswith(" ") else text))
            line.places.append(Span(*token.span()))
            line.quoted |= self._depths["blockquote"] > 0

    def _break(self, tag: str) -> None:
        if tag in ("td", "th"):
            if self._lines[-1].words:
                self._lines[-1].words.append(" ")
        elif tag in _PARAGRAPHS or tag in ("div", "tr", "hr"):
            self._lines += [_Line() for _ in range(bool(self._lines[-1].words) + (tag in _PARAGRAPHS))]

    def _start(self, tag: str, attributes: str, length: int) -> None:
        self._break(tag)
        names = " ".join(_NAMES.findall(attributes))
        if tag == "br":
            self._lines.append(_Line())
        elif tag == "hr" or (tag == "div" and _RULED.search(attributes)):
            self._lines[-1:] = [_Line(["_" * 8]), _Line()]
        if tag == "body":
            self._close("head")
        if _REST_IS_EARLIER.search(names):
            self._break("div")
            self._added.append(range(len(self._lines) - 1, 3 * length))
        if tag == "blockquote" and self._open:
            # The earlier mail has marks of its own, and what lies between them is the writer's answer.
            self._open[-1].holds_earlier_mail = False
        if tag not in _EMPTY and tag[0].isalpha() and not attributes.endswith("/"):
            is_earlier, is_signature = bool(_EARLIER_MAIL.search(names)), bool(_SIGNATURE.search(names))
            first_line = len(self._lines) - (not self._lines[-1].words)
            self._open.append(_Element(tag, first_line, is_earlier, is_signature))
            self._depths[tag] += 1

    def _close(self, tag: str) -> None:
        while self._depths[tag]:
            element = self._open.pop()
            self._depths[element.tag] -= 1
            if element.holds_earlier_mail or element.is_signature:
                self._break("div")
                self._added.append(range(element.first_line, len(self._lines) - 1))
            if element.tag == tag:
                break
        self._break(tag)

    def added(self) -> list[Span]:
        """In the text: the lines that the markup gives as earlier mail or a signature."""
        return [Span(self._starts[n], self._starts[n + 1] - 1) for n, line in enumerate(self._lines) if line.added]

    def in_markup(self, spans: Iterable[Span]) -> list[Span]:
        """The words, without their tags, of every line that begins in one of these stretches of the text."""
        numbers = {
            number
            for start, end in spans
            for number in range(bisect_right(self._starts, start - 1), bisect_right(self._starts, end - 1))
        }
        return [place for number in sorted(numbers) for place in self._lines[number].places]
