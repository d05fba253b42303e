"""A source as a reader sees it, with the way back: escapes undone, characters made plain, markup taken out."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from anon_lsp.text.spans import Span

# A link inside a redirect inside a page is escaped three times.
MAX_LAYERS = 3

_ACCENTS = dict(
    zip("`'^~=\"cvuHrk", "\u0300\u0301\u0302\u0303\u0304\u0308\u0327\u030c\u0306\u030b\u030a\u0328", strict=True)
)
_ESCAPES = (
    r"(?P<entity>&(?:#\d{1,7};?|#[xX][0-9a-fA-F]{1,6};?|[a-zA-Z]\w{1,31};))"
    r"|(?P<percent>(?:%[0-9a-fA-F]{2})++)"
    # "page=405" is no quoted-printable.
    r"|(?P<printable>(?!=\d{3})(?:=[0-9A-F]{2}|=\r?\n)++)"
    r"|\\(?:u\{|symbol\{\")(?P<braced>[0-9a-fA-F]{1,5})\}|\\(?:u(?=[0-9a-fA-F]{4})|x)(?P<hex>(?<=u).{4}|[0-9a-fA-F]{2})"
    r"|\\(?:char|symbol\{)(?P<decimal>\d{2,3})(?:\}|\{\}| )?"
    r"|(?P<at>\\(?:textat|MVAt)\b(?:\{\})?)"
)
_ESCAPE = re.compile(rf"{_ESCAPES}|\\(?P<mark>[-!#$%&()*+./:<=>@\[\]_|~])")
_TEX_ESCAPE = re.compile(
    rf"{_ESCAPES}|(?P<row>\\\\)|\\(?P<mark>[#$%&_@])|(?P<nothing>\\[-/!])"
    r"|\\(?P<accent>[`'^~=\"]|[cvuHrk](?=\{))(?P<letter>\{\\?[a-zA-Z]\}|[a-zA-Z])"
    r"|\\text(?P<named>underscore|backslash|endash|hyphen)\b(?:\{\}| )?"
)
_TEX_NAMES = {"underscore": "_", "backslash": "\\", "endash": "-", "hyphen": "-"}

# All but ASCII, accented Latin letters, curly quotes and the long dash.
_UNUSUAL = re.compile("[^\x00-\x7f\xc0-\u024f\u2014\u2018\u2019\u201c\u201d]")
_PLAIN = {"\u2212": "-", "\u2043": "-", "\u3002": ".", "\u2028": "\n", "\u2029": "\n"}

_BLOCK_TAGS = "br|p|div|li|tr|td|th|dd|dt|h[1-6]|hr|pre|address|footer|header|section|article|blockquote|body|title"
_ATTRIBUTES = r"(?:\s[^<>]{0,2000}+)?/?>"
_WRAP = r"[ \t]{0,3}\r?\n[ \t>]{0,12}+"
_EVERYWHERE = (
    rf"(?P<line></?(?i:{_BLOCK_TAGS}){_ATTRIBUTES})",
    rf"</?[a-zA-Z][\w-]{{0,30}}+(?::\w{{1,30}}+)?{_ATTRIBUTES}|<!--[^<>]{{0,200}}?-->",
    r"[*`]++|~~|(?<![^\W_])_++|_++(?![^\W_])",
    r"\[(?=[^\[\]\n]{1,100}+\]\()|\]\([^()\s]{0,500}+\)",
    # A line's end within a number, an address, a link or a hyphenated word.
    rf"(?P<gap>(?<=[\d)]){_WRAP}(?=\(?\d))",
    rf"(?<=[\w.-]@){_WRAP}|(?<=\w){_WRAP}(?=@|\.[a-z])|(?<=\w[./_=]){_WRAP}(?=[a-z])|(?<=\d[-/]){_WRAP}(?=\d)",
    rf"(?<=[a-z])-{_WRAP}(?=[a-z])",
)
_BY_SYNTAX = {
    "latex": (
        r"(?P<row>\\\\(?:\[[^\[\]]{0,20}\])?|\\(?:newline|par|closing)\b)",
        r"(?P<space>~|\\[ ,;:]|\\(?:q?quad|thinspace|enspace|nobreakspace)\b ?)|(?P<hyphen>(?<=\d)--(?=\d))",
        r"\\(?:[vh]space\*?|begin|end|textcolor|color|href)\{[^{}]{0,500}+\}|\\[a-zA-Z]++ ?|[{}$]",
    ),
    "typst": (r"(?P<row>\\(?=\s))|(?P<space>~)|(?P<hyphen>(?<=\d)--(?=\d))|#[\w.]++(?:\([^()]{0,200}+\))?|[\[\]]",),
    "asciidoc": (r"(?P<space>\{(?:nbsp|sp)\})|\{(?:zwsp|wj|empty)\}| \+(?=\r?\n)|##|\+\+",),
    "rst": (r"\\ |(?<![^\n])\| |:\w{1,20}:(?=`)",),
    "org": (r"\\\\(?=\r?\n)",),
}
_MARKUP = {syntax: re.compile("|".join((*own, *_EVERYWHERE))) for syntax, own in _BY_SYNTAX.items()}
_OTHER_MARKUP = re.compile("|".join((r"\\(?=\r?\n)", *_EVERYWHERE)))
_SHOWN_AS = {"line": "\n", "row": "\n", "gap": " ", "space": " ", "hyphen": "-"}


class _Change(NamedTuple):
    new: Span
    old: Span


class View(NamedTuple):
    text: str
    # What each rewriting changed, the latest first.
    history: tuple[list[_Change], ...] = ()

    def source_span(self, span: Span) -> Span:
        start, end = span
        for changes in self.history:
            if before := bisect_right(changes, start, key=lambda change: change.new.start):
                new, old = changes[before - 1]
                start = old.start if start < new.end else start + old.end - new.end
            if before := bisect_left(changes, end, key=lambda change: change.new.start):
                new, old = changes[before - 1]
                end = old.end + max(end - new.end, 0)
        return Span(start, end)

    def rewritten(self, pattern: re.Pattern[str], shown: Callable[[re.Match[str]], str]) -> "View":
        """This very view, if nothing changes."""
        changes: list[_Change] = []
        growth = 0

        def replace(match: re.Match[str]) -> str:
            nonlocal growth
            if (new := shown(match)) != match[0]:
                start = match.start() + growth
                changes.append(_Change(Span(start, start + len(new)), Span(*match.span())))
                growth += len(new) - len(match[0])
            return new

        text = pattern.sub(replace, self.text)
        return View(text, (changes, *self.history)) if changes else self


class Views(NamedTuple):
    """Each is made from the one before. All are searched, since undoing what was no escape can spoil a leak."""

    raw: View
    unescaped: View
    plain: View  # with ordinary spaces, hyphens, digits and letters, and nothing invisible
    rendered: View  # without markup, and with wrapped values joined

    def distinct(self) -> list[View]:
        return list({id(view): view for view in self}.values())


def views_of(source: str, syntax: str) -> Views:
    unescaped = raw = View(source)
    for _ in range(MAX_LAYERS):
        outer, unescaped = unescaped, unescaped.rewritten(_TEX_ESCAPE if syntax == "latex" else _ESCAPE, _unescaped)
        if unescaped is outer:
            break
    plain = unescaped.rewritten(_UNUSUAL, lambda match: _plain(match[0]))
    rendered = plain.rewritten(_MARKUP.get(syntax, _OTHER_MARKUP), lambda m: _SHOWN_AS.get(m.lastgroup or "", ""))
    return Views(raw, unescaped, plain, rendered)


def _unescaped(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    value = match[kind]
    match kind:
        case "entity":
            return html.unescape(value)
        case "percent" | "printable":
            decoded = unquote(re.sub(r"=\r?\n", "", value).replace("=", "%"))
            return value if "\ufffd" in decoded else decoded
        case "braced" | "hex" | "decimal":
            return chr(int(value, 10 if kind == "decimal" else 16))
        case "letter":
            return unicodedata.normalize("NFC", value.strip("{\\}") + _ACCENTS[match["accent"]])
        case "named":
            return _TEX_NAMES[value]
    return {"at": "@", "nothing": ""}.get(kind, value)


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f" or character == "\u034f":
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Pd":
        return "-"
    # A raised figure is a note's mark or a power, and no part of the number before it.
    return character if category == "No" else _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
