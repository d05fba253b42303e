""" "This" and "that", where they point to the same thing."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    SUBJECTS,
    has,
    last_of,
    statement,
    tag_at,
    tense_around,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "“this” and “that”"
_FAR = {"this": "that", "these": "those"}
_NEAR = {far: near for near, far in _FAR.items()}


def _swapped(word: Token, new: str) -> Proposal:
    return proposal(_FAMILY, word, swap(word, capitalised(new) if word.i == 0 else new))


def _may_point_ahead(sentence: Sentence, word: Token, noun: Token | None = None) -> bool:
    """Or to one of two things that are set against each other."""
    others = [token for token in sentence.tokens if token.lower in ("this", "these", "those") and token is not word]
    return (
        any(noun is None or other.lower == "those" or other.head.lemma in (noun.lemma, "one") for other in others)
        or sentence.tokens[-1].text != "."
        or has(sentence.tokens[word.i :], (":", "—", "here", "below"))
        or has(sentence.tokens, ("following",))
        or (noun is not None and word_at(sentence, noun.i + 1) == "," and tag_at(sentence, noun.i + 2) in ("``", "''"))
    )


def _comments(sentence: Sentence, verb: Token) -> bool:
    """Whether the verb remarks on what was just said. "This is my first post" points at the text itself."""
    if verb.lemma != "be":
        return verb.lemma in listed("consequence") | listed("commenting") and word_at(sentence, verb.i + 1) != ","
    named = verb.child("attr")
    judges = verb.child("acomp") is not None and (verb.tag != "VBZ" or sentence.words > 9)
    explains = word_at(sentence, verb.i + 1) in listed("comment after be")
    return verb.tag == "VB" or judges or explains or (named is not None and named.lemma in listed("comment on a fact"))


@at_words("this", "that")
def demonstrative_subject(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "This means" or "That means"."""
    verb = word.head
    if (
        word.dep not in ("nsubj", "nsubjpass")
        or word.children
        or verb.dep != "ROOT"
        or sentence.words < 6
        or word.i > 3
    ):
        return
    if _may_point_ahead(sentence, word) or word_at(sentence, word.i - 1) not in ("", ",", "but", "and"):
        return
    would_repeat = word.lower == "this" and has(sentence.tokens[: verb.i + 4], ("that",))
    if sentence.text[word.end] == " " and not would_repeat and _comments(sentence, verb):
        yield _swapped(word, _FAR.get(word.lower) or _NEAR[word.lower])


def _is_recalled(sentence: Sentence, word: Token) -> bool:
    """Whether the word and its noun only recall what was said: not "this office" or "those plans that"."""
    noun = word.head
    if word.dep != "det" or noun.i != word.i + 1 or noun.tag != ("NNS" if word.lower in ("these", "those") else "NN"):
        return False
    if noun.lemma not in listed("recalled") - listed("at hand") - listed("ongoing") or not noun.text.islower():
        return False
    fixed = f"{word_at(sentence, word.i - 1)} {noun.lemma}" in listed("fixed with this")
    return not fixed and last_of(noun) is noun and not _may_point_ahead(sentence, word, noun)


@at_words(*_FAR, *_NEAR)
def demonstrative_article(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "This decision" or "that decision", as the subject. In the singular, only what is past takes "that"."""
    if not _is_recalled(sentence, word) or word.head.dep not in SUBJECTS or word.head.head is not statement(sentence):
        return
    if word.lower in _NEAR:
        if word.i == 0:  # further in, "that" may open a clause
            yield _swapped(word, _NEAR[word.lower])
    elif tense_around(word.head) == "past" or word.lower == "these":
        yield _swapped(word, _FAR[word.lower])


PATTERNS = (demonstrative_subject, demonstrative_article)
