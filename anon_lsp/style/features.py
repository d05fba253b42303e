"""What is counted in a sentence. Stored profiles hold these counts: a change here needs a migration."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from anon_lsp.storage import lexicon_rows
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.tokens import Sentence

# forms:  what stands between spaces, with its case and punctuation; words and letter n-grams derive from it
# seams:  the two characters around each space
# masked: token 1- to 3-grams, with all but function words and punctuation replaced by their tags
# tags:   tag 1- to 3-grams
# links:  dependency labels, with the head's part of speech and side
# habits: what a writer can name
FAMILIES = ("forms", "seams", "masked", "tags", "links", "habits")
START = "^"


@cache
def function_words() -> frozenset[str]:
    return frozenset(word for row in lexicon_rows("function-words.txt") for word in row[0].split())


def mask(lower: str, tag: str) -> str:
    """Function words are lower case and tags upper case, so the two never clash."""
    return lower if lower in function_words() or lower in ',.;:!?()"—-...' else tag


def ngrams(items: Sequence[str]) -> list[str]:
    pairs = [f"{a} {b}" for a, b in pairwise(items)]
    return [*items, *pairs, *(f"{pair} {c}" for pair, c in zip(pairs, items[2:], strict=False))]


def seams(forms: Sequence[str]) -> list[str]:
    return [f"{left[-1]} {right[0]}" for left, right in pairwise(forms)]


def sentence_features(sentence: Sentence) -> dict[str, list[str]]:
    """Each family's features, once per occurrence."""
    forms = sentence.text.replace(OPAQUE, "").split()
    tokens = sentence.tokens
    return {
        "forms": forms,
        "seams": seams(forms),
        "masked": ngrams([START, *(mask(token.lower, token.tag) for token in tokens)]),
        "tags": ngrams([START, *(token.tag for token in tokens)]),
        "links": [f"{t.dep} {t.head.pos} {'<' if t.i < t.head.i else '>'}" for t in tokens],
        "habits": [],
    }
