"""Comments, hidden text and tracked changes in markup: unseen on the page, but sent with the file."""

import re
from collections.abc import Iterator

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.review.leaks.signatures import is_given_name
from anon_lsp.text.hidden import hidden_spans
from anon_lsp.text.spans import Span

_LINE_START = r"(?<![^\r\n])"
_LINE = r"[^\r\n]*+"
_NEXT = r"(?:\r\n?|\n)"
_HTML = r"<!--(?P<html>.*?)(?:-->|\Z)"


def _until(closer: str, opener: str) -> str:
    """Gives up at the next opener, so that many unclosed ones take linear time."""
    return rf"(?:(?!{closer}|{opener}).)*+{closer}"


_CRITIC = "|".join(rf"\{{{mark}" + _until(rf"{mark}\}}", rf"\{{{mark}") for mark in (r"\+\+", "--", "~~"))
_ARGUMENT = r"(?:\[[^\[\]]{0,200}+\])?\{(?:[^{}]|\{[^{}]{0,1000}+\}){0,3000}+\}"
_NEVER = "(?:never|false|comments?|drafts?|internal|private|hidden)"  # conditions that no published build meets
_UNSHOWN = r"(?=[^{}]{0,200}?(?:\.(?:content-)?hidden\b|\.notes\b|display: ?none))[^{}]{0,300}+"
_INPUT = r"<input\b(?=[^<>]*?type=[\"']?hidden)[^<>]*?value=(?P<hidden_input>\"[^\"<>]*+\"|'[^'<>]*+')[^<>]*+>"
_WHITE = r"(?:1, ?1, ?1|255, ?255, ?255|(?i:f{6})|1)"
_CONTENT = r"\[(?:[^\[\]]|\[[^\[\]]{0,1000}+\]){0,3000}+\]"
# An alternative without a group steps over code, where the same marks mean nothing.
_BY_SYNTAX = {
    syntax: re.compile("|".join(alternatives), re.DOTALL)
    for syntax, alternatives in {
        "markdown": (
            r"```++.*?(?:```++|\Z)|~~~++.*?(?:~~~++|\Z)|``[^\r\n]{1,500}?``|`[^`\r\n]{1,500}+`",
            _HTML,
            rf"{_LINE_START} {{0,3}}\[[^\[\]\r\n]{{1,40}}+\]: (?:#|<>)(?P<link>[ \t]{_LINE})",
            rf"\{{>>(?P<critic>{_until('<<}', '{>>')})",
            rf"(?P<change>{_CRITIC})",
            # Pandoc's and Quarto's divisions and spans.
            rf"{_LINE_START}:::++ *+(?:notes\b|\{{{_UNSHOWN}\}})(?P<hidden_division>.*?)(?:[\r\n]:::++|\Z)",
            rf"\[(?P<hidden_span>[^\[\]]{{1,2000}}+)\]\{{{_UNSHOWN}\}}",
            _INPUT,
            rf"\{{/\*(?P<script>{_until(r'[*]/[}]', r'[{]/[*]')})",
        ),
        "html": (_HTML, _INPUT, r"<!\[CDATA\[(?P<data>[^<>]*?)\]\]>"),
        "asciidoc": (
            rf"{_LINE_START}(?:----.*?(?:[\r\n]----|\Z)|\.{{4}}.*?(?:[\r\n]\.{{4}}|\Z))",
            _HTML,
            rf"ifdef::{_NEVER}\[(?P<hidden>[^\]\r\n]++\]|.*?(?:endif::\w*+\[\]|\Z))",
        ),
        "typst": (
            r"```++.*?(?:```++|\Z)|`[^`]{1,500}+`",
            rf"#(?:if false ?|text\([^()]{{0,200}}?\bwhite\b[^()]{{0,200}}+\))(?P<hidden>{_CONTENT})",
        ),
        "latex": (
            r"\\begin\{(?:verbatim|lstlisting|minted|Verbatim)\*?\}.*?(?:\\end\{|\Z)",
            r"\\(?:url|href)\{[^{}\s]*+|\\verb(?:\|[^|\r\n]*+|\+[^+\r\n]*+|![^!\r\n]*+)",
            r"\\begin\{comment\}(?P<environment>.*?)(?:\\end\{comment\}|\Z)",
            r"\\iffalse\b(?P<disabled>.*?)(?:\\fi\b|\Z)",
            rf"\\(?:todo|fixme|fxnote|pdfcomment|comment)(?P<note>{_ARGUMENT})",
            rf"(?P<change>\\(?:added|deleted|replaced|DIFadd|DIFdel){_ARGUMENT})",
            rf"\\(?:x?blackout|censor(?:box)?|[hv]?phantom(?=\{{[^{{}}]*[a-z] [a-z])|textcolor\[\w+\]\{{{_WHITE}\}})"
            rf"(?P<hidden>{_ARGUMENT})",
            rf"{_LINE_START}[ \t]*+\\(?:end\{{document\}}|endinput\b)(?P<hidden_rest>.*)",
            r"\\ifthenelse\{(?:\\boolean\{false\}|[01]=[01](?<!0=0)(?<!1=1))\}" rf"(?P<untaken>{_ARGUMENT})",
            r"\\[\\%]",
            rf"%(?P<line>{_LINE}(?:{_NEXT}[ \t]*+%{_LINE})*+)",
        ),
        "org": (
            r"(?i:#\+begin_(?:src|example)\b.*?(?:#\+end_|\Z))",
            r"(?i:#\+begin_comment\b(?P<block>.*?)(?:#\+end_comment|\Z))",
            rf"{_LINE_START}[ \t]*+# (?P<line>{_LINE}(?:{_NEXT}[ \t]*+# {_LINE})*+)",
            rf"{_LINE_START}\*++ COMMENT (?P<tree>{_LINE})",
            rf"(?i:#\+comment:)(?P<keyword>{_LINE})|@@comment:(?P<snippet>[^@]*+)@@",
        ),
        "rst": (
            rf"\.\. only:: {_NEVER}\b(?P<hidden>{_LINE}(?:{_NEXT}++[ \t]{_LINE})*+)",
            rf"{_LINE_START}[ \t]*+\.\.(?= |[\r\n])(?! +(?:[_\[|]|[\w:+.-]+ ?::))"
            rf"(?P<text>{_LINE}(?:{_NEXT}[ \t]{_LINE})*+)",
        ),
    }.items()
}
_BY_SYNTAX["mdx"] = _BY_SYNTAX["markdown"]
_BY_SYNTAX["unknown"] = _BY_SYNTAX["html"]
_SCRIPT = {
    "html": re.compile(r"<(script|style)\b.*?(?:</\1|\Z)", re.DOTALL | re.IGNORECASE),
    "mdx": re.compile(rf"{_LINE_START}(?:import|export) {_LINE}(?:{_NEXT}[^\r\n]++)*+"),
}
# One that opens with "/*!" is a library's licence.
_SCRIPT_COMMENT = re.compile(rf"(?<![^\s;>])(?://{_LINE}|/\*(?!!){_until(r'[*]/', r'/[*]')})", re.DOTALL)
_COMMENT = "Whoever gets this file can read this comment. Delete it."
_HIDDEN = "The page does not show this text, but whoever gets the file can read it. Delete it."
_FOR_A_PROGRAM = re.compile(
    r"(?im)^[ \t%#]*+(?:!\s?(?:tex|bib)\b|-\*-|vim?:|arara:|chktex\b|\[if |<!\[endif|/?wp:|vale (?:on|off)\b"
    r"|(?:end )?(?:toc|more|truncate)[^\w\n]*+$|(?:prettier|markdownlint|cspell|ltex|textlint)\b).*"
)
_CODE = re.compile(r"\\[a-zA-Z]+(?:\[[^\[\]]*+\])?(?:\{[^{}\s]*+\})*+|</?[a-z][^<>]*+>")
_WORD = re.compile(r"[^\W\d_]{2,}")
_MARKS = re.compile(r"\\(?:begin|end|(?:text)?color)\{\w*+\}|\\[a-zA-Z]++|</?[a-zA-Z][^<>]*+>|&#?\w++;")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]{2}|\d{4}")


