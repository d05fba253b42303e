"""Which words keep each other's company, so that a swap breaks no compound and coins no odd pair."""

from anon_lsp.rewriting.word_pairs import FIXED, TIGHT, bond
from anon_lsp.text.tokens import Sentence, Token

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


def in_compound(sentence: Sentence, first: Token, last: Token) -> bool:
    """Whether the words make a dictionary entry with a neighbour, or a verb does with its object."""
    pairs = [(t.lower, first.lemma) for t in sentence.tokens[: first.i][-1:] if t.pos in _CONTENT]
    for token in sentence.tokens[last.i + 1 : last.i + 2]:
        if token.pos in _CONTENT:
            pairs += (last.lower, token.lower), (last.lower, token.lemma), (last.lemma, token.lower)
    return any(bond(*pair) == FIXED for pair in pairs)


def breaks_collocation(sentence: Sentence, first: Token, last: Token, new: str) -> bool:
    """Whether a neighbour is bound tightly to the old words, and is not heard beside the new."""
    words = new.split()
    sides = [((t.lower, first.lower), (t.lower, words[0]), t) for t in sentence.tokens[: first.i][-1:]]
    sides += [((last.lower, t.lower), (words[-1], t.lower), t) for t in sentence.tokens[last.i + 1 : last.i + 2]]
    return any(
        neighbour.pos in _CONTENT
        and (bond(*after) == FIXED or ((bond(*before) or 0) >= TIGHT and bond(*after) is None))
        for before, after, neighbour in sides
    )
