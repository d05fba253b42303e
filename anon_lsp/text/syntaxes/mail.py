"""A mail, with or without its headers, as an editor or an .eml file holds it."""

import binascii
import codecs
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import HeaderParser
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.text.blocks import OPAQUE, Block, Run
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import html, mail_body, plain
from anon_lsp.text.syntaxes.masks import as_ascii

_HEADERS = re.compile(
    r"(?:From [^\n]*+\n)?(?:[\w-]++:[^\n]*+\n?(?:[ \t][^\n]*+\n?)*+)++(?:--text follows this line--)?"
)
_KNOWN_HEADER = re.compile(r"^(?:from|to|cc|subject|date|received|message-id|content-[\w-]++):", re.M | re.I)
_QUOTED_PRINTABLE = re.compile(r"=[\dA-Fa-f]{2}|=[ \t]*+\n|.", re.DOTALL)
_BASE64 = re.compile(r"[A-Za-z\d+/]", re.ASCII)
_WORD_OR_SPACE = re.compile(r"\w+|.", re.DOTALL)

escape = plain.escape


class _Part(NamedTuple):
    headers: Message
    body: Span
    is_body: bool = True  # and neither an attachment nor the body's second form
    has_twin: bool = False

    @property
    def is_html(self) -> bool:
        return self.headers.get_content_subtype() == "html"

    @property
    def transfer(self) -> str:
        return str(self.headers.get("content-transfer-encoding", "")).strip().lower()


def is_attachment(headers: Message) -> bool:
    named = f"{headers.get('content-disposition', '')};{headers.get('content-type', '')}"
    return headers.get_content_disposition() == "attachment" or bool(re.search(r";\s*+(?:file)?name[*=]", named))


def charset_of(headers: Message) -> str:
    """As in a browser, the labels of ASCII and Latin-1 stand for cp1252, which extends both."""
    label = headers.get_content_charset("utf-8")
    return "cp1252" if label in ("us-ascii", "iso-8859-1") else label


def _text_parts(source: str, start: int, end: int, depth: int = 0) -> Iterator[_Part]:
    """The standard library's parser reads the headers, but cannot say where a part's body lies."""
    check_nesting(depth)
    found = _HEADERS.match(source, start, end)
    head = found[0] if found and _KNOWN_HEADER.search(found[0]) else ""
    headers, start = HeaderParser().parsestr(as_ascii(head)), start + len(head)
    is_multipart = headers.get_content_maintype() == "multipart"
    boundary = re.compile(rf"^--{re.escape(headers.get_boundary(''))}(--)?[ \t]*+$\n?", re.MULTILINE)
    if is_multipart and (marks := list(boundary.finditer(source, start, end))):
        ends = [*(mark.start() for mark in marks[1:]), end]
        places = [(mark.end(), stop) for mark, stop in zip(marks, ends, strict=True) if not mark[1]]
        children = [parts for place in places if (parts := list(_text_parts(source, *place, depth + 1)))]
        are_twins = headers.get_content_subtype() == "alternative" and len(children) > 1
        for number, parts in enumerate(children):
            for part in parts:
                yield part._replace(is_body=part.is_body and not number, has_twin=True) if are_twins else part
    elif headers.get_content_type() == "message/rfc822":
        start += source.startswith("\n", start, end)
        yield from (part._replace(is_body=False) for part in _text_parts(source, start, end, depth + 1))
    elif (is_multipart or headers.get_content_maintype() == "text") and source[start:end].strip():
        is_prose = is_multipart or headers.get_content_subtype() in ("plain", "html")
        yield _Part(headers, Span(start, end), is_prose and not (depth and is_attachment(headers)))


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
    b"a".decode(charset, "replace")  # raises for a codec that is not of text
    decoder = codecs.getincrementaldecoder(charset)("replace")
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


_TRANSFERS = {"quoted-printable": _quoted_printable, "base64": _base64}


def _text_of(source: str, part: _Part) -> tuple[str, list[Span] | None]:
    """With lines that end in LF. An encoded part comes with the source of each character."""
    if part.transfer not in _TRANSFERS:
        return source[part.body.start : part.body.end], None
    try:
        text, places = _decoded(_TRANSFERS[part.transfer](source, part.body), charset_of(part.headers))
    except (LookupError, TypeError, ValueError):
        raise UserError("a part of the mail is damaged, or its character set is unknown") from None
    kept = [number for number in range(len(text)) if not text.startswith("\r\n", number)]
    return "".join(text[number] for number in kept).replace("\r", "\n"), [places[number] for number in kept]


def _placed(block: Block, part: _Part, text: str, places: list[Span] | None, locked: bool) -> Block:
    if places is not None:
        return block._replace(runs=tuple(piece for run in block.runs for piece in _in_source(run, text, places)))
    origin = part.body.start
    runs = (
        Run(start + origin, end + origin, reads_as or (text[start:end] if locked else None))
        for start, end, reads_as in block.runs
    )
    return block._replace(runs=tuple(runs))


def _blocks(text: str, part: _Part) -> list[Block]:
    return html.read(text) if part.is_html else plain.read(text)


def _why_locked(parts: list[_Part]) -> str:
    advice = "Make the changes in your mail program, or save the text as a .txt file and fix that."
    if any(part.is_body and part.has_twin for part in parts):
        return f"This mail holds its text twice, plain and as HTML, and an edit would change only one. {advice}"
    if transfers := [part.transfer for part in parts if part.is_body and part.transfer in _TRANSFERS]:
        return f"This mail's text is encoded as {transfers[0]}, which cannot be edited in place. {advice}"
    return ""


def why_read_only(source: str) -> str:
    """Empty if the mail can be edited."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    return _why_locked(list(_text_parts(source, 0, len(source))))


def read(source: str) -> list[Block]:
    parts = list(_text_parts(source, 0, len(source)))
    locked = bool(_why_locked(parts))
    blocks = []
    for part in (part for part in parts if part.is_body):
        text, places = _text_of(source, part)
        body = mail_body.sort_out(text, part.is_html)
        blocks += [_placed(block, part, text, places, locked) for block in _blocks(body.own, part)]
        if body.is_open:
            break
    return blocks
