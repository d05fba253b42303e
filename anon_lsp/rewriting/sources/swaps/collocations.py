"""Which words keep each other's company, so that a swap breaks no compound and coins no odd pair."""

from anon_lsp.text.tables import sorted_table
from anon_lsp.text.tokens import Sentence, Token

# Bonds are bits of mutual information. A dictionary's own entries, such as "hard drive", get the highest.
FIXED = 20
TIGHT = 6
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


def bond(first: str, second: str) -> int | None:
    """None for a pair that is not in common use."""
    found = sorted_table("word-pairs.tsv.gz").get(f"{first} {second}")
    return None if found is None else int(found)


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
