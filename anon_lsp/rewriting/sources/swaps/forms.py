"""Gives a synonym the form of the word that it replaces."""

from anon_lsp.text.inflection import inflect
from anon_lsp.text.tokens import Token

VERB_TAGS = ("VB", "VBP", "VBZ", "VBG", "VBD", "VBN")
NOUN_TAGS = ("NN", "NNS")
_NOMINATIVES = ("i", "he", "she", "we", "they")


def _evident_tag(verb: Token) -> str | None:
    """The form that the words around a verb call for. Taggers often confuse "showed" and "shown"."""
    while verb.dep == "conj" and not verb.child("aux", "auxpass", "nsubj") and verb.head.tag == verb.tag:
        verb = verb.head
    auxiliaries = [child for child in verb.children if child.dep in ("aux", "auxpass")]
    if auxiliaries:
        return "VBN" if auxiliaries[-1].lemma in ("have", "be", "get", "'s", "'ve") else "VB"
    if verb.dep == "acl" or verb.child("agent"):
        return "VBN"
    subject = verb.child("nsubj")
    if subject is None:
        return None
    # "We had the pump replaced" is parsed like "we heard the pump failed".
    is_finite = verb.dep != "ccomp" or verb.child("mark", "dobj") or subject.lower in _NOMINATIVES
    return "VBD" if is_finite else None


def in_form_of(token: Token, lemma: str, synonym: str) -> str | None:
    """None where the token could be one of several forms that the synonym tells apart."""
    if not token.tag.startswith("VB"):
        return inflect(synonym, token.tag)
    if token.tag == "VBN" and synonym.split()[0] == "get":  # "got" or "gotten", by country
        return None
    head = lemma.split()[0]
    if inflect(head, token.tag) != token.lower:  # the tagger erred
        return None
    forms = {inflect(synonym, tag) for tag in VERB_TAGS if inflect(head, tag) == token.lower}
    return inflect(synonym, token.tag) if len(forms) == 1 or _evident_tag(token) == token.tag else None
