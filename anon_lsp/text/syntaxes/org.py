"""Org."""

import re
from collections import defaultdict
from collections.abc import Iterator

from anon_lsp.text.blocks import Block, BlockKind
from anon_lsp.text.hidden import Hidden
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import Collector, lines, stanzas
from anon_lsp.text.syntaxes.guesses import reads_as_sentences
from anon_lsp.text.syntaxes.inline import collect_inline
from anon_lsp.text.syntaxes.masks import blanked, without_math, without_stand_ins

_CODE = {"src", "example", "export"}
_VERBATIM = {*_CODE, "comment", "properties", "logbook", "results"}
_QUOTING = {"quote", "verse"}
_BOUNDARY = re.compile(
    r"^(?:[ \t]*+(?:#\+begin_(?P<begin>\S++)|#\+end_(?P<end>\S++)|:(?P<drawer>[\w-]++):[ \t]*+$)|\*++ )[^\n]*+",
    re.MULTILINE | re.IGNORECASE,
)
_TODO_SETTING = re.compile(r"^#\+(?:seq_|typ_)?todo:(.*)", re.MULTILINE | re.IGNORECASE)
_TODO_KEYWORDS = {"TODO", "DONE", "NEXT", "WAITING", "HOLD", "STARTED", "CANCELLED", "CANCELED", "COMMENT"}
_HEADING = re.compile(r"\*++ ++(?P<keyword>[A-Z_-]++(?: ++|$))?(?:\[#\w\] *+)?")
_TAGS = re.compile(r"\s:(?:[\w@#%]++:)++\s*+$")
_LINE = re.compile(
    r"(?P<heading>\*++ )|(?P<footnote>\[fn:[\w-]++\])"
    r"|(?P<indent>[ \t]*+)(?:(?P<title>(?i:#\+(?:title|subtitle|caption):))"
    r"|(?P<other>$|#\+|#(?: |$)|:(?: |$)|:[\w+-]++:(?: |$)|-{5,}+\s*+$|[|+]-|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):)"
    r"|(?P<cell>\|)|(?P<item>(?:[-+*]|\d++[.)])(?: ++|$)(?:\[@\d++\] )?(?:\[[ xX-]\] )?))?"
)
_UNEXPORTED = re.compile(
    r"^(?P<stars>\*++) (?=(?:[A-Z]++ )?COMMENT\b|[^\n]*:noexport:)[^\n]*+(?:\n(?:(?=(?P=stars)\*)|(?!\*++ ))[^\n]*+)*+",
    re.MULTILINE,
)
_CELL = re.compile(r"[^|]+")
_TERM = re.compile(r" ::(?: |$)")
_BEFORE, _AFTER = r"""(?<![^\s('"“‘{\[*/_+—–-].)""", r"""(?![^\s.,;:!?'"”’)}\[\]*/_+\\—–-])"""
_INLINE = re.compile(
    "|".join(
        [
            *(
                rf"{mark}{_BEFORE}(?P<noun{number}>(?!\s)(?:[^{mark}]|{mark}(?!{_AFTER})){{1,300}}+)(?<!\s){mark}"
                for number, mark in enumerate("=~")
            ),
            *(
                rf"[{mark}]{_BEFORE}(?P<words{number}>(?!\s)(?:[^{mark}]|(?<=[^\W_])[{mark}](?=[^\W_]))++)"
                rf"(?<!\s)[{mark}]{_AFTER}"
                for number, mark in enumerate("*/_+")
            ),
            r"\[\[[^][]++\]\[(?P<words>[^][]++)\]\]",
            r"\[fn:[\w-]*+:(?P<note>(?:[^][]|\[(?:[^][]|\[[^][]*+\])*+\])*+)\]",
            r"(?P<citation>\[(?:fn:[\w-]++|cite[\w/]*+:[^][]++|\d*+(?:%|/\d*+))\])",
            r"(?P<noun>\[\[[^][]++\]\]|<(?:https?|file|mailto):[^<>]++>|[<\[]\d{4}-\d\d-\d\d[^][<>\n]*+[>\]]"
            r"|\b(?:src|call)_[\w-]{1,40}+(?:\[[^][\n]*+\])?(?:\{[^{}\n]*+\}|\([^()\n]*+\))|\{\{\{[^{}]++\}\}\}"
            r"|\b(?:https?|file|id|cite[pt]?|ref):[^\s,;]*[^\s,;.)]|\\[a-zA-Z]++(?:\{[^{}]*+\})*+)",
            r"(?P<space>\\\\(?=[ \t]*+$))",
            r"@@\w++:[^@]*+@@|<<<?[^<>\n]++>>>?|\[\[[^][\s]*+(?:\]\[)?|\[fn:[\w-]*+:",
        ]
    ),
    re.MULTILINE,
)


