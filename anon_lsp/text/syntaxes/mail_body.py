"""The writer's own words in the body of a mail."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.guesses import reads_as_sentences
from anon_lsp.text.syntaxes.mail_history import earlier_mail, is_foreign
from anon_lsp.text.syntaxes.mail_html import Rendering
from anon_lsp.text.syntaxes.masks import blanked, matches

_LINES = re.MULTILINE | re.IGNORECASE
_UNTIL_QUOTED = r"(?:\n(?![ \t]*+>)[^\n]*+)"
_FOOTER = re.compile(
    rf"^-- ${_UNTIL_QUOTED}*+|^--$(?!\n(?-i:[a-z]++ ))(?:\n[^\n]++){{0,10}}+"
    r"|^(?:sent (?:from my|from mail for|with proton ?mail|via) |get outlook for )[^\n]{0,50}$"
    r"|^(?:confidentiality notice|disclaimer:|this (?:e-?mail|message|communication)\b"
    r"(?=[^.]{0,200}\b(?:confidential|privileged)\b)(?=[\s\S]{0,500}\b(?:intended|in error)\b))[^\n]*+(?:\n[^\n]++)*+"
    r"|^-----BEGIN PGP (?:SIGNED MESSAGE-----(?:\n[^\n]++)*+|SIGNATURE-----[^-]*+(?:-----END[^\n]*+)?)",
    _LINES,
)
_DEVICE_LINE = re.compile(
    r"^[^\n]{0,40}\b(?:iPhone|iPad|Android|Outlook|Galaxy|Samsung|Proton Mail)\b[^\n]{0,40}$", re.M
)
_SIGN_OFF = re.compile(
    r"^[ \t]*+(?:(?:(?:with )?(?:best|kind|kindest|warm|many) )?(?:regards|wishes|thanks)|thank you|best|cheers"
    r"|all the best|sincerely(?: yours)?|yours(?: \w++)?|respectfully|take care),?[ \t]*+$"
    r"(?P<signature>(?:\n++(?!P\.? ?S\b)[^\n]{1,80}+$){1,8}+)(?=\s*+(?:\Z|P\.? ?S\b))",
    _LINES,
)


class Body(NamedTuple):
    own: str  # the source, with all words but the writer's blanked
    own_text: str  # the same as plain text
    # It ends inside earlier mail, which the next part goes on with.
    is_open: bool


def _signatures(text: str, own: str) -> Iterator[Span]:
    # Footers are sought in the whole text, where a quoted line still marks the end of a signature.
    footers = [*matches(_FOOTER, text), *(Span(*m.span()) for m in _DEVICE_LINE.finditer(own) if is_foreign(m[0]))]
    yield from footers
    for sign_off in _SIGN_OFF.finditer(blanked(own, sorted(footers)).rstrip()):
        if not any(map(reads_as_sentences, sign_off["signature"].split("\n"))):
            yield Span(*sign_off.span("signature"))
            return


def sort_out(source: str, is_html: bool) -> Body:
    """HTML is judged by the lines that it shows, so one set of shapes serves both forms."""
    rendering = Rendering(source) if is_html else None
    text = rendering.text if rendering else source
    history = earlier_mail(text)
    spans = sorted([*history.spans, *(rendering.added() if rendering else ())])
    spans = sorted([*spans, *_signatures(text, blanked(text, spans))])
    own_text = blanked(text, spans)
    return Body(blanked(source, rendering.in_markup(spans)) if rendering else own_text, own_text, history.is_open)
