"""Places in markup that are meant for the author's name, employer or address."""

import re
from collections.abc import Iterable, Iterator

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
# In code: Typst's `author: "…"`, MDX's exports and properties, a page's JSON-LD.
_ASSIGNED = re.compile(
    r"\b(?i:authors?(?:[_-]?name)?|creator|byline|affiliations?|sender)[\"']?[ \t]*+[:=]\s{0,20}+"
    r"(?:[(\[{\s]{1,40}+(?:[^{}()]{0,100}?\bname[\"']?:\s?)?)?"
    r"(?P<value>\"[^\"\r\n]{1,200}+\"|'[^'\r\n]{1,200}+'|(?<=\[)[^\[\]\"'{]{1,200}+(?=\]))"
)
_MARKED_AS_AUTHOR = re.compile(
    r"<\w+\s[^<>]{0,300}?\b(?:rel|class|itemprop)=[\"']?(?:[\w-]+ ){0,5}(?:p-|post-)?(?:author|byline)(?:-name)?[\"' >]"
    r"(?:[^<>]{0,300}+>|(?<=>))(?:\s{0,80}+<\w[^<>]{0,300}+>){0,3}+(?P<value>[^<>]{1,100}+)",
    re.IGNORECASE,
)
_BY_SYNTAX = {
    "markdown": (_TITLE_BLOCK, _META, _MARKED_AS_AUTHOR),
    "mdx": (_META, _MARKED_AS_AUTHOR, _ASSIGNED),
    "html": (_META, _MARKED_AS_AUTHOR, _ASSIGNED),
    "typst": (_ASSIGNED,),
    "asciidoc": (
        re.compile(rf"{_LINE_START}:(?:{_KEYS}|firstname|lastname|authorinitials)(?:_\d)?:{_VALUE}", re.IGNORECASE),
        # The line under the title, unless it is running text.
        re.compile(rf"{_LINE_START}= [^\r\n]++\r?\n(?![:/\[=]|v?\d)(?P<value>[^\r\n]{{1,200}}+)(?<![.!?])(?![^\r\n])"),
    ),
    "latex": (
        re.compile(
            r"(?:\\(?:author|affil|affiliation|institute|institution|address|email|orcid|thanks|signature|icmlauthor"
            r"|name|fromname|IEEEauthorblock[NA]|shortauthors|authorrunning|orcidlink|ead|affaddr|setkomavar\{from\w+\})"
            rf"\*?\s?(?:\[[^\[\]]{{0,200}}+\])?\s?|pdfauthor ?= ?)\{{(?P<value>{_BRACED})\}}"
        ),
        re.compile(r"pdfauthor ?= ?(?P<value>[^{},\]\r\n]++)"),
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
    patterns = (_META, _ASSIGNED) if syntax == "unknown" else _BY_SYNTAX.get(syntax, ())
    matches = [match for pattern in patterns for match in pattern.finditer(source)]
    if front_matter := _FRONT_MATTER.match(source):
        matches += _FRONT_MATTER_FIELD.finditer(source, 0, front_matter.end())
    matches += _BYLINE.finditer(source, front_matter.end() if front_matter else 0, _BYLINE_WITHIN)
    return _fields(source, matches)


def opening_fields(text: str) -> Iterator[Leak]:
    """Lines such as "Author: …" at the head of a text that is rid of its markup."""
    return _fields(text, _BYLINE.finditer(text, 0, _BYLINE_WITHIN))


def _fields(source: str, matches: Iterable[re.Match[str]]) -> Iterator[Leak]:
    for match in matches:
        value = match["value"].strip(" \t\r\n\"'[]-")
        if names_somebody(value):
            start = source.index(value, match.start("value"))
            message = "This field says who wrote the text. Empty it, or allow the name if it is your pseudonym."
            yield Leak(Span(start, start + len(value)), "author field", message)
