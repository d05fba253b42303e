"""Markdown: CommonMark and GitHub's extensions by pulldown-cmark, and what blogs and Pandoc add to them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from pyromark import Options, events_with_range

from anon_lsp.text.blocks import Block, BlockKind
from anon_lsp.text.hidden import Hidden
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import hidden_html
from anon_lsp.text.syntaxes.collector import Collector, lines, stanzas
from anon_lsp.text.syntaxes.fences import half_typed_fences
from anon_lsp.text.syntaxes.guesses import reads_as_sentences
from anon_lsp.text.syntaxes.html import Elements, collect_text, element_ends, without_runaways
from anon_lsp.text.syntaxes.masks import (
    NOUN,
    SKIPPED,
    as_ascii,
    blanked,
    masked_as,
    matches,
    without_math,
    without_templates,
)

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
)
_KINDS: dict[str, BlockKind] = {
    "Heading": "heading",
    "Item": "item",
    "DefinitionListTitle": "item",
    "TableCell": "cell",
    "FootnoteDefinition": "footnote",
}
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_STRUCK_OUT = ("Strikethrough", "~~")  # one tilde may mean "about", or a subscript
_FIELD = r"""["']?[\w.-]++(?: \w++){0,2}["']?[ \t]*+[:=]"""
_FRONT_MATTER = re.compile(
    rf"\s*+(?P<rule>---|\+\+\+)[ \t]*+\n(?:(?:#[^\n]*+|[ \t]*+)\n)*+(?={_FIELD}|\[)"
    rf"(?:(?:(?:{_FIELD}|[ \t#\[\]{{}}]|- )[^\n]*+)?\n)*+(?:(?P=rule)|\.\.\.)"
    rf"|\s*+(?P<loose>---|\+\+\+)[ \t]*+\n(?={_FIELD})(?:(?!(?P=loose))[^\n][^\n]*+\n)*+(?P=loose)"
    rf"|(?P<unclosed>(?:(?:---|\+\+\+)[ \t]*+\n(?={_FIELD})|(?=(?i:title|authors?|date):))"
    rf"(?:(?:{_FIELD}|[ \t]|- )[^\n]*+\n?)++)"
    r"|(?:% [^\n]*+\n){1,3}"
)
_EXTENSION = re.compile(
    r"(?=[{\[%:!ie]| \[)(?:(?P<noun>\[\[[^][`|\n]++\]\])"
    r"|(?P<skipped>\{:?[ ]?(?:[#.][\w-]|\w++=)[^`{}\n]*+\}"
    r"|\[\^[^][\s`]++\](?!:)"
    r"""|^(?::::|!!!)[^`\n]*+|^(?:import [^\n]* from ["']|export (?:const|default) )[^`\n]*+)"""
    r"|(?P<citation> ?\[(?:[a-z.]++ )?-?@[^][`\n]++\](?![(\[]))"
    r"|(?P<wiki>\[\[[^][`|\n]++\|)[^][`\n]++\]\])",
    re.MULTILINE,
)
_TEMPLATE_CODE = re.compile(
    r"\{[{%][<% -]*+(highlight|comment|raw|code|codeblock|mermaid|katex|math)\b"
    r"(?:[^{]|\{(?![{%][<% -]*+(?:end|/)?\1))*+\{[{%][<% -]*+(?:end|/)\1[^{}]*+\}+"
)
_CODE = re.compile(
    r"(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?:(?!(?P=fence)).)*+(?P=fence)"
    r"|(?<!`)(?P<ticks>`++)(?:[^`\n]|\n(?![ \t]*+\n)|(?!(?P=ticks)(?!`))`++){1,1000}+(?P=ticks)",
    re.DOTALL,
)
_OBSIDIAN_COMMENT = re.compile(r"(?<!\d)%%(?:[^%]|%(?!%))*+%%")
_CRITIC_ASIDE = re.compile(r"\{>>(?:(?!\{>>|<<\}).)*+<<\}|\{--(?:(?!\{--|--\}).)*+--\}", re.DOTALL)
_UNDEFINED_LINK = re.compile(r"\[([^][\n]++)\](?:\[[^][\n]*+\]|\([^\s()]*+)")
_INLINE_NOTE = re.compile(r"\^\[((?:[^][]|\[[^][]*+\])++)\]")
# A backtick that is not closed yet pairs with the one that opens the next code span.
_PROSE_BEFORE_CODE = re.compile(r"`[^`\s]++(?:\s++[^`\s]++){3,}+\s++`\S")
_SPECIAL = re.compile(r"[\\`*_\[\]<|]|&(?=#?\w+;)")


def _stand_in(extension: re.Match[str]) -> str:
    if extension["wiki"]:
        return SKIPPED * len(extension["wiki"]) + extension[0][len(extension["wiki"]) : -2] + SKIPPED * 2
    return (NOUN if extension["noun"] else SKIPPED) * len(extension[0])


def without_code(source: str) -> str:
    return masked_as(NOUN, source, matches(_CODE, source)) if "`" in source or "~~~" in source else source


def hidden(source: str) -> list[Hidden]:
    text = without_code(source)
    return sorted([*map(Hidden, matches(_OBSIDIAN_COMMENT, text) if "%%" in text else ()), *hidden_html.hidden(text)])


def _masked(source: str, without_script: Callable[[str], str]) -> str:
    text = as_ascii(source)
    if front_matter := _FRONT_MATTER.match(text):
        fields = lines(front_matter[0])
        if front_matter["unclosed"]:
            fields = (line for line in fields if not reads_as_sentences(text[line.start : line.end]))
        text = blanked(text, fields)
    if "```" in text or "~~~" in text:
        text = blanked(text, half_typed_fences(text))
    text = _TEMPLATE_CODE.sub(lambda code: SKIPPED * len(code[0]), text)
    text = without_script(masked_as(SKIPPED, text, (span for span, _ in hidden(text))))
    if "{" in text or "<" in text:
        text = masked_as(SKIPPED, text, matches(_CRITIC_ASIDE, without_code(text)))
        text = without_templates(text, without_code(text))
    return _EXTENSION.sub(_stand_in, without_math(text))


def _unwrapped(variant: Any) -> tuple[str, Any]:
    """A Rust enum's variant arrives as its name, or as a dict from its name to its value."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


class _Walker:
    def __init__(self, source: str, masked: str) -> None:
        self.collector = Collector(source)
        self.stray_backticks: list[Span] = []
        self._block_has_stray_backtick = False
        ends = element_ends(masked)
        self._masked = without_runaways(masked, ends)
        self._html = Elements(self.collector, masked, ends)
        self._open: list[str] = []
        self._skip_until = self._label_until = 0
        self._text: Span | None = None  # the parser cuts text at every bracket; this joins it again
        self._last_end = 0

    def walk(self, origin: int, stop: int) -> None:
        events: Iterable[tuple[Any, Any]] = events_with_range(self._masked[origin:stop], options=_OPTIONS)
        for event, place in events:
            start, end = origin + place["start"], origin + place["end"]
            name, value = _unwrapped(event)
            if name == "Text" and start >= self._skip_until:
                self._add_text(start, end, value)
                continue
            self._flush()
            if name in ("Start", "End"):
                tag, detail = _unwrapped(value)
                if name == "Start":
                    self._enter(tag, detail, start, end)
                else:
                    self._leave(tag)
            elif start >= max(self._skip_until, self._html.hidden_until):
                self._leaf(name, start, end)

    def _add_text(self, start: int, end: int, text: str) -> None:
        if start < self._html.hidden_until:
            return
        if start > self._last_end and self._masked[start - 1] == "\\":
            self._flush()
            self.collector.reads_as(start - 1, start + 1, text[0])
            start += 1
        self._last_end = end
        if start < self._label_until:
            self.collector.fixed(start, end)
        elif self._text and self._text.end == start:
            self._text = Span(self._text.start, end)
        else:
            self._flush()
            self._text = Span(start, end)

    def _flush(self) -> None:
        if self._text:
            (start, end), self._text = self._text, None
            for note in _INLINE_NOTE.finditer(self._masked, start, end):
                self._add_words(start, note.start())
                self.collector.begin_footnote()
                self._add_words(*note.span(1))
                self.collector.end_footnote()
                start = note.end()
            self._add_words(start, end)

    def _add_words(self, start: int, end: int) -> None:
        for link in _UNDEFINED_LINK.finditer(self._masked, start, end):
            collect_text(self.collector, self._masked, start, link.start())
            collect_text(self.collector, self._masked, *link.span(1))
            start = link.end()
        collect_text(self.collector, self._masked, start, end)

    def _leaf(self, name: str, start: int, end: int) -> None:
        if name == "Code":
            if not self._block_has_stray_backtick and _PROSE_BEFORE_CODE.fullmatch(self._masked, start, end + 1):
                self._block_has_stray_backtick = True
                self.stray_backticks.append(Span(start, start + 1))
            self.collector.opaque(start, end)
        elif name == "InlineHtml":
            self._html.walk(start, end)
        elif name == "SoftBreak" and "BlockQuote" not in self._open:
            indent = self._masked[end : end + 40]
            while self._masked[start - 1] in " \t":
                start -= 1
            self.collector.prose(start, end + len(indent) - len(indent.lstrip(" \t")))
        elif name in ("SoftBreak", "HardBreak"):
            self.collector.reads_as(start, end, " ")

    def _enter(self, tag: str, detail: Any, start: int, end: int) -> None:
        # An alert such as "> [!NOTE]" is the writer's own.
        self._open.append("Alert" if tag == "BlockQuote" and detail else tag)
        check_nesting(len(self._open))
        if tag not in _INLINE:
            self._next_block()
        if start < self._skip_until:
            return
        if tag == "Link" and detail["link_type"] in ("Autolink", "Email"):
            self.collector.opaque(start, end)
            self._skip_until = end
        elif tag == "Link" and detail["link_type"] in ("Shortcut", "Collapsed"):
            self._label_until = end
        elif tag == "HtmlBlock":
            self._html.walk(start, end)
        elif tag == "CodeBlock" and detail == "Indented":
            for stanza in stanzas(self._masked, start, end):
                if reads_as_sentences(self._masked[stanza.start : stanza.end]):
                    self.walk(*stanza)
        if tag in ("Image", "CodeBlock", "HtmlBlock") or (tag, self._masked[start : start + 2]) == _STRUCK_OUT:
            self._skip_until = end

    def _leave(self, tag: str) -> None:
        self._open.pop()
        if tag not in _INLINE:
            self._next_block()

    def _next_block(self) -> None:
        self._block_has_stray_backtick = False
        self.collector.close(next((_KINDS[tag] for tag in reversed(self._open) if tag in _KINDS), "paragraph"))
        self.collector.quoted = "BlockQuote" in self._open or self._html.in_quotation


def read(source: str, without_script: Callable[[str], str] = str) -> list[Block]:
    """`without_script` masks what a dialect adds."""
    masked = _masked(source, without_script)
    walker = _Walker(source, masked)
    walker.walk(0, len(source))
    if walker.stray_backticks:
        walker = _Walker(source, masked_as(SKIPPED, masked, walker.stray_backticks))
        walker.walk(0, len(source))
    return walker.collector.finish()


def escape(prose: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", prose)
