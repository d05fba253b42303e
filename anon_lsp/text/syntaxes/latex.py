"""LaTeX."""

import re
from collections import defaultdict
from collections.abc import Callable

from anon_lsp.text.blocks import OPAQUE, Block, BlockKind
from anon_lsp.text.hidden import Hidden
from anon_lsp.text.limits import check_nesting
from anon_lsp.text.syntaxes import latex_commands as commands
from anon_lsp.text.syntaxes.collector import Collector
from anon_lsp.text.syntaxes.guesses import reads_as_program
from anon_lsp.text.syntaxes.latex_groups import COMMENT, VERB, Groups, math_end
from anon_lsp.text.syntaxes.latex_hidden import hidden_in

_TOKEN = re.compile(
    rf"(?=[\\%${{}}~&\n<-])(?:(?P<verb>{VERB})|(?P<math>\$\$?|\\[(\[])"
    r"|\\(?P<side>begin|end)\s*+\{(?P<environment>[^{}\s*]*+)\*?\}?"
    rf"|\\(?P<command>[a-zA-Z]++|.)(?:(?<=[a-zA-Z\\])\*)?|(?P<comment>{COMMENT})(?:\n(?![ \t]*+\n)[ \t]*+)?"
    r"|(?P<chunk>(?<![^\n])<<[^\n]*>>=[^\n]*+(?:\n(?!@|<<)[^\n]*+)*+(?:\n@)?)"  # knitr and Sweave
    r"|(?P<blank>\n[ \t]*+(?=\n))|(?P<range>(?<=\d)--(?=\d))|[{}~&])",
    re.DOTALL,
)
_SHORT_VERB = re.compile(r"\\(?:MakeShortVerb|DefineShortVerb|lstMakeShortInline)\*?(?:\[[^][]*+\])?\{?\\?([^\w\s])")
_ACCENTED = re.compile(r" ?(?:\{\\?([a-zA-Z])\}|\\([ij])\b|([a-zA-Z]))")
_DEFINED_NAME = re.compile(r"\s*+\\(?:[a-zA-Z@]++|.)(?:#\d)*+(?:=?\\[a-zA-Z@]++)?")
_LAST_WORD = re.compile(r"(?:^|([\w.]+)|[\n(])[\s~]*$")
_MATH_ENDS_SENTENCE = re.compile(r"(?<!right)\.\s*+(?:\\label\{[^{}]*+\}\s*+)?(?:\$\$|\\\]|\\end\{[^{}]*+\})$")
_PHRASE = re.compile(r"[^=]*?[A-Za-z,.]\s+[A-Za-z]")
_SPACES = re.compile(r"[ \t]*")
_LENGTH = re.compile(r"(?:(?<=skip)|(?<=kern)|(?= ?=)) ?=? ?-?[\d.]++ ?(?:pt|[cem]m|ex|in)?")
_ALONE = re.compile(r"[ \t]*+(?:\n|%|$)")
_DOCUMENT = re.compile(r"^[^%\n]*?\\begin\{document\}", re.MULTILINE)
_TITLE = re.compile(r"^[ \t]*+(?=\\(?:title|subtitle|abstract)\b)", re.MULTILINE)
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "%&$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\u00a0": "~"},
        **{"—": "---", "–": "--", "“": "``", "”": "''", '"': "''", "‘": "`", "’": "'", "…": r"\ldots{}"},
    }
)


