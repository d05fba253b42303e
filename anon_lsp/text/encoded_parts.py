"""The text parts of a mail that cannot be read as they stand in its source."""

import re
from collections.abc import Iterator
from email import message_from_string
from typing import NamedTuple

from anon_lsp.text.limits import MAX_NESTING, check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.mail import charset_of

_ENCODED = re.compile(r"content-transfer-encoding:\s*+(?:base64|quoted-printable)", re.IGNORECASE)


class EncodedPart(NamedTuple):
    span: Span
    text: str
    syntax: str


def encoded_parts(source: str) -> Iterator[EncodedPart]:
    """Attached text too, and the parts of a forwarded mail."""
    try:
        parts = list(message_from_string(source).walk()) if _ENCODED.search(source) else []
    except RecursionError:
        return check_nesting(MAX_NESTING + 1)
    position = 0
    for part in parts:
        is_text = part.get_content_maintype() == "text"
        if not (is_text and _ENCODED.match(f"content-transfer-encoding:{part['content-transfer-encoding']}")):
            continue
        written, data = str(part.get_payload()), part.get_payload(decode=True)
        assert isinstance(data, bytes)
        try:
            text = data.decode(charset_of(part), "replace")
        except (LookupError, ValueError):
            text = data.decode(errors="replace")
        start = max(source.find(written, position), position)
        position = min(start + len(written), len(source))
        yield EncodedPart(Span(start, position), text, "html" if part.get_content_subtype() == "html" else "text")
