"""Builds the analysts' part of a model from a crowd."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from anon_lsp.attribution.methods.cohort import Cohort, save_cohort
from anon_lsp.attribution.methods.genetic import GENERATIONS, Problems, search
from anon_lsp.attribution.table import CountTable, Integers, evenly, most_frequent, numbered
from anon_lsp.features.pieces import Piece

# More than four add time and memory, and no skill.
PIECES_PER_AUTHOR = 4
# What only a few people wrote could be a name, or lead back to a text.
LEAST_AUTHORS = 5
_QUESTIONS_PER_AUTHOR = 3
# The words of a smaller piece could be put back in order by hand.
_LEAST_WORDS = 250


def train(crowd: Mapping[str, Sequence[Piece]], output: Path, generations: int = GENERATIONS) -> None:
    members = [[p for p in pieces if p.words >= _LEAST_WORDS] or pieces for pieces in crowd.values()]
    vocabulary = most_frequent(members, min(LEAST_AUTHORS, len(members)))
    kept = [evenly(pieces, PIECES_PER_AUTHOR) for pieces in members]
    pieces, authors = numbered(kept)
    tally = vocabulary.tally(pieces)
    problems = _problems(tally, authors, list(map(_questions, members, kept)))
    save_cohort(Cohort(tally, authors, search(problems, tally, generations)), output)


def _questions(pieces: Sequence[Piece], known: Sequence[Piece]) -> list[Piece]:
    """From other documents than the known pieces, where there are any."""
    documents = {piece.document for piece in known}
    return evenly([p for p in pieces if p.document not in documents] or pieces[-1:], _QUESTIONS_PER_AUTHOR)


def _problems(known: CountTable, authors: Integers, questions: Sequence[Sequence[Piece]]) -> Problems:
    """Each question is put to its own author and to the next, who in a sorted crowd is of the same source."""
    pieces, writers = numbered(questions)
    asked = np.concatenate([writers, (writers + 1) % len(questions)])
    rows = np.tile(np.arange(len(pieces)), 2)
    return Problems(known, authors, known.vocabulary.tally(pieces), rows, asked, np.repeat([1, 0], len(pieces)))
