"""Sentences that open with an empty "there"."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal, raised, respelled
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    finite,
    first_of,
    follows_comma,
    has,
    is_spliced,
    phrase,
    statement,
    subject,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_person
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "“there are” openings"
_SOME = ("many", "some", "several", "numerous")


@at_deps("expl")
def drop_there(sentence: Sentence, there: Token) -> Iterator[Proposal]:
    """ "There are many people who agree" becomes "Many people agree"."""
    be = there.head
    noun = be.child("attr")
    if noun is None or be.i != there.i + 1 or be.lower not in ("are", "were") or be is not statement(sentence):
        return
    verb, start = noun.child("relcl"), first_of(noun)
    if verb is None or start.i != be.i + 1 or start.lower not in _SOME or be.child("conj") or noun.tag != "NNS":
        return
    pronoun, tensed = subject(verb), finite(verb)
    if pronoun is None or tensed is None or pronoun.i != noun.i + 1 or pronoun.lower not in ("who", "that", "which"):
        return
    # In "some costs that are known that we ignore", the second clause is the point.
    if has(sentence.tokens[verb.i :], ("that", "which", "who")):
        return
    spelling = raised(start) if there.i == 0 else start.text
    if spelling and (tensed.tag == "VBD") == (be.tag == "VBD") and noun.lemma not in ("time", "way", "reason", "thing"):
        edits = respelled(start, "", spelling, there.start), drop(sentence, pronoun)
        yield proposal(_FAMILY, (there, be), *edits, title=f"Drop “there {be.lower}”")


@at_words(*_SOME)
def add_there(sentence: Sentence, some: Token) -> Iterator[Proposal]:
    """ "Many people agree" becomes "There are many people who agree"."""
    noun = some.head
    verb = noun.head
    if noun.dep not in ("nsubj", "nsubjpass") or noun.tag != "NNS" or verb is not statement(sentence):
        return
    if is_spliced(verb):
        return
    tensed, words = finite(verb), phrase(sentence, noun)
    if tensed is None or words[0] is not some or words[-1] is not noun or tensed.i != noun.i + 1 or verb.child("conj"):
        return
    if some.i and not follows_comma(sentence, some):
        return
    if has(sentence.tokens[noun.i : -1], MARKS | {"that", "who", "there", "others"}):
        return
    if tensed.tag == "VBD" or tensed.lower in ("would", "could", "might") or verb.lemma in ("exist", "include", "be"):
        return

    pronoun = "who" if is_person(noun) else "that"
    there = "There" if some.i == 0 else "there"
    edits = respelled(some, f"{there} are ", some.lower), before(tensed, f"{pronoun} ")
    yield proposal(_FAMILY, words, *edits, title="Open with “there are”")


PATTERNS = (drop_there, add_there)