class _Reader:
    def __init__(self, source: str) -> None:
        self.collector = Collector(source)
        self._source = source
        self._groups = Groups(source)
        self._at_closing_brace: dict[int, Callable[[], None]] = {}
        self._open: defaultdict[str, int] = defaultdict(int)
        self._quoted_until = 0
        self._hidden_until = dict(span for span, _ in hidden_in(source, self._groups))
        marks = [re.escape(mark) for mark in set(_SHORT_VERB.findall(source))]
        short_verbs = "".join(rf"|{mark}[^{mark}\n]*+{mark}" for mark in sorted(marks))
        self._tokens = re.compile(f"{_TOKEN.pattern}|(?P<short_verb>(?!){short_verbs})", re.DOTALL) if marks else _TOKEN

    def walk(self, position: int, stop: int) -> None:
        while token := self._tokens.search(self._source, position, stop):
            self.collector.prose(position, token.start())
            position = self._token(token)
        self.collector.prose(position, stop)

    def walk_document(self) -> None:
        document = _DOCUMENT.search(self._source)
        body, position = document.end() if document else 0, 0
        while title := _TITLE.search(self._source, position, body):
            position = self._groups.after_arguments(self._groups.after_name(title.end()))
            self.walk(title.end(), min(position, body))
        self.collector.close()
        self.walk(body, len(self._source))

    def _token(self, token: re.Match[str]) -> int:
        """Reads a token with whatever belongs to it, and returns the place after that."""
        start, end = token.span()
        if start in self._hidden_until:
            return self._hidden_until[start]
        if token["command"]:
            return self._command(token["command"], start, end)
        if token["side"]:
            return (self._begin if token["side"] == "begin" else self._end)(token["environment"], start, end)
        if token["math"] and (closed := math_end(self._source, token)):
            return self._formula(start, closed)
        if token["verb"] or token.lastgroup == "short_verb":
            self.collector.opaque(start, end)
        elif token["blank"] or token["chunk"]:
            self.collector.close("footnote" if self.collector.kind == "footnote" else "paragraph")
        elif token["range"] or token[0] in ("~", "$"):
            self.collector.reads_as(start, end, {"--": "–", "~": " ", "$": "$"}[token[0]])
        elif token[0] == "&" and self._open["table"]:
            self.collector.close("cell")
        elif token[0] == "&":
            self.collector.fixed(start, end)
        elif start in self._at_closing_brace:
            self._at_closing_brace.pop(start)()
        return end

    def _formula(self, start: int, end: int) -> int:
        ends_sentence = _MATH_ENDS_SENTENCE.search(self._source, max(start, end - 100), end)
        self.collector.reads_as(start, end, OPAQUE + "." * bool(ends_sentence))
        return end

    def _begin(self, name: str, start: int, end: int) -> int:
        closed = self._groups.environment_ends.get(start)
        if name in commands.MATH_ENVIRONMENTS:
            return self._formula(start, closed or self._groups.after_code(end))
        self.collector.close("cell" if name in commands.TABLES else "paragraph")
        if name in commands.HIDDEN_ENVIRONMENTS or self._groups.is_code(name):
            return closed or self._groups.after_code(end)
        if closed and name not in commands.PROSE_ENVIRONMENTS:
            body = self._source[self._groups.after_arguments(end) : min(closed, end + 2000)]
            if reads_as_program(body.partition("\\end")[0].partition("\\begin")[0]):
                return closed
        if closed and name in commands.QUOTING_ENVIRONMENTS:
            self.collector.quoted, self._quoted_until = True, max(closed, self._quoted_until)
        self._open["table" if name in commands.TABLES else "other"] += 1
        check_nesting(self._open["other"] + self._open["table"])
        if name in commands.ENVIRONMENTS_WITH_ARGUMENTS:
            return self._groups.after_arguments(end)
        return (
            self._block("heading", end)
            if name in commands.TITLED_ENVIRONMENTS and self._source.startswith("{", end)
            else self._past_keys(end)
        )

    def _end(self, name: str, start: int, end: int) -> int:
        self.collector.close()
        self.collector.quoted = end < self._quoted_until
        sort = "table" if name in commands.TABLES else "other"
        self._open[sort] = max(self._open[sort] - 1, 0)
        return len(self._source) if name == "document" else end

    def _past_keys(self, position: int) -> int:
        """Passes over the arguments of something unknown, up to the first that holds a phrase."""
        while (after := self._groups.after_arguments(position, 1)) > position:
            opening = self._groups.after_arguments(position, 0)
            if _PHRASE.match(self._source, opening, min(after, opening + 200)):
                return opening
            position = after
        return position

    def _enclose(self, position: int, enter: Callable[[int], None], leave: Callable[[int], None]) -> int:
        """Has the reader do something on both sides of a command's argument, if that is closed."""
        opening = self._groups.after_arguments(position, 0, required=1)
        if not (after := self._groups.brace_ends.get(opening)):
            return opening
        enter(opening + 1)
        self._at_closing_brace[after - 1] = lambda: leave(after - 1)
        return opening + 1

    def _block(self, kind: BlockKind, position: int) -> int:
        self.collector.close(kind)
        return self._enclose(position, lambda _: None, lambda _: self.collector.close())

    def _command(self, name: str, start: int, end: int) -> int:
        collector, groups = self.collector, self._groups
        if name in commands.WRAPPERS:
            return groups.after_arguments(end, commands.WRAPPERS[name], required=commands.WRAPPERS[name] + 1)
        if name in commands.SYMBOLS:
            end += 2 * self._source.startswith("{}", end)
            collector.reads_as(start, end, commands.SYMBOLS[name])
        elif name in commands.ACCENTS and (letter := _ACCENTED.match(self._source, end)):
            collector.reads_as(start, letter.end(), letter[letter.lastindex or 0] + commands.ACCENTS[name])
            return letter.end()
        elif name in commands.HEADINGS:
            return self._block("heading", end)
        elif name in commands.FOOTNOTES:
            return self._enclose(end, lambda _: collector.begin_footnote(), lambda _: collector.end_footnote())
        elif name in commands.QUOTING:
            return self._enclose(
                end, lambda at: collector.reads_as(start, at, "“"), lambda at: collector.reads_as(at, at + 1, "”")
            )
        elif name in ("item", "\\") or name in commands.BREAKS:
            return self._break(name, start, end)
        elif switch := (_SPACES if name in commands.SWITCHES else _LENGTH).match(self._source, end):
            return switch.end() if name.isalpha() else end
        elif name.isalpha():
            return self._without_prose(name, start, end)
        return end

    def _break(self, name: str, start: int, end: int) -> int:
        if name == "\\" and not self._open["table"]:
            self.collector.reads_as(start, end, " ")
        else:
            self.collector.close("item" if name == "item" else "cell" if name == "\\" else "paragraph")
        return self._groups.after_arguments(end, 0)

    def _needs_a_noun(self, citation: int) -> bool:
        before = _LAST_WORD.search(self._source[max(citation - 20, 0) : citation])
        word = (before[1] or "." if before else "word").lower()
        opens_sentence = word.endswith(".") and self._source[citation - 1 : citation] not in ("~", ".")
        return word in commands.BEFORE_CITED_NOUN or opens_sentence

    def _without_prose(self, name: str, start: int, end: int) -> int:
        if name.startswith("if") and not self._source.startswith("{", end):
            return end
        if name in commands.DEFINITIONS:
            defined = _DEFINED_NAME.match(self._source, end)
            required = 2 + name.endswith("environment") - bool(defined)
            return self._groups.after_arguments(defined.end() if defined else end, required=required)
        after_all = self._groups.after_arguments(end, required=1)
        if name in commands.SILENT:
            return after_all
        if name in commands.CITATIONS and not self._needs_a_noun(start):
            self.collector.drop_space()
            return after_all
        is_known = name in commands.NOUNS or name in commands.CITATIONS
        after = after_all if is_known else self._past_keys(end)
        on_its_own_line = self._source[start - 1 : start] in "\n" and _ALONE.match(self._source, after)
        if is_known or not (on_its_own_line or self._source.startswith("{", after)):
            self.collector.opaque(start, after)
        return after


def read(source: str) -> list[Block]:
    reader = _Reader(source)
    reader.walk_document()
    return reader.collector.finish()


def hidden(source: str) -> list[Hidden]:
    return list(hidden_in(source, Groups(source)))


def escape(prose: str) -> str:
    return re.sub(r'(?<![^\s(\[])"(?=\w)', "“", prose).translate(_ESCAPES)
