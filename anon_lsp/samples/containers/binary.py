"""Bytes that we have no reader for, and bytes that are spelt as text."""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from urllib.parse import unquote_to_bytes

from anon_lsp.samples.parts import Embedded, Part

# Shorter runs arise by chance in packed data.
_ASCII = re.compile(rb"[ -~]{12,}")
_UTF_16 = re.compile(rb"(?:[ -~\xc0-\xff]\0){4,}+")
_LETTERS = re.compile(r"[^\W\d_]{3}")
_DATA_URI = re.compile(
    r"data:(?P<type>[\w.+-]{1,40}/[\w.+-]{1,80})?(?:;[\w-]{1,40}=[\w.-]{1,80}){0,4}"
    r"(?:;base64,(?P<base64>(?:[\w+/=%-]|\s++(?=[\w+/=]{16}|[\w+/=]{1,15}\s*+[\"')]))++)|(?:;utf8)?,(?P<quoted>[^\s\"<>)]++))",
    re.IGNORECASE | re.ASCII,
)
# How pictures, zips, PDFs and old Office files start in base64.
_ENCODED_FILE = re.compile(
    r"(?:iVBORw0KGgo|/9j/4|/9j/2|R0lGOD|UEsDB|JVBERi0|0M8R4KGx)[A-Za-z0-9+/]{20,}+(?:\r?\n[A-Za-z0-9+/]++)*+"
)
_ARMOUR = re.compile(r"(?m)^(?:begin(?:-base64)? [0-7]{3} \S|=ybegin |-----BEGIN (?:PGP|PKCS7|CERTIFICATE))")
_FONT_OR_COLOUR_PROFILE = re.compile(
    rb"(?:\0\x01\0\0|OTTO|true)\0|ttcf\0|wOF[F2](?:\0\x01\0\0|OTTO|true)|.{36}acsp", re.DOTALL
)


def is_machinery(data: bytes) -> bool:
    return bool(_FONT_OR_COLOUR_PROFILE.match(data))


def strings(data: bytes) -> str:
    """The runs of readable characters, one to a paragraph."""
    narrow = (match[0].decode() for match in _ASCII.finditer(data))
    wide = (match[0].decode("utf-16-le") for match in _UTF_16.finditer(data))
    return "\n\n".join(dict.fromkeys(run for runs in (narrow, wide) for run in runs if _LETTERS.search(run)))


def unexamined(place: str, why: str, data: bytes) -> Part:
    return Part("unexamined", place, why, fingerprint=sha256(data).hexdigest()[:12])


def from_base64(text: str | bytes) -> bytes | None:
    with suppress(ValueError):
        return binascii.a2b_base64(unquote_to_bytes(text).replace(b"-", b"+").replace(b"_", b"/") + b"==")
    return None


def files_in_text(text: str) -> Iterator[Part | Embedded]:
    """Files that are written into a text, as a picture is into a saved web page."""
    for uri in _DATA_URI.finditer(text):
        kind = (uri["type"] or "").lower()
        place = f"the inline {'picture' if kind.startswith('image/') else 'file'}"
        data = from_base64(uri["base64"]) if uri["base64"] else unquote_to_bytes(uri["quoted"].encode(errors="replace"))
        if data is None:
            yield unexamined(place, "Its encoding is damaged.", uri[0].encode())
        elif kind or uri["base64"]:
            yield Embedded(place, data, {"text/html": "html", "text/plain": "text"}.get(kind))
    for encoded in _ENCODED_FILE.findall(without_files(text)):
        yield Embedded("the encoded file", from_base64(encoded) or from_base64(encoded[:-1]) or b"")
    if armour := _ARMOUR.search(text):
        rest = text[armour.start() :].encode(errors="replace")
        yield unexamined("the encoded block", "It is a file, a key or a signature, which may name its owner.", rest)


def without_files(text: str) -> str:
    return _DATA_URI.sub(" ", text)
