"""The features that a model knows, each with its column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from anon_lsp.features.pieces import Piece

Vector = NDArray[np.float32]
Integers = NDArray[np.integer]

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_MARK = re.compile(r"[^\w ]")


def letter_ngrams(form: str) -> Iterator[tuple[str, int]]:
    """Character 1- to 4-grams of a form and the spaces around it, each with its place in the form."""
    padded = f" {form} "
    for n in (1, 2, 3, 4):
        for i in range(n == 1, len(padded) - n + 1 - (n == 1)):
            yield padded[i : i + n], i - 1


def blocks_of(piece: Piece) -> dict[str, Mapping[str, int]]:
    """A piece's counts, by the model's blocks."""
    letters: Counter[str] = Counter(piece.counts["seams"])
    words: Counter[str] = Counter()
    for form, count in piece.counts["forms"].items():
        letters.update([gram for gram, _ in letter_ngrams(form)] * count)
        words.update(_WORD.findall(form.lower()) * count)
    return {
        "letters": letters,
        "words": words,
        **{name: piece.counts[name] for name in ("masked", "tags", "habits")},
    }


class Vocabulary:
    def __init__(self, blocks: Mapping[str, Sequence[str]]) -> None:
        self.blocks = blocks
        self.columns: dict[str, dict[str, int]] = {}
        self.slices: dict[str, slice] = {}
        self.size = 0
        for name, features in blocks.items():
            self.columns[name] = {feature: i for i, feature in enumerate(features, self.size)}
            self.slices[name] = slice(self.size, self.size + len(features))
            self.size += len(features)
        self.form_columns = lru_cache(maxsize=16384)(self._form_columns)

    def _form_columns(self, form: str) -> tuple[tuple[int, ...], bytes]:
        """The columns that a form adds to, and which of its characters answers for each."""
        letters, words = self.columns["letters"], self.columns["words"]
        found = [(words[m[0]], m.start()) for m in _WORD.finditer(form.lower()) if m[0] in words]
        plain = form.isalnum()
        for gram, place in letter_ngrams(form):
            if gram in letters:
                mark = None if plain else _MARK.search(gram)
                found.append((letters[gram], place + mark.start() if mark else max(place, 0)))
        return tuple(column for column, _ in found), bytes(min(place, 255) for _, place in found)

    def lookup(self, block: str, features: Iterable[str]) -> list[int]:
        columns = self.columns[block]
        return [columns[feature] for feature in features if feature in columns]

    def count(self, piece: Piece) -> Vector:
        columns: list[int] = []
        for form, count in piece.counts["forms"].items():
            columns += self.form_columns(form)[0] * count
        counts = np.bincount(np.array(columns, np.intp), minlength=self.size).astype(np.float32)
        for family, block in (
            ("seams", "letters"),
            ("masked", "masked"),
            ("tags", "tags"),
            ("habits", "habits"),
        ):
            known = self.columns[block]
            found = {known[feature]: count for feature, count in piece.counts[family].items() if feature in known}
            counts[list(found)] += list(found.values())
        return counts
