"""What proposals would do to the counts, worked out from the words around them with no second parse."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from anon_lsp.features.counting import forms_of, masked, ngrams, seams, words_of
from anon_lsp.features.habits import OPENING, Word, function_words, habits_in, length_habits
from anon_lsp.objective.gauge import Changes
from anon_lsp.objective.space import Space
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.text.tokens import WORD, Sentence

_CONTEXT_WORDS = 2
_NEARBY_CHARACTERS = 12
# Cuts as spaCy does, near enough for the few words of an edit.
_TOKEN = re.compile(r"(?i)\w+(?=n't\b)|n't\b|can(?=not\b)|'(?:s|re|ve|d|ll|m)\b|\w+(?:[.,]\w+)*|\.{3}|\S")


class _Passage:
    """One sentence, or two neighbours, as a single run of words."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.text = " ".join(sentence.text for sentence in sentences)
        self.lengths = [sentence.words for sentence in sentences]
        self.words: list[Word] = []
        self.starts: list[float] = []
        offset = 0
        for sentence in sentences:
            self.words += words_of(sentence)
            self.starts += [offset - 0.5, *(offset + token.start for token in sentence.tokens)]
            offset += len(sentence.text) + 1

    def stretches(self, edits: Sequence[Edit]) -> Iterator[tuple[int, int, str]]:
        """Each cluster of edits, widened to the spaces around it, with its new text."""
        clusters = [[edits[0]]]
        for previous, edit in pairwise(edits):
            if edit.start - previous.end > _NEARBY_CHARACTERS and " " in self.text[previous.end : edit.start]:
                clusters.append([])
            clusters[-1].append(edit)
        for cluster in clusters:
            start = self.text.rfind(" ", 0, cluster[0].start) + 1
            end = (self.text.find(" ", cluster[-1].end) + 1 or len(self.text) + 1) - 1
            yield start, end, apply_edits(self.text[start:end], [edit.shifted(-start) for edit in cluster])


class Estimator:
    def __init__(self, space: Space) -> None:
        self._vocabulary, self._usual_tags = space.vocabulary, space.usual_tags

    def _guess_words(self, text: str, old: Sequence[Word], elsewhere: Sequence[Word]) -> list[Word]:
        """A moved word keeps its tag, a synonym takes over that of the word it replaces, the rest get their usual."""
        tokens = _TOKEN.findall(text)
        lowers = [token.lower() for token in tokens]
        seen = {word[0]: word for word in (*elsewhere, *old)}
        replaced = [word for word in old if word[0] not in lowers and word[0].isalpha()]
        words: list[Word] = []
        for i, lower in enumerate(lowers):
            if i and lowers[i - 1] in ".!?" and tokens[i][0].isupper():
                words.append(OPENING)
            usual = self._usual_tags.get(lower)
            if lower in seen and (lower != "'s" or seen[lower] in old):
                words.append(seen[lower])
            elif replaced and lower not in function_words() and lower.isalpha():
                words.append((lower, *replaced.pop(0)[1:]))
            else:
                words.append((lower, "VBZ" if lower == "'s" else usual or "NN", ""))
        return words

    def _columns(self, text: str, before: str, after: str, words: Sequence[Word]) -> list[int]:
        vocabulary, forms = self._vocabulary, forms_of(text)
        columns = vocabulary.lookup("letters", seams([form for form in (before, *forms, after) if form]))
        for form in forms:
            columns += vocabulary.form_columns(form)[0]
        columns += vocabulary.lookup("masked", ngrams(masked(words)))
        columns += vocabulary.lookup("tags", ngrams([word[1] for word in words]))
        return columns + vocabulary.lookup("habits", [found[0] for found in habits_in(words)])

    def estimate(self, sentences: Sequence[Sentence], proposals: Sequence[Proposal]) -> Changes:
        passage = _Passage(sentences)
        text, words = passage.text, passage.words
        as_written: dict[tuple[int, int], list[int]] = {}
        columns: list[int] = []
        sizes: list[int] = []
        added_words: list[int] = []
        for proposal in proposals:
            lost: list[int] = []
            won: list[int] = []
            added, regrouped = 0, len(sentences) > 1
            for start, end, new in passage.stretches(sorted(proposal.edits)):
                first, last = bisect_left(passage.starts, start), bisect_left(passage.starts, end)
                left, right = words[max(first - _CONTEXT_WORDS, 0) : first], words[last : last + _CONTEXT_WORDS]
                old, edges = words[first:last], (text[max(start - 2, 0) : start][:1], text[end + 1 : end + 2])
                if (start, end) not in as_written:
                    as_written[start, end] = self._columns(text[start:end], *edges, [*left, *old, *right])
                lost += as_written[start, end]
                guessed = self._guess_words(new, old, words if len(proposal.edits) > 1 else ())
                won += self._columns(new, *edges, [*left, *guessed, *right])
                added += len(WORD.findall(new)) - len(WORD.findall(text, start, end))
                regrouped = regrouped or OPENING in guessed
            lengths = [passage.lengths[0] + added]
            if regrouped:
                result = apply_edits(text, proposal.edits)
                lengths = [len(WORD.findall(result, *span)) for span in split_sentences(result)]
            for side, own in ((lost, passage.lengths), (won, lengths)):
                side += self._vocabulary.lookup("habits", [habit for n in own for habit in length_habits(n)])
                columns += side
                sizes.append(len(side))
            added_words.append(added)
        sides = np.repeat(np.arange(len(sizes)), sizes)
        return Changes.netted(
            sides // 2, np.array(columns, np.int64), sides % 2 * 2 - 1, np.array(added_words, np.int32)
        )
