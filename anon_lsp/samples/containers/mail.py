"""A mail or a saved web page in MIME: every header, part and attachment, decoded."""

import ipaddress
import re
from collections.abc import Iterator
from contextlib import suppress
from email import errors, message_from_bytes
from email.header import decode_header
from email.message import Message
from email.policy import Compat32, Policy
from email.utils import collapse_rfc2231_value

from anon_lsp.samples.containers.binary import from_base64, unexamined
from anon_lsp.samples.containers.budget import Budget, PastLimitError, check_level
from anon_lsp.samples.parts import Embedded, Part
from anon_lsp.text.syntaxes import choose_syntax

MAX_HEADER_CHARACTERS = 100_000
_RECIPIENTS = frozenset({"to", "cc", "bcc", "in-reply-to", "references"})
_SENDERS = frozenset({"from", "sender", "resent-from", "organization", "organisation", "x-sender"})
_ENCODINGS = ("base64", "quoted-printable", "x-uuencode", "uuencode", "uue", "x-uue")
_UNENCODED = ("", "7bit", "8bit", "binary")
_UNDECODED = (errors.InvalidBase64LengthDefect, errors.NoBoundaryInMultipartDefect, errors.StartBoundaryNotFoundDefect)
_HEADERS = re.compile(rb"(?:From [^\n]*+\n)?(?:[!-9;-~]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+)++")
_MAIL_HEADER = re.compile(
    rb"(?im)^(?:mime-version|content-transfer-encoding|received|message-id):|^content-type: *\w+/"
)
_IP_ADDRESS = re.compile(r"(?i)(?<![\w.])(?:\d{1,3}(?:\.\d{1,3}){3}|(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4})(?!\w|\.\d)")
_VERSIONS = re.compile(r"mailer|agent|version|mimeole")
_HOST = r"[^\W_][\w-]*+(?:\.[\w-]++)*+"
# By the header's name, where in it a computer is named.
_HOSTS = {
    r".*message-id|content-id": rf"@(?![\dA-F]{{8}}\.[\dA-F]{{8}}>)({_HOST})",
    r".*received": rf"(?i)(?:\bfrom |helo[= ]|\()({_HOST})(?=[ )])(?<!\(version)(?<!\(using)",
    r".*(?:host|helo|machine|computer|workstation|originating|client|server).*": rf"^\W*({_HOST})\W*$",
}
_ANYBODYS_HOST = re.compile(
    r"(?i)localhost(?:\.localdomain)?|unknown|(?:.*\.)?(?:gmail\.com|google\.com|outlook\.com|yahoo\.com|icloud\.com"
    r"|proton\.me|protonmail\.(?:com|ch)|pm\.me|tuta(?:nota)?\.(?:com|de|io)|mhtml\.blink|invalid)"
)


class _AsWritten(Compat32):
    """Headers as plain strings, in UTF-8 where they are not ASCII."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # The library takes quadratic time over a header's parameters.
        if len(value) > MAX_HEADER_CHARACTERS or value.count(";") > 1000:
            raise PastLimitError("it has a header far longer than any real mail has")
        return re.sub(r"\r?\n", "", value).encode(errors="surrogateescape").decode(errors="replace")


def is_mail(data: bytes) -> bool:
    headers = _HEADERS.match(data, 0, 2**16)
    return bool(headers and _MAIL_HEADER.search(headers[0]))


def mail_contents(data: bytes, budget: Budget, is_draft: bool = False) -> Iterator[Part | Embedded]:
    """A draft's recipients are no leak. Those of a mail within it may well be the writer."""

    def counted(policy: "Policy[Message]") -> Message:
        budget.parts.spend()
        return Message(policy)

    for text in re.split(rb"\n(?=From \S+ +\w{3} \w{3} )", data) if data.startswith(b"From ") else [data]:
        try:
            message = message_from_bytes(text, policy=_AsWritten(message_factory=counted))
        except RecursionError:
            raise PastLimitError("its parts are nested far deeper than in any real mail") from None
        yield from _part(message, "", is_draft, 0)


