"""Facts that show in the words: figures, names, negations, quotations, quantities, times, duties and hedges."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.tokens import Token

_DIGITS_OF = {word: digits for digits, word in lexicon_rows("numbers.tsv")}
_FIGURE_OR_WORD = re.compile(r"\d+(?:[.,:/]\d+)*|[^\W\d_]+")
_NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot|unable|hardly|barely|scarcely)\b"
    r"|n't\b|\b(?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca|wo)nt\b"
)
_INNER_CAPITAL = re.compile(r"(?<=[a-z\d,;] )[A-Z][^\W\d_]+|\b[A-Z]{2,}\b")
_QUOTED = re.compile(rf'"[^"]*"|{OPAQUE}')
_SHORT_MODALS = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would"}
_LONGEST_PHRASE = 4


def _figures(text: str) -> Counter[str]:
    found = (_DIGITS_OF.get(item, item) for item in _FIGURE_OR_WORD.findall(text.lower()))
    return Counter(re.sub(r",|\D+$", "", item) for item in found if item[0].isdigit())


def keeps_literals(revision: Revision) -> str | None:
    old, new = revision.old, revision.new
    if _figures(old) != _figures(new):
        return "changes a figure"
    if len(_NEGATION.findall(old)) != len(_NEGATION.findall(new)):
        return "changes a negation"
    if Counter(_QUOTED.findall(old)) != Counter(_QUOTED.findall(new)):
        return "changes a quotation"
    names = [] if old.isupper() or old.istitle() else _INNER_CAPITAL.findall(f"{old}\n{new}")
    return "changes a name" if any(old.count(name) != new.count(name) for name in names) else None


class _Marker(NamedTuple):
    """A phrase of vetting-facts.tsv."""

    kind: str
    rows: frozenset[int]
    doubtful: bool


@cache
def _markers() -> dict[str, _Marker]:
    markers: dict[str, _Marker] = {}
    for number, (kind, phrases) in enumerate(lexicon_rows("vetting-facts.tsv")):
        for listed in phrases.split(", "):
            phrase = listed.removesuffix("?")
            rows = markers[phrase].rows if phrase in markers else frozenset()
            markers[phrase] = _Marker(kind, rows | {number}, phrase != listed)
    return markers


def plain_form(token: Token) -> str:
    if token.tag == "MD":
        return _SHORT_MODALS.get(token.lower, token.lower)
    return token.lemma.lower() if token.tag.startswith("VB") else token.lower


def _markers_in(tokens: Sequence[Token]) -> Iterator[tuple[_Marker, Sequence[Token]]]:
    """The longest phrase wins. A word is looked up as written too, since a tagger may take "prior" for a verb."""
    spellings = [plain_form(token) for token in tokens], [token.lower for token in tokens]
    start = 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_PHRASE, len(tokens)), start, -1)
        found = ((end, _markers().get(" ".join(words[start:end]))) for end in ends for words in spellings)
        end, marker = next((pair for pair in found if pair[1]), (start + 1, None))
        if marker:
            yield marker, tokens[start:end]
        start = end


def phrases_of_same_strength(tokens: Sequence[Token]) -> dict[Token, list[str]]:
    """For each token of a marker, the markers that could stand for that."""
    return {
        token: [phrase for phrase, other in _markers().items() if other.rows & marker.rows]
        for marker, own in _markers_in(tokens)
        for token in own
    }


def keeps_strength(revision: Revision) -> str | None:
    """Every marker that goes must be answered by one of the same strength that comes, and the reverse."""
    old, new = (Counter(m for m, _ in _markers_in(side)) for side in (revision.old_tokens, revision.new_tokens))
    gone, come = (sorted(side.elements(), key=lambda marker: marker.doubtful) for side in (old - new, new - old))
    for marker in gone:
        if answer := next((other for other in come if other.rows & marker.rows), None):
            come.remove(answer)
        elif not marker.doubtful:
            return f"changes a {marker.kind}"
    return next((f"changes a {marker.kind}" for marker in come if not marker.doubtful), None)
