"""A draft's counts in the model's columns. They add up over sentences, so an edit costs only its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from anon_lsp.features.counting import masked, ngrams, seams, words_of
from anon_lsp.features.habits import habits_in, length_habits
from anon_lsp.features.rhythm import rhythm_marks
from anon_lsp.features.usage import habit_values, letters_in
from anon_lsp.features.vocabulary import Integers, Vector, Vocabulary
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.parser import Progress, in_batches, in_steps, no_progress
from anon_lsp.text.tokens import Sentence, per_sentence

# Counting makes a copy four times the size.
_SENTENCES_AT_ONCE = 200


class Features(NamedTuple):
    """Each occurrence of a known feature in one sentence."""

    columns: Integers
    first: Integers  # the first token that shows it
    length: Integers  # how many tokens do; none for a habit of the whole sentence
    letters: int


@dataclass(frozen=True)
class Tally:
    counts: Vector
    words: int
    extras: Vector  # the rhythms, the letters and the sentences, as in `usage.habit_counts`

    def replacing(self, old: "Tally", new: "Tally") -> "Tally":
        return Tally(
            np.maximum(self.counts - old.counts + new.counts, 0),
            self.words - old.words + new.words,
            np.maximum(self.extras - old.extras + new.extras, 0),
        )

    def habit_values(self, vocabulary: Vocabulary) -> Vector:
        counts = np.concatenate([self.counts[vocabulary.slices["habits"]], self.extras])
        values: Vector = habit_values(counts[None], np.array([self.words], np.float32))[0]
        return values


class Tallier:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.features = per_sentence(self._features)

    def _features(self, sentence: Sentence) -> Features:
        known = self.vocabulary.columns
        located = [(form, m.start()) for m in re.finditer(r"\S+", sentence.text) if (form := m[0].replace(OPAQUE, ""))]
        forms = [self.vocabulary.form_columns(form) for form, _ in located]
        places = np.repeat([start for _, start in located], [len(columns) for columns, _ in forms])
        places = places + np.frombuffer(b"".join(offsets for _, offsets in forms), np.uint8)
        owners = np.searchsorted([token.start for token in sentence.tokens], places, side="right") - 1

        # The column, then the position and number of the words; position 0 is the sentence's opening.
        words = words_of(sentence)
        found = [(known["habits"].get(habit, -1), i, n) for habit, i, n in habits_in(words)]
        found += [(known["habits"].get(habit, -1), 1, 0) for habit in length_habits(sentence.words)]
        found += [(column, 1, 0) for column in self.vocabulary.lookup("letters", seams([f for f, _ in located]))]
        spans = [(i, n) for n in (1, 2, 3) for i in range(len(words) - n + 1)]
        for block, items in (("masked", masked(words)), ("tags", [tag for _, tag, _ in words])):
            columns = known[block]
            found += [
                (columns[gram], *span) for gram, span in zip(ngrams(items), spans, strict=True) if gram in columns
            ]
        rows = np.fromiter(chain.from_iterable(found), np.int16).reshape(-1, 3)
        column, position, length = rows[rows[:, 0] >= 0].T
        return Features(
            np.concatenate([np.fromiter(chain.from_iterable(columns for columns, _ in forms), np.int16), column]),
            np.concatenate([owners.clip(0), (position - 1).clip(0)]).astype(np.int16),
            np.concatenate([np.ones(len(owners)), length - (position == 0)]).astype(np.int8),
            letters_in(sentence.text),
        )

    def tally(self, sentences: Sequence[Sentence], progress: Progress = no_progress) -> Tally:
        features = [self.features(sentence) for sentence in in_steps(sentences, 100, progress)]
        counts = np.zeros(self.vocabulary.size, np.float32)
        for batch in in_batches(features, _SENTENCES_AT_ONCE):
            counts += np.bincount(np.concatenate([own.columns for own in batch]), minlength=len(counts))
        pairs = list(pairwise(map(rhythm_marks, sentences)))
        runs = [sum(first[mark] and second[mark] for first, second in pairs) for mark in (0, 1)]
        return Tally(
            counts,
            sum(sentence.words for sentence in sentences),
            np.array([*runs, sum(own.letters for own in features), len(sentences)], np.float32),
        )
