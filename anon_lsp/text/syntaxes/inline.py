"""Inline markup of the kind that one pattern describes."""

import html
import re

from anon_lsp.text.limits import check_nesting
from anon_lsp.text.syntaxes.collector import Collector
from anon_lsp.text.syntaxes.masks import collect_masked


def collect_inline(
    collector: Collector, markup: re.Pattern[str], masked: str, start: int, end: int, depth: int = 0
) -> None:
    """Collects a block's text. The name of the last group that a match closes says what the markup is.

    `noun`: all of it reads as a noun. `words`: the group is prose. `note`: it is a footnote. `label`: it is
    prose that a link depends on. `literal`: it is an escaped character. `space`: a line break. `citation`:
    nothing, and takes the space before it along. `entity`: a character reference. With no group it reads as
    nothing. A name may end in digits.
    """
    check_nesting(depth)
    for match in markup.finditer(masked, start, end):
        collect_masked(collector, masked, start, match.start())
        start = match.end()
        inner = match.span(match.lastgroup or 0)
        match (match.lastgroup or "").rstrip("0123456789"):
            case "noun":
                collector.opaque(*match.span())
            case "words":
                collect_inline(collector, markup, masked, *inner, depth + 1)
            case "note":
                collector.begin_footnote()
                collect_inline(collector, markup, masked, *inner, depth + 1)
                collector.end_footnote()
            case "label":
                collector.fixed(*inner)
            case "literal":
                collector.reads_as(*match.span(), collector.source[inner[0] : inner[1]])
            case "entity":
                collector.reads_as(*match.span(), html.unescape(match[0]))
            case "space":
                collector.reads_as(*match.span(), " ")
            case "citation":
                collector.drop_space()
    collect_masked(collector, masked, start, end)
