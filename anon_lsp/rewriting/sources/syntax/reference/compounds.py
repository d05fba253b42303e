"""Two nouns side by side, or with "of" between them."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.collocations import FIXED, bond
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    Words,
    first_of,
    has,
    has_tag,
    is_movable,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import ends_noun_phrase
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.rewriting.sources.wording import replacement
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "noun compounds"


def _is_mass(noun: Token) -> bool:
    """Whether the noun can stand with no article and no plural."""
    return noun.tag == "NN" and noun.text in listed("mass")


def _opened(modifier: Token, noun: Token, lead: Words) -> str | None:
    if modifier.text == "insurance":  # its plans and policies are contracts
        return None
    if f"{modifier.text} {noun.lemma}" in listed("closed compound"):
        return None
    if _is_mass(modifier):
        if noun.text in listed("process") and not has(lead, ("a", "an")):
            return ("" if lead else "the ") + f"{noun.text} of {modifier.text}"
        if noun.lemma in listed("sorting") and (lead or noun.tag == "NNS"):
            return f"{noun.text} of {modifier.text}"
        for preposition in ("for", "on", "in"):
            if noun.lemma in listed(f"takes {preposition}"):
                return f"{noun.text} {preposition} {modifier.text}"
    if noun.lemma in listed("office") and modifier.text in listed("body"):
        definite = has(lead, ("the",)) or (noun.lemma == "member" and not has_tag(lead, ("PRP$",)))
        return f"{noun.text} of the {modifier.text}" if definite else None
    # "At the state level" names a tier, and no level that the state has.
    if noun.lemma == "level":
        return None
    if noun.lemma == "participant":
        fits = has(lead, ("the",)) and modifier.text in listed("measured")
        return f"{noun.text} in the {modifier.text}" if fits else None
    if has(lead, ("the",)) and noun.lemma in listed("measure") and modifier.text in listed("measured"):
        return f"{noun.text} of the {modifier.text}"
    return None


@at_deps("compound")
def open_compound(sentence: Sentence, modifier: Token) -> Iterator[Proposal]:
    """ "Pollution levels" becomes "levels of pollution"; "the file size", "the size of the file"."""
    noun = modifier.head
    if noun.i != modifier.i + 1 or modifier.children or noun.dep in ("conj", "compound", "nmod"):
        return
    pair, start = (modifier, noun), first_of(noun).i
    if noun.tag not in COMMON_NOUNS or not text_of(sentence, pair).islower() or not ends_noun_phrase(sentence, noun):
        return
    # An adjective may belong to the first noun: "high energy costs".
    lead = sentence.tokens[start : modifier.i]
    if any(word.tag not in ("DT", "PRP$") for word in lead) or tag_at(sentence, start - 1) in ("CC", "JJ", "NN", ","):
        return
    if not is_movable(sentence, pair):
        return
    if bond(modifier.text, noun.lemma) == FIXED:  # a term of art
        return
    if (text := _opened(modifier, noun, lead)) and (edits := replacement(sentence, modifier, noun, text)):
        yield proposal(_FAMILY, pair, *edits)


@at_words("of")
def close_compound(sentence: Sentence, of: Token) -> Iterator[Proposal]:
    """ "Levels of pollution" becomes "pollution levels"; "the analysis of data", "data analysis"."""
    noun, modifier = of.head, of.child("pobj")
    if modifier is None or (noun.i, modifier.i) != (of.i - 1, of.i + 1) or noun.child("conj") or noun.dep == "conj":
        return
    words = sentence.tokens[noun.i : modifier.i + 1]
    if not _is_mass(modifier) or not text_of(sentence, words).islower() or not ends_noun_phrase(sentence, modifier):
        return
    # Only a pair that people really write.
    if bond(modifier.text, noun.text) is None or noun.child("compound") or noun.i == 0:
        return
    previous = sentence.tokens[noun.i - 1]
    if noun.text in listed("process") and previous.text == "the":
        words = (previous, *words)
    elif noun.lemma not in listed("sorting") or previous.lower in ("a", "an", "this", "that", "what", "some", "any"):
        return
    yield proposal(_FAMILY, words, swap_all(words, f"{modifier.text} {noun.text}"))


@at_words("of")
def close_definite_compound(sentence: Sentence, of: Token) -> Iterator[Proposal]:
    """ "The results of the survey" becomes "the survey results"."""
    noun, modifier = of.head, of.child("pobj")
    if modifier is None or (noun.i, modifier.i) != (of.i - 1, of.i + 2) or noun.child("conj") or noun.dep == "conj":
        return
    if (word_at(sentence, noun.i - 1), word_at(sentence, of.i + 1)) != ("the", "the") or not ends_noun_phrase(
        sentence, modifier
    ):
        return
    words = sentence.tokens[noun.i : modifier.i + 1]
    fits = (
        noun.lemma in listed("measure") and modifier.text in listed("measured") and text_of(sentence, words).islower()
    )
    if fits and bond(modifier.text, noun.text) not in (None, FIXED):
        yield proposal(_FAMILY, words, swap_all(words, f"{modifier.text} {noun.text}"))


PATTERNS = (open_compound, close_compound, close_definite_compound)
