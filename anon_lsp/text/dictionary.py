"""Which words exist, how common they are, and what a misspelt one was meant to be."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from anon_lsp.storage import lexicon_rows
from anon_lsp.text.tables import sorted_table

SPELT_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
MIN_GUESSED_LETTERS = 5
MAX_GUESSED_LETTERS = 24
# A guess is a word in common use, and ten times as common as the next guess.
MIN_GUESS_ZIPF = 3.0
GUESS_LEAD = 1.0


def _entry(word: str) -> str | None:
    return sorted_table("words.tsv.gz").get(word.lower())


def zipf(word: str) -> float:
    """log10 of the word's uses in a billion words: "the" has 7.7, "audit" 4.1, an unknown word 0."""
    return int(_entry(word) or 0) / 10


def is_word(word: str) -> bool:
    """In any case, and in American or British spelling. Well-known names count."""
    return _entry(word.lower().removesuffix("'s")) is not None


@cache
def _known_misspellings() -> dict[str, str]:
    return {wrong: right for right, wrongs in lexicon_rows("misspellings.tsv") for wrong in wrongs.split()}


def certain_correction(word: str) -> str | None:
    """For a well-known misspelling that can mean one thing only."""
    return _known_misspellings().get(word.lower())


@lru_cache(maxsize=8192)
def correction(word: str) -> str | None:
    """The word that was most likely meant, in lower case. None for a real word and where in doubt."""
    word = word.lower()
    if certain := certain_correction(word):
        return certain
    guessable = MIN_GUESSED_LETTERS <= len(word) <= MAX_GUESSED_LETTERS and word.isascii() and word.isalpha()
    if not guessable or is_word(word) or _is_coinage(word):
        return None
    guesses = sorted((zipf(guess), guess) for guess in set(_one_slip_away(word)) if _entry(guess))
    runner_up, best = [(0.0, ""), (0.0, ""), *guesses][-2:]
    return best[1] if best[0] >= max(MIN_GUESS_ZIPF, runner_up[0] + GUESS_LEAD) else None


def _is_coinage(word: str) -> bool:
    """Jargon made of real parts, such as "repos" or "unmerged", is seldom a slip."""
    prefixes = ("un", "re", "pre", "non", "sub", "de")
    stems = [word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)]
    if word.endswith("s") and not word.endswith(("ys", "ss", "os")):
        stems.append(word[:-1])
    return any(len(stem) > 3 and zipf(stem) >= MIN_GUESS_ZIPF for stem in stems)


def _one_slip_away(word: str) -> Iterator[str]:
    """The first letter stays: writers rarely get that wrong."""
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
