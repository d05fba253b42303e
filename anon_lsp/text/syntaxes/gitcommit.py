"""A git commit message."""

import re

from anon_lsp.text.blocks import Block
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import plain
from anon_lsp.text.syntaxes.collector import stanzas
from anon_lsp.text.syntaxes.guesses import reads_as_sentences
from anon_lsp.text.syntaxes.masks import blanked, matches

_DIFF = re.compile(r"^(?:[#;] -+ >8 -+$|diff --git )", re.MULTILINE)
_SUBJECT = re.compile(r"\s*+[^\n]{1,100}+(?!\n?\S)")
_FENCED = re.compile(r"^```(?:[^`]|`(?!``))*+```$", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"\A\s*+(?:(?:fixup|squash|amend)! )*+(?:[\w/.-]++(?:\([^()\n]*+\))?!?: |\[[\w /-]++\] )"
    r"|^(?:#|JJ:|(?i:[a-z]++(?:-[a-z]++)++|cc|link|bug|refs?): |\(cherry picked from commit )[^\n]*+"
    r"|^(?i:fixes|closes|resolves):? (?:#\d|https?:|[\da-f]{7})[^\n]*+",
    re.MULTILINE,
)


def read(source: str) -> list[Block]:
    diff = _DIFF.search(source)
    message = source[: diff.start()] if diff else source
    message = blanked(message, matches(_FENCED, message))
    code = [
        Span(start, end)
        for start, end in stanzas(message, 0, len(message))
        if message.endswith(("    ", "\t"), 0, start) and not reads_as_sentences(message[start:end])
    ]
    message = blanked(message, code)
    message = blanked(message, matches(_NOT_PROSE, message))
    subject = _SUBJECT.match(message)
    return [
        block._replace(kind="heading") if subject and block.runs[0].start < subject.end() else block
        for block in plain.read(message)
    ]


escape = plain.escape
