"""JStylo's two feature sets, Basic-9 and Writeprints (limited), as rates."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from anon_lsp.attribution.observations import START
from anon_lsp.attribution.table import CountTable, Floats, TableLayout
from anon_lsp.features.habits import function_words

MOST_FREQUENT = 50
BASIC_9 = (
    "distinct words",
    "distinct words per word",
    "sentences",
    "words per sentence",
    "syllables per word",
    "Gunning Fog index",
    "characters",
    "letters",
    "Flesch reading ease",
)
# The original counts in texts of this length.
_STANDARD_WORDS = 500
# Distinct words grow as this power of a text's length (Heaps' law).
_HEAPS_EXPONENT = 0.75


class _Totals(NamedTuple):
    characters: Floats
    letters: Floats
    digits: Floats
    capitals: Floats


def _totals(tally: CountTable) -> _Totals:
    return _Totals(*(tally.counts[:, columns].sum(axis=1) for columns in _character_classes(tally.vocabulary)))


@lru_cache(maxsize=2)
def _character_classes(vocabulary: TableLayout) -> list[list[int]]:
    tests: list[Callable[[str], bool]] = [bool, str.isalpha, str.isdigit, str.isupper]
    singles = {name: vocabulary.column("characters", name) for name in vocabulary.observations["characters"]}
    return [[column for name, column in singles.items() if len(name) == 1 and test(name)] for test in tests]


def distinct_words(tally: CountTable) -> Floats:
    """As if each text had 500 words."""
    scaled: Floats = tally.sizes[:, 2] * (_STANDARD_WORDS / tally.words) ** _HEAPS_EXPONENT
    return scaled


def basic_9(tally: CountTable) -> Floats:
    words, sentences = tally.words, np.maximum(tally.sizes[:, 1], 1)
    shapes = tally.vocabulary.observations["shapes"]
    lengths = np.array([int(name[-1]) * name.startswith("syllables") for name in shapes], np.float32)
    syllables = tally.of("shapes") @ lengths / words
    hard_words = tally.of("shapes")[:, lengths >= 3].sum(axis=1) / words
    sentence_length, totals, scale = words / sentences, _totals(tally), _STANDARD_WORDS / words
    return np.column_stack(
        [
            distinct_words(tally),
            distinct_words(tally) / _STANDARD_WORDS,
            sentences * scale,
            sentence_length,
            syllables,
            0.4 * (sentence_length + 100 * hard_words),
            (totals.characters + words) * scale,
            totals.letters * scale,
            206.835 - 1.015 * sentence_length - 84.6 * syllables,
        ]
    )


def _is_gram(length: int, test: Callable[[str], bool]) -> Callable[[str], bool]:
    return lambda name: name.count(" ") == length - 1 and all(map(test, name.split(" ")))


def _is_letters(length: int) -> Callable[[str], bool]:
    return lambda name: len(name) == length and name.isalpha() and name.islower()


@lru_cache(maxsize=2)
def writeprints_columns(vocabulary: TableLayout) -> list[int]:
    """Word 2- and 3-grams are those of function words: a profile keeps no others."""
    top_lists = [
        *(("characters", _is_letters(length)) for length in (2, 3)),
        *(("tags", _is_gram(length, START.__ne__)) for length in (1, 2, 3)),
        *(("masked", _is_gram(length, str.islower)) for length in (2, 3)),
        ("words", bool),
        ("words", function_words().__contains__),
        ("misspellings", bool),
    ]
    columns = [column for kind, wanted in top_lists for column in vocabulary.columns(kind, wanted, MOST_FREQUENT)]
    columns += vocabulary.columns("characters", lambda name: len(name) == 1)
    columns += vocabulary.columns("shapes", lambda name: not name.startswith("syllables"))
    return list(dict.fromkeys(columns))


def writeprints(tally: CountTable) -> Floats:
    totals = _totals(tally)
    shares = np.column_stack(totals[1:]) / np.maximum(totals.characters, 1)[:, None]
    return np.column_stack([tally.rates(writeprints_columns(tally.vocabulary)), totals.letters / tally.words, shares])


def _in_plain_words(kind: str, name: str) -> str:
    if kind == "tags":
        from spacy.glossary import GLOSSARY

        return ", then ".join(GLOSSARY.get(tag, f"“{tag}”").replace(", ", ": ", 1) for tag in name.split(" "))
    if kind == "shapes":
        unit, length = name.split(" ")
        return f"{'words' if unit == 'letters' else 'runs'} of {length} {unit}"
    return f"{name!r} within words" if kind == "characters" and name.isalpha() else repr(name)


def writeprints_names(vocabulary: TableLayout) -> list[str]:
    observations = [(kind, name) for kind, names in vocabulary.observations.items() for name in names]
    totals = ["letters per word", "share of letters", "share of digits", "share of capitals"]
    return [*(_in_plain_words(*observations[column]) for column in writeprints_columns(vocabulary)), *totals]
