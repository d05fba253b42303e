"""Mail addresses, phone numbers and home folders, wherever in a source they stand."""

import re
from collections.abc import Iterator

from anon_lsp.leaks.leak import Leak
from anon_lsp.text.spans import Span

# The search is for the "@", which is quick; the part before it is read backwards from there.
_DOMAIN = re.compile(
    r"(?:@|%40|&#64;|[\[({]at[\])}] ?)"
    r"(?:[^\W_][\w-]{0,62}+(?:\.| ?[\[({]dot[\])}] ?)){1,8}(?P<top>[a-z]{2,24})(?![^\W_]|\(|:[\w/~])",
    re.IGNORECASE,
)
_LOCAL_PART_BACKWARDS = re.compile(r" ?(?:\}[\w.,| -]{1,150}\{|(?:_\\|[\w.+-]|'(?=\w)){0,64}[^\W_])")
_FILE_TYPES = frozenset({"png", "jpg", "jpeg", "gif", "svg", "webp", "pdf", "js", "css", "html", "service"})

_NUMBER = re.compile(r"[+(\d](?<![\w.,/=#$£€%+-].)(?:[\d()]|[ \xa0.\u2010-\u2013-](?=[\d(])){6,24}+(?![\w/%]|[.,]\d)")
_SEPARATORS = re.compile(r"[\xa0\u2010-\u2013]")
_PHONE_SHAPES = re.compile(
    r"(?:\+|00(?=\d\d? ))[1-9](?!\d*\.\d+$)(?!\d{0,2}(?: \d{3})* 000$)(?:[ .()-]{0,2}\d){7,14}"  # international
    r"|(?:1[ .-]?)?(?:\([2-9]\d\d\)[ -]?\d{3}[ .-]|[2-9]\d\d[ -]\d{3}-|[2-9]\d\d\.\d{3}\.)\d{4}"  # North American
    r"|\(?0[1-9]\d{0,2}\)? \d{3,4}[ -]\d{4}|\(?0[1-9]\d{3}\)? \d{3} ?\d{3}|04\d\d \d{3} \d{3}"  # British, Australian
    r"|0[1-9](?:[ .]\d\d){4}"  # French
)
_PHONE_CUE = re.compile(
    r"\b(?:(?:tele)?phone|tel|mobile|cell|fax|whatsapp|signal|call|ring|dial|(?:text|reach|contact) (?:me|us)"
    r"|(?:my|our) number)\b(?: (?:me|us|him|her|number|no|is|was|at|on)\b){0,3}[.: ]{0,3}$",
    re.IGNORECASE,
)
_OTHER_CUE = re.compile(
    r"\b(?:isbn|issn|doi|case|invoice|serial|order|part|permit|docket|patent|id|ref|reference|account)\b"
    r"(?: (?:number|no)\b)?[.:# ]{0,3}$",
    re.IGNORECASE,
)
_DATES = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4}|(?:19|20)\d\d[ -](?:19|20)\d\d|\d+\.\d+")

_HOME = re.compile(
    r"(?:/(?:home|Users)/|[\\/](?i:users|documents(?: |%20)and(?: |%20)settings)(?:\\\\?|/))(?P<user>\w(?:[\w.-]|\\_)*+)"
)
_ROOT = re.compile(
    r"(?:(?<![\w./\\~)\]}-])|file:/*(?:localhost)?|\b[A-Za-z]:\\?|/(?:mnt|cygdrive)/[a-z]|/(?:var|usr|export|nfs)"
    r"|(?<=\s)-[A-Z])$"
)
_NOBODY = frozenset(
    [
        "user",
        "username",
        "user_name",
        "user-name",
        "you",
        "yourname",
        "your_name",
        "your-name",
        "yourusername",
        "me",
        "name",
        "myuser",
        "public",
        "shared",
        "default",
        "all",
        "runner",
        "ubuntu",
        "vagrant",
        "admin",
        "administrator",
        "linuxbrew",
        "index.html",
    ]
)


def mail_addresses(source: str) -> Iterator[Leak]:
    for domain in _DOMAIN.finditer(source):
        local = _LOCAL_PART_BACKWARDS.match(source[max(domain.start() - 160, 0) : domain.start()][::-1])
        if not local or domain["top"].lower() in _FILE_TYPES:
            continue
        start = domain.start() - local.end()
        is_mention = local[0][0] == " " and domain[0][0] not in "[({"
        is_macro = source[start - 1 : start] == "\\" and local[0][-1] != "{"
        if not (is_mention or is_macro or local[0] == "tig"):
            message = "A mail address can be traced to its owner. Remove it, or allow it if it is meant to be seen."
            yield Leak(Span(start, domain.end()), "mail address", message)


def phone_numbers(source: str) -> Iterator[Leak]:
    for match in _NUMBER.finditer(source):
        start, number = match.start(), match[0].rstrip("()")
        if (number.startswith("(") and ")" not in number) or number.startswith("(("):
            start, number = start + 1, number[1:]
        if _is_phone(_SEPARATORS.sub(lambda mark: " " if mark[0] == "\xa0" else "-", number), source, start):
            message = "A phone number can be traced to its owner. Remove it, or allow it if it is meant to be seen."
            yield Leak(Span(start, start + len(number)), "phone number", message)


def _is_phone(number: str, source: str, start: int) -> bool:
    before = " ".join(source[max(start - 40, 0) : start].split())
    if _PHONE_SHAPES.fullmatch(number):
        return not _OTHER_CUE.search(before)
    digits = sum(map(str.isdigit, number))
    return 7 <= digits <= 15 and not _DATES.fullmatch(number) and bool(_PHONE_CUE.search(before))


def home_paths(source: str) -> Iterator[Leak]:
    for match in _HOME.finditer(source):
        user = match["user"].rstrip(".")
        root = _ROOT.search(source, max(match.start() - 20, 0), match.start())
        if not root or user.lower() in _NOBODY:
            continue
        # Without a drive, "/users/12" is more often a route on a web site.
        if root[0] or match[0].startswith(("/home/", "/Users/")):
            message = f"This path holds the name of a computer account, “{user}”. Use a relative path."
            yield Leak(Span(root.start(), match.start("user") + len(user)), "home path", message, value=user)
