"""Relative clauses, cut down to a participle or phrase."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import drop, proposal
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    FINITE,
    MARKS,
    Words,
    first_of,
    follows_comma,
    has,
    last_of,
    leading,
    phrase,
    subject,
    tag_at,
    tense_around,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import noun_chain
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "relative clauses"


def _is_closed(sentence: Sentence, clause: Words) -> bool:
    """Whether the clause lies between a subject and its verb, where a participle can belong to nothing else."""
    return word_at(sentence, clause[-1].i + 1) == "," and tag_at(sentence, clause[-1].i + 2) in FINITE


def _may_have_partner(sentence: Sentence, verb: Token) -> bool:
    """Whether a conjunction later on may bring a second verb, which the parser often takes for a noun."""
    rest = sentence.tokens[verb.i : last_of(verb).i + 2]
    for link in (word for word in rest if word.tag == "CC"):
        ends = sentence.tokens[link.i - 1], sentence.tokens[min(link.i + 1, len(sentence.tokens) - 1)]
        if ends[0].tag != ends[1].tag or ends[1].head is not ends[0] or ends[0].pos == "VERB":
            return True
    # The parser may also end the clause too soon, and give "and is" to the main verb.
    for word in sentence.tokens[verb.i + 1 :]:
        if word.dep == "ROOT" and word_at(sentence, word.i - 1) not in ("and", "but", "or"):
            break
        if word.tag == "CC" and tag_at(sentence, word.i + 1 + (tag_at(sentence, word.i + 1) == "RB")) in FINITE:
            return True
    return False


def _is_classed(noun: Token) -> bool:
    """Whether the noun after "be" says what sort of thing the subject is, and does not single one out."""
    doer = subject(noun.head)
    return doer is not None and doer.lower not in ("it", "there") and first_of(noun).lower in ("a", "an")


def _may_be_the_point(noun: Token) -> bool:
    """Whether a clause after the noun may complete "is", as in "it is the number of claims that shows it"."""
    top = list(noun_chain(noun))[-1]
    doer = subject(top.head)
    cleft = top.dep == "attr" and doer is not None and doer.lower == "it"
    return cleft or (noun.dep == "attr" and not _is_classed(noun))


def _is_reducible(sentence: Sentence, pronoun: Token) -> bool:
    """Whether the pronoun is the subject of a clause that has one verb, and follows its noun directly."""
    verb, set_off = pronoun.head, follows_comma(sentence, pronoun)
    noun = verb.head
    if verb.dep != "relcl" or subject(verb) is not pronoun or pronoun.i + 3 >= len(sentence.tokens):
        return False
    if (
        noun.i != pronoun.i - 1 - set_off
        or noun.pos not in ("NOUN", "PROPN")
        or phrase(sentence, verb)[-1].i < verb.i + 2
    ):
        return False
    return not verb.child("conj") and not _may_have_partner(sentence, verb) and (set_off or not _may_be_the_point(noun))


def _participle_stands_alone(sentence: Sentence, verb: Token, set_off: bool) -> bool:
    """Not so in "the horse raced past the barn fell", where it passes for the main verb."""
    placed = not set_off or (verb.tag == "VBN" and _is_closed(sentence, phrase(sentence, verb)))
    completed = tag_at(sentence, verb.i + 1) in ("IN", "TO") and sentence.tokens[verb.i + 1].dep != "mark"
    return placed and completed and verb.lemma not in ("go", "suppose")


def _noun_stands_alone(sentence: Sentence, be: Token) -> bool:
    """Whether what follows "who is" would be read as a second name for the noun, and not as an item of a list."""
    noun, words = be.head, phrase(sentence, be)
    closes = word_at(sentence, words[-1].i + 1) == "." and not has(words, MARKS)
    return be.lower == "is" and (noun.pos == "PROPN" or (closes and not has(leading(sentence, noun, 6), (",",))))


def _needs_no_be(sentence: Sentence, pronoun: Token) -> bool:
    verb, set_off = pronoun.head, follows_comma(sentence, pronoun)
    be, following = sentence.tokens[pronoun.i + 1 : pronoun.i + 3]
    led = following.text in listed("beside participle") and following.i + 1 == verb.i and verb.tag == "VBN"
    if led or (following is verb and verb.tag in ("VBN", "VBG")):
        return _participle_stands_alone(sentence, verb, set_off)
    if verb is not be:
        return False
    if following.lower in ("a", "an"):
        return set_off and _noun_stands_alone(sentence, be)
    has_complement = following.tag == "IN" or tag_at(sentence, following.i + 1) in ("IN", "TO")
    return has_complement and not set_off and following.lower in listed("postpositive") and be.tag != "VBD"


@at_words("that", "which", "who")
def reduce_clause(sentence: Sentence, pronoun: Token) -> Iterator[Proposal]:
    """ "The files that were kept there" becomes "the files kept there"."""
    if word_at(sentence, pronoun.i + 1) not in ("is", "are", "was", "were") or not _is_reducible(sentence, pronoun):
        return
    noun, be = pronoun.head.head, sentence.tokens[pronoun.i + 1]
    # "Saw the man who was leaving" is not "saw the man leaving".
    perceived = noun.dep == "dobj" and noun.head.lemma in listed("object and participle")
    # With no tense of its own, the phrase takes that of the sentence.
    same_time = tense_around(noun) == ("past" if be.tag == "VBD" else "present")
    if same_time and _needs_no_be(sentence, pronoun) and noun.dep != "ROOT" and not perceived:
        yield proposal(_FAMILY, (pronoun, be), drop(sentence, pronoun, be), title=f"Drop “{pronoun.lower} {be.lower}”")


PATTERNS = (reduce_clause,)
