"""What goes with what. With the same words, a sentence says something else once a qualifier or an owner has moved."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from anon_lsp.rewriting.vetting.drift.account import carrying
from anon_lsp.rewriting.vetting.markers import plain_form
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.tokens import Token

_QUALIFIERS = ("amod", "compound", "nummod", "poss", "det", "predet", "quantmod")
_ENDINGS = "?!:"
# "The safety of children" is "children's safety".
_POINTERS = {"the": "poss", "a": "a", "an": "a"} | dict.fromkeys(("this", "that", "these", "those"), "this")

_Bond = tuple[str, str]


def _qualified(tokens: Sequence[Token]) -> Iterator[_Bond]:
    for token in carrying(tokens):
        is_manner = token.lower.endswith("ly") and token.i > 0 and token.head.pos == "VERB"
        is_degree = token.dep == "advmod" and (token.head.pos in ("ADJ", "ADV") or is_manner)
        if token.dep in _QUALIFIERS or is_degree:
            yield plain_form(token), plain_form(token.head)


def _owned(tokens: Sequence[Token]) -> Iterator[_Bond]:
    """The roof of the plant is the plant's roof, or the plant roof."""
    for token in carrying(tokens):
        if token.dep == "pobj" and token.head.lower == "of":
            yield plain_form(token), plain_form(token.head.head)


def _near(tokens: Sequence[Token]) -> set[_Bond]:
    """Pairs that the parse joins, by at most two words that carry nothing; and neighbours, where the parser slips."""
    words = carrying(tokens)
    pairs = [(first, second) for first, second in pairwise(words) if second.i - first.i == 1 and first.pos != "VERB"]
    for token in words:
        above = [*token.ancestors()][:3]
        if head := next((other for other in above if other in words), None):
            pairs.append((token, head))
        pairs += [(token, other) for other in token.head.children if token.head.lemma == "be" and other in words]
    return {bond for a, b in pairs for bond in ((plain_form(a), plain_form(b)), (plain_form(b), plain_form(a)))}


def keeps_qualifiers(revision: Revision) -> str | None:
    old, new = revision.old_tokens, revision.new_tokens
    shared = set(map(plain_form, carrying(old))) & set(map(plain_form, carrying(new)))
    for own, others in ((old, new), (new, old)):
        near = _near(others)
        if any(shared.issuperset(bond) and bond not in near for bond in _qualified(own)):
            return "moves a qualifier"
        if any(shared.issuperset(bond) for bond in set(_owned(own)).difference(_owned(others), _qualified(others))):
            return "moves an owner"
    return None


def _pointing(tokens: Sequence[Token]) -> dict[str, set[str]]:
    """Per noun, how it is picked out: "the men" are not "men", nor "these men"."""
    found: dict[str, set[str]] = {}
    for token in tokens:
        if token.pos == "NOUN" and token.dep != "compound":
            word = token.child("det", "poss")
            found.setdefault(token.lower, set()).add(_POINTERS.get(word.lower, word.dep) if word else "")
    return found


def _before_commas(tokens: Sequence[Token]) -> set[str]:
    return {token.lower for token, following in pairwise(tokens) if following.text == ","}


def keeps_reference(revision: Revision) -> str | None:
    """Nor are "the men who left" the same as "the men, who left"."""
    old, new = _pointing(revision.old_tokens), _pointing(revision.new_tokens)
    narrowed = {token.head.lower for token in revision.old_tokens if token.dep == "relcl"}
    is_widened = narrowed & (_before_commas(revision.old_tokens) ^ _before_commas(revision.new_tokens))
    is_other = any(old[noun].isdisjoint(new[noun]) for noun in old.keys() & new)
    return "changes which is meant" if is_other or is_widened else None


def keeps_mood(revision: Revision) -> str | None:
    if any(revision.old.count(mark) < revision.new.count(mark) for mark in _ENDINGS):
        return "adds an attitude"
    first = revision.old_tokens[0]
    asks_otherwise = "?" in revision.old and first.pos == "AUX" and first in revision.gone
    return "changes a question" if asks_otherwise or ("?" in revision.old) != ("?" in revision.new) else None
