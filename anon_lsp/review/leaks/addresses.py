"""Mail addresses and home folders, wherever in a source they stand."""

import re
from collections.abc import Iterator

from anon_lsp.review.leaks.leak import TRACEABLE, Leak
from anon_lsp.text.spans import Span

# The search is for the "@", which is quick; the part before it is read backwards from there.
_DOMAIN = re.compile(
    r"(?:@(?:(?<= @) )?|[\[({<] ?at ?[\])}>] ?"
    r"|at(?<= at) (?=[\w.-]{1,63} dot (?:\w+ dot )?(?:com|org|net|edu|gov|[a-z]{2})\b))"
    r"(?:[^\W_][\w-]{0,62}+(?:\.| ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| dot )){1,8}"
    r"(?P<top>[a-z]{2,24})(?![^\W_]|\(|:[\w/~])",
    re.IGNORECASE,
)
_LOCAL_PART_BACKWARDS = re.compile(r" ?(?:\}[\w.,| -]{1,150}\{|(?:_\\|[\w.+-]|'(?=\w)){0,64}[^\W_])")
_FILE_TYPES = frozenset({"png", "jpg", "jpeg", "gif", "svg", "webp", "pdf", "js", "css", "html", "service"})

_HOME = re.compile(
    r"(?:/(?:home|Users)/|[\\/](?i:users\$?|(?<=\\)home(?:s|dirs)?\$?"
    r"|documents(?: |%20)and(?: |%20)settings)(?:\\\\?|/))"
    r"(?P<user>\w(?:[\w.-]|\\_)*+)"
)
_ROOT = re.compile(
    r"(?:(?<![\w./\\~)\]}-])|file:/*(?:localhost)?|\b[A-Za-z]:\\?|/(?:mnt|cygdrive)/[a-z]|/(?:var|usr|export|nfs)"
    r"|(?<=\s)-[A-Z]|\\\\[\w.-]+)$"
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
        is_mention = local[0][0] == " " and domain[0][0] == "@" and domain[0][1] != " "
        is_macro = source[start - 1 : start] == "\\" and local[0][-1] != "{"
        if not (is_mention or is_macro or local[0] == "tig"):
            yield Leak(Span(start, domain.end()), "mail address", f"A mail address {TRACEABLE}")


def home_paths(source: str) -> Iterator[Leak]:
    for match in _HOME.finditer(source):
        user = match["user"].rstrip(".")
        root = _ROOT.search(source, max(match.start() - 60, 0), match.start())
        if not root or user.lower() in _NOBODY:
            continue
        # Without a drive, "/users/12" is more often a route on a web site.
        if root[0] or match[0].startswith(("/home/", "/Users/")):
            message = f"This path holds the name of a computer account, “{user}”. Use a relative path."
            yield Leak(Span(root.start(), match.start("user") + len(user)), "home path", message, value=user)
