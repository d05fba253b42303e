"""Finds the prose that no reader claimed. It knows no syntax, so it also reads constructs that nobody listed."""

import html
import re
from collections.abc import Iterable, Iterator

from anon_lsp.text.blocks import Block
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import Collector

# Shorter than any four words.
_LEAST_CHARACTERS = 12
_LEAST_WORDS = 4
_LEAST_WORD_SHARE = 0.7

_MARGIN = r"[^\S\n]*+(?:(?:[>#%|:;*/!+=]++|-++(?=\s)|\.\.(?=\s))[^\S\n]*+)*+"
_FIELD = r"""["']?[\w.+-]++["']?(?::++|[ ]*+=)[ ]++(?:[|>][+-]?$|["'\[]++)?"""
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|small|mark|font|sub|sup|code|tspan|ins|del|abbr|cite|q"
_MARKUP = re.compile(
    rf"(?P<gap>\n(?:{_MARGIN}\n)++{_MARGIN}(?:{_FIELD})?|(?:\n|^){_MARGIN}{_FIELD}"
    r"|(?<![\w+/=])(?:[\w+/=]{60,}+\s*+)++"  # encoded data
    r"""|["']?[ ,]{0,3}+(?<![\w-])[\w:-]{1,40}+=["'{]++|["']\s*+/?>|<!--|-->|(?:\\n){2,}+|"[:,] ?"|```++\w*+|~~~++"""
    r'|\["|"\]'
    r"|\\(?:begin|end)\{[^{}]*+\}|\\(?:par|item)\b)"
    rf"""|(?P<space>",?[ ]?\n[^\S\n]*+"|["']?(?:[ ]?[\\+])?\n{_MARGIN}(?:"(?=[a-z ]))?|\||\\\\|<br ?/?>"""
    r"|\\[rt](?![a-z])|\\n(?!ew[a-z]{3}|oindent|ode|ormal[a-z]))"  # in a string, and not one of TeX's commands
    r"|(?P<entity>&#?\w{2,31};)|\\u(?P<code_point>[\da-fA-F]{4})|\\(?P<literal>[^\w\s]|_)|(?<=\w)'(?P<doubled>')(?=\w)"
    rf"|</?(?:{_INLINE_TAGS})>|</?(?:{_INLINE_TAGS}) [^<>]{{0,60}}+>|(?P<tag></?[a-zA-Z][\w:.-]*+(?:\s*+/?>)?)"
    r"""|\]\([^\s()]*+\)?|\\[a-zA-Z@]++\*?|#[\w.-]++(?=[(\[])|!?\[|[]{}*`]|(?<!\w)_++|_++(?!\w)""",
    re.MULTILINE,
)
_WORD = re.compile(r"""[("']*+[^\W\d_]++(?:[-'/.][^\W\d_]++)*+[-)"'.,;:!?]*+""")
_NEUTRAL = re.compile(r"""[("'$£€]*+[\d\ufffc—-][\d.,%-]*+[)"'.,;:!?]*+""")
_SMALL_WORD = re.compile(
    r"\b(?:the|an?|of|to|and|or|is|was|were|are|be|been|it|its|that|this|these|we|i|you|they|he|she|my|our|his|her"
    r"|their|in|on|at|by|for|from|with|as|not|no|has|had|have|do|did|but|if|so|will|would|can|there|what|which)\b",
    re.IGNORECASE,
)


def reads_as_prose(text: str) -> bool:
    """Of text in canonical spelling, and in any case: English words, and not code, keys or a list of names."""
    tokens = [token for token in text.split() if not _NEUTRAL.fullmatch(token)]
    words = [token for token in tokens if _WORD.fullmatch(token)]
    enough = len(words) >= max(_LEAST_WORDS, _LEAST_WORD_SHARE * len(tokens))
    return enough and len(_SMALL_WORD.findall(" ".join(words))) * 12 >= len(words)


def unclaimed(length: int, claimed: Iterable[Span]) -> Iterator[Span]:
    position = 0
    for start, end in [*sorted(claimed), (length, length)]:
        if start - position >= _LEAST_CHARACTERS:
            yield Span(position, start)
        position = max(position, end)


def loose_blocks(source: str, stretches: Iterable[Span]) -> list[Block]:
    """The text in those stretches, less whatever looks like markup in any syntax."""
    collector = Collector(source)
    text = source.replace("\r\n", " \n").replace("\r", "\n")
    for position, stop in stretches:
        for markup in _MARKUP.finditer(text, position, stop):
            start, end = markup.span()
            collector.prose(position, start)
            position = end
            match markup.lastgroup:
                case "gap" | "tag":
                    collector.close()
                case "space":
                    collector.reads_as(start, end, " ")
                case "entity":
                    collector.reads_as(start, end, html.unescape(markup[0]))
                case "code_point":
                    collector.reads_as(start, end, chr(int(markup["code_point"], 16)))
                case "literal" | "doubled":
                    collector.reads_as(start, end, markup[0][-1])
        collector.prose(position, stop)
        collector.close()
    return [block for block in collector.finish() if block.runs[-1].end - block.runs[0].start >= _LEAST_CHARACTERS]
