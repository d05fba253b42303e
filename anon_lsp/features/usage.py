"""How much a body of writing shows each habit."""

from collections.abc import Sequence

import numpy as np

from anon_lsp.features.pieces import Piece
from anon_lsp.features.vocabulary import Vector, Vocabulary

# These follow the vocabulary's habits, in this order: rhythms with their patterns, then averages with their units.
RHYTHMS = {"many-clause sentences in a row": "CLAUSE 11", "adverbial-heavy sentences in a row": "ADV 11"}
WORD_LENGTH, SENTENCE_LENGTH = "word length", "sentence length"
AVERAGES = {WORD_LENGTH: "letters per word", SENTENCE_LENGTH: "words per sentence"}


def letters_in(text: str) -> int:
    return sum(map(str.isalnum, text))


def habit_names(vocabulary: Vocabulary) -> list[str]:
    return [*vocabulary.blocks["habits"], *RHYTHMS, *AVERAGES]


def habit_counts(piece: Piece, vocabulary: Vocabulary) -> list[int]:
    """The count of each habit and rhythm, then of letters and of sentences."""
    habits = piece.counts["habits"]
    letters = sum(letters_in(form) * count for form, count in piece.counts["forms"].items())
    rhythms = [piece.counts["rhythm"].get(pattern, 0) for pattern in RHYTHMS.values()]
    return [*(habits.get(name, 0) for name in vocabulary.blocks["habits"]), *rhythms, letters, piece.sentences]


def habit_values(counts: Vector, words: Vector) -> Vector:
    """Rows of habit counts as rates per word, with the two averages last."""
    values: Vector = counts / words.clip(1)[:, None]
    values[:, -1] = words / np.maximum(counts[:, -1], 1)
    return values


def piece_values(pieces: Sequence[Piece], vocabulary: Vocabulary) -> Vector:
    counts = np.array([habit_counts(piece, vocabulary) for piece in pieces], np.float32)
    return habit_values(counts, np.array([piece.words for piece in pieces], np.float32))
