"""Sentences that open with an empty "there" or "it"."""

from collections.abc import Iterator

from anon_lsp.edits.inflection import inflect
from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import before, drop, raised, respelled, rewrite, swap
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    count_finite,
    finite,
    first_of,
    has,
    is_negative,
    is_spliced,
    phrase,
    statement,
    subject,
    word_at,
)
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_HABIT = '"there is" and "it is"'
_SOME = ("many", "some", "several", "numerous")


@at_deps("expl")
def drop_there(sentence: Sentence, there: Token) -> Iterator[Rewrite]:
    """ "There are many people who agree" becomes "Many people agree"."""
    be = there.head
    noun = be.child("attr")
    if (
        noun is None
        or be.i != there.i + 1
        or be.lower not in ("are", "were")
        or be is not statement(sentence)
    ):
        return
    verb, start = noun.child("relcl"), first_of(noun)
    if (
        verb is None
        or start.i != be.i + 1
        or start.lower not in _SOME
        or be.child("conj")
        or noun.tag != "NNS"
    ):
        return
    pronoun, tensed = subject(verb), finite(verb)
    if (
        pronoun is None
        or tensed is None
        or pronoun.i != noun.i + 1
        or pronoun.lower not in ("who", "that", "which")
    ):
        return
    spelling = raised(start) if there.i == 0 else start.text
    if (
        spelling
        and (tensed.tag == "VBD") == (be.tag == "VBD")
        and noun.lemma not in ("time", "way", "reason", "thing")
    ):
        edits = respelled(start, "", spelling, there.start), drop(sentence, pronoun)
        yield rewrite(_HABIT, (there, be), *edits, title=f'Drop "there {be.lower}"')


@at_words(*_SOME)
def add_there(sentence: Sentence, some: Token) -> Iterator[Rewrite]:
    """ "Many people agree" becomes "There are many people who agree"."""
    noun = some.head
    verb = noun.head
    if (
        noun.dep not in ("nsubj", "nsubjpass")
        or noun.tag != "NNS"
        or verb is not statement(sentence)
        or is_spliced(verb)
    ):
        return
    tensed, words = finite(verb), phrase(sentence, noun)
    if (
        tensed is None
        or words[0] is not some
        or words[-1] is not noun
        or tensed.i != noun.i + 1
        or verb.child("conj")
    ):
        return
    if (some.i and word_at(sentence, some.i - 1) != ",") or has(
        sentence.tokens[noun.i : -1], MARKS | {"that", "who", "there", "others"}
    ):
        return
    if tensed.lower in ("would", "could", "might") or verb.lemma in ("exist", "include", "be"):
        return
    be = "were" if tensed.tag == "VBD" else "are"
    pronoun = "who" if noun.lemma in listed("person") else "that"
    there = "There" if some.i == 0 else "there"
    edits = respelled(some, f"{there} {be} ", some.lower), before(tensed, f"{pronoun} ")
    yield rewrite(_HABIT, words, *edits, title=f'Open with "there {be}"')


@at_words("it")
def drop_it(sentence: Sentence, it: Token) -> Iterator[Rewrite]:
    """ "It is hard to read the file" becomes "Reading the file is hard"."""
    be = it.head
    if it.i != 0 or be.i != 1 or be.lower not in ("is", "was") or be is not statement(sentence):
        return
    quality, verb, rest = be.child("acomp"), be.child("xcomp"), sentence.tokens[2:-1]
    if quality is None or verb is None or quality.lower not in listed("judging") or verb.i != quality.i + 2:
        return
    if (
        word_at(sentence, verb.i - 1) != "to"
        or not verb.child("dobj")
        or verb.lemma in listed("speech aside") | listed("state")
    ):
        return
    if (
        count_finite(rest)
        or is_negative(rest)
        or has(rest, MARKS | {"and", "or", "than", "too", "as", "so"})
        or len(rest) > 14
    ):
        return
    stop = sentence.tokens[-1]
    opening = Edit(0, verb.end, inflect(verb.lemma, "VBG").capitalize())
    closing = swap(stop, f" {sentence.text[be.start : quality.end]}.")
    yield rewrite(_HABIT, (it, be), opening, closing, title='Drop "it"')


PATTERNS = (drop_there, add_there, drop_it)
