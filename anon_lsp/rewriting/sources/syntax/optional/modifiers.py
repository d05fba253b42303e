"""Whether an adjective stands alone, or with a form of "be"."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.collocations import TIGHT, bond
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    WH,
    be_for,
    finite,
    first_of,
    has,
    has_tag,
    is_movable,
    is_negative,
    phrase,
    tag_at,
    tense_around,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import has_sure_number, is_thing, noun_chain
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.rewriting.sources.wording import indefinite_article
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "relative clauses"


def _is_free(adjective: Token, noun: Token) -> bool:
    """Whether the pair means the sum of its words, as "a hard drive" and "a heavy price" do not."""
    tie = max(bond(adjective.lower, noun.lower) or 0, bond(adjective.lower, noun.lemma) or 0)
    return adjective.lower in listed("predicative") and tie < TIGHT and noun.lemma not in listed("bleached")


@at_deps("amod")
def adjective_to_clause(sentence: Sentence, adjective: Token) -> Iterator[Proposal]:
    """ "A very costly plan" becomes "a plan that is very costly"."""
    noun = adjective.head
    if noun.dep not in ("dobj", "attr", "pobj") or noun.tag not in COMMON_NOUNS or not _is_free(adjective, noun):
        return
    words, quality = phrase(sentence, noun), phrase(sentence, adjective)
    article = words[0] if words[0].text in ("a", "an") else None
    if words[-1] is not noun or quality[-1].i != noun.i - 1 or quality[0].i != words[0].i + bool(article):
        return
    if word_at(sentence, noun.i + 1) not in (".", ";") or not (article or noun.tag == "NNS") or not is_thing(noun):
        return
    if any(word.tag not in ("JJ", "RB", "RBR", "CC") for word in quality) or has(quality, ("so", "too", "as", "most")):
        return
    earlier = sentence.tokens[: words[0].i]
    if (
        not earlier
        or has_tag(earlier[-8:], WH)
        or has(earlier[-4:], ("that", "such", "quite", "what", "and", "or", ","))
    ):
        return
    host = noun.head.head if noun.dep == "pobj" else noun.head
    # After "of", the clause could be taken to describe the earlier noun.
    if (
        not finite(host)
        or len(list(noun_chain(noun))) > 1
        or not text_of(sentence, words).islower()
        or not is_movable(sentence, words)
    ):
        return
    tense, needed = tense_around(noun), indefinite_article(noun.text)
    if tense and needed and has_sure_number(noun) and not is_negative(earlier):
        be = be_for(tense, noun)
        lead = f"{needed} " if article else ""
        for pronoun in ("that", "which"):
            text = f"{lead}{noun.text} {pronoun} {be} {text_of(sentence, quality)}"
            yield proposal(_FAMILY, quality, swap_all(words, text))


@at_deps("acomp")
def clause_to_adjective(sentence: Sentence, adjective: Token) -> Iterator[Proposal]:
    """ "A plan that is very costly" becomes "a very costly plan"."""
    be = adjective.head
    noun, quality = be.head, phrase(sentence, adjective)
    if be.dep != "relcl" or be.lemma != "be" or be.i != noun.i + 2 or noun.tag not in COMMON_NOUNS or be.child("conj"):
        return
    if quality[0].i != be.i + 1 or quality[-1] is not adjective or not _is_free(adjective, noun):
        return
    if word_at(sentence, adjective.i + 1) not in (".", ";") or has(
        quality, ("so", "too", "as", "not", "also", "still")
    ):
        return
    first, needed = first_of(noun), indefinite_article(quality[0].text)
    article = first.text in ("a", "an") and first.i == noun.i - 1
    if (
        needed
        and (article or (first is noun and noun.tag == "NNS"))
        and noun.text.islower()
        and tense_around(noun) == ("past" if be.tag == "VBD" else "present")
    ):
        words = sentence.tokens[first.i : adjective.i + 1]
        lead = f"{needed} " if article else ""
        yield proposal(_FAMILY, words, swap_all(words, f"{lead}{text_of(sentence, quality)} {noun.text}"))


@at_words("as")
def as_being(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "Is seen as unfair" or "is seen as being unfair"."""
    verb = word.head
    if (
        verb.lemma not in listed("regarding")
        or word.dep != "prep"
        or word.i < verb.i
        or word.i + 2 >= len(sentence.tokens)
    ):
        return
    following = sentence.tokens[word.i + 1]
    if has(sentence.tokens[verb.i : word.i], ("as", "such", "same", ",")) or has(
        sentence.tokens[word.i + 1 : word.i + 5], ("as", "whole", "result")
    ):
        return
    if following.lower == "being" and tag_at(sentence, word.i + 2) in ("JJ", "DT"):
        yield proposal("verb forms", following, drop(sentence, following), title="Drop “being”")
    elif following.tag == "JJ" or following.lower in ("a", "an", "the"):
        yield proposal("verb forms", word, before(following, "being "), title="Add “being”")


@at_words("considered", "deemed", "presumed")
def considered_to_be(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "Is considered unfair" or "is considered to be unfair"."""
    if not verb.child("auxpass") or verb.i + 2 >= len(sentence.tokens):
        return
    words = sentence.tokens[verb.i + 1 : verb.i + 3]
    if text_of(sentence, words) == "to be" and tag_at(sentence, verb.i + 3) in ("JJ", "DT"):
        yield proposal("verb forms", words, drop(sentence, *words), title="Drop “to be”")
    elif words[0].lower in ("a", "an", "the") or (words[0].tag == "JJ" and words[0].lower not in ("last", "next")):
        yield proposal("verb forms", verb, before(words[0], "to be "), title="Add “to be”")


PATTERNS = (adjective_to_clause, clause_to_adjective, as_being, considered_to_be)
