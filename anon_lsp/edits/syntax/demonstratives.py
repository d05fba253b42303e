""" "This", "that" and "the", where they point to the same thing."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import rewrite, swap
from anon_lsp.edits.syntax.grammar import COMMON_NOUNS, has, tag_at, word_at
from anon_lsp.edits.syntax.patterns import at_words
from anon_lsp.edits.wording import capitalised
from anon_lsp.text.tokens import Sentence, Token

_HABIT = '"this" and "that"'
_FAR = {"this": "that", "these": "those"}
_NEAR = {far: near for near, far in _FAR.items()}
_AFTER_BE = ("because", "why", "not", "especially", "due", "also", "partly", "probably", "likely")


def _swapped(word: Token, new: str) -> Rewrite:
    return rewrite(_HABIT, word, swap(word, capitalised(new) if word.i == 0 else new))


def _may_point_ahead(sentence: Sentence, word: Token) -> bool:
    """Or to one of two things that are set against each other."""
    others = sum(token.lower in ("this", "these", "those") for token in sentence.tokens if token is not word)
    return (
        bool(others)
        or sentence.tokens[-1].text != "."
        or has(sentence.tokens[word.i :], (":", "—", "here", "below", "following"))
    )


@at_words("this", "that")
def demonstrative_subject(sentence: Sentence, word: Token) -> Iterator[Rewrite]:
    """ "This means" or "That means"."""
    verb = word.head
    if word.dep not in ("nsubj", "nsubjpass") or word.children or verb.dep != "ROOT":
        return
    if _may_point_ahead(sentence, word):
        return
    if (word.i and word_at(sentence, word.i - 1) not in (",", "but", "and")) or sentence.text[word.end] != " ":
        return
    if sentence.words < 6:
        return
    if verb.lemma == "be":
        # "This is my first post" points at the text itself.
        if word_at(sentence, verb.i + 1) not in _AFTER_BE and not (verb.child("acomp") and verb.tag != "VBZ"):
            return
    elif verb.lemma not in listed("consequence") | listed("commenting") or word_at(sentence, verb.i + 1) == ",":
        return
    if word.lower == "that" or not has(sentence.tokens[: verb.i + 4], ("that",)):
        yield _swapped(word, _FAR.get(word.lower) or _NEAR[word.lower])


@at_words(*_FAR, *_NEAR)
def demonstrative_article(sentence: Sentence, word: Token) -> Iterator[Rewrite]:
    """ "This approach", "that approach" or "the approach"."""
    noun = word.head
    if word.dep != "det" or noun.tag not in COMMON_NOUNS or (noun.tag == "NNS") != (word.lower in ("these", "those")):
        return
    if (word.i and not word.text.islower()) or not noun.text.islower() or _may_point_ahead(sentence, word):
        return
    # "Those people who" points to the clause, and "these days" to the present.
    described = any(child.i > noun.i and child.dep not in ("punct", "cc", "conj") for child in noun.children)
    if noun.lemma in listed("time"):
        return
    if has(sentence.tokens[word.i : noun.i], ("same", "very", "last", "next", "past", "particular")):
        return
    recalled, previous = noun.lemma in listed("recalled"), word_at(sentence, word.i - 1)
    if word.lower in _NEAR:
        if (
            recalled
            and not described
            and (word.i == 0 or tag_at(sentence, word.i - 1) == "IN" or word.lower == "those")
        ):
            yield _swapped(word, _NEAR[word.lower])
        return
    far = recalled or (word.lower == "these" and noun.lemma not in listed("at hand"))
    if far and previous != "that" and (not described or noun.lemma in ("type", "kind", "sort")):
        yield _swapped(word, _FAR[word.lower])
    known = (recalled or noun.lemma in listed("under discussion")) and noun.lemma not in listed("needs pointing")
    if known and not described and (noun.dep in ("nsubj", "nsubjpass") or previous == "of"):
        yield _swapped(word, "the")


PATTERNS = (demonstrative_subject, demonstrative_article)
