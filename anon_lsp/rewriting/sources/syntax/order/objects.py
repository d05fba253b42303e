"""The order of a verb's objects and its particle."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import after, before, drop, proposal
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    Words,
    has,
    is_movable,
    is_negative,
    phrase,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_person
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "word order"
_CLOSERS = (".", ";", "?", "!", "because", "when", "before", "but", "so", "while", "if")


def _short_object(sentence: Sentence, noun: Token | None, longest: int) -> Words | None:
    if noun is None or noun.tag not in NOUNS:
        return None
    words = phrase(sentence, noun)
    plain = words[-1] is noun and len(words) <= longest and not has(words, MARKS)
    return words if plain else None


@at_deps("prt")
def particle(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "Picked up the book" or "picked the book up"."""
    verb = word.head
    thing = _short_object(sentence, verb.child("dobj"), 3)
    if thing is None or thing[-1].lower in ("slack", "pace", "tab"):
        return
    if f"{verb.lemma} {word.lower}" not in listed("separable") or not word.text.islower():
        return
    title = f"Move “{word.lower}” across the object"
    if word.i == verb.i + 1 == thing[0].i - 1:
        if word_at(sentence, thing[-1].i + 1) in _CLOSERS and thing[0].tag in ("DT", "PRP$"):
            yield proposal(_FAMILY, word, drop(sentence, word), after(thing[-1], f" {word.lower}"), title=title)
    elif (
        thing[0].i == verb.i + 1
        and word.i == thing[-1].i + 1
        and word_at(sentence, word.i + 1) in (*_CLOSERS, "and", ",")
    ):
        yield proposal(_FAMILY, word, before(thing[0], f"{word.lower} "), drop(sentence, word), title=title)


@at_deps("dobj")
def dative(sentence: Sentence, noun: Token) -> Iterator[Proposal]:
    """ "Sent the editor a letter" or "sent a letter to the editor"."""
    verb = noun.head
    if verb.lemma not in listed("giving") or verb.child("prt") or not (thing := _short_object(sentence, noun, 4)):
        return
    # "Gave me a headache" has no form with "to".
    if (verb.lemma == "give" and noun.lemma not in listed("gift")) or is_negative(thing):
        return
    receiver = verb.child("dative", "prep")
    if receiver is None:
        return
    person = receiver.child("pobj") if receiver.lower == "to" else receiver
    if person is None or not (is_person(person) or person.text in ("me", "him", "her", "us")):
        return
    people = phrase(sentence, person)
    if len(people) > 3 or people[-1] is not person or not is_movable(sentence, people):
        return
    if has(thing + people, ("their", "his", "each", "every")):
        return
    named, title = text_of(sentence, people), "Swap the two objects"
    if receiver is person and people[0].i == verb.i + 1 and thing[0].i == person.i + 1:
        if word_at(sentence, noun.i + 1) in _CLOSERS:
            yield proposal(_FAMILY, people, drop(sentence, people[0], person), after(noun, f" to {named}"), title=title)
    elif thing[0].i == verb.i + 1 and receiver.i == noun.i + 1 and word_at(sentence, person.i + 1) in _CLOSERS:
        yield proposal(_FAMILY, people, before(thing[0], f"{named} "), drop(sentence, receiver, person), title=title)


PATTERNS = (particle, dative)
