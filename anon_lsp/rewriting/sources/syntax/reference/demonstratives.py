""" "This", "that" and "the", where they point to the same thing."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import in_second, proposal, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    NOUNS,
    SUBJECTS,
    first_of,
    has,
    is_negative,
    phrase,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_impersonal
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.rewriting.sources.wording import Casing, casing
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "“this” and “that”"
_FAR = {"this": "that", "these": "those"}
_NEAR = {far: near for near, far in _FAR.items()}
_ABOUT = (
    "of",
    "in",
    "throughout",
    "within",
    "about",
    "behind",
    "from",
    "into",
    "to",
    "during",
    "for",
    "with",
    "on",
    "through",
    "between",
)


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
    if word.dep not in ("nsubj", "nsubjpass") or word.children or verb.dep != "ROOT" or sentence.words < 6:
        return
    if _may_point_ahead(sentence, word) or word_at(sentence, word.i - 1) not in ("", ",", "but", "and"):
        return
    may_be_relative = word.lower == "that" and word.i > 3 and tag_at(sentence, word.i - 2) in NOUNS
    would_repeat = word.lower == "this" and has(sentence.tokens[: verb.i + 4], ("that",))
    if sentence.text[word.end] == " " and not may_be_relative and not would_repeat and _comments(sentence, verb):
        yield _swapped(word, _FAR.get(word.lower) or _NEAR[word.lower])


@at_words(*_FAR, *_NEAR)
def demonstrative_article(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "This approach", "that approach" or "the approach"."""
    noun = word.head
    if word.dep != "det" or noun.tag not in COMMON_NOUNS or (noun.tag == "NNS") != (word.lower in ("these", "those")):
        return
    if (word.i and not word.text.islower()) or not noun.text.islower() or _may_point_ahead(sentence, word, noun):
        return
    # "Those people who" points to the clause, and "these days" to the present.
    described = any(child.i > noun.i and child.dep not in ("punct", "cc", "conj") for child in noun.children)
    if noun.lemma in listed("time"):
        return
    if has(sentence.tokens[word.i : noun.i], ('"', "same", "very", "last", "next", "past", "particular")):
        return
    recalled, previous = noun.lemma in listed("recalled"), word_at(sentence, word.i - 1)
    if word.lower in _NEAR:
        if previous == "of" and word_at(sentence, word.i - 2) == "one":  # "one of those things"
            return
        # In "in that sleep quality improved", the word opens a clause.
        if previous == "in" and (noun.i > word.i + 1 or tag_at(sentence, noun.i + 1).startswith(("VB", "MD"))):
            return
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
    known = noun.lemma not in listed("needs pointing") | listed("at hand") and (
        is_impersonal(noun) or noun.tag == "NNS"
    )
    # As an object, "the" may bring in something new, or pair with "of" to mean any: "one of the".
    placed = noun.dep in ("nsubj", "nsubjpass") or (
        (noun.dep == "dobj" or previous in _ABOUT)
        and (
            recalled
            or noun.lemma in listed("under discussion")
            or (noun.tag == "NNS" and previous not in ("in", "on", "for", "with", "by", "to"))
        )
    )
    placed = placed or (
        previous == "of"
        and word_at(sentence, word.i - 2) not in ("because", "out", "kind", "sort")
        and noun.lemma not in listed("mass") | listed("bleached")
    )
    if f"{previous} {noun.lemma}" in listed("fixed with this") or (
        noun.dep == "dobj" and noun.head.lemma in listed("announcing")
    ):
        return
    # "The new plan" may be any that is new.
    plain = noun.i == word.i + 1 or (
        noun.i == word.i + 2
        and (noun.dep in SUBJECTS or previous == "of")
        and tag_at(sentence, word.i + 1) in ("JJ", "NN")
    )
    # "Other plans are worse than the plan" no longer tells which.
    alone = sum(token.lemma == noun.lemma for token in sentence.tokens) == 1
    described = described and not (
        recalled
        and noun.dep in SUBJECTS
        and word_at(sentence, noun.i + 1) in ("of", "in", "to")
        and noun.lemma not in listed("sorting")
    )
    if known and placed and plain and alone and not described and not noun.child("nummod"):
        yield _swapped(word, "the")


def point_back(first: Sentence, second: Sentence) -> Iterator[Proposal]:
    """ "The" becomes "this" or "that" before a noun that the last sentence brought in."""
    if second.root is None or casing(second) is not Casing.SENTENCE or has(second.tokens, ("this", "these", "those")):
        return
    for the in second.tokens:
        noun = the.head
        if the.lower != "the" or noun.i != the.i + 1 or noun.tag not in COMMON_NOUNS or not noun.text.islower():
            continue
        if (
            len(noun.children) > 1
            or noun.dep not in ("nsubj", "nsubjpass", "dobj", "pobj")
            or tag_at(second, noun.i + 1) in NOUNS | {"IN", "POS", "HYPH", "TO"}
        ):
            continue
        earlier = [word for word in first.tokens if word.lemma == noun.lemma]
        if (
            len(earlier) != 1
            or earlier[0].text != noun.text
            or earlier[0].dep == "compound"
            or is_negative(first.tokens)
        ):
            continue
        if (
            noun.lemma in listed("one of a kind") | listed("time") | listed("needs pointing")
            or sum(word.lemma == noun.lemma for word in second.tokens) > 1
        ):
            continue
        if (the.i and the.text != "the") or has(phrase(first, earlier[0]), listed("quantifier")):
            continue
        opening = first_of(earlier[0])
        brought_in = opening.lower in ("a", "an") or (noun.tag == "NNS" and opening.tag in ("NNS", "JJ", "CD"))
        if noun.child("conj") or not brought_in:
            continue
        for new in ("these", "those") if noun.tag == "NNS" else ("this", "that"):
            if word_at(second, the.i - 1) != new:
                yield in_second(first, _swapped(the, new))


PATTERNS = (demonstrative_subject, demonstrative_article)
