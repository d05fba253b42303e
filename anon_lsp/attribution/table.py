"""Pieces as a table of counts over a fixed vocabulary: all that an analyst sees of a text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from anon_lsp.attribution.observations import KINDS, RHYTHM_PATTERNS
from anon_lsp.features.pieces import Piece

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]


class TableLayout:
    """The observations that have a column, by kind."""

    def __init__(self, observations: Mapping[str, Sequence[str]]) -> None:
        self.observations = observations
        self.size = 0
        self.spans: dict[str, slice] = {}
        self._columns: dict[str, dict[str, int]] = {}
        self._kinds_by_family: dict[str, list[str]] = defaultdict(list)
        for kind, names in observations.items():
            self.spans[kind] = slice(self.size, self.size + len(names))
            self._columns[kind] = {name: self.size + i for i, name in enumerate(names)}
            self._kinds_by_family[KINDS[kind].family].append(kind)
            self.size += len(names)

    def column(self, kind: str, name: str) -> int:
        return self._columns[kind][name]

    def columns(self, kind: str, wanted: Callable[[str], bool] = bool, most: int | None = None) -> list[int]:
        """The most frequent first."""
        return [column for name, column in self._columns[kind].items() if wanted(name)][:most]

    def tally(self, pieces: Sequence[Piece]) -> "CountTable":
        counts = np.zeros((len(pieces), self.size), np.float32)
        for family, kinds in self._kinds_by_family.items():
            columns_of = cache(partial(self._columns_of, kinds))
            for row, piece in zip(counts, pieces, strict=True):
                features = piece.counts[family]
                columns = list(map(columns_of, features))
                repeats = np.repeat(list(features.values()), np.fromiter(map(len, columns), np.intp))
                row += np.bincount(np.fromiter(chain.from_iterable(columns), np.intp), repeats, self.size)
        sizes = [(piece.words, piece.sentences, len(distinct_words(piece))) for piece in pieces]
        return CountTable(self, counts, np.array(sizes, np.float32).reshape(-1, 3), list(map(_phrases, pieces)))

    def _columns_of(self, kinds: list[str], feature: str) -> list[int]:
        found: list[int | None] = []
        for kind in kinds:
            found += map(self._columns[kind].get, KINDS[kind].observe(feature))
        return [column for column in found if column is not None]


@dataclass(frozen=True, eq=False)
class CountTable:
    """One row per piece."""

    vocabulary: TableLayout
    counts: Floats
    sizes: Floats  # words, sentences, distinct words
    phrases: Sequence[Integers]  # sorted hashes, with the phrase's length in words above bit 32
    embedded: Floats | None = None  # in the pretrained space, for the one analyst that reads it

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def words(self) -> Floats:
        return np.maximum(self.sizes[:, 0], 1)

    def of(self, kind: str) -> Floats:
        return self.counts[:, self.vocabulary.spans[kind]]

    def rates(self, columns: Sequence[int] | Integers) -> Floats:
        """Per word."""
        return self.counts.take(np.asarray(columns, np.intp), axis=1) / self.words[:, None]

    def summed(self, distinct: int = 0) -> "CountTable":
        """As one text. Unless the number of its `distinct` words is given, they are counted once per piece."""
        counts, sizes = (table.sum(axis=0, keepdims=True) for table in (self.counts, self.sizes))
        sizes[0, 2] = distinct or sizes[0, 2]
        return CountTable(self.vocabulary, counts, sizes, [np.sort(np.concatenate(self.phrases))])

    def rows(self, rows: Integers) -> "CountTable":
        phrases = [self.phrases[row] for row in rows]
        embedded = None if self.embedded is None else self.embedded[rows]
        return CountTable(self.vocabulary, self.counts[rows], self.sizes[rows], phrases, embedded)


def stack(tallies: Sequence[CountTable]) -> CountTable:
    return CountTable(
        tallies[0].vocabulary,
        np.vstack([tally.counts for tally in tallies]),
        np.vstack([tally.sizes for tally in tallies]),
        [phrases for tally in tallies for phrases in tally.phrases],
    )


def numbered(authors: Iterable[Sequence[Piece]]) -> tuple[list[Piece], Integers]:
    """All their pieces, and the number of each one's author."""
    pairs = [(piece, number) for number, pieces in enumerate(authors) for piece in pieces]
    return [piece for piece, _ in pairs], np.array([number for _, number in pairs], np.intp)


def evenly(pieces: Sequence[Piece], most: int) -> list[Piece]:
    kept = min(most, len(pieces))
    return [pieces[(2 * i + 1) * len(pieces) // (2 * kept)] for i in range(kept)]


def runs_of_documents(pieces: Sequence[Piece], folds: int) -> Integers:
    """Each piece's fold. Neighbouring files often share a subject, so they stay together.

    Where there is one document only, it is cut into runs instead.
    """
    documents = np.unique([piece.document for piece in pieces], return_inverse=True)[1]
    units = documents if documents.any() else np.arange(len(pieces))
    runs: Integers = units * folds // (units.max() + 1)
    return runs


def most_frequent(authors: Iterable[Sequence[Piece]], least_authors: int = 1) -> TableLayout:
    """Each kind's most frequent observations, of those that at least so many authors share."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    users: dict[str, Counter[str]] = defaultdict(Counter)
    observers = {name: cache(kind.observe) for name, kind in KINDS.items()}
    for pieces in authors:
        for name, kind in KINDS.items():
            observed: Counter[str] = Counter()
            for piece in pieces:
                for feature, count in piece.counts[kind.family].items():
                    for observation in observers[name](feature):
                        observed[observation] += count
            totals[name].update(observed)
            users[name].update(observed.keys())

    def ranked(kind: str) -> list[str]:
        admits = KINDS[kind].admits
        shared = (name for name, count in users[kind].items() if count >= least_authors and admits(name))
        return sorted(shared, key=lambda name: (-totals[kind][name], name))[: KINDS[kind].kept]

    return TableLayout({kind: ranked(kind) for kind in KINDS} | {"rhythm": RHYTHM_PATTERNS})


def distinct_words(piece: Piece) -> set[str]:
    return set(KINDS["words"].observe(" ".join(piece.counts["forms"])))


def _phrases(piece: Piece) -> Integers:
    counts = piece.counts["phrases"]
    numbers = np.array([int(key.replace(":", ""), 16) for key in counts], np.int64)
    return np.sort(np.repeat(numbers, np.fromiter(counts.values(), np.intp)))
