"""Terms of art stay, and one term stays one term."""

from collections import Counter
from collections.abc import Iterable, Iterator

from anon_lsp.rewriting.vetting.revision import Check, Revision
from anon_lsp.rewriting.vetting.words import words_of_class
from anon_lsp.rewriting.word_pairs import FIXED, bond
from anon_lsp.text.dictionary import zipf
from anon_lsp.text.tokens import Sentence, Token, per_sentence

# A noun that is rarer than this belongs to some trade.
_EVERYDAY_ZIPF = 3.3
_MODIFIERS = ("amod", "compound", "nummod")


def _is_topical(token: Token) -> bool:
    return token.pos == "NOUN" and token.lemma.lower() not in words_of_class("general")


def _terms_of(token: Token) -> Iterator[str]:
    """The noun itself, or the word with the noun that it describes or acts on."""
    lemma = token.lemma.lower()
    if _is_topical(token):
        yield lemma
    noun = token.head if token.dep == "amod" else token.child("dobj") if token.pos == "VERB" else None
    if noun and _is_topical(noun):
        yield f"{lemma} {noun.lemma.lower()}"


@per_sentence
def _terms_in(sentence: Sentence) -> list[str]:
    return [term for token in sentence.tokens for term in _terms_of(token)]


def _is_term_of_art(token: Token) -> bool:
    listed = words_of_class("term")
    if token.pos in ("NOUN", "VERB", "ADJ", "ADV") and not listed.isdisjoint((token.lower, token.lemma)):
        return True
    if token.dep in _MODIFIERS and (token.head.lemma in listed or bond(token.lower, token.head.lemma) == FIXED):
        return True
    return token.pos == "NOUN" and 0 < zipf(token.lemma) < _EVERYDAY_ZIPF


def keeps_terms(draft: Iterable[Sentence]) -> Check:
    uses = Counter(term for sentence in draft for term in _terms_in(sentence))

    def check(revision: Revision) -> str | None:
        gone = [token for token in revision.gone if token.lemma not in {other.lemma for other in revision.come}]
        if any(map(_is_term_of_art, gone)):
            return "changes a term of art"
        if any(uses[term] > 1 for token in gone for term in _terms_of(token)):
            return "changes a term that the draft repeats"
        if any(map(_is_topical, gone)) and any(uses[t.lemma.lower()] for t in revision.come if _is_topical(t)):
            return "makes one term of two"
        return None

    return check
