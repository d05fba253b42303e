"""Finds the phrases of a lexicon in which each row holds those that can stand for one another."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from anon_lsp.storage import lexicon_rows
from anon_lsp.text.tokens import Token

FACTS, ALIKE = "vetting-facts.tsv", "vetting-alike.tsv"
_SHORT_MODALS = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would"}
_LONGEST_PHRASE = 4


class Marker(NamedTuple):
    kind: str
    rows: frozenset[int]
    doubtful: bool


@cache
def _markers(lexicon: str) -> dict[str, Marker]:
    markers: dict[str, Marker] = {}
    for number, (kind, phrases) in enumerate(lexicon_rows(lexicon)):
        for listed in phrases.split(", "):
            phrase = listed.removesuffix("?")
            rows = markers[phrase].rows if phrase in markers else frozenset()
            markers[phrase] = Marker(kind, rows | {number}, phrase != listed)
    return markers


def plain_form(token: Token) -> str:
    if token.tag == "MD":
        return _SHORT_MODALS.get(token.lower, token.lower)
    return token.lemma.lower() if token.tag.startswith("VB") else token.lower


def markers_in(lexicon: str, tokens: Sequence[Token]) -> Iterator[tuple[Marker, Sequence[Token]]]:
    """The longest phrase wins. A word is looked up as written too, since a tagger may take "prior" for a verb."""
    markers, spellings = _markers(lexicon), ([plain_form(token) for token in tokens], [token.lower for token in tokens])
    start = 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_PHRASE, len(tokens)), start, -1)
        found = ((end, markers.get(" ".join(words[start:end]))) for end in ends for words in spellings)
        end, marker = next((pair for pair in found if pair[1]), (start + 1, None))
        if marker:
            yield marker, tokens[start:end]
        start = end


@cache
def equals_of(lexicon: str, marker: Marker) -> list[str]:
    return [phrase for phrase, other in _markers(lexicon).items() if other.rows & marker.rows]
