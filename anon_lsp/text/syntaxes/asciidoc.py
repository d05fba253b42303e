"""AsciiDoc, as Asciidoctor reads it."""

import re
from bisect import bisect_right
from collections import defaultdict

from anon_lsp.text.blocks import Block, BlockKind
from anon_lsp.text.hidden import Hidden
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import Collector, lines, names
from anon_lsp.text.syntaxes.inline import collect_inline
from anon_lsp.text.syntaxes.masks import without_stand_ins

_QUOTING = names("quote verse")
# Any other style, such as `source` or a diagram's, makes a block code.
_PROSE_STYLES = _QUOTING | names(
    """note tip important warning caution example sidebar abstract partintro normal open discrete horizontal qanda
    glossary appendix preface square circle disc arabic loweralpha upperalpha lowerroman upperroman"""
)
_LINE = re.compile(
    r"(?P<delimiter>(?:-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|_{4,}+|={4,}+|\*{4,}+|--|[|,:!]={3,}+)$|```)"
    r"|(?P<comment>//)|(?P<attributes>\[(?:(?P<style>[\w-]++)(?=[],#.%]))?.*\]$)|(?P<setting>:!?\w[\w-]*+!?:(?: |$))"
    r"|(?P<other>$|\+$|'{3}$|<{3}$|[\w-]++::(?! )[^\[]*+\[.*\]$)|(?P<heading>(?:={1,6}|#{1,6}) ++)"
    r"|(?P<item>[ \t]*+(?:\*{1,5}|-|\.{1,5}|\d++\.|<\d++>) ++(?:\[[ x*]\] )?)|(?P<title>\.(?=[^\s.]))"
    r"|(?P<quoted>> ?)|(?P<indented>[ \t]++)|(?P<text>(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |)"
)
_TERM = re.compile(r"(?<=[^\s:])(?::{2,4}|;;)(?: ++|$)")
_CELL_MARK = re.compile(r"(?:(?<!\S)[\d.+*<>^]{0,8}+[adehlmsv]?)?(?<!\\)\|")
_INLINE = re.compile(
    r"(?=[^a-zA-Z ]|\b[a-z]++:| \+$)(?:"
    r"""(?P<entity>&#?\w{2,8};)|\\(?P<literal>[^\w\s]|_)|(?P<space> \+$)|(?P<literal1>["'])`(?=\w)"""
    r"""|(?<=\S)`(?P<literal2>["'])"""
    r"|\bfootnote:[\w-]*+\[(?P<note>(?:[^][]|\[[^][]*+\])*+)\]"
    r"|\b(?:https?|link|xref|mailto):[^\s\[]{1,500}+\[(?P<words>[^][=^]++)\^?\]|<<[^<>,]++, ?(?P<words1>[^<>]++)>>"
    r"|(?P<noun>``[^`]++``|`[^`]++`|\+\+\+.{1,500}?\+\+\+|\+\+[^+]++\+\+|(?<!\w)\+(?!\s)[^+]++(?<!\s)\+(?!\w)"
    r"|\$\$[^$]++\$\$|\{\w[\w:-]*+\}|<<[^<>]++>>|\b[a-z]++:[^\s\[]{0,500}+\[[^][]*+\]|\bhttps?://[^\s\[]*[\w/]"
    r"|\[\.?line-through\]#[^#]++#)"
    r"|\[\[\[?[^][]++\]\]\]?|\(\(\([^()]++\)\)\)|\[[.#]?[\w. -]++\](?=[#*_`])"
    r"|\*\*(?P<words2>[^*]++)\*\*|__(?P<words3>[^_]++)__|##(?P<words4>[^#]++)##"
    + "".join(
        rf"|(?<![^\W_])[{mark}](?P<words{number}>(?!\s)[^{mark}]++)(?<!\s)[{mark}](?![^\W_])"
        for number, mark in enumerate("*_#", 5)
    )
    + ")",
    re.M | re.S,
)
_SPECIAL = re.compile(r"[*_`{|]|(?<!\w)[#+](?=[^\s\d])|&(?=#?\w+;)|<(?=<)")


