"""What a LaTeX source holds and its pages do not show, besides its % comments."""

import re
from collections.abc import Iterator

from anon_lsp.text.hidden import Hidden
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.latex_conditionals import dead_branches
from anon_lsp.text.syntaxes.latex_groups import Groups

_DISCARDS_ITS_ARGUMENT = re.compile(
    r"\\(?:(?:re)?newcommand\*?\{?\\([a-zA-Z]++)\}?\[1\]|[gex]?def\\([a-zA-Z]++)#1)\s*+\{\s*+\}"
)
_WHITE = re.compile(r"\\textcolor\{white\}(?=\{)|(?P<group>\{)\\color\{white\}")
_BACKDROP = re.compile(r"\\(?:cell|row|column|page)color|colorbox|beamer|tikz")


def hidden_in(source: str, groups: Groups) -> Iterator[Hidden]:
    yield from map(Hidden, dead_branches(source))
    if discarding := {"".join(names) for names in _DISCARDS_ITS_ARGUMENT.findall(source)}:
        for use in re.finditer(r"\\([a-zA-Z]++)(?=\{)", source):
            if use[1] in discarding and (end := groups.brace_ends.get(use.end())):
                yield Hidden(Span(use.start(), end))
    if "{white}" in source and not _BACKDROP.search(source):
        for white in _WHITE.finditer(source):
            if end := groups.brace_ends.get(white.start() if white["group"] else white.end()):
                yield Hidden(Span(white.start(), end), "hidden")
