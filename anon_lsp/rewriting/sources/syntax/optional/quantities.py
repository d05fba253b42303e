"""The "of" after "all", "both" and "half"."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import COMMON_NOUNS, NOUNS, count_finite, has, tag_at, word_at
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "“of” and possessives"


def _is_no_quantity(sentence: Sentence, word: Token) -> bool:
    """As in "all the time", "all the more", "all the clerk needs" and "both the days that suit us and the fee"."""
    noun = word.head
    if noun.lemma in listed("time") or noun.lower in listed("after all the") or word_at(sentence, word.i + 2) == "more":
        return True
    may_head_clause = word_at(sentence, word.i - 1) in ("is", "was", "'s") or noun.dep == "nsubj"
    looks_ahead = word.lower == "both" and has(sentence.tokens[word.i :], ("and", "well"))
    return looks_ahead or (may_head_clause and count_finite(sentence.tokens) > 1)


def _needs_no_of(sentence: Sentence, word: Token, of: Token) -> bool:
    """Not so in "they were all of the same age", where "all" goes with the subject."""
    noun = of.child("pobj")
    if noun is None or noun.tag not in NOUNS or word.tag == "RB" or word_at(sentence, of.i + 2) == "same":
        return False
    return word_at(sentence, of.i + 1) in listed("definite") and not (word.lower == "both" and noun.child("conj"))


@at_words("all", "both", "half")
def all_of(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "All of the files" or "all the files"."""
    if word_at(sentence, word.i - 1) in listed("before all") | {"or"} or word is sentence.tokens[-1]:
        return
    following, noun = sentence.tokens[word.i + 1], word.head
    if following.lower == "of":
        if _needs_no_of(sentence, word, following):
            yield proposal(_FAMILY, (word, following), drop(sentence, following), title="Drop “of”")
    elif following.lower in listed("definite") and word.dep == "predet" and noun.tag in COMMON_NOUNS:
        goes_with_subject = tag_at(sentence, word.i - 1) in ("PRP", "VBP")
        if not (goes_with_subject or noun.child("conj") or _is_no_quantity(sentence, word)):
            yield proposal(_FAMILY, word, before(following, "of "), title="Add “of”")


PATTERNS = (all_of,)
