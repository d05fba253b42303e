"""What the sender of a message typed, as plain text."""

import codecs
import email
import re
from email.message import Message
from email.utils import collapse_rfc2231_value

from anon_lsp.errors import UserError
from anon_lsp.text.encoding import decode
from anon_lsp.text.syntaxes.mail import charset_of, is_attachment
from anon_lsp.text.syntaxes.mail_body import sort_out

_MAX_PARTS = 100
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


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
    texts = []
    for part in _body_parts(message):
        source = _text_of(part)
        if "-----BEGIN PGP MESSAGE-----" in source:
            raise UserError("it is encrypted")
        body = sort_out(source, part.get_content_subtype() == "html")
        texts.append(body.own_text)
        if body.is_open:
            break
    return "\n\n".join(texts)


def _body_parts(message: Message) -> list[Message]:
    """In order, and in one form. Neither attachments nor the parts of a forwarded message."""
    if message.get_content_type() in _ENCRYPTED:
        raise UserError("it is encrypted")
    payload = message.get_payload()
    if message.get_content_maintype() != "multipart" or not isinstance(payload, list):
        is_text = message.get_content_type() in ("text/plain", "text/html")
        return [message] if is_text and str(payload).strip() else []
    children = [_body_parts(part) for part in payload if isinstance(part, Message) and not is_attachment(part)]
    if message.get_content_subtype() == "alternative":
        return next(filter(None, children), [])
    return [part for parts in children for part in parts]


def _text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = data.decode(charset_of(part), "replace") if part.get_content_charset() else decode(data).text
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
