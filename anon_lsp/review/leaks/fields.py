"""Places in markup that are meant for the author's name, employer or address."""

import re
from collections.abc import Iterator

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.spans import Span

_KEYS = (
    r"(?:authors?(?:[_-]?name)?|creator|byline|reviewer|affiliations?|institut(?:e|ion)|organi[sz]ation|e-?mail"
    r"|orcid|contact|copyright|twitter|github)"
)
_LINE_START = r"(?<![^\r\n])"
_VALUE = r"[ \t]*+(?P<value>[^\r\n]*+)"
_FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+)[ \t]*[\r\n].{0,20000}?[\r\n](?:\1|\.\.\.)", re.DOTALL)
# With the list or table below it.
_FRONT_MATTER_FIELD = re.compile(
    rf"{_LINE_START}([ \t]*+){_KEYS}[ \t]*+[:=](?P<value>[^\r\n]*+(?:\r?\n\1(?:[ \t]|- )[^\r\n]*+)*+)",
    re.IGNORECASE,
)
_TITLE_BLOCK = re.compile(rf"\A%[^\r\n]*+\r?\n%{_VALUE}")
_BYLINE = re.compile(
    rf"{_LINE_START}[*_]{{0,2}}(?i:authors?|written by|prepared by|reviewer|reviewed by)[*_]{{0,2}}:[*_]{{0,2}}"
    r"[ \t]*+(?P<value>[A-Z][^\r\n]{0,80}+)(?![^\r\n])"
)
_BYLINE_WITHIN = 1000
_META = re.compile(
    r"<meta\b(?=[^<>]*\b(?:name|property)=[\"']?(?:[\w.]+[:._])?(?:author|creator)\b)"
    r"[^<>]*\bcontent=(?P<value>\"[^\"<>]*\"|'[^'<>]*'|[^\s<>]+)",
    re.IGNORECASE,
)
_BRACED = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,500}+\}){0,1000}+\}){0,3000}+"
_BY_SYNTAX = {
    "markdown": (_TITLE_BLOCK, _META),
    "html": (_META,),
    "latex": (
        re.compile(
            r"(?:\\(?:author|affil|affiliation|institute|institution|address|email|orcid|thanks|signature|icmlauthor)"
            rf"\*?\s?(?:\[[^\[\]]{{0,200}}+\])?\s?|pdfauthor ?= ?)\{{(?P<value>{_BRACED})\}}"
        ),
    ),
    "org": (re.compile(rf"#\+(?:author|email):{_VALUE}", re.IGNORECASE),),
    "rst": (
        re.compile(rf"{_LINE_START}[ \t]*+(?::{_KEYS}:|\.\. (?:section|module|code)author::){_VALUE}", re.IGNORECASE),
    ),
    "mail": (
        re.compile(rf"\A(?:[^\r\n]++\r?\n){{0,500}}?(?i:from):{_VALUE}"),
        re.compile(rf"\A(?:[^\r\n]++\r?\n){{0,500}}?(?i:organization):{_VALUE}"),
    ),
    "gitcommit": (re.compile(rf"{_LINE_START}(?:signed-off|co-authored)-by:{_VALUE}", re.IGNORECASE),),
}
_MARKUP = re.compile(r"\\[a-zA-Z]+|\b(?:name|affiliation)s?:|\{\{.{0,80}?\}\}")
_PLACEHOLDER_WORDS = frozenset(
    [
        "a",
        "an",
        "the",
        "s",
        "anon",
        "anonymous",
        "anonymized",
        "anonymised",
        "author",
        "authors",
        "institution",
        "affiliation",
        "submission",
        "paper",
        "id",
        "name",
        "names",
        "redacted",
        "withheld",
        "removed",
        "omitted",
        "hidden",
        "blind",
        "blinded",
        "double",
        "under",
        "for",
        "peer",
        "review",
        "reviewer",
        "referee",
        "unknown",
        "none",
        "null",
        "nil",
        "false",
        "true",
        "n",
        "user",
        "admin",
        "administrator",
        "microsoft",
        "office",
        "python",
        "docx",
    ]
)


def names_somebody(value: str) -> bool:
    """False for an empty field and for "Anonymous Author(s)"."""
    return not _PLACEHOLDER_WORDS.issuperset(re.findall(r"[^\W\d_]+", _MARKUP.sub(" ", value).lower())) or bool(
        re.search(r"\d{4}-\d{4}-\d{4}", value)  # an ORCID
    )


def author_fields(source: str, syntax: str) -> Iterator[Leak]:
    matches = [match for pattern in _BY_SYNTAX.get(syntax, ()) for match in pattern.finditer(source)]
    if front_matter := _FRONT_MATTER.match(source):
        matches += _FRONT_MATTER_FIELD.finditer(source, 0, front_matter.end())
    matches += _BYLINE.finditer(source, front_matter.end() if front_matter else 0, _BYLINE_WITHIN)
    for match in matches:
        value = match["value"].strip(" \t\r\n\"'[]-")
        if names_somebody(value):
            start = source.index(value, match.start("value"))
            message = "This field says who wrote the text. Empty it, or allow the name if it is your pseudonym."
            yield Leak(Span(start, start + len(value)), "author field", message)
