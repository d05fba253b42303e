"""What a noun stands for, and whether its capital is its own."""

from collections.abc import Iterator

from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import COMMON_NOUNS, NOUNS, is_plural
from anon_lsp.text.tables import sorted_table
from anon_lsp.text.tokens import Token

_ABSTRACT_ENDINGS = ("ion", "ment", "ness", "ity", "ing", "ism", "ance", "ence", "ship", "ure", "logy", "cy")


def _kinds(word: str) -> str:
    return sorted_table("syntax-nouns.tsv.gz").get(word.lower()) or ""


def is_person(noun: Token) -> bool:
    return noun.lemma.lower() in listed("person") or (
        "p" in _kinds(noun.lemma) and noun.lemma not in listed("person or thing")
    )


def is_thing(noun: Token) -> bool:
    return noun.tag in COMMON_NOUNS and "t" in _kinds(noun.lemma) and noun.lemma.lower() not in listed("person")


def sort_of(noun: Token) -> str | None:
    """WordNet's class for the usual sense: "person", "artifact", "attribute"."""
    return sorted_table("noun-classes.tsv.gz").get(noun.lemma) if noun.tag in COMMON_NOUNS else None


def is_impersonal(noun: Token) -> bool:
    """Whether the noun takes "which" and never "who"."""
    if (
        is_thing(noun)
        or noun.lemma in listed("impersonal")
        or (noun.text.islower() and noun.lemma.endswith(("ness", "ism", "ation")))
    ):
        return True
    return sort_of(noun) not in (None, "person", "group", "animal") and not is_person(noun)


def is_abstract(noun: Token) -> bool:
    return noun.lemma.lower().endswith(_ABSTRACT_ENDINGS)


def has_sure_number(noun: Token) -> bool:
    if noun.lower in listed("either number") or (noun.child("conj") and not is_plural(noun)):
        return False
    return noun.tag in NOUNS and noun.text.endswith("s") == noun.tag.endswith("S")


def noun_chain(noun: Token) -> Iterator[Token]:
    """The noun and those before it to which a clause might belong instead: "friends of the firm that"."""
    yield noun
    while noun.dep == "pobj" and noun.head.head.pos in ("NOUN", "PROPN", "PRON", "NUM"):
        noun = noun.head.head
        yield noun


def is_name(opener: Token) -> bool | None:
    """Of a noun or adjective that opens a sentence. None where the tagger and the dictionary leave doubt."""
    if opener.lower in listed("never a name") or opener.lemma.lower() in listed("never a name"):
        return False
    kinds = _kinds(opener.text) or _kinds(opener.lemma) or _kinds(opener.lower.removesuffix("s"))
    if "l" not in kinds:
        return True if "c" in kinds or opener.pos == "PROPN" else None
    if opener.pos == "PROPN":
        return True if "c" in kinds and opener.tag == "NNP" and opener.dep != "compound" else None
    # Products are named after plain things, and "Cargo keeps a cache" parses as "Water finds a way".
    plain = opener.tag in ("NNS", "JJ", "JJR", "JJS") or is_abstract(opener)
    return False if plain and "c" not in kinds else None
