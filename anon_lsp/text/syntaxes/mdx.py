"""MDX: Markdown with JavaScript's imports, expressions and JSX."""

import re
from collections.abc import Iterator

from anon_lsp.text.blocks import Block
from anon_lsp.text.hidden import Hidden
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import markdown
from anon_lsp.text.syntaxes.masks import NOUN, SKIPPED, masked_as

_COMMENT = r"/\*(?:(?!\*/|/\*).)*+\*/"
_START = re.compile(
    r"\\.|(?P<module>^(?:import|export)\s(?=[{*\"']|(?:const|let|var|default|function|async|class|type)\b"
    r"|[\w$]++(?:,| from\b)))|(?P<expression>\{)|(?P<tag></?(?P<name>[A-Za-z][\w.-]*+)(?=[\s/>])|</?(?=>))",
    re.M,
)
_IN_CODE = re.compile(
    rf"""{_COMMENT}|(?<![:\w])//[^\n}}]*+|"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`"""
    r"|[{}<>]|\n[ \t]*+(?=\n)|\Z",
    re.S,
)
_ONLY_COMMENTS = re.compile(rf"\{{(?:\s*+(?:{_COMMENT}|//[^\n]*+))++\s*+\}}", re.S)
_SHOWS_CODE = re.compile(r"Code|Pre$|Highlight|Terminal|Kbd|Snippet|Math|Mermaid")


def _code_end(source: str, start: int, sort: str) -> int | None:
    """An expression ends at its brace, a tag at its bracket, and a module's code at a blank line."""
    depth = 0
    for token in _IN_CODE.finditer(source, start + (sort == "tag")):
        depth += (token[0] == "{") - (token[0] == "}")
        check_nesting(depth)
        if depth > 0:
            continue
        if token[0] == {"expression": "}", "tag": ">"}.get(sort):
            return token.end()
        if not token[0].strip() or (sort, token[0]) == ("tag", "<"):
            return token.start() if sort == "module" else None
    return None


def _script(source: str) -> Iterator[tuple[Span, str]]:
    """Each stretch of it, with its stand-in."""
    outside_code, position = markdown.without_code(source), 0
    never_closed: set[str] = set()
    while found := _START.search(outside_code, position):
        start, position = found.span()
        if not (sort := found.lastgroup):
            continue
        end = _code_end(source, start, sort)
        name = found["name"] or ""
        if end is None or (name.islower() and "{" not in source[start:end]):
            continue  # half typed, or plain HTML
        stand_in = NOUN if sort == "expression" and not _ONLY_COMMENTS.fullmatch(source, start, end) else SKIPPED
        if _SHOWS_CODE.search(name) and name not in never_closed and "/" not in (source[start + 1], source[end - 2]):
            if (closing := source.find(f"</{name}>", end)) < 0:
                never_closed.add(name)
            else:
                end, stand_in = closing + len(name) + 3, NOUN
        position = max(end, position)
        yield Span(start, position), stand_in


def _without_script(source: str) -> str:
    script = list(_script(source))
    for stand_in in (NOUN, SKIPPED):
        source = masked_as(stand_in, source, (span for span, own in script if own == stand_in))
    return source


def read(source: str) -> list[Block]:
    return markdown.read(source, _without_script)


def hidden(source: str) -> list[Hidden]:
    comments = [Hidden(span) for span, _ in _script(source) if _ONLY_COMMENTS.fullmatch(source, *span)]
    return comments + markdown.hidden(source)


def escape(prose: str) -> str:
    return re.sub(r"[{}]", r"\\\g<0>", markdown.escape(prose))
