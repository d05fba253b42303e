"""An account of every word that came or went. Each must answer for another, unless it is only glue."""

from collections import Counter
from collections.abc import Sequence

from anon_lsp.rewriting.vetting.markers import ALIKE, FACTS, equals_of, markers_in, plain_form
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.rewriting.vetting.words import words_of_class
from anon_lsp.text.inflection import inflect
from anon_lsp.text.tables import sorted_table
from anon_lsp.text.tokens import Token

# In the thesaurus's hundredths. A looser synonym often has another strength, above all a noun: "stories", "rumours".
LEAST_FIT, LEAST_FIT_OF_NOUNS = 70, 90
_VERB_TAGS = ("VB", "VBZ", "VBD", "VBN", "VBG")


def _forms(lemma: str, tag: str) -> set[str]:
    """A verb may change its form with the sentence. A noun's number is a fact."""
    return {inflect(lemma, other) for other in (_VERB_TAGS if tag.startswith("VB") else (tag,))}


def _synonyms(token: Token) -> set[str]:
    listed = sorted_table("thesaurus.tsv.gz").get(f"{token.lemma.lower()} {token.pos}")
    rows = (row.split(":") for row in listed.split(",")) if listed and token.dep != "compound" else ()
    least = LEAST_FIT_OF_NOUNS if token.pos == "NOUN" else LEAST_FIT
    return {form for word, fit, _ in rows if int(fit) >= least and word.isalpha() for form in _forms(word, token.tag)}


def _acts(token: Token) -> bool:
    """The second "do" of "do not do it" is no glue."""
    return token.pos == "VERB" and token.lemma != "be"


def carrying(tokens: Sequence[Token]) -> list[Token]:
    """Those that carry a part of what is said."""
    glue = words_of_class("glue")
    return [
        token for token in tokens if any(map(str.isalnum, token.text)) and (token.lower not in glue or _acts(token))
    ]


def _accountable(tokens: Sequence[Token]) -> list[Token]:
    fillers = {token for marker, own in markers_in(ALIKE, tokens) if marker.kind == "filler" for token in own}
    return [token for token in carrying(tokens) if token not in fillers]


def _equals(lexicon: str, tokens: Sequence[Token]) -> dict[Token, set[str]]:
    """For each token of a listed phrase, the telling words of the phrases that could stand for that."""
    glue = words_of_class("glue")
    return {
        token: {
            word
            for phrase in equals_of(lexicon, marker)
            for word in phrase.split()
            if word == phrase or word not in glue
        }
        for marker, own in markers_in(lexicon, tokens)
        for token in own
    }


def stand_ins(tokens: Sequence[Token]) -> dict[Token, set[str]]:
    """For each word that carries something, those that can stand for it. A fact word has only its equals."""
    facts, alike, found = _equals(FACTS, tokens), _equals(ALIKE, tokens), {}
    for token in _accountable(tokens):
        own = _forms(token.lemma.lower(), token.tag) if token.tag.startswith("VB") else set()
        others = facts.get(token, set()) | alike.get(token, set())
        found[token] = {token.lower, plain_form(token), *own, *(others or _synonyms(token))}
    return found


def vocabulary(tokens: Sequence[Token]) -> set[str]:
    """The words that could be accounted for in a rewrite."""
    return set(words_of_class("glue")).union(*stand_ins(tokens).values())


def accounts_for_words(revision: Revision) -> str | None:
    old, new = stand_ins(revision.old_tokens), _accountable(revision.new_tokens)
    before, after = Counter(map(plain_form, old)), Counter(map(plain_form, new))
    present = {form for token in revision.new_tokens for form in (token.lower, plain_form(token))}
    if any(map(present.isdisjoint, old.values())):
        return "loses a word"
    vacated = {word for token, words in old.items() if plain_form(token) in before - after for word in words}
    vacated.update(words_of_class("person"))  # who is meant has a check of its own
    come = (token for token in new if plain_form(token) in after - before)
    return "adds a word" if any(vacated.isdisjoint((token.lower, plain_form(token))) for token in come) else None