class _Reader:
    def __init__(self, source: str) -> None:
        self.collector = Collector(source)
        self.hidden: list[Hidden] = []
        self._source = without_stand_ins(source)
        self._lines = [Span(start, start + len(source[start:end].rstrip())) for start, end in lines(source)]
        self._numbers: defaultdict[str, list[int]] = defaultdict(list)  # of the lines that may close a block
        for number, (start, end) in enumerate(self._lines):
            if end - start < 200:
                self._numbers[source[start:end]].append(number)
        self._open: list[Span] = []  # the stretches of a paragraph, between its comment lines
        self._kind: BlockKind = "paragraph"
        self._style = ""
        self._quoted_until = self._table_until = -1
        self._closers: set[int] = set()

    def _close(self) -> None:
        self.collector.kind = self._kind
        for span in self._open:
            collect_inline(self.collector, _INLINE, self._source, *span)
        self.collector.close()
        self._open, self._kind = [], "paragraph"

    def _begin(self, kind: BlockKind, start: int, end: int, quoted: bool) -> None:
        self._close()
        self._open, self._kind, self.collector.quoted = [Span(start, end)], kind, quoted

    def _continue(self, number: int, start: int, end: int) -> None:
        if self._open[-1].end == self._lines[number - 1].end and start == self._lines[number].start:
            self._open[-1] = Span(self._open[-1].start, end)
        else:
            self._open += [Span(self._lines[number].start - 1, self._lines[number].start), Span(start, end)]

    def _paragraph_end(self, number: int) -> int:
        """The number of the last line before a blank one."""
        blanks = self._numbers[""]
        later = bisect_right(blanks, number)
        return (blanks[later] if later < len(blanks) else len(self._lines)) - 1

    def _unread(self, first: int, last: int, is_comment: bool) -> int:
        if is_comment:
            self.hidden.append(Hidden(Span(self._lines[first].start, self._lines[last].end)))
        return last

    def _delimited(self, number: int, mark: str, style: str) -> int:
        self._close()
        if number in self._closers:
            return number
        same = self._numbers[mark]
        later = bisect_right(same, number)
        last = same[later] if later < len(same) else self._paragraph_end(number)
        is_code = mark != "--" and mark[0] in "-.+/`,:!" and style not in _QUOTING
        if is_code or (style and style not in _PROSE_STYLES and mark[0] != "|"):
            return self._unread(number, last, mark[0] == "/" or style == "comment")
        self._closers.add(last)
        if mark[0] == "_" or style in _QUOTING:
            self._quoted_until = max(last, self._quoted_until)
        elif mark[0] == "|":
            self._table_until = last
        return number

    def _line(self, number: int) -> int:
        """Reads what starts on a line, and returns the number of its last line."""
        start, end = self._lines[number]
        line = _LINE.match(self._source, start, end)
        assert line
        role = line.lastgroup
        if role == "comment":
            return self._unread(number, number, True)
        if role == "attributes":
            self._close()
            self._style = (line["style"] or self._style).lower()
            return number
        style, self._style = self._style, self._style if role == "title" or start == end else ""
        quoted = number < self._quoted_until or style in _QUOTING or role == "quoted"
        if role == "delimiter":
            return self._delimited(number, line[0], style)
        if role in ("other", "setting"):
            self._close()
            while role == "setting" and number + 1 < len(self._lines) and self._source[end - 1 : end] == "\\":
                number += 1
                end = self._lines[number].end
        elif number < self._table_until and "|" in self._source[start:end]:
            marks = list(_CELL_MARK.finditer(self._source, start, end))
            for mark, stop in zip(marks, [*(mark.start() for mark in marks[1:]), end], strict=False):
                self._begin("cell", stop if mark[0][-2:] in ("l|", "m|") else mark.end(), stop, quoted)
        elif role in ("heading", "title") and not self._open:
            self._begin("heading", line.end(), end, quoted)
            self._close()
            if line[0].strip() == "=":
                return self._after_authors(number)
        elif role == "item":
            self._begin("item", line.end(), end, quoted)
        elif term := _TERM.search(self._source, start, end) if style in ("", *_PROSE_STYLES) else None:
            self._begin("item", start, term.start(), quoted)
            self._begin("item", term.end(), end, quoted)
        elif self._open:
            self._continue(number, line.end() if role == "quoted" else start, end)
        elif role == "indented" or (style and style not in _PROSE_STYLES):
            return self._unread(number, self._paragraph_end(number), style == "comment")
        else:
            self._begin("paragraph", line.end(), end, quoted)
        return number

    def _after_authors(self, title: int) -> int:
        """The two lines under a document's title are its authors and its revision."""
        last = title
        while last < min(title + 2, self._paragraph_end(title)) and self._source[self._lines[last + 1].start].isalnum():
            last += 1
        return last

    def read(self) -> "_Reader":
        number = 0
        while number < len(self._lines):
            number = self._line(number) + 1
        self._close()
        return self


def read(source: str) -> list[Block]:
    return _Reader(source).read().collector.finish()


def hidden(source: str) -> list[Hidden]:
    return _Reader(source).read().hidden


def escape(prose: str) -> str:
    """With character references, since a backslash escapes only some marks, and shows before others."""
    return _SPECIAL.sub(lambda mark: f"&#{ord(mark[0])};", prose)
