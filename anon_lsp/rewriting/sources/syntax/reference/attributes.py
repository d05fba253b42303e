"""Short and long ways to say which things are meant."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    FINITE,
    has,
    is_negative,
    last_of,
    tag_at,
    tense_around,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import has_sure_number, is_person, is_thing, sort_of
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "relative clauses"


def _described(sentence: Sentence, preposition: Token) -> Token | None:
    """The noun just before, where the phrase can belong to no verb: in a subject, or after "there is"."""
    noun = preposition.head
    if noun.i != preposition.i - 1 or noun.tag not in COMMON_NOUNS or not has_sure_number(noun):
        return None
    if noun.child("conj", "relcl", "poss") or not noun.text[1:].islower():
        return None
    in_subject = noun.dep in ("nsubj", "nsubjpass") and tag_at(sentence, last_of(preposition).i + 1) in FINITE
    return noun if in_subject or (noun.dep == "attr" and noun.head.lemma == "be") else None


@at_words("with")
def with_to_clause(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "Firms with large debts fail" becomes "Firms that have large debts fail"."""
    noun, owned = _described(sentence, word), word.child("pobj")
    if noun is None or owned is None or owned.tag not in COMMON_NOUNS or owned.child("acl") or is_person(owned):
        return
    if sort_of(noun) not in ("person", "group", "artifact", "animal", "location") or noun.lemma in listed("partner"):
        return
    if noun.dep == "attr" and noun.tag == "NN" and is_person(noun):  # "I am a clerk who has"
        return
    if sort_of(owned) == "group" or tag_at(sentence, word.i + 1) not in ("JJ", "JJR", "NN", "NNS", "CD", "DT"):
        return
    if (tense := tense_around(noun)) and word_at(sentence, word.i + 1) not in ("the", "regard", "respect"):
        have = "had" if tense == "past" else "have" if noun.tag == "NNS" else "has"
        yield proposal(_FAMILY, word, swap(word, f"{'who' if is_person(noun) else 'that'} {have}"))


@at_words("have", "has")
def clause_to_with(sentence: Sentence, have: Token) -> Iterator[Proposal]:
    """ "Firms that have large debts fail" becomes "Firms with large debts fail"."""
    noun, owned = have.head, have.child("dobj")
    if have.dep != "relcl" or noun.i != have.i - 2 or noun.tag not in COMMON_NOUNS or owned is None:
        return
    pronoun = sentence.tokens[have.i - 1]
    if pronoun.lower not in ("that", "which", "who") or len(have.children) != 2 or owned.tag not in COMMON_NOUNS:
        return
    if is_negative(owned.children):
        return
    # After a verb, "met clerks with a key" could tell how they were met.
    if noun.dep in ("nsubj", "nsubjpass", "attr") and owned.lemma not in listed("had, not owned"):
        yield proposal(_FAMILY, (pronoun, have), swap_all((pronoun, have), "with"))


@at_deps("relcl")
def those_that(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "The clerks who signed" or "those clerks who signed"."""
    noun = verb.head
    article = noun.child("det")
    if article is None or article.i != noun.i - 1 or noun.tag != "NNS" or noun.lemma in listed("time"):
        return
    if word_at(sentence, noun.i + 1) not in ("who", "that", "which") or not (is_person(noun) or is_thing(noun)):
        return
    if noun.lower in ("ones", "things", "ways") or sort_of(noun) == "body" or noun.dep == "attr":
        return
    # In "tells the readers that", the clause is what they are told.
    if noun.head.lemma in listed("telling") and word_at(sentence, noun.i + 1) == "that":
        return
    new = {"the": "those", "those": "the"}.get(article.lower)
    if new and not has(sentence.tokens[: article.i] + sentence.tokens[noun.i :], ("those", "these")):
        yield proposal("“this” and “that”", article, swap(article, new if article.i else capitalised(new)))


PATTERNS = (with_to_clause, clause_to_with, those_that)
