"""American and British spelling, and misspellings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest

from anon_lsp.features.habits import AMERICAN_SPELLINGS, BRITISH_SPELLINGS
from anon_lsp.features.pieces import Piece
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.guards import Site
from anon_lsp.rewriting.sources.swaps.sites import is_plain_prose, may_be_respelt
from anon_lsp.rewriting.sources.wording import replacement
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.dictionary import certain_correction, correction
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence

VARIETY = "regional spellings"
AMERICAN, BRITISH = "American spelling", "British spelling"
_NEARLY_ALL = 0.8


@cache
def other_spellings() -> dict[str, tuple[str, str]]:
    """Per word: how the other country spells it, and the name of that variety."""
    rows = lexicon_rows("spelling-varieties.tsv")
    return {us: (uk, BRITISH) for us, uk in rows} | {uk: (us, AMERICAN) for us, uk in rows}


def _usual_variety(pieces: Sequence[Piece]) -> str:
    american, british = (
        sum(piece.counts["habits"].get(habit, 0) for piece in pieces)
        for habit in (AMERICAN_SPELLINGS, BRITISH_SPELLINGS)
    )
    return "" if american == british else AMERICAN if american > british else BRITISH


def wanted_variety(setting: str, own: Sequence[Piece], others: Iterable[Sequence[Piece]]) -> str:
    """The one asked for, or else that of nearly all the others, if the writer's differs. Empty to leave it be."""
    if setting != "keep":
        return AMERICAN if setting == "american" else BRITISH
    theirs = Counter(filter(None, map(_usual_variety, others)))
    for variety, writers in theirs.items():
        if writers >= _NEARLY_ALL * theirs.total() and _usual_variety(own) not in ("", variety):
            return variety
    return ""


def switch_variety(sentence: Sentence) -> Iterator[Proposal]:
    """Respells "colour" as "color" or the reverse, throughout a document. Names keep their spelling."""
    spellings = other_spellings()
    for token in sentence.tokens:
        if token.lower in spellings and may_be_respelt(sentence, token):
            new, variety = spellings[token.lower]
            if edits := replacement(sentence, token, token, new):
                yield Proposal(VARIETY, token.span, edits, group=variety)


def correct_misspellings(sentence: Sentence) -> Iterator[Proposal]:
    """Corrects a misspelling. Only well-known ones are safe; a guess is left to the writer."""
    for token, following in zip_longest(sentence.tokens, sentence.tokens[1:]):
        # spaCy splits "dont" as it does "don't".
        last = following if following and following.start == token.end and following.text.isalpha() else token
        word = sentence.text[token.start : last.end]
        new = correction(word) if word.islower() else certain_correction(word)
        if new and is_plain_prose(Site(sentence, token, last)) and (edits := replacement(sentence, token, last, new)):
            yield Proposal(
                "misspellings", Span(token.start, last.end), edits, safe=certain_correction(word) is not None
            )