def comments(source: str, syntax: str) -> Iterator[Leak]:
    reported = 0
    leaks = [*_marked(source, syntax), *_kept_from_readers(source, syntax), *_in_scripts(source, syntax)]
    leaks += _excluded_environments(source) if syntax == "latex" else ()
    for leak in sorted(leaks, key=_outermost_first):
        if leak.span.end > reported:
            reported = leak.span.end
            yield leak


def _outermost_first(leak: Leak) -> tuple[int, int]:
    return leak.span.start, -leak.span.end


def _kept_from_readers(source: str, syntax: str) -> Iterator[Leak]:
    for (start, end), kind in hidden_spans(source, syntax):
        text = source[start:end]
        said = _MARKS.sub(" ", _FOR_A_PROGRAM.sub("", text.lstrip("{/*!-< ")) if kind == "comment" else text)
        if _WORD_OR_NUMBER.search(said):
            span = Span(end - len(text.lstrip()), start + len(text.rstrip()))
            yield Leak(span, "comment", _COMMENT) if kind == "comment" else Leak(span, "hidden text", _HIDDEN)


def _in_scripts(source: str, syntax: str) -> Iterator[Leak]:
    """A page's own scripts and styles are sent with it, and are not shown as code in a fence is."""
    for script in _SCRIPT[syntax].finditer(source) if syntax in _SCRIPT else ():
        for comment in _SCRIPT_COMMENT.finditer(source, *script.span()):
            if len(_WORD.findall(_FOR_A_PROGRAM.sub("", comment[0].lstrip("/* ")))) > 2:
                yield Leak(Span(*comment.span()), "comment", _COMMENT)


def _excluded_environments(source: str) -> Iterator[Leak]:
    """Those that the `comment` package is told to drop."""
    if names := "|".join(sorted(set(re.findall(r"\\excludecomment\{(\w++)\}", source)))):
        for environment in re.finditer(rf"\\begin\{{({names})\}}.*?(?:\\end\{{\1\}}|\Z)", source, re.DOTALL):
            yield Leak(Span(*environment.span()), "comment", _COMMENT)


def _marked(source: str, syntax: str) -> Iterator[Leak]:
    # In these two, a single word is a label such as "header".
    least_words = 2 if syntax in ("html", "latex") else 1
    for match in _BY_SYNTAX[syntax].finditer(source) if syntax in _BY_SYNTAX else ():
        span = Span(match.end() - len(match[0].lstrip()), match.start() + len(match[0].rstrip()))
        if match.lastgroup == "change":
            message = "A tracked change shows what the text said before. Accept or reject it."
            yield Leak(span, "tracked change", message)
        elif match.lastgroup:
            said = _CODE.sub(" ", _FOR_A_PROGRAM.sub("", match[match.lastgroup]))
            words = _WORD.findall(said)
            if words and match.lastgroup.startswith("hidden"):
                yield Leak(span, "hidden text", _HIDDEN)
            elif len(words) >= least_words or any(map(is_given_name, words)):
                yield Leak(span, "comment", _COMMENT)
