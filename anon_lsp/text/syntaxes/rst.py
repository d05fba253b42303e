"""reStructuredText, with Sphinx's roles and directives."""

import re
from collections import defaultdict
from typing import Literal, NamedTuple

from anon_lsp.text.blocks import Block, BlockKind
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import Collector, lines, names
from anon_lsp.text.syntaxes.guesses import reads_as_sentences
from anon_lsp.text.syntaxes.inline import collect_inline
from anon_lsp.text.syntaxes.masks import without_stand_ins

_ADMONITIONS = names(
    "note warning tip hint important caution danger error attention admonition topic sidebar seealso rubric"
)
_CONTAINERS = names("figure table list-table container compound only versionadded versionchanged deprecated glossary")
_QUOTING = {"epigraph", "pull-quote", "highlights"}
_CODE = names("code code-block sourcecode math raw toctree csv-table literalinclude parsed-literal")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}+\s*+$")
_GRID_RULE = re.compile(r"\+[-=][-=+]*+\s*+$")
_SIMPLE_RULE = re.compile(r"=++(?: ++=++)++\s*+$")
_MARKER = re.compile(
    r"(?:(?P<item>[-*+•‣]|\(?(?:\d++|#|[a-zA-Z]|[ivx]{1,5})[.)]|\|)|(?P<footnote>\.\. \[[^][\s]++\])"
    r"|\.\. (?P<directive>[\w:-]+?)::|(?P<hidden>\.\.|__)|(?P<field>:[^:`\n]++:))(?:[ \t]++|$)"
)
_INDENT = re.compile(r"[ \t]*")
_GRID_CELL = re.compile(r"[^|]+")
_SIMPLE_CELL = re.compile(r"\S+(?: \S+)*")
_BEFORE, _AFTER = r"(?<![\w*`\\])", r"(?![\w*`])"
_INLINE = re.compile(
    r"(?=[`*:\[|\\_]|\b\w++(?<=_))(?:"
    r"\\\s|\\(?P<literal>.)"
    rf"|{_BEFORE}(?:(?P<noun>``(?!\s)(?:[^`]|`(?!`))++(?<!\s)``|\|[^|\s][^|]*+(?<!\s)\|_{{0,2}}|`<[^`<>]++>`__?)"
    r"|\*\*(?P<words1>(?!\s)[^*]++)(?<!\s)\*\*|\*(?P<words2>(?!\s)[^*]++)(?<!\s)\*"
    r"|:(?:emphasis|strong):`(?P<words3>[^`]++)`"
    r"|(?::(?:ref|doc|term):)?`(?P<words4>(?!\s)[^`<]*[^`<\s])\s++<[^`<>]++>`_{0,2}"
    r"|`(?P<words5>(?!\s)[^`]++)(?<!\s)`__|_`(?P<label1>[^`]++)`|`(?P<label2>(?!\s)[^`]++)(?<!\s)`_"
    r"|(?P<noun1>(?::[\w:.+-]{1,40}:)?`(?!\s)[^`]++(?<!\s)`(?::[\w-]++:)?)"
    r"|(?P<citation>\[(?:\d++|#[\w-]*+|\*)\]_)|(?P<noun2>\[[\w.-]++\]_)|(?<!/)(?P<label3>[^\W_]++)__?"
    rf"){_AFTER})",
    re.DOTALL,
)


class _Level(NamedTuple):
    """A construct that holds the following lines for as long as they are indented further than `column`."""

    column: int
    holds: Literal["prose", "quotation", "code", "unknown"]
    kind: BlockKind = "paragraph"


