"""The writer's own words in the body of a mail."""

import re
from collections.abc import Iterator

from anon_lsp.text.blocks import Block
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import plain
from anon_lsp.text.syntaxes.guesses import reads_as_sentences
from anon_lsp.text.syntaxes.masks import blanked, matches

_LINES = re.MULTILINE | re.IGNORECASE
_WROTE = r"(?:wrote|writes|a écrit|schrieb[^\n:]{0,100}|escribió) ?:[ \t]*+$"
# With a time or an address, so that "On Monday the director wrote:" stays the writer's sentence.
_ATTRIBUTION = re.compile(
    r"^(?:(?:On|Am|Le|El|At) (?=[^\n]{0,120}(?:\d:\d\d|\w@\w|\d/\d))[^\n]{1,200}?(?:\n(?!>)[^\n]{0,120}?)?"
    rf"|[^\n>]{{0,80}}<[^\n<>@]++@[^\n<>]++>[^\n]{{0,60}}?){_WROTE}"
    rf"|^[^\n>.]{{0,80}}(?:\.[^\n ]{{1,40}} ?)?{_WROTE}(?=\n\s*+>)",
    re.MULTILINE,
)
_FORWARDED = re.compile(
    r"^[ \t]*+(?:-{2,}+ ?(?:original (?:message|appointment)|forwarded (?:message|by)|reply message)"
    r"|begin forwarded message:|\*?from:[^\n]++\n(?:[^\n]++\n)?[ \t]*+\*?(?:sent|date|to|subject):)",
    _LINES,
)
_QUOTED_LINE = re.compile(r"^[ \t]*+>[^\n]*+", re.MULTILINE)
_UNTIL_QUOTED = r"(?:\n(?![ \t]*+>)[^\n]*+)"
_FOOTER = re.compile(
    rf"^-- ${_UNTIL_QUOTED}*+|^--$(?!\n(?-i:[a-z]++ ))(?:\n[^\n]++){{0,10}}+"
    r"|^(?:sent (?:from my|from mail for|with proton ?mail|via) |get outlook for )[^\n]{0,50}$"
    r"|^(?:confidentiality notice|disclaimer:|this (?:e-?mail|message|communication)\b"
    r"(?=[^.]{0,200}\b(?:confidential|privileged)\b)(?=[\s\S]{0,500}\b(?:intended|in error)\b))[^\n]*+(?:\n[^\n]++)*+"
    r"|^-----BEGIN PGP (?:SIGNED MESSAGE-----(?:\n[^\n]++)*+|SIGNATURE-----[^-]*+(?:-----END[^\n]*+)?)",
    _LINES,
)
_SIGN_OFF = re.compile(
    r"^[ \t]*+(?:(?:(?:with )?(?:best|kind|kindest|warm|many) )?(?:regards|wishes|thanks)|thank you|best|cheers"
    r"|all the best|sincerely(?: yours)?|yours(?: \w++)?|respectfully|take care),?[ \t]*+$"
    r"(?P<signature>(?:\n++(?!P\.? ?S\b)[^\n]{1,80}+$){1,8}+)(?=\s*+(?:\Z|P\.? ?S\b))",
    _LINES,
)


def _earlier_mail(body: str) -> Iterator[Span]:
    """Forwarded text and the mail being answered. Quoted lines with no attribution are block quotes."""
    forwarded = _FORWARDED.search(body)
    end = forwarded.start() if forwarded else len(body)
    attributions = list(_ATTRIBUTION.finditer(body, 0, end))
    yield from (Span(*attribution.span()) for attribution in attributions)
    if attributions:
        quoted = [Span(*line.span()) for line in _QUOTED_LINE.finditer(body, attributions[0].end(), end)]
        yield from quoted
        if not quoted:
            end = attributions[0].start()
    yield Span(end, len(body))


def read(body: str) -> list[Block]:
    own = blanked(body, sorted(_earlier_mail(body)))
    # Footers are sought in the whole body, where a quoted line still marks the end of a signature.
    own = blanked(own, matches(_FOOTER, body))
    for sign_off in _SIGN_OFF.finditer(own.rstrip()):
        if not any(map(reads_as_sentences, sign_off["signature"].split("\n"))):
            own = blanked(own, [Span(*sign_off.span("signature"))])
            break
    return plain.read(own)
