"""Typst. Markup is prose, and so is the content after a call. Content inside code is left to be published text."""

import re

from anon_lsp.text.blocks import Block, BlockKind
from anon_lsp.text.hidden import Hidden
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.collector import Collector, names
from anon_lsp.text.syntaxes.guesses import reads_as_math

_STATEMENTS = names("let set show import include if for while context return")
_INLINE = names("emph strong text link underline overline highlight smallcaps upper lower sub super box")
_SILENT = names("h v cite label metadata pagebreak colbreak parbreak linebreak")
_UNREAD = names("hide strike raw")
_KINDS: dict[str, BlockKind] = {"heading": "heading", "title": "heading", "list": "item", "enum": "item"}

_ADDRESS = r"https?://[^\s<>\[\]\"]*[^\s<>\[\]\".,;:!?)]"
_COMMENT = r"(?P<comment>//[^\n]*+|/\*(?:(?!/\*|\*/).|/\*(?:(?!/\*|\*/).)*+\*/)*+\*/)"
_RAW = r"(?<!`)(?P<ticks>`{3,20}+)(?:(?!(?P=ticks)).)*+(?P=ticks)|`[^`]*+`"
_TOKEN = re.compile(
    rf"(?P<noun>{_RAW}|{_ADDRESS}|(?<!\w)@\w(?:[\w:.-]*\w)?(?:\[[^][\n]*+\])?)|{_COMMENT}"
    r"|\$(?P<math>(?:[^$\\]|\\.)*+)\$|\\u\{(?P<code_point>[\da-fA-F]{1,5})\}|\\(?P<literal>\S)|(?P<space>\\|~)"
    r"|(?P<code>#(?=[\w({\[\"]))|(?P<blank>\n[ \t]*+(?=\n))"
    r"|^[ \t]*+(?:(?P<heading>=++)|(?P<item>[-+/]|\d++\.))[ \t]++|(?P<range>(?<=\d)--(?=\d))"
    r"|<[\w:.-]++>|(?<![^\W_])[*_]|[*_](?![^\W_])|-\?",
    re.M | re.S,
)
_IN_CODE = re.compile(rf'"(?:[^"\\]|\\.)*+"|{_RAW}|{_COMMENT}|[][(){{}}]', re.S)
_IN_CONTENT = re.compile(rf"\\.|{_RAW}|{_ADDRESS}|{_COMMENT}|[][]|(?<=#)[({{]|#[\w.-]++\(", re.S)
_IN_STATEMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[(\[{]|(?P<end>//|/\*|;|\n(?!\s*+(?:else\b|\.\w))|\Z)')
_NAME = re.compile(r'[\w-]*\w|"(?:[^"\\\n]|\\.)*+"|')
_FIELD = re.compile(r"\.[^\W\d](?:[\w-]*\w)?")
_ALONE = re.compile(r"[ \t]*+(?:<[\w:.-]++>[ \t]*+)?(?:\n|\Z)")
_SPECIAL = re.compile(r"[\\#$*_`<@~\[\]]|/(?=[/*])")


class _Reader:
    def __init__(self, source: str) -> None:
        self.collector = Collector(source)
        self.hidden: set[Hidden] = set()
        self._source = source
        self._depth = 0

    def walk(self, position: int, stop: int) -> None:
        self._depth += 1
        check_nesting(self._depth)
        while token := _TOKEN.search(self._source, position, stop):
            self.collector.prose(position, token.start())
            position = min(self._token(token, stop), stop)
        self.collector.prose(position, stop)
        self._depth -= 1

    def _token(self, token: re.Match[str], stop: int) -> int:
        """Reads a token with whatever belongs to it, and returns the place after that."""
        collector, (start, end) = self.collector, token.span()
        match token.lastgroup:
            case "code":
                return self._code(start, stop)
            case "math" if "\n\n" in token["math"] and not reads_as_math(token["math"]):
                return start + 1  # not closed yet
            case "noun" if token["ticks"] and "\n" in token[0]:
                collector.close()
            case "noun" | "math":
                collector.opaque(start, end)
            case "comment":
                self.hidden.add(Hidden(Span(start, end)))
            case "code_point":
                collector.reads_as(start, end, chr(int(token["code_point"], 16)))
            case "literal" | "space" | "range":
                collector.reads_as(start, end, token["literal"] or ("–" if token["range"] else " "))
            case "blank":
                collector.close("footnote" if collector.kind == "footnote" else "paragraph")
            case "item":
                collector.close("item")
            case "heading":
                line_end = self._source.find("\n", end, stop)
                return self._block("heading", end, stop if line_end < 0 else line_end)
        return end

    def _block(self, kind: BlockKind, start: int, end: int) -> int:
        self.collector.close(kind)
        self.walk(start, end)
        self.collector.close()
        return end

    def _after_group(self, start: int, stop: int) -> int:
        """One that is not closed yet ends with its line."""
        open_marks, position = [self._source[start]], start + 1
        while token := (_IN_CONTENT if open_marks[-1] == "[" else _IN_CODE).search(self._source, position, stop):
            position = token.end()
            if token["comment"]:
                self.hidden.add(Hidden(Span(*token.span())))
            elif token[0] in ("(", "[", "{") or token[0][0] == "#":
                open_marks.append(token[0][-1])
                check_nesting(len(open_marks))
            elif token[0] in (")", "]", "}"):
                open_marks.pop()
                if not open_marks:
                    return position
        line_end = self._source.find("\n", start, stop)
        return stop if line_end < 0 else line_end

    def _after_statement(self, position: int, stop: int) -> int:
        while (token := _IN_STATEMENT.search(self._source, position, stop)) and token["end"] is None:
            position = token.end() if token[0][0] == '"' else self._after_group(token.start(), stop)
        return token.start() + (token[0] == ";") if token else stop

    def _code(self, start: int, stop: int) -> int:
        source, found = self._source, _NAME.match(self._source, start + 1, stop)
        assert found
        name, end = found[0], found.end()
        on_its_own_line = source[max(start - 80, 0) : start].rstrip(" \t")[-1:] in "\n"
        contents: list[Span] = []
        if name in _STATEMENTS:
            end = self._after_statement(end, stop)
        while name not in _STATEMENTS and end < stop:
            if field := _FIELD.match(source, end, stop):
                end = field.end()
            elif source[end] in "([" or (source[end] == "{" and end == start + 1):
                opening, end = end, self._after_group(end, stop)
                if source[opening] == "[":
                    contents.append(Span(opening + 1, end - (source[end - 1] == "]")))
            else:
                break
        is_block = on_its_own_line and bool(_ALONE.match(source, end, stop))
        if name == "hide":
            self.hidden.add(Hidden(Span(start, end), "hidden"))
        if contents and name not in _UNREAD:
            for content in contents:
                self._content(name, content, is_block)
        elif not (is_block or name in _SILENT):
            self.collector.opaque(start, end)
        return end

    def _content(self, name: str, content: Span, is_block: bool) -> None:
        collector, (start, end) = self.collector, content
        if name == "footnote":
            collector.begin_footnote()
            self.walk(start, end)
            collector.end_footnote()
        elif name == "quote" and not is_block:
            collector.reads_as(start - 1, start, "“")
            self.walk(start, end)
            collector.reads_as(end, end + self._source.startswith("]", end), "”")
        elif name in _KINDS or (is_block and name not in _INLINE):
            collector.close()
            was_quoted, collector.quoted = collector.quoted, collector.quoted or name == "quote"
            self._block(_KINDS.get(name, "paragraph"), start, end)
            collector.quoted = was_quoted
        else:
            self.walk(start, end)


def _walked(source: str) -> _Reader:
    reader = _Reader(source)
    reader.walk(0, len(source))
    return reader


def read(source: str) -> list[Block]:
    return _walked(source).collector.finish()


def hidden(source: str) -> list[Hidden]:
    return list(_walked(source).hidden)


def escape(prose: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", prose)
