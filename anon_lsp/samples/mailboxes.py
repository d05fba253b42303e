"""Where the messages of an mbox lie, found without holding the mailbox in memory."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import parseaddr
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from anon_lsp.errors import UserError

MAX_MAILBOX_BYTES = 2 * 2**30
# What a writer typed comes before the attachments.
MAX_MESSAGE_BYTES = 2**20
HEAD_BYTES = 2**15
_CHUNK = 2**20

# A body's unescaped "From here on" is no separator: a header does not follow it, and it gives no time of day.
_SEPARATOR = re.compile(rb"\nFrom (?:[^\n]{0,200}\d:\d\d[^\n]{0,80}|\S{0,200}[ \r]*)\n(?=[!-9;-~]{1,80}:)")
_HEADER = re.compile(rb"(?:[!-9;-~]{1,80}:.*\n(?:[ \t].*\n)*+)++")
_MAIL_ONLY = re.compile(rb"(?im)^(?:message-id|mime-version|received|return-path|content-type):")
_FROM = re.compile(rb"\n(?i:from):([^\n]{0,500}(?:\n[ \t][^\n]{0,500}){0,3})")
_HEAD_END = re.compile(rb"\n\r?\n")


class MessagePlace(NamedTuple):
    path: Path
    start: int
    size: int

    def read(self) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.start)
            data = file.read(min(self.size, MAX_MESSAGE_BYTES))
        return re.sub(rb"(?m)^>(>*From )", rb"\1", data) if self.start else data


def is_mbox(opening: bytes) -> bool:
    return bool(_SEPARATOR.match(b"\n" + opening))


def is_message(opening: bytes) -> bool:
    """A memo may begin with "From:" too, but has none of the headers that mail programs add."""
    headers = _HEADER.match(opening)
    return bool(headers and _MAIL_ONLY.search(headers[0]) and _FROM.search(b"\n" + headers[0]))


def messages_in_mbox(path: Path) -> Iterator[tuple[MessagePlace, bytes]]:
    """Each message with its headers, after a line end."""
    size = path.stat().st_size
    if size > MAX_MAILBOX_BYTES:
        raise UserError(f"it is larger than {MAX_MAILBOX_BYTES // 2**30} GB; export the Sent folder alone")
    start, head = 0, b""
    with path.open("rb") as file:
        for origin in range(0, size, _CHUNK):
            # Each window holds one byte before its chunk, and the headers of a message that begins at its end.
            file.seek(max(origin - 1, 0))
            window = (b"" if origin else b"\n") + file.read(_CHUNK + HEAD_BYTES)
            for separator in _SEPARATOR.finditer(window):
                if separator.start() >= _CHUNK:
                    break
                if start:
                    yield MessagePlace(path, start, origin + separator.start() - start), head
                start, head = origin + separator.end() - 1, head_of(window, separator.end() - 1)
    if start:
        yield MessagePlace(path, start, size - start), head


def head_of(data: bytes, start: int = 0) -> bytes:
    end = _HEAD_END.search(data, start, start + HEAD_BYTES)
    return data[start : end.start() if end else start + HEAD_BYTES]


class Sender(NamedTuple):
    name: str
    address: str  # in lower case; empty where the message gives none


def sender_in(head: bytes) -> Sender:
    header = _FROM.search(head)
    return _parse_sender(header[1] if header else b"")


@lru_cache(maxsize=4096)
def _parse_sender(header: bytes) -> Sender:
    text = " ".join(header.decode(errors="replace").split())[:300]
    # Outlook leaves the comma of "Last, First" unquoted, which would make two addresses of one.
    bracketed = re.fullmatch(r"(.*)<([^<>]*)>", text)
    name, address = (bracketed[1], bracketed[2]) if bracketed else parseaddr(text)
    if name.isascii():
        try:
            name = str(make_header(decode_header(name)))
        except (HeaderParseError, LookupError, ValueError):
            name = ""
    return Sender(name.strip(" \"'"), address.strip().lower())