def _enclosures(source: str) -> Iterator[tuple[str, Span]]:
    """Blocks and drawers by name. A verbatim one that is not closed yet holds only the code right under it."""
    open_at: defaultdict[str, list[int]] = defaultdict(list)
    drawer = ""
    for boundary in [*_BOUNDARY.finditer(source), None]:
        begin, end, name = boundary.groups("") if boundary else ("", "", "")
        if name.upper() == "END":
            end = drawer
        elif name:
            begin = drawer = name
        if boundary and begin:
            open_at[begin.lower()].append(boundary.start())
            check_nesting(len(open_at[begin.lower()]) * (not name))
        elif boundary and end and open_at[end.lower()]:
            yield end.lower(), Span(open_at[end.lower()].pop(), boundary.end())
        elif not (end or name):  # a heading ends them all
            for left_open in sorted(_CODE & open_at.keys()):
                for start in open_at[left_open]:
                    code = next(stanzas(source, start, boundary.start() if boundary else len(source)))
                    if not reads_as_sentences(source[code.start : code.end].partition("\n")[2]):
                        yield left_open, code
            open_at.clear()


class _Reader:
    def __init__(self, source: str) -> None:
        self.collector = Collector(source)
        enclosures = sorted((span, name) for name, span in _enclosures(source))
        masked = blanked(without_stand_ins(source), (span for span, name in enclosures if name in _VERBATIM))
        self._masked = without_math(blanked(masked, (span for span, _ in hidden(source))))
        self._quotations = [span for span, name in reversed(enclosures) if name in _QUOTING]
        declared = " ".join(_TODO_SETTING.findall(source))
        self._keywords = _TODO_KEYWORDS | set(re.findall(r"[A-Z_-]+", declared))
        self._open: Span | None = None
        self._open_kind: BlockKind = "paragraph"
        self._item_indent = 0

    def _block(self, kind: BlockKind, start: int, end: int) -> None:
        while self._quotations and self._quotations[-1].end < start:
            self._quotations.pop()
        self.collector.kind = kind
        self.collector.quoted = bool(self._quotations) and self._quotations[-1].start < start
        collect_inline(self.collector, _INLINE, self._masked, start, end)
        self.collector.close()

    def close(self) -> None:
        if self._open:
            self._block(self._open_kind, *self._open)
        self._open, self._open_kind = None, "paragraph"

    def _heading(self, start: int, end: int) -> None:
        heading = _HEADING.match(self._masked, start, end)
        assert heading
        is_word = heading["keyword"] and heading["keyword"].strip() not in self._keywords
        tags = _TAGS.search(self._masked, start, end)
        self._block("heading", heading.start("keyword") if is_word else heading.end(), tags.start() if tags else end)

    def line(self, start: int, end: int) -> None:
        line = _LINE.match(self._masked, start, end)
        assert line
        role, text_start, indent = line.lastgroup, line.end(), len(line["indent"] or "")
        if role == "indent" and self._open and (self._open_kind != "item" or indent > self._item_indent):
            self._open = Span(self._open.start, end)
            return
        self.close()
        if role == "heading":
            self._heading(start, end)
        elif role == "title":
            self._block("heading", text_start, end)
        elif role == "cell":
            for cell in _CELL.finditer(self._masked, text_start, end):
                self._block("cell", *cell.span())
        elif role == "item":
            if term := _TERM.search(self._masked, text_start, end):
                self._block("item", text_start, term.start())
            self._open, self._open_kind = Span(term.end() if term else text_start, end), "item"
            self._item_indent = indent
        elif role != "other":
            self._open, self._open_kind = Span(text_start, end), "footnote" if role == "footnote" else "paragraph"


def read(source: str) -> list[Block]:
    reader = _Reader(source)
    for line in lines(source):
        reader.line(*line)
    reader.close()
    return reader.collector.finish()


def hidden(source: str) -> list[Hidden]:
    return [Hidden(Span(tree.start(), tree.start() + len(tree[0].rstrip()))) for tree in _UNEXPORTED.finditer(source)]


def escape(prose: str) -> str:
    return prose.replace("|", r"\vert{}")
