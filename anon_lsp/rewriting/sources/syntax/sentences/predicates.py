"""Gives a second verb a subject of its own."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import between, proposal
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    SUBJECT_PRONOUNS,
    Words,
    conjunction_before,
    count_finite,
    finite,
    first_of,
    follows_comma,
    has,
    has_tag,
    is_negative,
    is_spliced,
    last_of,
    phrase,
    reaches_on,
    statement,
    subject,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import has_sure_number, is_thing
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.rewriting.sources.syntax.sentences.joints import has_own_adverb, has_rival, is_framed, split
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "repeated words"
# After fewer words than this, a second subject only drags: "He woke, and he rose".
_SHORTEST_PREDICATE = {"and": 9, "but": 3}


def _pronoun_for(sentence: Sentence, doer: Token) -> str | None:
    """The pronoun that stands for the whole of a subject. There is none for "we all" or "some clerks"."""
    words = phrase(sentence, doer)
    if has(sentence.tokens[words[0].i : doer.head.i], listed("quantifier")) or doer.child("conj"):
        return None
    if doer.lower in SUBJECT_PRONOUNS:
        return "I" if doer.lower == "i" else doer.lower
    if not has_sure_number(doer) or has(words, ("a", "an")) or doer.lemma in listed("amount"):
        return None
    if doer.tag == "NNS":
        return "they"
    return "it" if is_thing(doer) and doer.text.islower() else None


def _two_verbs(sentence: Sentence, second: Token) -> tuple[Token, Token, Words] | None:
    """The first verb's subject, the "and" or "but", and the words from that subject up to it."""
    first = second.head
    if first.dep != "ROOT" or first is not statement(sentence) or is_spliced(first):
        return None
    doer, link = subject(first), conjunction_before(sentence, second)
    if doer is None or link is None or link.lower == "or" or doer.dep == "expl" or finite(second) is None:
        return None
    left = sentence.tokens[first_of(doer).i : link.i - follows_comma(sentence, link)]
    if count_finite(left) > 1 or has(left, MARKS - {","} | {"but", "both"}) or has(left[-3:], (",",)):
        return None
    if left[-1].pos == "PUNCT":
        return None
    return doer, link, left


def _has_own_tense(first: Token, second: Token, left: Words) -> bool:
    """Not so of the second verb in "can come and see", "to come and see" or "has come and seen"."""
    if finite(second) is not second or second.tag == "VBZ" or second.lower in ("was", "were", "are"):
        return True
    return finite(first) is first and first.tag == second.tag and not has_tag(left, ("VB", "VBN"))


def _agrees(pronoun: str, tensed: Token) -> bool:
    if tensed.tag in ("VBZ", "VBP"):
        return (pronoun in ("it", "he", "she")) == (tensed.tag == "VBZ")
    return tensed.lower not in ("was", "were") or (tensed.lower == "was") == (pronoun in ("I", "it", "he", "she"))


def _can_end_before(sentence: Sentence, link: Token, left: Words) -> bool:
    """Whether both parts are long enough to be sentences, and nothing in the first covers the second."""
    second_turn = link.lower == "but" and word_at(sentence, 0) in ("but", "however", "yet")
    covers = is_framed(sentence, link.head) or reaches_on(sentence.tokens[: link.i])
    return len(left) > 5 and len(sentence.tokens) - link.i > 6 and not second_turn and not covers


@at_deps("conj")
def repeat_subject(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "We asked twice but got no reply" becomes "We asked twice, but we got no reply", or two sentences."""
    if subject(second) or not (found := _two_verbs(sentence, second)) or not (tensed := finite(second)):
        return
    (doer, link, left), first = found, second.head
    if link.i - first.i < _SHORTEST_PREDICATE[link.lower] or last_of(second).i - second.i < 2:
        return
    if is_negative(left) or reaches_on(left) or has_own_adverb(first) or not _has_own_tense(first, second, left):
        return
    start = sentence.tokens[link.i + 1]
    if start is not tensed and not (start.lower in ("then", "also", "often") and start.i + 1 == tensed.i):
        return
    pronoun = _pronoun_for(sentence, doer)
    if pronoun is None or not _agrees(pronoun, tensed) or has_rival(pronoun, sentence.tokens[first.i : link.i]):
        return
    yield proposal(_FAMILY, link, between(left[-1], start, f", {link.lower} {pronoun} "), title=f"Add “{pronoun}”")
    if _can_end_before(sentence, link, left):
        opening = capitalised(pronoun if link.lower == "and" else f"but {pronoun}")
        yield from split(link, left[-1], start.start, f"{opening} ")


PATTERNS = (repeat_subject,)
