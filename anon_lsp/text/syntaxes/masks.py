"""Copies of a source in which a parser sees only what it should. Every character keeps its offset."""

import re
from collections.abc import Iterable

from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import Collector
from anon_lsp.text.syntaxes.guesses import reads_as_math

# What stands in for markup that reads as nothing, and for markup that reads as a noun.
SKIPPED, NOUN = "\x01", "\x02"

_NOT_PRINTABLE_ASCII = re.compile(r"[^\t\n -~]")
_STAND_IN = re.compile(f"{SKIPPED}+|{NOUN}+")
_MATH = re.compile(
    r"\$\$(?P<display>(?:[^$`\\]|\\.)*+)\$\$"
    r"|\\\[(?<![^\n \t]..)(?P<bracketed>\s(?:[^`\\]|\\[^][])*+)\\\]"
    r"|\\\((?P<parenthesised>(?:[^`\\]|\\[^()])*+)\\\)"
    r"|\\begin\{(?P<name>[a-z]++\*?)\}(?P<environment>(?:[^`\\]|\\(?!(?:begin|end)\{(?P=name)\}))*+)\\end\{[a-z*]++\}"
    r"|\$(?<![\\$].)(?P<inline>(?!\s)(?:[^$`\\\n]|\\.|\n(?![ \t]*+\n|~~~))++)(?<!\s)\$(?!\d)",
    re.DOTALL,
)
# Jinja, Liquid, Handlebars, Hugo, ERB and PHP.
_TEMPLATE = re.compile(
    "|".join(
        rf"(?P<{name}>{opener}(?:(?!{opener}|{closer}).){{0,5000}}+{closer})"
        for name, opener, closer in [
            ("shortcode", r"\{\{[<%]", r"[>%]\}\}"),
            ("value", r"\{\{", r"\}\}\}?"),
            ("statement", r"\{%", r"%\}"),
            ("embedded_value", r"<[%?]=", r"[%?]>"),
            ("embedded", r"<(?:%|\?php)", r"[%?]>"),
        ]
    ),
    re.DOTALL,
)


def without_templates(text: str, outside_code: str | None = None) -> str:
    """They are sought in `outside_code`, a masked copy, if there is one."""
    parts, position = [], 0
    for code in _TEMPLATE.finditer(outside_code or text) if "{" in text or "<" in text else ():
        is_noun = (code.lastgroup or "").endswith("value")
        parts += [text[position : code.start()], (NOUN if is_noun else SKIPPED) * len(code[0])]
        position = code.end()
    return "".join([*parts, text[position:]])


def as_ascii(source: str) -> str:
    """For parsers that count bytes, so that their offsets count code points."""
    return _NOT_PRINTABLE_ASCII.sub(lambda character: "x" if character[0].isalnum() else "?", source)


def without_stand_ins(source: str) -> str:
    return source.replace(SKIPPED, "?").replace(NOUN, "?")


def matches(pattern: re.Pattern[str], text: str) -> Iterable[Span]:
    return (Span(*match.span()) for match in pattern.finditer(text))


def masked_as(stand_in: str, text: str, spans: Iterable[Span]) -> str:
    """The stretches come in order. Line ends in them stay."""
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], re.sub(r"[^\n]", stand_in, text[max(start, position) : end])]
        position = max(end, position)
    return "".join([*parts, text[position:]])


def blanked(text: str, spans: Iterable[Span]) -> str:
    return masked_as(" ", text, spans)


def without_math(text: str) -> str:
    parts, position, search_from = [], 0, 0
    while match := _MATH.search(text, search_from):
        search_from = match.start() + 2
        formula = match[match.lastindex or 0]
        if reads_as_math(formula if match["inline"] else f" {formula}"):
            parts += [text[position : match.start()], NOUN * len(match[0])]
            position = search_from = match.end()
    return "".join([*parts, text[position:]])


def collect_masked(collector: Collector, masked: str, start: int, end: int) -> None:
    """Collects a stretch that the parser took for plain text."""
    for stand_in in _STAND_IN.finditer(masked, start, end):
        collector.prose(start, stand_in.start())
        if stand_in[0][0] == NOUN:
            collector.opaque(*stand_in.span())
        start = stand_in.end()
    collector.prose(start, end)
