"""HTML, alone or inside Markdown."""

import html
import re
from collections import defaultdict
from html.entities import codepoint2name
from html.parser import HTMLParser

from anon_lsp.text.blocks import Block, BlockKind
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.syntaxes.collector import Collector
from anon_lsp.text.syntaxes.hidden_html import hidden
from anon_lsp.text.syntaxes.masks import NOUN, SKIPPED, collect_masked, masked_as, without_stand_ins, without_templates

_HIDDEN = {
    "script",
    "style",
    "head",
    "title",
    "pre",
    "textarea",
    "template",
    "svg",
    "select",
    "nav",
    "rt",
    "del",
    "s",
    "strike",
    "xmp",
    "listing",
}
_OPAQUE = {"code", "kbd", "samp", "tt", "var", "math"}
_NESTING = {"div", "span", "ul", "ol", "table", "section", "blockquote", "q", "sup"}
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "summary", "legend"], "heading"),
    **dict.fromkeys(["li", "dt", "dd", "option", "button"], "item"),
    **dict.fromkeys(["td", "th"], "cell"),
}
_BREAKS = re.compile(
    r"p|div|blockquote|[uod]l|t(?:able|r|head|body|foot)|(?:fig)?caption|figure|section|article|aside|main"
    r"|header|footer|nav|address|details|form|fieldset|center|hr|pre|body|html|head"
)
_PAIRED = re.compile(rf"<(/?)({'|'.join(sorted(_HIDDEN | _OPAQUE | _NESTING))})(?=[\s>/])([^<>]*+)>", re.I)
_ATTRIBUTE = r"""\s++[^\s"'<>/=]++(?:\s*+=\s*+(?:"[^"<]*+"|"[^"\n]{0,300}+"(?=[\s/>])|'[^'<]*+'|[^\s"'<>]++))?"""
_MARKUP = re.compile(
    r"(?P<complete><!--(?:(?!<!--|-->).)*+-->|<[!?](?!--)[^<>]*+>"
    r"|</?(?P<name>[a-zA-Z][\w:-]*+)(?!(?:\s++[A-Za-z,.]++){4}\s)"  # so many bare words are prose
    rf"(?:(?:{_ATTRIBUTE})*+\s*+/?>|[^<>\n]*+>))"
    r"""|<!--|<[?!]|</?[a-zA-Z][\w:-]*+(?:\s++[\w-]++=(?:"[^"<\n]*+"|\S*+))*+|<""",
    re.DOTALL,
)
_RUNAWAYS = ("!", "?", "script", "style", "textarea", "pre")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,31});")
_NAMED = {code: f"&{name};" for code, name in codepoint2name.items() if code > 127}
_MATH = re.compile(r"\\\((?:[^\\]|\\[^()])*+\\\)")
_FRONT_MATTER = re.compile(r"---\n(?:[\w \t-][^\n]*\n)+?---")
_NOTE_MARK = re.compile(r"(?:<[^<>]*+>|[\d\s,*†\[\]])*+", re.I)


def element_ends(source: str) -> dict[int, int]:
    """Where the elements that can hide text end, by where they start. One left open hides nothing."""
    ends: dict[int, int] = {}
    open_at: defaultdict[str, list[int]] = defaultdict(list)
    for tag in _PAIRED.finditer(source):
        name = tag[2].lower()
        if not tag[1] and not tag[3].endswith("/"):
            open_at[name].append(tag.start())
        elif tag[1] and open_at[name]:
            ends[open_at[name].pop()] = tag.end()
    return ends


def without_runaways(source: str, ends: dict[int, int]) -> str:
    """For Markdown: masks a tag, a comment or a raw text element that is not closed yet, and would swallow the rest."""

    def masked(markup: re.Match[str]) -> str:
        runs_away = markup[0][1:].lower().startswith(_RUNAWAYS) and markup.start() not in ends
        if runs_away and (markup["name"] or not markup["complete"]):
            return SKIPPED * len(markup[0])
        return markup[0] if markup["complete"] or len(markup[0]) == 1 else f"?{markup[0][1:]}"

    return _MARKUP.sub(masked, source)


