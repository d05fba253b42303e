"""Finds quoted passages in a paragraph whose quotation marks have been straightened."""

import re
from typing import NamedTuple

from anon_lsp.text.spans import Span

MIN_PASSAGE_WORDS = 4

_QUOTATION = re.compile(
    r"""(?<![\w"])"(?=\S)[^"]*(?P<closed>")?"""
    r"""|(?<![\w'".,!?)])'(?!(?:tis|twas|em|til|cause|n|\d0s)\b)(?=\S)(?:[^']|'(?=\w)){1,1500}?(?<=\S)'(?!\w)"""
)


class Quotation(NamedTuple):
    span: Span  # with its marks
    is_passage: bool  # long enough to be somebody else's style


def find_quotations(text: str) -> list[Quotation]:
    return [
        Quotation(
            Span(*match.span()),
            len(match[0].split()) >= MIN_PASSAGE_WORDS and (match[0][0] == "'" or bool(match["closed"])),
        )
        for match in _QUOTATION.finditer(text)
    ]
