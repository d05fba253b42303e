"""Where in a clause a connective can stand, other than at its head."""

from collections.abc import Iterator

from anon_lsp.rewriting.sources.syntax.editing import after, before, between, swap
from anon_lsp.rewriting.sources.syntax.parse.connective_table import has_trait
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    Words,
    count_finite,
    finite,
    first_of,
    has,
    is_negative,
    is_one_clause,
    is_spliced,
    mid_position,
    phrase,
    subject,
)
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_SUBJECT = 5
_LONGEST_OPENER = 10
_LONGEST_BEFORE_END = 14

# An edit that inserts a connective, with a name for where it goes.
Place = tuple[Edit, str]


def _is_opener(sentence: Sentence, words: Words, verb: Token) -> bool:
    """Whether the words are one phrase or clause that sets the scene for the verb: "in 2019", "if it rains"."""
    if not 1 < len(words) <= _LONGEST_OPENER or has(words, MARKS):
        return False
    heads = [child for child in verb.children if child.dep in ("prep", "advcl") and first_of(child) is words[0]]
    sets_scene = words[0].pos == "ADP" or words[0].lower in ("if", "when", "once", "after", "before")
    return sets_scene and any(phrase(sentence, head) == words for head in heads)


def _beside_verb(sentence: Sentence, verb: Token, doer: Token, words: str) -> Iterator[Place]:
    # "The others were also men" says that somebody else was one.
    likens = words == "also" and verb.lemma == "be" and doer.pos != "PRON"
    denied = is_negative(sentence.tokens[phrase(sentence, doer)[0].i : verb.i + 2])
    if has_trait(words, "mid") and not likens and not denied and (place := mid_position(sentence, verb)):
        yield before(place, f"{words} "), "beside the verb"


def _after_subject(doer: Token, doers: Words, tensed: Token, words: str) -> Iterator[Place]:
    # "People, for example, lie" makes the subject the example.
    if has_trait(words, "aside") and doers[-1].end + 1 == tensed.start and doer.tag in NOUNS and "for " not in words:
        yield after(doers[-1], f", {words},"), "after the subject"


def _at_end(sentence: Sentence, verb: Token, clause: Words, words: str) -> Iterator[Place]:
    short = len(clause) <= _LONGEST_BEFORE_END and count_finite(clause) == 1 and not has(clause, MARKS)
    if not short or clause[-1].i + 2 != len(sentence.tokens) or not clause[-1].text.isalpha():
        return
    if has_trait(words, "final"):
        yield swap(sentence.tokens[-1], f", {words}."), "at the end"
    elif words == "instead" and verb.lemma != "be" and not is_negative(clause) and is_one_clause(clause, verb):
        yield swap(sentence.tokens[-1], " instead."), "at the end"


def places(sentence: Sentence, verb: Token, clause: Words, words: str) -> Iterator[Place]:
    """Each way to put the connective inside the verb's clause."""
    doer, tensed = subject(verb), finite(verb)
    if doer is None or tensed is None or is_spliced(verb) or not clause:
        return
    doers = phrase(sentence, doer)
    if doers[0] is not clause[0]:
        opener = sentence.tokens[clause[0].i : doers[0].i]
        opener = opener[:-1] if has(opener[-1:], (",",)) else opener
        if has_trait(words, "aside") and _is_opener(sentence, opener, verb):
            yield between(opener[-1], doers[0], f", {words}, "), "after the opening"
    elif len(doers) <= _LONGEST_SUBJECT and not has(doers, MARKS):
        yield from _beside_verb(sentence, verb, doer, words)
        yield from _after_subject(doer, doers, tensed, words)
        yield from _at_end(sentence, verb, clause, words)
