"""Active and passive, where the doer is named in both."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.syntax.editing import lowered_text, proposal, raised_text, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    WH,
    Words,
    has,
    has_tag,
    is_movable,
    is_negative,
    is_plural,
    phrase,
    points_back,
    statement,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import has_sure_number, is_person, is_thing
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.tokens import Sentence, Token

_AS_OBJECT = {"he": "him", "she": "her", "they": "them", "we": "us", "i": "me"}
_LONGEST_PHRASE = 11


def _can_trade_places(sentence: Sentence, front: Words, back: Words) -> bool:
    """Whether the order of two noun phrases carries no meaning."""
    both = front + back
    if front[0].lower == "that" or max(len(front), len(back)) > _LONGEST_PHRASE or has(both, MARKS | {"or"}):
        return False
    if has_tag(both, WH):
        return False
    if has(both, ("all", "every", "each", "any", "even", "same", "different", "both")) or is_negative(both):
        return False
    if points_back(back[back[0].tag == "DT" :]) or any(t.pos in ("VERB", "AUX") and t.dep != "amod" for t in both):
        return False
    return (
        word_at(sentence, back[-1].i + 1) in (".", ";") and is_movable(sentence, front) and is_movable(sentence, back)
    )


def _traded(
    sentence: Sentence, front: Words, back: Words, verbs: Words, new_verbs: str, title: str
) -> Iterator[Proposal]:
    first = raised_text(sentence, back) if front[0].i == 0 else text_of(sentence, back)
    second = lowered_text(sentence, front)
    if first and second:
        second = _AS_OBJECT.get(second.lower(), second)
        edits = swap_all(front, first), swap_all(verbs, new_verbs), swap_all(back, second)
        yield proposal("passives", verbs, *edits, title=title)


def _auxiliaries(sentence: Sentence, front: Words, verb: Token) -> list[str] | None:
    """The words between the subject and the verb, if they are plain auxiliaries and the clause stands alone."""
    words = sentence.tokens[front[-1].i + 1 : verb.i]
    if verb.dep not in ("ROOT", "ccomp", "advcl") or verb.child("conj", "prt", "dative", "xcomp", "ccomp", "oprd"):
        return None
    if not statement(sentence):
        return None
    if any(word.dep not in ("aux", "auxpass") or not word.text.isalpha() for word in words):
        return None
    return [word.lower for word in words]


@at_deps("agent")
def to_active(sentence: Sentence, by: Token) -> Iterator[Proposal]:
    """ "The report was written by the auditor" becomes "The auditor wrote the report"."""
    verb, doer = by.head, by.child("pobj")
    thing = verb.child("nsubjpass")
    if doer is None or thing is None or by.i != verb.i + 1:
        return
    if verb.lemma not in listed("passivising") | listed("activising") and not is_person(doer):
        return
    front, back = phrase(sentence, thing), phrase(sentence, doer)
    helpers = _auxiliaries(sentence, front, verb)
    if not helpers or not _can_trade_places(sentence, front, back) or not has_sure_number(doer):
        return
    if doer.lemma.lower() in listed("time") | listed("no doer") or back[0].tag == "CD":
        return
    if thing.lower in ("that", "which", "it", "who") or (is_plural(doer) and doer.tag != "NNS"):
        return
    plural = is_plural(doer)
    match helpers:
        case ["was" | "were"]:
            verbs = inflect(verb.lemma, "VBD")
        case ["is" | "are"]:
            verbs = inflect(verb.lemma, "VBP" if plural else "VBZ")
        case ["has" | "have", "been"]:
            verbs = f"{'have' if plural else 'has'} {verb.text}"
        case ["had", "been"]:
            verbs = f"had {verb.text}"
        case ["will" | "would" | "can" | "could" | "should" | "must" | "might" as modal, "be"]:
            verbs = f"{modal} {verb.lemma}"
        case _:
            return
    yield from _traded(sentence, front, back, sentence.tokens[front[-1].i + 1 : by.i + 1], verbs, "Make it active")


@at_deps("dobj")
def to_passive(sentence: Sentence, thing: Token) -> Iterator[Proposal]:
    """ "The auditor wrote the report" becomes "The report was written by the auditor"."""
    verb = thing.head
    doer = verb.child("nsubj")
    if verb.lemma not in listed("passivising") or doer is None or doer.tag not in NOUNS:
        return
    front, back = phrase(sentence, doer), phrase(sentence, thing)
    helpers = _auxiliaries(sentence, front, verb)
    if helpers is None or back[0].i != verb.i + 1 or not _can_trade_places(sentence, front, back):
        return
    # "Beavers build dams" is true, and "Dams are built by beavers" is not.
    specific = back[0].lower in ("the", "this", "these") and is_thing(thing) and not has(back, ("following",))
    if not specific or has(front, listed("quantifier")) or not has_sure_number(thing):
        return
    if has(back, ("to", "for", "with", "from", "into", "on", "in", "as", "by", "at")):
        return
    plural, participle = is_plural(thing), inflect(verb.lemma, "VBN")
    match helpers, verb.tag:
        case [], "VBD":
            verbs = "were" if plural else "was"
        case [], "VBZ" | "VBP":
            verbs = "are" if plural else "is"
        case ["has" | "have"], "VBN":
            verbs = "have been" if plural else "has been"
        case ["had"], "VBN":
            verbs = "had been"
        case ["will" | "would" | "can" | "could" | "should" | "might" as modal], "VB":
            verbs = f"{modal} be"
        case _:
            return
    old = sentence.tokens[front[-1].i + 1 : verb.i + 1]
    yield from _traded(sentence, front, back, old, f"{verbs} {participle} by", "Make it passive")


PATTERNS = (to_active, to_passive)
