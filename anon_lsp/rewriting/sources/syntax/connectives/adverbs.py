"""Where a single adverb stands."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import (
    after,
    before,
    between,
    drop,
    lowered,
    proposal,
    raised,
    respelled,
    swap_all,
)
from anon_lsp.rewriting.sources.syntax.order.moving import clause_after
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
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
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "adverb positions"
_CERTAINTIES = {"clear": "clearly", "obvious": "obviously", "evident": "evidently", "unfortunate": "unfortunately"}


def _has_other_sense(adverb: Token, verb: Token, doer: Token) -> bool:
    """As in "normally distributed", "Then there is" and "Now that was a meal", which tell no time."""
    if adverb.lower in listed("adverb of time or manner"):
        return verb.lemma == "be" or verb.child("auxpass") is not None
    exclaims = adverb.lower == "now" and adverb.i == 0 and doer.lower == "that"
    return exclaims or (adverb.lower in ("then", "now") and verb.child("expl") is not None)


def _to_verb(sentence: Sentence, adverb: Token, verb: Token) -> Iterator[Proposal]:
    rest, place = clause_after(sentence, (adverb,), verb), mid_position(sentence, verb)
    if rest and place and verb.i < 10 and (spelling := raised(rest[0])):
        edits = respelled(rest[0], "", spelling, 0), before(place, f"{adverb.lower} ")
        yield proposal(_FAMILY, adverb, *edits, title=f"Move “{adverb.lower}” to the verb")


def _to_front(sentence: Sentence, adverb: Token, verb: Token) -> Iterator[Proposal]:
    tokens = sentence.tokens
    # "It is then her job" draws a conclusion, where an opening "Then" tells a time.
    concludes = adverb.lower == "then" and verb.lemma in listed("state")
    crowded = "RB" in (tag_at(sentence, adverb.i - 1), tag_at(sentence, adverb.i + 1))
    if concludes or crowded or has(tokens[: adverb.i + 2], MARKS | {"and", "or", "be", "been"}):
        return
    if spelling := lowered(sentence, tokens[0]):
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
    if has(phrase(sentence, doer), listed("quantifier") | MARKS) or _has_other_sense(adverb, verb, doer):
        return
    if adverb.i == 0:
        yield from _to_verb(sentence, adverb, verb)
    elif is_beside_verb(adverb, doer) and first_of(doer).i == 0:
        yield from _to_front(sentence, adverb, verb)


def _ends_action(sentence: Sentence, verb: Token, i: int, thing: Token | None) -> bool:
    """Whether a stop stands there, or, after a passive, a phrase that is the verb's own."""
    if thing is None and verb.child("auxpass") and tag_at(sentence, i) == "IN":
        return (
            sentence.tokens[i].head is verb
            and word_at(sentence, i) in ("in", "to", "with", "by", "from", "into", "on")
            and sentence.tokens[i].child("pobj") is not None
        )
    return word_at(sentence, i) in (".", ",", ";")


@at_deps("advmod")
def manner_adverb(sentence: Sentence, adverb: Token) -> Iterator[Proposal]:
    """ "Quickly read the file" or "read the file quickly"."""
    verb = adverb.head
    if adverb.lower not in listed("manner adverb") or adverb.children or verb.pos != "VERB":
        return
    if verb.child("conj", "prt", "xcomp", "ccomp", "dative", "oprd") or verb.lemma in listed("state"):
        return
    if verb.dep in ("amod", "conj") or adverb.i == 0 or not verb.text.islower():
        return
    if is_negative(sentence.tokens[: verb.i]):
        return
    thing = verb.child("dobj")
    words = phrase(sentence, thing) if thing else (verb,)
    if (thing and words[0].i != verb.i + 1) or len(words) > 5:
        return
    if has(words, MARKS) or any(word.pos == "VERB" and word is not verb for word in words) or is_negative(words):
        return
    if not (thing or verb.child("auxpass")) and (adverb.i > verb.i or verb.dep in ("relcl", "acomp")):
        return
    if word_at(sentence, verb.i - 2) in ("become", "became", "becomes"):
        return
    last = words[-1]
    if (
        adverb.i == verb.i - 1
        and _ends_action(sentence, verb, last.i + 1, thing)
        and word_at(sentence, last.i + 1) != ","
    ):
        edits = drop(sentence, adverb), after(last, f" {adverb.lower}")
    elif (
        adverb.i == last.i + 1
        and _ends_action(sentence, verb, adverb.i + 1, thing)
        and tag_at(sentence, verb.i - 1) != "RB"
    ):
        edits = before(verb, f"{adverb.lower} "), drop(sentence, adverb)
    else:
        return
    if verb.i > 0 and tag_at(sentence, adverb.i - 1) not in ("RB", "RBR", "CC"):
        yield proposal(_FAMILY, adverb, *edits, title=f"Move “{adverb.lower}” across the verb")


@at_words(*_CERTAINTIES, *_CERTAINTIES.values())
def it_is_clear(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "It is clear that" or "Clearly,"."""
    tokens = sentence.tokens
    if (verb := statement(sentence)) is None or verb.child("conj") or has(tokens, ("but", ";")):
        return
    if word.i == 2 and word.lower in _CERTAINTIES and sentence.text.startswith(("It is ", "It's ")):
        if word_at(sentence, 3) == "that" and not has(tokens[4:], ("that",)) and not opening_connective(sentence, 4):
            yield proposal(_FAMILY, tokens[:4], swap_all(tokens[:4], capitalised(_CERTAINTIES[word.lower]) + ","))
    elif word.i == 0 and word.lower in ("clearly", "obviously") and (rest := clause_after(sentence, (word,), verb)):
        yield proposal(_FAMILY, word, Edit(0, rest[0].start, f"It is {word.lower.removesuffix('ly')} that "))


@at_words("then")
def and_then(sentence: Sentence, then: Token) -> Iterator[Proposal]:
    """ "Ate and then left" or "ate, then left"."""
    verb = then.head
    if verb.dep not in ("conj", "dep") or verb.i != then.i + 1 or verb.tag != verb.head.tag or verb.child("conj"):
        return
    if then.i < 3:
        return
    tokens, previous = sentence.tokens, word_at(sentence, then.i - 1)
    left = tokens[verb.head.i : then.i - 1]
    if not left or has(left, MARKS | {"and"}) or has(tokens, ("if",)) or is_negative(tokens) or verb.head.dep != "ROOT":
        return
    if previous not in ("and", ","):
        return
    yield proposal("connectives", then, between(left[-1], then, ", " if previous == "and" else " and "))


PATTERNS = (sentence_adverb, manner_adverb, it_is_clear, and_then)
