"""The connectives that the rules know, and how one is found at the head of a clause."""

import re
from functools import cache
from typing import NamedTuple

from anon_lsp.storage import lexicon_rows
from anon_lsp.text.tokens import Sentence, Token

LONGEST = 5
NOTHING = "-"


class Connective(NamedTuple):
    """A row of syntax-connectives.tsv, whose head explains the fields."""

    words: str
    traits: frozenset[str]
    alternatives: tuple[str, ...]
    joins: tuple[str, ...]


def _items(column: str) -> tuple[str, ...]:
    return tuple(filter(None, column.split(", ")))


@cache
def connectives() -> dict[str, Connective]:
    return {
        words: Connective(words, frozenset(traits.split()), _items(others), _items(joins))
        for words, traits, others, joins in lexicon_rows("syntax-connectives.tsv")
    }


def has_trait(words: str, trait: str) -> bool:
    return words != NOTHING and trait in connectives()[words].traits


def _is_connective_alone(found: Connective, word: Token, follows: Token) -> bool:
    """With no comma after it. Not so in "however we try", "yet another" and "but for the rain"."""
    if (word.lower, follows.lower) in (("yet", "another"), ("but", "for")):
        return False
    if "plain" in found.traits and follows.tag in ("IN", "NN", "NNS", "NNP") and follows.head.i > word.i:
        return word.lower != "however" or follows.tag == "IN" or word.head.dep == "ROOT"
    if word.lower == "however" and word.head.dep != "ROOT":
        return False
    return follows.tag in ("PRP", "EX", "DT", "PRP$") or (word.lower in ("and", "but") and follows.i == word.i + 1)


def opening_connective(sentence: Sentence, at: int) -> tuple[Connective, Token] | None:
    """The connective that opens a clause at that token, and the first token after it and its comma."""
    tokens = sentence.tokens
    for end in range(min(at + LONGEST, len(tokens) - 2), at, -1):
        found = connectives().get(sentence.text[tokens[at].start : tokens[end - 1].end].lower())
        if found and tokens[end].text == ",":
            return found, tokens[end + 1]
        if found and "bare" in found.traits and _is_connective_alone(found, tokens[at], tokens[end]):
            return found, tokens[end]
    return None


def fuses(link: str, start: Token) -> bool:
    """Whether the link's last word and the next would be misread together: "so many", "yet another", "why if"."""
    last = link.lower().split()[-1:]
    if last in (["why"], ["whereas"], ["therefore"], ["thus"], ["hence"], ["result"]):
        return start.pos not in ("PRON", "DET", "NOUN", "PROPN", "ADJ")
    return last in (["yet"], ["so"]) and (start.pos in ("ADJ", "ADV", "VERB") or start.lower in ("another", "that"))


def as_opening(words: str) -> str:
    return words + (" " if has_trait(words, "tight") else ", ")


def is_new(sentence: Sentence, words: str, start: int = 0) -> bool:
    """Whether the sentence does without the connective from that token on: "But A, but B" is clumsy."""
    last = words.removeprefix("and ")
    wanted = f"{last}|but" if last in ("yet", "however", "though") else last
    return not re.search(rf"\b(?:{wanted})\b", sentence.text[sentence.tokens[start].start :].lower())
