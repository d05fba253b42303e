"""What goes with what. With the same words, a sentence says something else once a qualifier or an owner has moved."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from anon_lsp.rewriting.vetting.drift.account import carrying
from anon_lsp.rewriting.vetting.facts import plain_form
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.tokens import Sentence, Token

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


def keeps_reference(revision: Revision) -> str | None:
    old, new = _pointing(revision.old_tokens), _pointing(revision.new_tokens)
    return "changes which is meant" if any(old[noun].isdisjoint(new[noun]) for noun in old.keys() & new) else None


def _fragments(sentences: Sequence[Sentence]) -> int:
    def is_whole(root: Token | None) -> bool:
        verbs = [root, *(child for child in root.children if child.dep in ("aux", "auxpass"))] if root else []
        return any(verb.tag in ("VBZ", "VBP", "VBD", "MD") for verb in verbs)

    return sum(not is_whole(sentence.root) for sentence in sentences)


def keeps_verbs(revision: Revision) -> str | None:
    return "leaves a fragment" if _fragments(revision.after) > _fragments(revision.before) else None


def _perfects(tokens: Sequence[Token]) -> dict[str, bool]:
    verbs = (token for token in tokens if token.pos == "VERB" and token.child("nsubj", "nsubjpass"))
    return {plain_form(v): any(c.dep == "aux" and c.lemma in ("have", "'ve") for c in v.children) for v in verbs}


def keeps_aspect(revision: Revision) -> str | None:
    """What "has gone on" may still be going on, and what "went on" is over."""
    old, new = _perfects(revision.old_tokens), _perfects(revision.new_tokens)
    return "changes a time" if any(old[verb] != new[verb] for verb in old.keys() & new) else None


def keeps_mood(revision: Revision) -> str | None:
    if any(revision.old.count(mark) < revision.new.count(mark) for mark in _ENDINGS):
        return "adds an attitude"
    return "answers a question" if ("?" in revision.old) != ("?" in revision.new) else None
