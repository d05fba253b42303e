"""Carries a phrase from one end of a sentence to the other."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import lowered, lowered_text, proposal, raised, raised_text, respelled
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    Words,
    first_of,
    has,
    has_tag,
    is_movable,
    is_spliced,
    subject,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_thing
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILIES = (
    frozenset({"he", "his", "himself"}),
    frozenset({"she", "her", "herself"}),
    frozenset({"they", "their", "themselves"}),
)


def clause_after(sentence: Sentence, opening: Words, verb: Token) -> Words | None:
    """All that follows the opening words, if it starts with the verb's subject. Without the full stop."""
    doer = subject(verb)
    start = opening[-1].i + 1 + (word_at(sentence, opening[-1].i + 1) == ",")
    if opening[0].i != 0 or doer is None or first_of(doer).i != start or is_spliced(verb):
        return None
    return sentence.tokens[start:-1]


def clause_before(sentence: Sentence, closing: Words, verb: Token) -> Words | None:
    """All that precedes the closing words, if it starts with the verb's subject."""
    doer = subject(verb)
    if closing[-1].i != len(sentence.tokens) - 2 or doer is None or first_of(doer).i != 0 or is_spliced(verb):
        return None
    return sentence.tokens[: closing[0].i - (word_at(sentence, closing[0].i - 1) == ",")]


def to_end(sentence: Sentence, family: str, opening: Words, rest: Words, gap: str = " ") -> Iterator[Proposal]:
    moved, spelling, stop = lowered_text(sentence, opening), raised(rest[0]), sentence.tokens[-1]
    ends_plainly = rest[-1].end == stop.start and (rest[-1].text[-1].isalnum() or rest[-1].text == "%")
    if moved and spelling and ends_plainly and is_movable(sentence, opening):
        # Replacing the stop keeps the words out of any link or emphasis that ends before it.
        edits = respelled(rest[0], "", spelling, 0), Edit(stop.start, stop.end, f"{gap}{moved}.")
        yield proposal(family, opening, *edits, title="Move this to the end of the sentence")


def to_front(sentence: Sentence, family: str, closing: Words, rest: Words) -> Iterator[Proposal]:
    moved, spelling = raised_text(sentence, closing), lowered(sentence, rest[0])
    if moved and spelling and is_movable(sentence, closing):
        edits = respelled(rest[0], f"{moved}, ", spelling), Edit(rest[-1].end, closing[-1].end, "")
        yield proposal(family, closing, *edits, title="Move this to the front of the sentence")


def is_one_clause(words: Words, verb: Token) -> bool:
    """Whether words put after these could belong to no verb but this one."""
    later = words[verb.i - words[0].i + 1 :]
    return not has(words, MARKS) and not any(
        token.pos in ("VERB", "AUX") and token.dep not in ("amod", "compound") and not _completes(token, verb)
        for token in later
    )


def _completes(token: Token, verb: Token) -> bool:
    """Whether the token is part of the infinitive in "has to go", which makes one verb with what precedes it."""
    infinitive = token.head if token.dep in ("aux", "auxpass") else token
    governor = infinitive.head
    return infinitive.dep == "xcomp" and verb in (governor, governor.head) and governor.lemma in listed("helping")


def keeps_reference(moved: Words, rest: Words, verb: Token) -> bool:
    """Whether each pronoun among words that are to open the sentence can only stand for the verb's subject."""
    doer = subject(verb)
    pronouns = {word.lower for word in moved if word.lower in listed("anaphor") and word.dep != "mark"}
    if doer is None or not pronouns:
        return True
    others = [word for word in rest if word.tag in NOUNS and word is not doer and word.dep != "compound"]
    for family in _FAMILIES:
        if pronouns <= family and doer.lower in family:
            return all(map(is_thing, others)) and ("they" not in family or not has_tag(tuple(others), ("NNS",)))
    if pronouns <= _FAMILIES[2]:
        return doer.tag == "NNS" and all(word.tag == "NN" and is_thing(word) for word in others)
    return (
        any(pronouns <= family for family in _FAMILIES[:2])
        and doer.tag == "NNP"
        and all(map(is_thing, others))
        and not has_tag(rest, ("PRP",))
    )


def would_point_ahead(rest: Words, moved: Words) -> bool:
    """Whether a pronoun among the rest may stand for a noun that is to be moved behind it."""
    nouns = [word for word in moved if word.tag in NOUNS]
    pronouns = {word.lower for word in rest} - {word.lower for word in moved}
    if pronouns & {"he", "she", "him", "her", "his"} and not all(map(is_thing, nouns)):
        return True
    may_be_plural = any(word.tag.endswith("S") or not is_thing(word) for word in nouns)
    if pronouns & {"they", "them", "their", "these"} and may_be_plural:
        return True
    return bool(pronouns & {"it", "its", "this", "so", "one", "such"} and nouns)
