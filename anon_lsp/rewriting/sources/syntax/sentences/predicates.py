"""Whether a second verb shares the first one's subject or has its own."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, between, proposal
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
    is_plural,
    is_spliced,
    last_of,
    phrase,
    reaches_on,
    statement,
    subject,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import has_sure_number, is_person, is_thing
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.rewriting.sources.syntax.sentences.joints import can_share_subject, has_own_adverb, is_framed, split
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "repeated words"


def _pronoun_for(sentence: Sentence, doer: Token, between_them: Words) -> str | None:
    """The pronoun for a subject, unless it could be taken for a noun that came since."""
    if doer.lower in SUBJECT_PRONOUNS and not doer.child("conj"):
        return "I" if doer.lower == "i" else doer.lower
    words = phrase(sentence, doer)
    if doer.lower == "this":
        return "it"
    if not has_sure_number(doer) or has(words, listed("quantifier") | {"a", "an", "i", "you", "we", "me"}):
        return None
    if doer.lemma in listed("amount"):
        return None
    if is_plural(doer) and doer.tag == "NNS":
        return None if has_tag(between_them, ("NNS", "NNPS")) and not is_person(doer) else "they"
    rivals = [word for word in between_them if word.tag == "NN" and word.dep == "dobj"]
    return "it" if is_thing(doer) and doer.text.islower() and not is_plural(doer) and not rivals else None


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
    """ "We came and saw" becomes "We came, and we saw" or "We came. We saw"."""
    if subject(second) or not (found := _two_verbs(sentence, second)) or not (tensed := finite(second)):
        return
    (doer, link, left), first = found, second.head
    if link.i - first.i < 3 or last_of(second).i - second.i < 2:
        return
    if is_negative(left) or has_own_adverb(first) or not _has_own_tense(first, second, left):
        return
    start = sentence.tokens[link.i + 1]
    if start is not tensed and not (start.lower in ("then", "also", "often") and start.i + 1 == tensed.i):
        return
    pronoun = _pronoun_for(sentence, doer, sentence.tokens[first.i : link.i])
    if pronoun is None or not _agrees(pronoun, tensed):
        return
    yield proposal(_FAMILY, link, between(left[-1], start, f", {link.lower} {pronoun} "), title=f"Add “{pronoun}”")
    if _can_end_before(sentence, link, left):
        opening = capitalised(pronoun if link.lower == "and" else f"but {pronoun}")
        yield from split(link, left[-1], start.start, f"{opening} ")


@at_deps("conj")
def share_subject(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "We came and we saw" becomes "We came and saw"."""
    again = subject(second)
    if again is None or again.lower == "it" or not (found := _two_verbs(sentence, second)):
        return
    doer, link, left = found
    if again.lower != doer.lower or again.i != link.i + 1 or (is_negative(left) and link.lower == "and"):
        return
    if can_share_subject(left, second.head, sentence, second):
        edit = between(left[-1], sentence.tokens[again.i + 1], f" {link.lower} ")
        yield proposal(_FAMILY, again, edit, title=f"Drop the second “{again.text}”")


@at_deps("conj")
def and_also(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Lists the costs and gives the dates" becomes "and also gives the dates"."""
    first = second.head
    if (
        second.tag not in ("VBZ", "VBP")
        or first.tag != second.tag
        or subject(second)
        or not (found := _two_verbs(sentence, second))
    ):
        return
    _, link, _ = found
    if link.lower != "and" or is_negative(sentence.tokens) or has(sentence.tokens, ("also", "too", "well", "then")):
        return
    # Two lasting facts add up; two deeds may follow from each other.
    lasting = listed("state") | listed("describing") | listed("describing things") | listed("adding up")
    if second.i == link.i + 1 and second.lemma in lasting and first.lemma in lasting and link.i - first.i > 2:
        place = sentence.tokens[second.i + (second.lemma == "be")]
        if place.tag != "RB":
            yield proposal("connectives", link, before(place, "also "), title="Add “also”")


PATTERNS = (repeat_subject, share_subject, and_also)