def _only_tags(markup: re.Match[str]) -> str:
    """On anything but whole tags, the parser may raise, take quadratic time, or differ between releases."""
    if markup["name"]:
        return markup[0]
    return "?" if markup[0] == "<" else SKIPPED * len(markup[0])


def collect_text(collector: Collector, masked: str, start: int, end: int) -> None:
    for entity in _ENTITY.finditer(masked, start, end):
        collect_masked(collector, masked, start, entity.start())
        collector.reads_as(*entity.span(), html.unescape(entity[0]))
        start = entity.end()
    collect_masked(collector, masked, start, end)


class Elements(HTMLParser):
    """Feeds a collector from stretches of HTML, and remembers between them which elements are open."""

    def __init__(self, collector: Collector, masked: str, ends: dict[int, int]) -> None:
        super().__init__()
        self._collector, self._ends = collector, ends
        self._masked = _MARKUP.sub(_only_tags, masked)
        self._depth = 0
        self._after_break = False
        self._line_starts: list[int] = []
        self.hidden_until = self._quoted_until = 0
        self.in_quotation = False

    def walk(self, start: int, end: int) -> None:
        # Entities are read afterwards, since the parser would not say how long they were.
        stretch = self._masked[start:end].replace("&", "?")
        self._line_starts = [start, *(start + match.end() for match in re.finditer("\n", stretch))]
        self.reset()
        self.feed(stretch)
        self.close()

    def set_cdata_mode(self, *args: object, **kwargs: object) -> None:
        """Scripts and their like are hidden by `ends`, and only when they are closed."""

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_data(self, data: str) -> None:
        start = self._position()
        self._after_break &= data.isspace()
        if start >= self.hidden_until:
            collect_text(self._collector, self._masked, start, start + len(data))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._position()
        if start < self.hidden_until:
            return
        after, end = start + len(self.get_starttag_text() or ""), self._ends.get(start)
        self._depth += tag in _NESTING
        check_nesting(self._depth)
        if tag in _KINDS or _BREAKS.fullmatch(tag):
            self._collector.close(_KINDS.get(tag, self._collector.kind if tag == "p" else "paragraph"))
        if tag == "br":
            self._line_break(start, after)
        elif end and (tag in _HIDDEN or (tag == "sup" and _NOTE_MARK.fullmatch(self._masked, after, end))):
            self.hidden_until = end
        elif end and tag in _OPAQUE:
            self._collector.opaque(start, end)
            self.hidden_until = end
        elif end and tag == "blockquote":
            self._collector.quoted = self.in_quotation = True
            self._quoted_until = max(end, self._quoted_until)
        elif tag == "q":
            self._collector.reads_as(start, after, '"')

    def _line_break(self, start: int, end: int) -> None:
        if self._after_break:
            self._collector.close(self._collector.kind)
        self._collector.reads_as(start, end, " ")
        self._after_break = True

    def handle_endtag(self, tag: str) -> None:
        start = self._position()
        if start < self.hidden_until:
            return
        self._depth -= tag in _NESTING and self._depth > 0
        if tag in _KINDS or _BREAKS.fullmatch(tag):
            self._collector.close()
        if tag == "q":
            self._collector.reads_as(start, start + len("</q>"), '"')
        elif tag == "blockquote" and self._masked.find(">", start) + 1 == self._quoted_until:
            self._collector.quoted = self.in_quotation = False


def read(source: str) -> list[Block]:
    masked = without_stand_ins(source)
    if front_matter := _FRONT_MATTER.match(masked):
        masked = " " * front_matter.end() + masked[front_matter.end() :]
    masked = masked_as(SKIPPED, masked, (span for span, _ in hidden(masked)))
    masked = _MATH.sub(lambda math: NOUN * len(math[0]), without_templates(masked))
    ends, collector = element_ends(masked), Collector(source)
    Elements(collector, masked, ends).walk(0, len(source))
    return collector.finish()


def escape(prose: str) -> str:
    """With entities for dashes and curly quotes, which are right whatever encoding the page declares."""
    return html.escape(prose, quote=False).translate(_NAMED)