class _Reader:
    def __init__(self, source: str) -> None:
        self.collector = Collector(source)
        self._source = without_stand_ins(source)
        self._lines = [Span(start, start + len(source[start:end].rstrip())) for start, end in lines(source)]
        self._starts = [start + len(_INDENT.findall(source[start:end][:1000])[0]) for start, end in self._lines]
        self._levels: list[_Level] = []
        self._margins: dict[int, int] = {}  # by depth: the column of the text in that level
        self._after_double_colon = False

    def _column(self, number: int, at: int | None = None) -> int:
        """-1 for a blank line, and past the last."""
        if number >= len(self._lines) or self._lines[number].start == self._lines[number].end:
            return -1
        return len(self._source[self._lines[number].start : at or self._starts[number]].expandtabs())

    def _matches(self, pattern: re.Pattern[str], number: int) -> re.Match[str] | None:
        if self._column(number) < 0:
            return None
        return pattern.match(self._source, self._starts[number], self._lines[number].end)

    def _enter(self, level: _Level) -> None:
        self._levels.append(level)
        self._margins.pop(len(self._levels), None)
        check_nesting(len(self._levels))

    def _block(self, kind: BlockKind, spans: list[Span], fixed: bool = False) -> None:
        self.collector.kind, self.collector.is_fixed = kind, fixed
        self.collector.quoted = any(level.holds == "quotation" for level in self._levels)
        for span in spans:
            collect_inline(self.collector, _INLINE, self._source, *span)
        self.collector.close()

    def read(self) -> None:
        number = 0
        while number < len(self._lines):
            column = self._column(number)
            while column >= 0 and self._levels and column <= self._levels[-1].column:
                self._levels.pop()
            hidden = self._levels and self._levels[-1].holds == "code"
            number = number + 1 if column < 0 or hidden else self._element(number, column)

    def _element(self, number: int, column: int) -> int:
        """Reads what starts on a line, and returns the number of the line after it."""
        is_literal, self._after_double_colon = self._after_double_colon, False
        margin = self._margins.setdefault(len(self._levels), column) if self._levels else 0
        is_title = self._matches(_ADORNMENT, number + 1) and not self._matches(_MARKER, number)
        if column > margin and is_literal:
            self._enter(_Level(margin, "code"))
            return number + 1
        if column > margin and not is_title:
            # Lists are often indented for looks. Text right under a term is its definition.
            is_own = self._matches(_MARKER, number) or (number and self._column(number - 1) >= 0)
            self._enter(_Level(column - 1, "prose" if is_own else "quotation"))
            return number
        if self._matches(_GRID_RULE, number) or self._matches(_SIMPLE_RULE, number):
            return self._table(number)
        if self._matches(_ADORNMENT, number):
            return number + 1
        if self._matches(_ADORNMENT, number + 1):
            # A title that grew would outrun its underline.
            self._block("heading", [Span(self._starts[number], self._lines[number].end)], fixed=True)
            return number + 2
        return self._marked(number)

    def _marked(self, number: int) -> int:
        start, end = self._starts[number], self._lines[number].end
        outer = len(self._levels)
        while marker := _MARKER.match(self._source, start, end):
            column = self._column(number, start)
            runs_on = self._column(number + 1) == column and not self._matches(_MARKER, number + 1)
            if marker["item"] and marker["item"][0].isalnum() and runs_on:
                break  # an initial or a year that opens a paragraph
            self._enter(_level_of(marker, column))
            start = marker.end()
            if self._levels[-1].holds == "code" or (marker["directive"] and marker["directive"] not in _ADMONITIONS):
                return number + 1
            if marker["item"] and start < end:
                self._margins[len(self._levels)] = self._column(number, start)
        return self._paragraph(number, start, len(self._levels) > outer) if start < end else number + 1

    def _paragraph(self, number: int, start: int, after_marker: bool) -> int:
        last, column = number, self._column(number)
        while (below := self._column(last + 1)) >= 0:
            continues = below > self._levels[-1].column if after_marker else below == column
            if not continues or (after_marker and self._matches(_MARKER, last + 1)):
                break
            last += 1
        end = self._lines[last].end
        self._after_double_colon = self._source.endswith("::", start, end)
        if self._after_double_colon:
            end -= 2 if end - start == 2 or self._source[end - 3].isspace() else 1
        level = self._levels[-1] if self._levels else _Level(0, "prose")
        is_prose = level.holds != "unknown" or reads_as_sentences(self._source[start:end])
        if is_prose and not self._source.startswith(">>> ", start):
            self._block(level.kind, [Span(start, end)])
        return last + 1

    def _table(self, number: int) -> int:
        """Cells are scored but not edited, since their columns must stay in line."""
        is_grid = self._matches(_GRID_RULE, number)
        row: defaultdict[int, list[Span]] = defaultdict(list)
        while True:
            is_end = self._column(number) < 0
            is_rule = is_end or any(self._matches(rule, number) for rule in (_GRID_RULE, _SIMPLE_RULE, _ADORNMENT))
            if is_rule or not is_grid:
                for spans in row.values():
                    self._block("cell", spans, fixed=True)
                row.clear()
            if is_end:
                return number
            if not is_rule:
                cells = _GRID_CELL if is_grid else _SIMPLE_CELL
                for cell in cells.finditer(self._source, self._starts[number], self._lines[number].end):
                    row[cell.start() - self._starts[number]].append(Span(*cell.span()))
            number += 1


def _level_of(marker: re.Match[str], column: int) -> _Level:
    if marker["item"] or marker["footnote"]:
        return _Level(column, "prose", "item" if marker["item"] else "footnote")
    if marker["field"]:
        return _Level(column, "unknown", "item")
    if marker["hidden"] or marker["directive"] in _CODE:
        return _Level(column, "code")
    if marker["directive"] in _QUOTING:
        return _Level(column, "quotation")
    return _Level(column, "prose" if marker["directive"] in _ADMONITIONS | _CONTAINERS else "unknown")


def read(source: str) -> list[Block]:
    reader = _Reader(source)
    reader.read()
    return reader.collector.finish()


def escape(prose: str) -> str:
    return re.sub(r"[\\*`|]|_(?!\w)", r"\\\g<0>", prose)
