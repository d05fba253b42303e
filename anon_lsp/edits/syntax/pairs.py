"""What links two nouns or adjectives: "and", "both", "as well as" or a comma."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import before, between, drop, rewrite, swap, swap_all
from anon_lsp.edits.syntax.grammar import (
    COMMON_NOUNS,
    MARKS,
    NOUNS,
    SUBJECTS,
    conjunction_before,
    count_finite,
    has,
    is_negative,
    is_plural,
    phrase,
    subject,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_HABIT = "links in lists"


def _holds_of_each(sentence: Sentence, first: Token) -> bool:
    """Whether what is said of two nouns is said of each: not so in "mixed oil and water"."""
    by_preposition = first.dep == "pobj" and first.head.lower in ("in", "for", "to", "from", "by")
    verb = first.head.head if by_preposition else first.head
    if not (by_preposition or first.dep == "dobj") or verb.pos != "VERB" or verb.lemma in listed("together"):
        return False
    return not is_negative(sentence.tokens) and not has(sentence.tokens, listed("together"))


@at_deps("conj")
def as_well_as(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "Covers costs and risks" becomes "covers costs as well as risks" or "both costs and risks"."""
    first = second.head
    if first.tag not in COMMON_NOUNS or second.tag not in COMMON_NOUNS:
        return
    if not (link := conjunction_before(sentence, second)):
        return
    words, start = phrase(sentence, first), sentence.tokens[link.i + 1]
    if link.lower != "and" or first.lower == second.lower or link.i != first.i + 1 or words[-1] is not second:
        return
    if has(words, MARKS | {"-"}):
        return
    if word_at(sentence, second.i + 1) != "." or f"{first.lemma} {second.lemma}" in listed("fixed pair"):
        return
    if not text_of(sentence, words).islower():
        return
    # In "old coins and stamps", "old" may cover both.
    apart = (start.tag in ("DT", "PRP$") and words[0].tag in ("DT", "PRP$")) or (
        words[0] is first and first.tag == second.tag
    )
    if (
        apart
        and _holds_of_each(sentence, first)
        and not has(sentence.tokens[max(words[0].i - 4, 0) : words[0].i], (",", "and"))
    ):
        yield rewrite(_HABIT, link, swap(link, "as well as"))
        if words[0].tag != "NNS" or start is second:
            yield rewrite(_HABIT, link, before(words[0], "both "), title='Add "both"')


@at_words("well")
def plain_and(sentence: Sentence, well: Token) -> Iterator[Rewrite]:
    """ "As well as" between two nouns becomes "and"."""
    tokens, main = sentence.tokens, sentence.root
    if well.i < 3 or (word_at(sentence, well.i - 1), word_at(sentence, well.i + 1)) != ("as", "as"):
        return
    words = tokens[well.i - 1 : well.i + 2]
    first = words[-1].head
    second = next((child for child in first.children if child.dep == "conj" and child.i > well.i), None)
    if words[-1].dep != "cc" or second is None or first.tag not in NOUNS or second.tag not in NOUNS:
        return
    # A subject with "as well as" keeps its number, and with "and" does not.
    if main is None or first.i < main.i or count_finite(tokens[well.i :]) or is_negative(tokens):
        return
    if tag_at(sentence, well.i + 2) != "VBG" and not has(tokens[max(well.i - 8, 0) : second.i + 2], ("and", ",")):
        yield rewrite(_HABIT, words, swap_all(words, "and"))


@at_deps("preconj")
def drop_both(sentence: Sentence, word: Token) -> Iterator[Rewrite]:
    """ "Both A and B" becomes "A and B"; "either A or B", "A or B"."""
    link = word.head.child("cc")
    if link is None or (word.text, link.lower) not in (("both", "and"), ("either", "or")):
        return
    if is_negative(sentence.tokens):
        return
    # "Both she and he are married" does not say to each other.
    if word.text == "both" and (word.head.dep in SUBJECTS or has(sentence.tokens, listed("together") - {"both"})):
        return
    if (
        link.i - word.i < 6
        and word_at(sentence, word.i - 1) not in MARKS | {"a", "an"}
        and tag_at(sentence, word.i - 1) != "PRP"
    ):
        yield rewrite(_HABIT, word, drop(sentence, word), title=f'Drop "{word.text}"')


@at_deps("amod")
def paired_adjectives(sentence: Sentence, first: Token) -> Iterator[Rewrite]:
    """ "A long, hard day" or "a long and hard day"."""
    noun = first.head
    if noun.i != first.i + 3 or tag_at(sentence, first.i - 1) not in ("DT", "PRP$") or noun.tag != "NN":
        return
    link, second = sentence.tokens[first.i + 1 : noun.i]
    if first.tag != "JJ" or second.tag != "JJ" or not sentence.text[first.start : noun.end].islower():
        return
    # Adjectives that sort a noun, as in "social and economic", keep their "and".
    if first.lower in listed("quality") and second.lower in listed("quality") and link.lower in (",", "and"):
        yield rewrite(_HABIT, link, between(first, second, " and " if link.text == "," else ", "))


@at_deps("conj")
def add_both(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "Is cheap and quick" becomes "is both cheap and quick"."""
    first = second.head
    if first.dep != "acomp" or first.head.i != first.i - 1 or first.head.lemma != "be" or second.i != first.i + 2:
        return
    link = conjunction_before(sentence, second)
    if link and link.lower == "and" and first.lower in listed("quality") and second.lower in listed("quality"):
        doer = subject(first.head)
        if doer and not is_plural(doer) and not is_negative(sentence.tokens) and not has(sentence.tokens, ("both",)):
            yield rewrite(_HABIT, (first, second), before(first, "both "), title='Add "both"')


PATTERNS = (as_well_as, plain_and, drop_both, paired_adjectives, add_both)
