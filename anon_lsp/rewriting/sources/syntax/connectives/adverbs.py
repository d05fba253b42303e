"""Where an adverb that speaks of the whole sentence stands."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, drop, lowered, proposal, raised, respelled
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    clause_after,
    count_finite,
    first_of,
    has,
    is_beside_verb,
    is_negative,
    is_spliced,
    mid_position,
    phrase,
    statement,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "adverb positions"
_LATEST_VERB = 7


def _has_other_sense(sentence: Sentence, adverb: Token, verb: Token, doer: Token) -> bool:
    """As in "normally distributed", "Then there is" and "Now that was a meal", which tell no time."""
    if adverb.lower in listed("adverb of time or manner"):
        return verb.lemma == "be" or verb.child("auxpass") is not None
    exclaims = adverb.lower == "now" and adverb.i == 0 and (doer.lower == "that" or word_at(sentence, 1) == ",")
    return exclaims or (adverb.lower in ("then", "now") and verb.child("expl") is not None)


def _to_verb(sentence: Sentence, adverb: Token, verb: Token) -> Iterator[Proposal]:
    rest, place = clause_after(sentence, (adverb,), verb), mid_position(sentence, verb)
    if rest and place and verb.i < _LATEST_VERB and not verb.child("expl") and (spelling := raised(rest[0])):
        edits = respelled(rest[0], "", spelling, 0), before(place, f"{adverb.lower} ")
        yield proposal(_FAMILY, adverb, *edits, title=f"Move “{adverb.lower}” to the verb")


def _to_front(sentence: Sentence, adverb: Token, verb: Token) -> Iterator[Proposal]:
    tokens = sentence.tokens
    # "It is then her job" draws a conclusion, where an opening "Then" tells a time.
    concludes = adverb.lower == "then" and verb.lemma in listed("state")
    crowded = "RB" in (tag_at(sentence, adverb.i - 1), tag_at(sentence, adverb.i + 1))
    if concludes or crowded or has(tokens[: adverb.i + 2], MARKS | {"and", "or", "be", "been"}):
        return
    if (
        adverb.lower in listed("opening adverb")
        and verb.i < _LATEST_VERB
        and (spelling := lowered(sentence, tokens[0]))
    ):
        lead = capitalised(adverb.lower) + (" " if adverb.lower in listed("adverb with no comma") else ", ")
        edits = respelled(tokens[0], lead, spelling), drop(sentence, adverb)
        yield proposal(_FAMILY, adverb, *edits, title=f"Move “{adverb.lower}” to the front")


@at_deps("advmod")
def sentence_adverb(sentence: Sentence, adverb: Token) -> Iterator[Proposal]:
    """ "Sometimes, we walk" or "We sometimes walk"."""
    verb = adverb.head
    if adverb.lower not in listed("roaming adverb") or adverb.children or verb is not statement(sentence):
        return
    doer = subject(verb)
    if doer is None or is_spliced(verb) or is_negative(sentence.tokens[: verb.i + 2]) or verb.child("conj"):
        return
    # "Sometimes everyone leaves" is not "Everyone sometimes leaves".
    if has(phrase(sentence, doer), listed("quantifier") | MARKS) or count_finite(sentence.tokens) > 1:
        return
    if _has_other_sense(sentence, adverb, verb, doer):
        return
    if adverb.i == 0:
        yield from _to_verb(sentence, adverb, verb)
    elif is_beside_verb(adverb, doer) and first_of(doer).i == 0:
        yield from _to_front(sentence, adverb, verb)


PATTERNS = (sentence_adverb,)
