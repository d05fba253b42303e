"""How clauses hang together. A cause stays a cause, of the same thing, and a concession concedes the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anon_lsp.rewriting.vetting.drift.account import carrying
from anon_lsp.rewriting.vetting.markers import ALIKE, FACTS, markers_in, plain_form
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.tokens import Token

# Each has several senses, so it may stand for a plainer word, but no other word for it.
_TWO_FACED = ("as", "since", "while", "whilst")
_ASKING = ("how", "why", "when", "where")


class _Link(NamedTuple):
    words: str
    senses: frozenset[object]
    ground: frozenset[str]  # the words of the cause, condition or concession; empty if in another sentence


def _ground(phrase: Sequence[Token], tokens: Sequence[Token]) -> Sequence[Token]:
    """What follows "because" or "although", and what comes before "so" or "but"."""
    first = phrase[0]
    if first.dep in ("mark", "prep") or phrase[-1].dep in ("mark", "pcomp"):
        governs = first.head if first.dep == "mark" or phrase[-1].dep == "mark" else first
        return [token for token in governs.subtree() if token not in phrase]
    before = tokens[: tokens.index(first)]
    own_verb = next((token for token in first.ancestors() if token.pos in ("VERB", "AUX")), None)
    is_verb = (token.pos in ("VERB", "AUX") and own_verb not in (token, token.head) for token in before)
    return before if first.dep == "cc" or any(is_verb) else ()


def _links(tokens: Sequence[Token]) -> Iterator[_Link]:
    found: dict[tuple[Token, ...], set[object]] = {}
    additions = set()
    for lexicon in FACTS, ALIKE:
        for marker, phrase in markers_in(lexicon, tokens):
            if marker.kind in ("link", "addition") or phrase[0].lower in _TWO_FACED:
                found.setdefault(tuple(phrase), set()).update((lexicon, row) for row in marker.rows)
            if marker.kind == "addition":
                additions.add(tuple(phrase))
    for phrase, senses in found.items():
        words, first = " ".join(token.lower for token in phrase).replace("whilst", "while"), phrase[0]
        is_degree = words == "so" and first.head.pos in ("ADJ", "ADV")
        if not is_degree and words != "why" and (words not in _TWO_FACED or first.dep == "mark"):
            ground = () if phrase in additions else carrying(_ground(phrase, tokens))
            yield _Link(words, frozenset(senses), frozenset(map(plain_form, ground)))


def _answers(new: _Link, old: _Link, shared: frozenset[str]) -> bool:
    if old.words != new.words and (old.words in _TWO_FACED or old.senses.isdisjoint(new.senses)):
        return False
    before, after = old.ground & shared, new.ground & shared
    return 2 * len(before & after) > max(len(before), len(after)) or not (before or after)


def _trades_comma_for_and(revision: Revision) -> bool:
    """That makes a list of an aside, or ends a list early."""
    for old, new in revision.differences:
        sides = [{token.lower for token in side} for side in (revision.old_tokens[old], revision.new_tokens[new])]
        if {","} in sides and any("and" in side for side in sides):
            return True
    return False


def keeps_links(revision: Revision) -> str | None:
    if _trades_comma_for_and(revision):
        return "changes a link"
    old, new = revision.old_tokens, revision.new_tokens
    asked, asks = (Counter(token.lower for token in side if token.lower in _ASKING) for side in (old, new))
    shared, spare = frozenset(map(plain_form, old)) & frozenset(map(plain_form, new)), list(_links(new))
    for link in _links(old):
        if not (answer := next((other for other in spare if _answers(other, link, shared)), None)):
            return "changes a link"
        spare.remove(answer)
    return "changes a link" if spare or asked["how"] != asks["how"] or asks - asked else None
