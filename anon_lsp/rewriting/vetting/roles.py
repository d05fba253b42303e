"""Who did what to whom, as the parses of both versions tell it."""

from collections.abc import Collection, Iterator, Sequence

from anon_lsp.rewriting.vetting.markers import plain_form
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.tokens import Token

_PERSONS = {
    word: words.split()[0]
    for words in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "they them their theirs themselves",
    )
    for word in words.split()
}
_NOUNS = ("NOUN", "PROPN")
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}

# A verb, a role, and the noun, person or modal that fills it.
_Role = tuple[str, str, str]


def _name(token: Token) -> str:
    return _PERSONS.get(token.lower) or (token.lemma.lower() if token.pos in _NOUNS else plain_form(token))


def _with_partners(token: Token) -> list[Token]:
    found = [token]
    for member in found:
        found += (child for child in member.children if child.dep == "conj")
    return found


def _subject(verb: Token) -> Token | None:
    """A second verb shares the first one's."""
    while not (subject := verb.child("nsubj", "nsubjpass")) and verb.dep == "conj":
        verb = verb.head
    return subject


def _participants(verb: Token) -> Iterator[tuple[str, Token]]:
    if subject := _subject(verb):
        yield "undergoes" if verb.child("auxpass") or subject.dep == "nsubjpass" else "does", subject
    for child in verb.children:
        if child.dep in ("dobj", "dative"):
            yield "undergoes" if child.dep == "dobj" else "gets", child
        elif child.dep == "agent" and (agent := child.child("pobj")):
            yield "does", agent


def _roles(tokens: Sequence[Token], shared: Collection[str]) -> set[_Role]:
    """Only among words that both versions have. Verbs that only one has go by no name, so a synonym is held too."""
    roles: set[_Role] = set()
    for verb in tokens:
        if verb.pos not in ("VERB", "AUX") or verb.dep in ("aux", "auxpass"):
            continue
        name = _name(verb) if _name(verb) in shared else ""
        for role, head in _participants(verb):
            fillers = (t for t in _with_partners(head) if t.pos in _NOUNS or t.lower in _PERSONS)
            roles.update((name, role, _name(filler)) for filler in fillers if _name(filler) in shared)
        roles.update((name, "not", "") for child in verb.children if child.dep == "neg")
        roles.update((name, "modal", _name(c)) for c in verb.children if c.tag == "MD" and _name(c) in shared)
    return roles


def _persons(tokens: Sequence[Token]) -> set[str]:
    return {_PERSONS[token.lower] for token in tokens if token.lower in _PERSONS}


def _tenses(tokens: Sequence[Token]) -> dict[str, set[str]]:
    tenses: dict[str, set[str]] = {}
    for token in tokens:
        if token.tag in _TENSES and token.text[0] != "'":
            tenses.setdefault(_name(token), set()).add(_TENSES[token.tag])
    return tenses


def _conflict(old: set[_Role], new: set[_Role]) -> bool:
    """A verb that both versions have gives a role to another, or another role to the same, or loses its "not"."""
    verbs = {verb for verb, _, _ in old} & {verb for verb, _, _ in new} - {""}
    for own, others in ((old, new), (new, old)):
        for verb, role, filler in own - others:
            rivals = (r == role or f == filler for v, r, f in others - own if v == verb)
            if verb in verbs and (role in ("not", "modal") or any(rivals)):
                return True
    return False


def keeps_roles(revision: Revision) -> str | None:
    """A sentence that was rebuilt parses too differently for every role to be found again."""
    differ = _conflict if revision.rebuilt else set.__ne__
    old, new = revision.old_tokens, revision.new_tokens
    if _persons(old) != _persons(new):
        return "changes who is meant"
    shared = set(map(_name, old)) & set(map(_name, new))
    if differ(_roles(old, shared), _roles(new, shared)):
        return "changes who does what"
    before, after = _tenses(old), _tenses(new)
    return "changes a time" if any(before[verb].isdisjoint(after[verb]) for verb in before.keys() & after) else None