def _part(message: Message, within: str, is_draft: bool, level: int) -> Iterator[Part | Embedded]:
    check_level(level)
    yield Part("other", f"the first line{within}", message.get_unixfrom() or "")
    for name, value in message.items():
        if not (is_draft and level == 0 and name.lower() in _RECIPIENTS):
            yield from _header(name, _decoded(value), f"the “{name[:60]}” header{within}")
    for header in ("content-type", "content-disposition"):
        for _, parameter in message.get_params([], header):
            if isinstance(parameter, tuple):
                yield Part("other", f"an attachment's name{within}", collapse_rfc2231_value(parameter))
    for text in (message.preamble, message.epilogue):
        yield Embedded(f"the text around the parts{within}", (text or "").encode(errors="surrogateescape"))
    encoding = message.get("content-transfer-encoding", "").strip().lower()
    name = _decoded(message.get_filename(""))
    if not message.is_multipart():
        yield _content(message, name, encoding, within, is_draft and level == 0)
        return
    is_attached = message.get_content_maintype() == "message"
    for part in message.get_payload():
        assert isinstance(part, Message)
        if is_attached and encoding in _ENCODINGS and not part.keys():
            # Against the standard, some programs encode a whole mail.
            part["content-transfer-encoding"] = encoding
        yield from _part(part, " of an attached mail" if is_attached else within, is_draft, level + 1)


def _content(message: Message, name: str, encoding: str, within: str, is_whole_draft: bool) -> Part | Embedded:
    subtype = message.get_content_subtype()
    place = (
        f"the attachment “{name}”{within}" if name else f"the mail's {subtype.replace('plain', 'text')} part{within}"
    )
    if encoding:
        message.replace_header("content-transfer-encoding", encoding)
    data = message.get_payload(decode=True)
    assert isinstance(data, bytes)
    if encoding not in _ENCODINGS + _UNENCODED or any(isinstance(d, _UNDECODED) for d in message.defects):
        return unexamined(place, "Its encoding is damaged or unknown.", data)
    charset = message.get_content_charset()
    if charset and not data.startswith((b"%PDF", b"{\\rtf")):
        # A draft was decoded as a whole, and is now UTF-8 whatever it declares.
        is_recoded = encoding in _UNENCODED and not data.isascii() and data.decode(errors="ignore").encode() == data
        with suppress(LookupError, ValueError):
            text = data.decode("utf-8" if is_recoded else charset)
            data = data if "\0" in text else text.encode()
    if str(message.get_param("delsp", "")).lower() == "yes":
        data = re.sub(rb" \r?\n", b"", data)
    syntax = choose_syntax(f"part.{subtype}" if subtype in ("html", "markdown") else name)
    # The body of a plain mail is the draft's own text.
    return Embedded(place, data, None if is_whole_draft and subtype == "plain" and not name else syntax)


def _decoded(value: str) -> str:
    try:
        pieces = decode_header(value)
    except errors.MessageError:
        return value
    texts = []
    for piece, charset in pieces:
        try:
            texts.append(piece if isinstance(piece, str) else piece.decode(charset or "raw-unicode-escape", "replace"))
        except (LookupError, ValueError):
            texts.append(piece.decode(errors="replace"))
    return "".join(texts)


def _header(name: str, value: str, place: str) -> Iterator[Part | Embedded]:
    name = name.lower()
    is_id = name.endswith(("message-id", "content-id"))
    yield Part("author" if name in _SENDERS else "other", place, (value.replace("@", " ") if is_id else value).strip())
    for encoded in re.findall(r"[A-Za-z0-9+/]{20,}+", value):
        yield Embedded(place, from_base64(encoded) or b"", routine=True)
    for candidate in () if _VERSIONS.search(name) else _IP_ADDRESS.findall(value.replace("IPv6:", " ")):
        with suppress(ValueError):
            if not (address := ipaddress.ip_address(candidate)).is_loopback and not address.is_unspecified:
                yield Part("machine", place, candidate)
    for header, pattern in _HOSTS.items():
        for host in re.findall(pattern, value) if re.fullmatch(header, name) else ():
            if not _ANYBODYS_HOST.fullmatch(host) and re.search(r"[^\W\d]", host):
                yield Part("machine", place, host)
