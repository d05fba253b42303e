"""What the sender of a message typed, as a source for the mail syntax."""

import codecs
import email
import re
from email.message import Message
from email.utils import collapse_rfc2231_value

from anon_lsp.errors import UserError
from anon_lsp.samples.html_mail import html_as_text
from anon_lsp.text.encoding import decode

_MAX_PARTS = 100
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# Mail programs give these labels to whatever the platform wrote.
_UNRELIABLE_CHARSETS = (None, "us-ascii", "iso-8859-1", "unknown-8bit")


def without_byte_order_mark(data: bytes) -> bytes:
    """A message that a text editor has saved again."""
    if not data.startswith(_MARKS):
        return data
    return data.decode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-16", "ignore").encode()


def typed_text(data: bytes) -> str:
    """A UserError says why a message holds nothing of its sender's."""
    data = without_byte_order_mark(data)
    # The standard library's parser recurses into parts, and takes quadratic time over a header's parameters.
    if len(re.findall(rb"(?im)^content-type:", data)) > _MAX_PARTS:
        raise UserError("it has an absurd number of parts")
    if re.search(rb"(?im)^content-(?:type|disposition):.{2000}", re.sub(rb"\n[ \t]", b"", data)):
        raise UserError("it is damaged")
    try:
        return _body_of(email.message_from_bytes(data))
    except (LookupError, TypeError, ValueError):
        raise UserError("it is damaged, or its character set is unknown") from None


def _body_of(message: Message) -> str:
    if str(message.get("Auto-Submitted", "no")).strip().lower() != "no" or "X-Autoreply" in message:
        raise UserError("it was sent automatically")
    parts = _own_parts(message)
    if any(part.get_content_type() in _ENCRYPTED for part in parts):
        raise UserError("it is encrypted")
    for content_type, convert in (("text/plain", str), ("text/html", html_as_text)):
        texts = (convert(_text_of(part)) for part in parts if part.get_content_type() == content_type)
        if text := next((text for text in texts if text.strip()), ""):
            if "-----BEGIN PGP MESSAGE-----" in text:
                raise UserError("it is encrypted")
            return text
    return ""


def _own_parts(message: Message) -> list[Message]:
    """Neither attachments nor the parts of a forwarded message."""
    payload = message.get_payload()
    if message.get_content_maintype() != "multipart" or not isinstance(payload, list):
        return [message]
    inline = [p for p in payload if isinstance(p, Message) and p.get_content_disposition() != "attachment"]
    return [message, *(leaf for part in inline for leaf in _own_parts(part))]


def _text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    charset = part.get_content_charset()
    text = decode(data).text if charset in _UNRELIABLE_CHARSETS else data.decode(str(charset), "replace")
    text = text.replace("\r\n", "\n")
    if _parameter(part, "format") == "flowed":
        return _unflowed(text, delete_space=_parameter(part, "delsp") == "yes")
    return text


def _parameter(part: Message, name: str) -> str:
    return collapse_rfc2231_value(part.get_param(name, "")).lower()


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next line of the same depth of quotation."""
    parts: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth != open_depth or content == "-- ":
            parts.append(f"\n{'>' * depth}{' ' * bool(depth)}")
        flows = content.endswith(" ") and content != "-- "
        parts.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(parts)[1:]
