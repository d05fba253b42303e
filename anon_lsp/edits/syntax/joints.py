"""Finds the place where a sentence is two whole clauses."""

from typing import NamedTuple

from anon_lsp.edits.syntax.grammar import (
    Words,
    count_finite,
    has,
    independent,
    is_balanced,
    is_spliced,
    statement,
    subject,
    word_at,
)
from anon_lsp.text.tokens import Sentence, Token


class Joint(NamedTuple):
    left: Words
    right: Words  # without the full stop
    first: Token  # the verb of `left`
    second: Token
    comma: bool


def joint_at(sentence: Sentence, link: Token) -> Joint | None:
    """The clauses on either side of a conjunction or mark, if each could be a sentence."""
    tokens = sentence.tokens
    if link.i < 2 or statement(sentence) is None:
        return None
    comma = word_at(sentence, link.i - 1) == ","
    left, right = tokens[: link.i - comma], tokens[link.i + 1 : -1]
    if not (count_finite(right) and (second := independent(right)) and (first := independent(left))):
        return None
    if not is_balanced(sentence, left) or not (left[-1].text[-1].isalnum() or left[-1].text in (")", "%")):
        return None
    if link.pos == "PUNCT":
        return Joint(left, right, first, second, comma)
    if right[0].pos == "PUNCT" or has(left, (";", ":", "—", "either", "neither")):
        return None
    # ", he said" covers both clauses, and three clauses in a row are a list.
    if is_spliced(first) or any(c.dep in ("ccomp", "parataxis") and link.i < c.i < second.i for c in second.children):
        return None
    if any(child.dep == "conj" and child.i < link.i and subject(child) for child in first.children):
        return None
    # Without a comma, "and the staff left" may begin inside an object: "she met the owner and the staff".
    if (
        not comma
        and link.lower != "but"
        and (count_finite(left) > 1 or right[0].tag not in ("PRP", "EX", "DT", "PRP$"))
    ):
        return None
    if link.lower == "so" and (not comma or has(right, ("can", "could", "would", "wo", "ca", "may", "might"))):
        return None  # a purpose, not a result
    return Joint(left, right, first, second, comma)
