"""Learns the space from a crowd. docs/model.md gives the method."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from anon_lsp.features.habits import listed_habits
from anon_lsp.features.pieces import PIECE_WORDS, Piece, cut_evenly
from anon_lsp.features.tally import Tallier
from anon_lsp.features.typography import count_typography, crowd_shares
from anon_lsp.features.usage import habit_counts
from anon_lsp.features.vocabulary import Integers, Vector, Vocabulary, blocks_of
from anon_lsp.objective.space import (
    FILE_NAME,
    FORMAT_VERSION,
    LENGTHS,
    Space,
    pack_rows,
    unit,
    write_arrays,
)
from anon_lsp.text.document import Document
from anon_lsp.text.tokens import Sentence

BLOCK_SIZES = {"letters": 3000, "words": 1200, "masked": 4500, "tags": 800, "habits": 800}
BLOCK_WEIGHTS = {"letters": 1.0, "words": 1.2, "masked": 1.0, "tags": 0.7, "habits": 1.4}
DIRECTIONS = 250
# A feature that few authors use would point at them, and teach nothing about others.
MIN_AUTHORS = 5
# About that of a word which one piece in 200 uses once.
MIN_DEVIATION = 0.003
# What tells the crowd's authors apart is a rough guide to other people, so no feature counts for next to nothing.
LEAST_EMPHASIS = 0.15
TAGGED_WORDS = 4000
SAMPLE_PIECES = 300


def _choose_vocabulary(crowd: Sequence[Sequence[Piece]]) -> Vocabulary:
    pieces_with = {name: Counter[str]() for name in BLOCK_SIZES}
    authors_with = {name: Counter[str]() for name in BLOCK_SIZES}
    for pieces in crowd:
        counted = [blocks_of(piece) for piece in pieces]
        for name in BLOCK_SIZES:
            used = Counter(feature for block in counted for feature in block[name])
            pieces_with[name].update(used)
            authors_with[name].update(used.keys())
    # A listed word that nobody in the crowd uses is the most telling of all.
    authors_with["habits"].update(dict.fromkeys(listed_habits(), MIN_AUTHORS))
    blocks = {}
    for name, size in BLOCK_SIZES.items():
        ranked = sorted(
            (-pieces_with[name][f], f) for f, authors in authors_with[name].items() if authors >= MIN_AUTHORS
        )
        blocks[name] = [feature for _, feature in ranked[:size]]
    return Vocabulary(blocks)


def _usual_tags(writing: Sequence[Sequence[Sentence]]) -> dict[str, str]:
    """For estimating an edit's effect without parsing its result."""
    seen = Counter((t.lower, t.tag) for own in writing for sentence in own for t in sentence.tokens if t.pos != "PROPN")
    commonest = sorted(seen, key=lambda pair: (-seen[pair], pair))[:TAGGED_WORDS]
    return dict(sorted(dict(reversed(commonest)).items()))


def _means_by_length(writing: Sequence[Sequence[Sentence]], vocabulary: Vocabulary) -> Vector:
    tallier = Tallier(vocabulary)

    def mean_root(length: int) -> Vector:
        tallies = (tallier.tally(own[cut]) for own in writing for cut in cut_evenly(own, length))
        total, count = np.zeros(vocabulary.size), 0
        for tally in tallies:
            total += np.sqrt(tally.counts / max(tally.words, 1))
            count += 1
        return (total / count).astype(np.float32)

    return np.array([mean_root(length) for length in LENGTHS])


def _author_means(rows: Vector, authors: Integers) -> Vector:
    return np.array([rows[authors == author].mean(axis=0) for author in np.unique(authors)])


def _emphasis(scores: Vector, authors: Integers, vocabulary: Vocabulary) -> Vector:
    """More weight for a feature that varies between authors more than within them."""
    freedom = len(scores) - len(np.unique(authors))
    within = ((scores - _author_means(scores, authors)[authors]) ** 2).sum(axis=0) / freedom
    # Of a feature too rare to reach the least deviation, the crowd tells us little: it is taken to be typical.
    within += (1 - scores.var(axis=0)) * np.median(within)
    emphasis: Vector = np.sqrt(np.clip(1 - within, 0.01, 1) / np.maximum(within, 0.05) + LEAST_EMPHASIS)
    for name, weight in BLOCK_WEIGHTS.items():
        emphasis[vocabulary.slices[name]] *= weight
    return emphasis


def _damping_directions(rows: Vector, authors: Integers) -> Vector:
    residuals = (rows - _author_means(rows, authors)[authors]).astype(np.float64)
    freedom = len(rows) - len(np.unique(authors))
    _, singular, directions = np.linalg.svd(residuals, full_matrices=False)
    kept = min(DIRECTIONS, freedom)
    variances, directions = singular[:kept] ** 2, directions[:kept]
    mean = (singular**2).sum() / freedom
    # The sign of a singular vector is arbitrary, and would differ between machines.
    signs = np.sign(directions[np.arange(kept), np.abs(directions).argmax(axis=1)])
    scaled: Vector = directions * (signs * np.sqrt(1 - np.sqrt(mean / (variances + mean))))[:, None]
    return scaled.astype(np.float32)


def train_space(documents: Sequence[Sequence[Document]], crowd: Sequence[Sequence[Piece]], output: Path) -> Space:
    """Both are by author: `crowd` is `documents` cut into pieces."""
    writing = [[sentence for document in own for sentence in document.sentences] for own in documents]
    typography = crowd_shares([sum(map(count_typography, own), Counter[str]()) for own in documents])
    crowd = [[piece for piece in own if piece.words >= PIECE_WORDS / 2] for own in crowd]
    vocabulary = _choose_vocabulary(crowd)
    pieces = [piece for own in crowd for piece in own]
    authors = np.array([author for author, own in enumerate(crowd) for _ in own], np.int16)
    counts = np.array([vocabulary.count(piece) for piece in pieces])
    words = np.array([piece.words for piece in pieces], np.float32)
    roots = np.sqrt(counts / words[:, None])
    deviations = np.maximum(roots.std(axis=0), np.float32(MIN_DEVIATION))
    header = {
        "format": FORMAT_VERSION,
        "vocabulary": vocabulary.blocks,
        "usual_tags": _usual_tags(writing),
        "typography": typography,
    }
    sample = slice(None, None, max(len(pieces) // SAMPLE_PIECES, 1))
    arrays: dict[str, np.ndarray] = {
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        "means": _means_by_length(writing, vocabulary),
        "deviations": deviations,
        "emphasis": _emphasis((roots - roots.mean(axis=0)) / deviations, authors, vocabulary),
        "crowd_authors": authors,
        "crowd_words": words,
        "sample_counts": counts[sample].astype(np.uint16),
        "sample_words": words[sample],
        "crowd_habits": np.array([habit_counts(piece, vocabulary) for piece in pieces], np.uint16),
    }
    space = Space(arrays)  # it reads the arrays added below only when first asked for them
    standard = unit(space.standardise_pieces(space.count(pieces)))
    arrays |= pack_rows("directions", _damping_directions(standard, authors))
    arrays |= pack_rows("crowd_means", _author_means(standard, authors))
    write_arrays(output / FILE_NAME, arrays)
    return space
