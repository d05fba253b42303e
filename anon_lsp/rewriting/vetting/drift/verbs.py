"""Verbs keep their subjects and their forms. A small model, or a reply of which only a part is taken, can lose them."""

from collections.abc import Iterator, Sequence

from anon_lsp.rewriting.vetting.markers import plain_form
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.tokens import Sentence, Token

_FINITE = ("VBZ", "VBP", "VBD", "MD")
_VERBS = ("VERB", "AUX")
_RELATIVES = ("who", "which", "that")
_SPEAKERS = ("i", "we", "you", "he", "she")


def _helpers(verb: Token) -> list[Token]:
    return [child for child in verb.children if child.dep in ("aux", "auxpass")]


def _is_finite(verb: Token | None) -> bool:
    return verb is not None and any(word.tag in _FINITE for word in (verb, *_helpers(verb)))


def _subject(verb: Token) -> str:
    subject = verb.child("nsubj", "nsubjpass", "expl", "csubj")
    return subject.lower if subject else ""


def _unfinished(sentences: Sequence[Sentence]) -> int:
    return sum(
        not (s.root and _is_finite(s.root) and _subject(s.root)) or bool(s.root.child("mark")) for s in sentences
    )


def _splices(tokens: Sequence[Token]) -> int:
    """The parser hangs a clause that only a comma joins to the next one from that."""
    return sum(token.dep == "ccomp" and token.i < token.head.i and _is_finite(token) for token in tokens)


def _cuts_out(old: Sequence[Token], gone: Sequence[Token]) -> bool:
    """A verb, as "are" from "There are many", or its subject. "Men who are ill" may lose both."""
    lost = [token for token in old if token in gone]
    subjects = [token for token in lost if token.lower in _RELATIVES and token.dep.startswith("nsubj")]
    verbs = [token for token in lost if token.pos in _VERBS and (token.lemma, token.dep) != ("do", "aux")]
    if subjects:
        return [verb.lemma for verb in verbs] != ["be"]
    return any(verb.dep != "auxpass" for verb in verbs)


def keeps_clauses(revision: Revision) -> str | None:
    cuts = (revision.old_tokens[old] for old, new in revision.differences if not revision.new_tokens[new])
    if any(_cuts_out(cut, revision.gone) for cut in cuts) or _unfinished(revision.after) > _unfinished(revision.before):
        return "leaves a fragment"
    return "splices two clauses" if _splices(revision.new_tokens) > _splices(revision.old_tokens) else None


def _pairs(revision: Revision) -> Iterator[tuple[Token, Token]]:
    """Each verb with a subject that both versions have once, as it was and as it is."""
    old, new = (
        [token for token in side if token.pos in _VERBS and token.dep not in ("aux", "auxpass")]
        for side in (revision.old_tokens, revision.new_tokens)
    )
    for verb in filter(_subject, old):
        before, after = ([other for other in side if plain_form(other) == plain_form(verb)] for side in (old, new))
        if len(before) == len(after) == 1:
            yield verb, after[0]


def _shape(verb: Token) -> list[str]:
    """Which modal it has is for the facts to say."""
    helpers = (word for word in _helpers(verb) if word.tag not in ("MD", "TO") and word.lemma != "do")
    return [
        *("have" if word.lower == "'ve" else word.lemma for word in helpers),
        verb.tag if verb.tag in ("VBG", "VBN") else "",
    ]


def _is_inflected_anew(old: Token, new: Token) -> bool:
    return old.pos in _VERBS and old.lemma == new.lemma and "'" not in old.text + new.text


def keeps_forms(revision: Revision) -> str | None:
    """What "has gone on" may still be going on, and what "went on" is over."""
    for old, new in revision.differences:
        before, after = revision.old_tokens[old], revision.new_tokens[new]
        if len(before) == len(after) == 1 and _is_inflected_anew(*before, *after):
            return "changes a verb's form"
    for verb, now in _pairs(revision):
        if _subject(verb) == _subject(now) and _shape(verb) != _shape(now):
            return "changes a verb's form"
        is_same_clause = (
            _is_finite(now) and now.dep != "conj" and bool(verb.child("auxpass")) == bool(now.child("auxpass"))
        )
        if is_same_clause and _subject(verb) != _subject(now) and (_subject(verb) in _SPEAKERS or not _subject(now)):
            return "loses a subject"
    return None
