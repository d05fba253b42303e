"""Whether an action is the subject, or "it" stands in for it."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.syntax.editing import lowered_text, proposal, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    Words,
    count_finite,
    has,
    has_tag,
    is_movable,
    is_negative,
    phrase,
    points_back,
    statement,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "“it is”"
_LONGEST_MOVED = 12


def _is_one_action(sentence: Sentence, words: Words) -> bool:
    """Whether only the first word would have to change its form."""
    return (
        1 < len(words) <= _LONGEST_MOVED
        and not has(words, MARKS | {"and", "or", "than", "any"})
        and not count_finite(words)
        and not is_negative(words)
        and is_movable(sentence, words)
    )


def _is_verdict(words: Words) -> bool:
    """ "Is hard", "can be very useful"."""
    plain = not is_negative(words) and all(word.pos == "AUX" or word.tag in ("RB", "RBR") for word in words[:-1])
    return len(words) > 1 and plain and words[-1].lower in listed("verdict on doing") and words[0].text.isalpha()


@at_words("it")
def action_first(sentence: Sentence, it: Token) -> Iterator[Proposal]:
    """ "It is hard to find the leak" becomes "Finding the leak is hard"."""
    be, verb = it.head, it.head.child("xcomp")
    if it.dep != "nsubj" or be.lemma != "be" or be is not statement(sentence) or verb is None or verb.i < it.i:
        return
    verdict, action = sentence.tokens[it.i + 1 : verb.i - 1], sentence.tokens[verb.i : -1]
    # In "it is hard to find in shops", "it" is the thing that is found.
    if word_at(sentence, verb.i - 1) != "to" or not verb.child("dobj") or action[-1].tag in ("IN", "TO"):
        return
    if _is_verdict(verdict) and _is_one_action(sentence, action) and not has(verdict, ("too",)):
        doing = inflect(verb.lemma, "VBG") + sentence.text[verb.end : action[-1].end]
        text = f"{capitalised(doing) if it.i == 0 else doing} {text_of(sentence, verdict)}"
        yield proposal(_FAMILY, it, swap_all(sentence.tokens[it.i : -1], text), title="Put the action first")


@at_deps("csubj")
def action_last(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "Finding the leak is hard" becomes "It is hard to find the leak"."""
    if verb.tag != "VBG" or verb.i or verb.head is not statement(sentence) or not verb.child("dobj"):
        return
    action = phrase(sentence, verb)
    verdict = sentence.tokens[action[-1].i + 1 : -1]
    if _is_verdict(verdict) and _is_one_action(sentence, action) and not has(verdict, ("are", "were")):
        text = f"It {text_of(sentence, verdict)} to {verb.lemma.lower()}{sentence.text[verb.end : action[-1].end]}"
        yield proposal(_FAMILY, verb, swap_all(sentence.tokens[:-1], text), title="Open with “It”")


@at_words("can")
def it_is_possible(sentence: Sentence, can: Token) -> Iterator[Proposal]:
    """ "The cost can be reduced" becomes "It is possible to reduce the cost"."""
    verb = can.head
    thing = verb.child("nsubjpass")
    if thing is None or verb.i != can.i + 2 or verb is not statement(sentence) or verb.lemma not in listed("feat"):
        return
    words = phrase(sentence, thing)
    if words[-1].i != can.i - 1 or len(words) > 5 or verb.child("agent", "conj", "prt", "ccomp", "oprd"):
        return
    if has(words, MARKS | listed("quantifier")) or has_tag(words, ("PRP", "WDT", "WP")) or is_negative(sentence.tokens):
        return
    if has(sentence.tokens[verb.i :], ("and", "but", "or")) or (words[0].i and points_back(words)):
        return
    if is_movable(sentence, words) and (moved := lowered_text(sentence, words)):
        text = f"{'it' if words[0].i else 'It'} is possible to {verb.lemma} {moved}"
        edit = swap_all(sentence.tokens[words[0].i : verb.i + 1], text)
        yield proposal(_FAMILY, (can, verb), edit, title="Write “it is possible to”")


PATTERNS = (action_first, action_last, it_is_possible)
