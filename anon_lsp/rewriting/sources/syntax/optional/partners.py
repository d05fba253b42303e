"""Words that stress each half of a pair of adjectives, verbs or choices."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.collocations import bond
from anon_lsp.rewriting.sources.syntax.editing import before, lowered, proposal, respelled, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    MARKS,
    NOUNS,
    conjunction_before,
    count_finite,
    first_of,
    has,
    is_negative,
    leading,
    phrase,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "links in lists"


def _plain_link(sentence: Sentence, second: Token, word: str, repeats: bool = False) -> Token | None:
    """The conjunction of a pair that is no idiom, and is neither denied nor taken together."""
    link = conjunction_before(sentence, second)
    if link is None or link.text != word or second.head.child("preconj") or is_negative(sentence.tokens[: second.i]):
        return None
    if f"{second.head.lemma} {second.lemma}" in listed("fixed pair") or (
        second.lower == second.head.lower and not repeats
    ):
        return None
    return None if has(sentence.tokens, ("both", "either", "well", "between", "whether", "?")) else link


@at_deps("conj")
def sorting_adjectives(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Has social and legal costs" becomes "has both social and legal costs" or "social as well as legal costs"."""
    first, noun = second.head, second.head.head
    if (
        first.dep != "amod"
        or first.tag != "JJ"
        or second.tag != "JJ"
        or (second.i, noun.i) != (first.i + 2, first.i + 3)
    ):
        return
    if not all(word.text.endswith(("al", "ic", "ive", "ary", "ous", "ate")) for word in (first, second)):
        return
    if not first.text.islower() or noun.child("conj") or noun.dep == "conj" or tag_at(sentence, first.i - 1) == ",":
        return
    # In "$5 million in federal and local grants", the sum is of the two together.
    if any(word.tag in ("CD", "$") for word in leading(sentence, first, 4)):
        return
    if link := _plain_link(sentence, second, "and"):
        if not has(leading(sentence, first, 3), ("a", "an", "as")):
            yield proposal(_FAMILY, link, swap(link, "as well as"))
        if first_of(noun) is first and tag_at(sentence, first.i - 1).startswith(("VB", "IN")):
            yield proposal(_FAMILY, link, before(first, "both "), title="Add “both”")


@at_deps("conj")
def paired_verbs(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "To build and test it" becomes "to both build and test it"; "by reading and writing", "as well as writing"."""
    first = second.head
    if first.tag != second.tag or first.tag not in ("VB", "VBG") or first.lemma in listed("leads into"):
        return
    if not (link := _plain_link(sentence, second, "and")) or second.i != link.i + 1:
        return
    left, previous = sentence.tokens[first.i + 1 : link.i], word_at(sentence, first.i - 1)
    if has(left, MARKS | {"and", "or"}) or any(word.pos in ("VERB", "AUX") for word in left):
        return
    # Two verbs share an object only if the first needs one.
    shared = not left and second.child("dobj") and first.lemma in listed("passivising") and first.head.dep != "relcl"
    if first.tag == "VB" and shared and previous in ("to", "can", "will", "must", "should"):
        yield proposal(_FAMILY, link, before(first, "both "), title="Add “both”")
    elif (
        first.tag == "VBG"
        and first.dep == "pcomp"
        and previous != "as"
        and first.child("dobj")
        and second.child("dobj")
    ):
        yield proposal(_FAMILY, link, swap(link, "as well as"))
        if previous in ("by", "for", "of", "in", "on", "about"):
            yield proposal(_FAMILY, link, before(second, f"{previous} "), title=f"Repeat “{previous}”")


@at_deps("conj")
def either_object(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Pay by cash or card" becomes "pay by either cash or card"."""
    first = second.head
    if first.tag not in COMMON_NOUNS or second.tag != first.tag or first.dep not in ("dobj", "pobj"):
        return
    link, words = _plain_link(sentence, second, "or"), phrase(sentence, first)
    if link is None or link.i != first.i + 1 or has(words, MARKS) or count_finite(words) or words[0].i == 0:
        return
    # Examples and conditions leave room for both, or for others.
    if has(sentence.tokens[: second.i + 2], listed("open choice")) or word_at(sentence, words[0].i - 1) in ("of", "as"):
        return
    start = first_of(second)
    alike = (words[0] is first and start is second) or (words[0].lower in ("a", "an", "the") and start.tag == "DT")
    if alike and word_at(sentence, second.i + 1) in (".", ";") and bond(first.lower, second.lower) is None:
        yield proposal(_FAMILY, link, before(words[0], "either "), title="Add “either”")


@at_deps("conj")
def paired_phrases(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "At home and at work" becomes "at home as well as at work" or "both at home and at work"."""
    first = second.head
    if first.dep != "prep" or second.tag != "IN" or not (link := _plain_link(sentence, second, "and", repeats=True)):
        return
    words = phrase(sentence, first)
    if second.i != link.i + 1 or words[0] is not first or first.i == 0 or has(words, MARKS) or count_finite(words):
        return
    if any(word.lemma in listed("together") - {"be"} or word.lower == "comparison" for word in sentence.tokens):
        return
    # "Was in debt and in no state to pay" holds two remarks, not two places.
    if first.head.lemma == "be" or is_negative(words):
        return
    if first.child("pobj") and second.child("pobj") and not has(words, ("from", "into", "out", "as", "turn", "fact")):
        yield proposal(_FAMILY, link, swap(link, "as well as"))
        if first.lower == second.lower != "of":
            yield proposal(_FAMILY, link, before(first, "both "), title="Add “both”")


@at_deps("conj")
def both_subjects(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Clerks and managers need training" becomes "Both clerks and managers need training"."""
    first, verb = second.head, second.head.head
    if (
        first.dep != "nsubj"
        or first.tag != second.tag
        or first.tag not in NOUNS
        or verb.lemma not in listed("each does")
    ):
        return
    words, link = phrase(sentence, first), _plain_link(sentence, second, "and")
    if link is None or words[-1] is not second or has(words, MARKS) or is_negative(sentence.tokens):
        return
    alike = (len(words) == 3) or (words[0].lower == "the" == word_at(sentence, link.i + 1))
    if verb.tag not in ("VBP", "VBD") or not alike or has(sentence.tokens, listed("jointly")):
        return
    if words[0].i == 0:
        if spelling := lowered(sentence, words[0]):
            yield proposal(_FAMILY, link, respelled(words[0], "Both ", spelling), title="Add “both”")
    elif word_at(sentence, words[0].i - 1) in ("that", "because", "while", "although", "since"):
        yield proposal(_FAMILY, link, before(words[0], "both "), title="Add “both”")


PATTERNS = (sorting_adjectives, paired_verbs, either_object, paired_phrases, both_subjects)
