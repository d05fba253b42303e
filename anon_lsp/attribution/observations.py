"""What the analysts observe, each kind derived from one of a piece's families of counts."""

import re
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from anon_lsp.features.habits import OPENING
from anon_lsp.features.rhythm import MARKS, WINDOWS
from anon_lsp.text.dictionary import is_word
from anon_lsp.text.tokens import WORD

LONGEST_WORD = 16
GAP = "_"
START = OPENING[1]

_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_ENDING = re.compile(r"(?<=[^aeiouyl])e$|(?<=[^aeiouytd])ed$")
_DIGITS = re.compile(r"\d+")


class Kind(NamedTuple):
    family: str
    observe: Callable[[str], list[str]]  # one of the family's features to the observations in it
    kept: int  # how many of the most frequent a vocabulary holds
    admits: Callable[[str], bool] = bool


def _itself(feature: str) -> list[str]:
    return [feature]


def _words(form: str) -> list[str]:
    return WORD.findall(form.lower())


def _plain_word(form: str) -> list[str]:
    return [form.rstrip(".,;:!?")]


def _is_misspelt(word: str) -> bool:
    return word.isalpha() and word.islower() and not is_word(word)


def _characters(form: str) -> list[str]:
    spaced = f" {form} "
    return [*form] + [spaced[i : i + n] for n in (2, 3, 4) for i in range(len(spaced) - n + 1)]


def syllables(word: str) -> int:
    return max(len(_VOWELS.findall(_SILENT_ENDING.sub("", word))), 1)


def _shapes(form: str) -> list[str]:
    shapes = [f"digits {len(run)}" for run in _DIGITS.findall(form) if len(run) in (2, 3)]
    for word in _words(form):
        shapes += [f"letters {min(len(word), LONGEST_WORD)}", f"syllables {min(syllables(word), 6)}"]
    return shapes


def _skip_gram(masked: str) -> list[str]:
    tokens = masked.split(" ")
    return [f"{tokens[0]} {GAP} {tokens[2]}"] if len(tokens) == 3 else []


def _stop_word_gram(masked: str) -> list[str]:
    if masked.count(" ") != 2:
        return []
    return [" ".join([token if token == START or token.islower() else GAP for token in masked.split(" ")])]


def patterns(mark: str, window: int) -> list[str]:
    return [f"{mark} {''.join(marks)}" for marks in product("01", repeat=window)]


RHYTHM_PATTERNS = [name for mark in MARKS for window in WINDOWS for name in patterns(mark, window)]

KINDS = {
    "characters": Kind("forms", _characters, 3000),
    "seams": Kind("seams", _itself, 300),
    "words": Kind("forms", _words, 1000),
    "misspellings": Kind("forms", _plain_word, 50, _is_misspelt),
    "shapes": Kind("forms", _shapes, 24),
    "masked": Kind("masked", _itself, 2500),
    "skip-grams": Kind("masked", _skip_gram, 200),
    "stop-word n-grams": Kind("masked", _stop_word_gram, 200),
    "tags": Kind("tags", _itself, 600),
    "links": Kind("links", _itself, 120),
    "rhythm": Kind("rhythm", _itself, len(RHYTHM_PATTERNS)),
}
