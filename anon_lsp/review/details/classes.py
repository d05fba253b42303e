"""Which classes a word belongs to: jobs, relatives, illnesses, places and so on."""

import unicodedata
from functools import cache, lru_cache

from anon_lsp.storage import lexicon_rows
from anon_lsp.text.tables import sorted_table
from anon_lsp.text.tokens import Token


@cache
def _listed() -> dict[str, set[str]]:
    classes: dict[str, set[str]] = {}
    for name, words in lexicon_rows("details-classes.tsv"):
        for word in words.split():
            classes.setdefault(word, set()).add(name)
    return classes


@lru_cache(maxsize=16384)
def classes_of(words: str) -> frozenset[str]:
    """Of a word or a name in lower case."""
    plain = "".join(c for c in unicodedata.normalize("NFD", words) if not unicodedata.combining(c))
    names = {*(sorted_table("details-nouns.tsv.gz").get(plain) or "").split(), *_listed().get(words, ())}
    return frozenset(name for name in names if name[0] != "-" and f"-{name}" not in names)


def classes(token: Token) -> frozenset[str]:
    lemma = token.lemma.lower()
    if token.tag == "NNPS":
        lemma = lemma.removesuffix("s")
    return classes_of(lemma) if lemma == token.lower else classes_of(lemma) | classes_of(token.lower)


def is_a(token: Token | None, *names: str) -> bool:
    return token is not None and not classes(token).isdisjoint(names)


def is_person(token: Token) -> bool:
    if token.lower in ("he", "she", "him", "her", "they", "them") or token.pos == "PROPN":
        return True
    named = is_a(token, "occupation", "superior", "partner", "child", "relative")
    return named or sorted_table("noun-classes.tsv.gz").get(token.lemma) == "person"
