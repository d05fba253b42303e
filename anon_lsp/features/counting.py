"""What is counted in a sentence. Stored profiles hold these counts: a change here needs a migration."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from anon_lsp.features.habits import OPENING, Word, function_words, habits_in, length_habits
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.tokens import Sentence

# forms:  what stands between spaces, with its case and punctuation; words and letter n-grams derive from it
# seams:  the two characters around each space
# masked: token 1- to 3-grams, with all but function words and punctuation replaced by their tags
# tags:   tag 1- to 3-grams
# links:  dependency labels, with the head's part of speech and side
# habits: what a writer can name
FAMILIES = ("forms", "seams", "masked", "tags", "links", "habits")


@cache
def _unmasked() -> frozenset[str]:
    return function_words() | {*',.;:!?()"—-', "..."}


def words_of(sentence: Sentence) -> list[Word]:
    return [OPENING, *((token.lower, token.tag, token.dep) for token in sentence.tokens)]


def masked(words: Sequence[Word]) -> list[str]:
    """Function words are lower case and tags upper case, so the two never clash."""
    kept = _unmasked()
    return [lower if lower in kept else tag for lower, tag, _ in words]


def ngrams(items: Sequence[str]) -> list[str]:
    """The single items, then the pairs, then the triples."""
    pairs = [f"{a} {b}" for a, b in pairwise(items)]
    return [*items, *pairs, *(f"{pair} {c}" for pair, c in zip(pairs, items[2:], strict=False))]


def forms_of(text: str) -> list[str]:
    return text.replace(OPAQUE, "").split()


def seams(forms: Sequence[str]) -> list[str]:
    return [f"{left[-1]} {right[0]}" for left, right in pairwise(forms)]


def sentence_features(sentence: Sentence) -> dict[str, list[str]]:
    """Each family's features, once per occurrence."""
    forms, words = forms_of(sentence.text), words_of(sentence)
    return {
        "forms": forms,
        "seams": seams(forms),
        "masked": ngrams(masked(words)),
        "tags": ngrams([tag for _, tag, _ in words]),
        "links": [f"{t.dep} {t.head.pos} {'<' if t.i < t.head.i else '>'}" for t in sentence.tokens],
        "habits": [*(habit for habit, _, _ in habits_in(words)), *length_habits(sentence.words)],
    }
