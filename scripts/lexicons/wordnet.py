"""Reads WordNet's database files."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

PARTS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_PART_OF_SENSE_KEY = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str]]  # symbol, offset
    frames: dict[str, set[int]]  # by word
    gloss: str
    subject: int  # the lexicographer's file: 5 is animals, 18 people


def _synset(line: str) -> Synset:
    head, gloss = line.split(" | ", 1)
    fields = head.split()
    after_words = 4 + 2 * int(fields[3], 16)
    words = [re.sub(r"\(\w+\)", "", word).replace("_", " ") for word in fields[4:after_words:2]]
    after_pointers = after_words + 1 + 4 * int(fields[after_words])
    pointers = [(fields[i], fields[i + 1]) for i in range(after_words + 1, after_pointers, 4)]
    frames: dict[str, set[int]] = {word: set() for word in words}
    for i in range(after_pointers + 1, len(fields), 3):
        which = int(fields[i + 2], 16)
        for word in words[which - 1 : which] if which else words:
            frames[word].add(int(fields[i + 1]))
    return Synset(words, pointers, frames, gloss.strip(), int(fields[1]))


def read_synsets(folder: Path, part: str) -> dict[str, Synset]:
    lines = (folder / f"data.{PARTS[part]}").read_text("utf-8").splitlines()
    return {line[:8]: _synset(line) for line in lines if not line.startswith(" ")}


def read_senses(folder: Path, part: str) -> dict[str, Counter[str]]:
    """Per word, how often each sense was met in tagged text. Earlier senses get a fraction more."""
    senses: dict[str, Counter[str]] = {}
    for line in (folder / "index.sense").read_text("utf-8").splitlines():
        key, offset, number, count = line.split()
        word, rest = key.split("%")
        if _PART_OF_SENSE_KEY[rest[0]] == part:
            senses.setdefault(word.replace("_", " "), Counter())[offset] = int(count) + 1 / int(number)
    return senses
