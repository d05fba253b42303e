"""A mail, with or without its headers, as an editor or an .eml file holds it."""

import binascii
import codecs
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import HeaderParser

from anon_lsp.text.blocks import OPAQUE, Block, Run
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import html, mail_body, plain
from anon_lsp.text.syntaxes.line_ends import with_any_line_ends
from anon_lsp.text.syntaxes.masks import as_ascii

_HEADERS = re.compile(
    r"(?:From [^\n]*+\n)?(?:[\w-]++:[^\n]*+\n?(?:[ \t][^\n]*+\n?)*+)++(?:--text follows this line--)?"
)
_KNOWN_HEADER = re.compile(r"^(?:from|to|cc|subject|date|received|message-id|content-[\w-]++):", re.M | re.I)
_QUOTED_PRINTABLE = re.compile(r"=[\dA-Fa-f]{2}|=[ \t]*+\n|.", re.DOTALL)
_BASE64 = re.compile(r"[A-Za-z\d+/]", re.ASCII)
_WORD_OR_SPACE = re.compile(r"\w+|.", re.DOTALL)

escape = plain.escape


def _text_parts(source: str, start: int, end: int, depth: int = 0) -> Iterator[tuple[Message, Span]]:
    """The standard library's parser reads the headers, but cannot say where a part's body lies."""
    check_nesting(depth)
    found = _HEADERS.match(source, start, end)
    head = found[0] if found and _KNOWN_HEADER.search(found[0]) else ""
    headers, start = HeaderParser().parsestr(as_ascii(head)), start + len(head)
    is_multipart = headers.get_content_maintype() == "multipart"
    boundary = re.compile(rf"^--{re.escape(headers.get_boundary(''))}(--)?[ \t]*+$\n?", re.MULTILINE)
    if is_multipart and (marks := list(boundary.finditer(source, start, end))):
        ends = [*(mark.start() for mark in marks[1:]), end]
        parts = [
            part
            for mark, stop in zip(marks, ends, strict=True)
            if not mark[1]
            for part in _text_parts(source, mark.end(), stop, depth + 1)
        ]
        yield from parts[:1] if headers.get_content_subtype() == "alternative" else parts
    elif headers.get_content_disposition() != "attachment" and (
        is_multipart or headers.get_content_type() in ("text/plain", "text/html")
    ):
        yield headers, Span(start, end)


def _quoted_printable(source: str, body: Span) -> Iterator[tuple[bytes, int, int]]:
    for unit in _QUOTED_PRINTABLE.finditer(source, *body):
        data = unit[0].encode(errors="replace")
        if not unit[0].endswith("\n") or len(data) == 1:
            yield binascii.a2b_qp(data) if len(data) == 3 and unit[0][0] == "=" else data, *unit.span()


def _base64(source: str, body: Span) -> Iterator[tuple[bytes, int, int]]:
    places = [digit.start() for digit in _BASE64.finditer(source, *body)]
    digits = "".join(source[place] for place in places[: len(places) - (len(places) % 4 == 1)])
    for number, byte in enumerate(binascii.a2b_base64(digits + "==")):
        place = places[number * 4 // 3]
        yield bytes([byte]), place, place + 1


def _decoded(units: Iterator[tuple[bytes, int, int]], charset: str) -> tuple[str, list[Span]]:
    """The text, and the source of each of its characters."""
    try:
        b"a".decode(charset, "replace")
    except (LookupError, ValueError):
        charset = "utf-8"
    decoder = codecs.getincrementaldecoder("utf-8" if "16" in charset or "32" in charset else charset)("replace")
    characters, places, first = [], [], None
    for data, start, end in units:
        first = start if first is None else first
        if character := decoder.decode(data)[-1:]:
            characters.append(character)
            places.append(Span(first, end))
            first = None
    return "".join(characters), places


def _in_source(run: Run, text: str, places: list[Span]) -> Iterator[Run]:
    """Never editable: new text would have to be encoded, and its lines folded."""
    if run.reads_as and (OPAQUE in run.reads_as or run.reads_as != text[run.start : run.end]):
        yield Run(places[run.start].start, places[run.end - 1].end, run.reads_as)
        return
    for word in _WORD_OR_SPACE.finditer(text, run.start, run.end):
        yield Run(places[word.start()].start, places[word.end() - 1].end, word[0])


def _read_part(source: str, headers: Message, body: Span) -> Iterator[Block]:
    read_text = html.read if headers.get_content_subtype() == "html" else mail_body.read
    transfer = str(headers.get("content-transfer-encoding", "")).strip().lower()
    if units := {"quoted-printable": _quoted_printable, "base64": _base64}.get(transfer):
        text, places = _decoded(units(source, body), headers.get_content_charset("utf-8"))
        for block in with_any_line_ends(read_text, text):
            yield block._replace(runs=tuple(part for run in block.runs for part in _in_source(run, text, places)))
        return
    for block in read_text(source[body.start : body.end]):
        runs = tuple(Run(start + body.start, end + body.start, reads_as) for start, end, reads_as in block.runs)
        yield block._replace(runs=runs)


def read(source: str) -> list[Block]:
    parts = _text_parts(source, 0, len(source))
    return [block for headers, body in parts for block in _read_part(source, headers, body)]
