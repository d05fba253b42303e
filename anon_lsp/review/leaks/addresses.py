"""Mail addresses, phone numbers and home folders, wherever in a source they stand."""

import re
from collections.abc import Iterator

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.spans import Span

_TRACEABLE = "can be traced to its owner. Remove it, or allow it if it is meant to be seen."

# The search is for the "@", which is quick; the part before it is read backwards from there.
_DOMAIN = re.compile(
    r"(?:@|%40|&#64;|[\[({]at[\])}] ?)"
    r"(?:[^\W_][\w-]{0,62}+(?:\.| ?[\[({]dot[\])}] ?)){1,8}(?P<top>[a-z]{2,24})(?![^\W_]|\(|:[\w/~])",
    re.IGNORECASE,
)
_LOCAL_PART_BACKWARDS = re.compile(r" ?(?:\}[\w.,| -]{1,150}\{|(?:_\\|[\w.+-]|'(?=\w)){0,64}[^\W_])")
_FILE_TYPES = frozenset({"png", "jpg", "jpeg", "gif", "svg", "webp", "pdf", "js", "css", "html", "service"})

_FIGURES = re.compile(
    r"[+(\d](?<![\w.,/=#$£€%+-].)(?:[\d()+]|[ \xa0.\u2010-\u2013-](?=[\d(+])){6,40}+(?![\w/%]|[.,]\d)"
)
_GROUP = re.compile(r"\S+")
_MAX_GROUPS = 6
_PLAIN_SEPARATORS = str.maketrans("\xa0\u2010\u2011\u2012\u2013", " ----")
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
    r"(?:/(?:home|Users)/|[\\/](?i:users|documents(?: |%20)and(?: |%20)settings)(?:\\\\?|/))"
    r"(?P<user>\w(?:[\w.-]|\\_)*+)"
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
            yield Leak(Span(start, domain.end()), "mail address", f"A mail address {_TRACEABLE}")


def phone_numbers(source: str) -> Iterator[Leak]:
    for figures in _FIGURES.finditer(source):
        groups = [Span(*group.span()) for group in _GROUP.finditer(source, *figures.span())]
        reported = 0
        for first, group in enumerate(groups):
            for last in reversed(groups[first : first + _MAX_GROUPS]) if group.start >= reported else ():
                span = _unbracketed(source, group.start, last.end)
                number = source[span.start : span.end].translate(_PLAIN_SEPARATORS)
                # Among other figures, as in a table, only its punctuation can mark a number out.
                stands_out = (group, last) == (groups[0], groups[-1]) or re.search(r"[(+-]", number)
                if stands_out and _is_phone(number, source, span.start):
                    reported = last.end
                    yield Leak(span, "phone number", f"A phone number {_TRACEABLE}")
                    break


def _unbracketed(source: str, start: int, end: int) -> Span:
    """Without the brackets around a number, but with those around its area code."""
    number = source[start:end].rstrip("()")
    return Span(start + (number.count("(") > number.count(")") and number[0] == "("), start + len(number))


def _is_phone(number: str, source: str, start: int) -> bool:
    if not 7 <= sum(map(str.isdigit, number)) <= 15:
        return False
    before = " ".join(source[max(start - 40, 0) : start].split())
    if _PHONE_SHAPES.fullmatch(number):
        return not _OTHER_CUE.search(before)
    return not _DATES.fullmatch(number) and bool(_PHONE_CUE.search(before))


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
