"""Where LaTeX's braces, environments and formulas end. One that is not closed yet has no end."""

import re
from collections import defaultdict

from anon_lsp.text.limits import check_nesting
from anon_lsp.text.syntaxes.guesses import reads_as_math, reads_as_sentences

COMMENT = r"%[^\n]*+"
VERB = (
    r"\\(?:(?:[sS]p)?[vV]erb\*?|lstinline|mint(?:inline)?(?=[\[{])|py[bcv](?![a-z]))"
    r"(?:\[[^][\n]{0,200}+\])?(?:\{\w++\})?"
    r"(?P<delimiter>(?<!\})[^a-zA-Z\s{\[]|[|!+/=@#])(?:(?!(?P=delimiter))[^\n]){0,300}+(?P=delimiter)"
)
# Packages name their verbatim environments alike.
_CODE_NAME = (
    r"(?i:[a-z]{0,20}?(?:verbatim|verb(?![a-z])|listing|minted|code|console|terminal|shell|script(?!i)|algorithm)[a-z]*+"
    r"|lst[a-z]*+|alltt|comment|S(?:input|output|chunk)|Highlighting|knitrout|sage[a-z]*+|py[a-z]{0,8}+|asy|gnuplot)\*?"
)
_BODY = r"(?:[^\\]|\\(?!(?:begin|end)\{(?P=code)\}))*+\\end\{(?P=code)\}"
VERBATIM = rf"\\begin\{{(?P<code>{_CODE_NAME})\}}{_BODY}"

_DELIMITER = re.compile(
    rf"(?=[\\%{{}}])(?:{VERB}|\\(?:url|href)(?P<address>\{{[^{{}}\s]*+\}})"
    r"|\\(?P<side>begin|end)\s*+\{(?P<name>[^{}\s]++)\}"
    rf"|\\.|{COMMENT}|[{{}}])",
    re.DOTALL,
)
_NAMED_AS_CODE = re.compile(_CODE_NAME)
_ENVIRONMENT = re.compile(rf"\\begin\{{(?P<code>[^{{}}\s]++)\}}{_BODY}")
_DECLARED_AS_CODE = re.compile(
    r"\\(?:lstnewenvironment|(?:Define|Custom|Recustom)VerbatimEnvironment|(?i:(?:new|declare)tcblisting)"
    r"|newminted(?=\[)|excludecomment)\s*+(?:\[[^][]*=[^][]*+\])?[{\[](\w++)"
)
_OPTION = re.compile(r"\[(?:[^][{}\n]|\n(?!\s*+\n)|\{[^{}]*+\})*+\]")
_NAME = re.compile(r"\\[a-zA-Z]*")
_HALF_TYPED_ARGUMENT = re.compile(r"\{[^\s{}]*+")
_SPACE_BEFORE_BRACE = re.compile(r"[ \t]*+(?:%?\n)?[ \t]*+(?=\{)")
_CODE = re.compile(r"(?:[^\n\\]|\\(?!begin|end)|\n(?![ \t]*+\n))*+")
_IN_PARAGRAPH = r"[^$\\\n%]|%[^\n]*+|\n(?![ \t]*+\n)"
_FORMULA = {
    "$": re.compile(rf"((?:{_IN_PARAGRAPH}|\\.)++)\$", re.DOTALL),
    "$$": re.compile(rf"((?:{_IN_PARAGRAPH}|\\.|\$(?!\$))*+)\$\$", re.DOTALL),
    "\\(": re.compile(rf"((?:{_IN_PARAGRAPH}|\$|\\[^()])*+)\\\)"),
    "\\[": re.compile(rf"((?:{_IN_PARAGRAPH}|\$|\\[^][])*+)\\\]"),
}


def math_end(source: str, opening: re.Match[str]) -> int | None:
    formula = _FORMULA[opening[0]].match(source, opening.end())
    # Two dollar signs may be two amounts, or the starts of two formulas. The other delimiters leave no doubt.
    return formula.end() if formula and (opening[0] != "$" or reads_as_math(formula[1])) else None


class Groups:
    def __init__(self, source: str) -> None:
        self._source = source
        self._declared_as_code = set(_DECLARED_AS_CODE.findall(source))
        # Each by the place where it starts.
        self.brace_ends: dict[int, int] = {}
        self.environment_ends: dict[int, int] = {}
        braces: list[int] = []
        environments: defaultdict[str, list[int]] = defaultdict(list)
        position = 0
        while token := _DELIMITER.search(source, position):
            start, position = token.span()
            name = token["name"]
            if token[0] == "{":
                braces.append(start)
                check_nesting(len(braces))
            elif token[0] == "}" and braces:
                self.brace_ends[braces.pop()] = position
            elif token["address"]:
                self.brace_ends[token.start("address")] = position
            elif token["side"] == "begin" and self.is_code(name) and (verbatim := _ENVIRONMENT.match(source, start)):
                position = self.environment_ends[start] = verbatim.end()
            elif token["side"] == "begin":
                environments[name].append(start)
            elif token["side"] and environments[name]:
                self.environment_ends[environments[name].pop()] = position

    def is_code(self, environment: str) -> bool:
        return environment in self._declared_as_code or bool(_NAMED_AS_CODE.fullmatch(environment))

    def after_name(self, backslash: int) -> int:
        return backslash + len(_NAME.findall(self._source[backslash : backslash + 100])[0])

    def after_arguments(self, position: int, braced: int = 9, required: int = 0) -> int:
        """Passes over arguments in brackets, and at most so many in braces. A space may precede a required one."""
        while True:
            if required > 0 and (space := _SPACE_BEFORE_BRACE.match(self._source, position)):
                position = space.end()
            if option := _OPTION.match(self._source, position):
                position = option.end()
            elif braced and (argument := _HALF_TYPED_ARGUMENT.match(self._source, position)):
                position, braced = self.brace_ends.get(position, argument.end()), braced - 1
                required -= 1
            else:
                return position

    def after_code(self, position: int) -> int:
        """Passes over the lines right under an environment that is not closed yet, unless they are prose."""
        code = _CODE.match(self._source, position)
        assert code
        return position if reads_as_sentences(code[0]) else code.end()
