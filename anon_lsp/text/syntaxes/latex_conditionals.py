"""The branches of TeX's conditionals that are never typeset."""

import re
from collections.abc import Iterator

from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.latex_groups import COMMENT, VERB, VERBATIM

# A name before a brace is a package's macro, which has no \fi.
_TOKEN = re.compile(
    rf"(?=[\\%])(?:{VERBATIM}|{VERB}|{COMMENT}|\\newif\s*+\\if(?P<declared>[a-zA-Z@]++)"
    r"|\\let\s*+\\if(?P<assigned>[a-zA-Z@]++)[\s=]*+\\if(?P<value>true|false)"
    r"|\\ifnum\s*+(?P<left>\d{1,9})\s*+(?P<relation>[<=>])\s*+(?P<right>\d{1,9})|\\if\s*+(?P<first>\d)(?P<second>\d?)"
    r"|\\if(?!f\b)(?P<test>(?:true|false)\b|[a-zA-Z@]*+(?!\{))|\\(?P<turn>else|fi)(?![a-zA-Z])"
    r"|\\(?P<switch>[a-zA-Z@]+)(?P<setting>true|false)\b|\\.)",
    re.DOTALL,
)


def _outcome(token: re.Match[str], switches: dict[str, bool]) -> bool | None:
    """None where only TeX could tell."""
    if token["relation"]:
        left, right = int(token["left"]), int(token["right"])
        return {"<": left < right, "=": left == right, ">": left > right}[token["relation"]]
    return token["first"] == token["second"] if token["first"] else switches.get(token["test"])


def dead_branches(source: str) -> Iterator[Span]:
    """Each from the command that starts it to the one that ends it. One that is not closed yet hides nothing."""
    switches = {"true": True, "false": False}
    branches: list[tuple[int, bool | None]] = []  # those that are open: where each starts, and whether it is taken
    for token in _TOKEN.finditer(source) if "\\if" in source else ():
        if token["declared"] or token["assigned"]:
            switches[token["declared"] or token["assigned"]] = token["value"] == "true"
        elif token["switch"] in switches:
            switches[token["switch"]] = token["setting"] == "true"
        elif token["relation"] or token["first"] or token["test"] is not None:
            branches.append((token.start(), _outcome(token, switches)))
        elif token["turn"] and branches:
            start, taken = branches.pop()
            if taken is False:
                yield Span(start, token.end())
            if token["turn"] == "else":
                branches.append((token.start(), None if taken is None else not taken))
