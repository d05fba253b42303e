"""Every analyst, by the name that `--method` takes."""

from collections.abc import Callable
from typing import NamedTuple

from anon_lsp.attribution.methods import phrases
from anon_lsp.attribution.methods.analyst import Analyst
from anon_lsp.attribution.methods.cohort import load_cohort
from anon_lsp.attribution.methods.fine_grained import FineGrained
from anon_lsp.attribution.methods.jstylo import basic_9, writeprints
from anon_lsp.attribution.methods.likelihood import Likelihood
from anon_lsp.attribution.methods.ngrams import (
    Cosine,
    Features,
    Residual,
    character_ngrams,
    directions,
    frequent_words,
    grammar_ngrams,
    roots,
)
from anon_lsp.attribution.methods.rhythm import Rhythm
from anon_lsp.attribution.table import CountTable


class Method(NamedTuple):
    title: str  # as a writer reads it
    looks_at: str
    make: Callable[[CountTable], Analyst]  # from a reference


def _residual(features: Features) -> Callable[[CountTable], Analyst]:
    return lambda reference: Residual(directions(roots(features, reference), reference), reference)


def _cosine(features: Features) -> Callable[[CountTable], Analyst]:
    return lambda reference: Cosine(directions(features, reference))


METHODS = {
    "characters": Method("Character n-grams", "spelling and punctuation", _residual(character_ngrams)),
    "grammar": Method("Grammar n-grams", "small words and sentence structure", _residual(grammar_ngrams)),
    "writeprints": Method("Writeprints", "letters, marks and parts of speech", _residual(writeprints)),
    "word-model": Method("Word model", "the words that you choose", lambda reference: Likelihood("words", reference)),
    "pattern-model": Method("Pattern model", "your turns of phrase", lambda reference: Likelihood("masked", reference)),
    "delta": Method("Cosine Delta", "the most common words", _cosine(frequent_words)),
    "fine-grained": Method(
        "Moreau's fine-grained verifier",
        "your most distinctive habits",
        lambda reference: FineGrained(load_cohort().fine_grained, reference),
    ),
    "robust": Method(
        "Moreau's robust verifier", "four-word phrases", lambda _: phrases.SharedPhrases(4, phrases.robust)
    ),
    "trigram-cosine": Method(
        "Juola's cosine test",
        "favourite three-word phrases",
        lambda _: phrases.SharedPhrases(3, phrases.cosine),
    ),
    "trigram-jaccard": Method(
        "Juola's Jaccard test",
        "shared three-word phrases",
        lambda _: phrases.SharedPhrases(3, phrases.jaccard),
    ),
    "basic-9": Method("Basic-9", "word length, sentence length and readability", _cosine(basic_9)),
    "rhythm": Method("Sentence rhythm", "the order of long and short sentences", lambda _: Rhythm()),
}
