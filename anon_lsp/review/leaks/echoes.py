"""Rare phrases and misspellings that a draft shares with the samples: a search engine would join the two.

A profile holds no phrase in the clear, and the hashes of only a few. So a phrase counts as shared when a
single piece holds each of its words, the letters on both sides of each space, and its pattern of function
words and tags; and when stored hashes, or words used nowhere else, bear that out.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, groupby
from operator import and_

from anon_lsp.features.counting import forms_of, masked, ngrams, seams
from anon_lsp.features.habits import function_words
from anon_lsp.features.phrases import LENGTHS, phrase_hash
from anon_lsp.features.pieces import Piece
from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.dictionary import certain_correction, correction, zipf
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import WORD, Sentence

# A word's rarity is how far its Zipf frequency lies below COMMON_ZIPF. A phrase's is the sum over its words.
COMMON_ZIPF = 6.0
MAX_WORD_RARITY = 4.0
MIN_RARITY = 3.0
# Length counts too: three very rare words are evidence enough, and so are a dozen ordinary ones.
EVIDENCE_PER_WORD = 0.5
MIN_EVIDENCE = 8.5
MIN_BORNE_OUT_RARITY = 3.0
PIECES_PER_EXTRA_RARITY = 60
_WINDOW = 3
_COMMON_WORD = re.compile(r"(?:^[A-Z]|(?<![\w'./\\@#-])[a-z])[a-z]{2,}(?![\w'/\\(-]|\.\w)")
_PHRASE = "Your samples have this uncommon wording, or nearly, so a search could link the two. Reword it."


@lru_cache(maxsize=8192)
def _rarity(word: str) -> float:
    if word in function_words() or not word.isalpha():
        return 0
    return min(max(COMMON_ZIPF - zipf(word), 0), MAX_WORD_RARITY)


class _Wording:
    """A sentence's words. A run of them is given as a Span of their numbers."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = list(WORD.finditer(sentence.text))
        self.is_parsed = bool(sentence.tokens)

    def place(self, run: Span) -> Span:
        return Span(self.words[run.start].start(), self.words[run.end - 1].end())

    @cached_property
    def _rarity_before(self) -> list[float]:
        """Names and figures count for nothing: they belong to the subject, and cannot be reworded."""
        names = {token.start for token in self.sentence.tokens if token.pos == "PROPN"}
        if not self.is_parsed and not self.sentence.text.isupper():
            names = {word.start() for word in self.words[1:] if word[0][0].isupper()}
        rarities = (sum(map(_rarity, w[0].lower().split("-"))) * (w.start() not in names) for w in self.words)
        return [0, *accumulate(rarities)]

    def is_telling(self, run: Span) -> bool:
        rarity = self._rarity_before[run.end] - self._rarity_before[run.start]
        return rarity >= MIN_RARITY and rarity + EVIDENCE_PER_WORD * (run.end - run.start) >= MIN_EVIDENCE

    def could_stand_in(self, piece: Piece, run: Span) -> bool:
        start, end = self.place(run)
        if self.sentence.text.isupper():  # neither its letters nor its tags are as they were
            return True
        if not all(seam in piece.counts["seams"] for seam in seams(forms_of(self.sentence.text[start:end]))):
            return False
        tokens = [(t.lower, t.tag, t.dep) for t in self.sentence.tokens if start <= t.start < end]
        return all(gram in piece.counts["masked"] for gram in ngrams(masked(tokens)))


class Echoes:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces

    @cached_property
    def _pieces_with(self) -> dict[str, int]:
        """For each word, the pieces that hold it, as bits."""
        index: dict[str, int] = {}
        for number, piece in enumerate(self._pieces):
            for word in WORD.findall(" ".join(piece.counts["forms"]).lower()):
                index[word] = index.get(word, 0) | 1 << number
        return index

    def find(self, sentence: Sentence) -> list[Leak]:
        """Spans count in the sentence's text."""
        return [*self._misspellings(sentence), *self._phrases(_Wording(sentence))] if self._pieces else []

    def _misspellings(self, sentence: Sentence) -> Iterator[Leak]:
        for word in _COMMON_WORD.finditer(sentence.text):
            typed = word[0].lower()
            # What opens a sentence may be a name, so nothing is guessed there.
            correct = correction if typed == word[0] else certain_correction
            right = correct(typed) if typed in self._pieces_with else None
            # Too many people write "dont" and "sayin" for those to tell.
            if right and right.replace("'", "") not in (typed, f"{typed}g"):
                message = f"Your samples have this same spelling. If you mean “{right}”, correct it."
                yield Leak(Span(*word.span()), "shared misspelling", message)

    def _phrases(self, wording: _Wording) -> Iterator[Leak]:
        runs = []
        for number, run in self._runs_of_shared_words(wording):
            fitting = (
                wording.could_stand_in(self._pieces[number], Span(first, first + _WINDOW))
                for first in range(run.start, run.end - _WINDOW + 1)
            )
            first = run.start
            for fits, windows in groupby(fitting):
                count = len(list(windows))
                part = Span(first, first + count + _WINDOW - 1)
                if fits and wording.is_telling(part) and self._is_borne_out(wording, part, number):
                    runs.append(part)
                first += count
        reported = 0
        for run in sorted(runs, key=lambda run: (run.start, -run.end)):
            if run.start >= reported:
                reported = run.end
                yield Leak(wording.place(run), "shared phrase", _PHRASE)

    def _is_borne_out(self, wording: _Wording, run: Span, number: int) -> bool:
        """In much writing on one subject, its words meet in some piece by chance. So more is asked for."""
        words = [word[0].lower() for word in wording.words[run.start : run.end]]
        stored = self._pieces[number].counts["phrases"]
        confirmed = {
            word
            for length in LENGTHS
            for first in range(len(words) - length + 1)
            if phrase_hash(words[first : first + length]) in stored
            for word in words[first : first + length]
        }
        together = reduce(and_, (self._pieces_with[word] for word in words))
        # Words that the samples use nowhere but with the rest of the run.
        inseparable = {w for w in words if self._pieces_with[w] == together}
        needed = MIN_BORNE_OUT_RARITY + len(self._pieces) / PIECES_PER_EXTRA_RARITY
        return sum(map(_rarity, sorted(confirmed | inseparable))) >= needed

    def _runs_of_shared_words(self, wording: _Wording) -> Iterator[tuple[int, Span]]:
        """The longest runs whose words one piece holds, with that piece's number, where they would tell."""
        holders = [self._pieces_with.get(word[0].lower(), 0) for word in wording.words] + [0]
        for start in range(len(wording.words)):
            # A piece that holds the word before has had its run already.
            pieces, end = holders[start] & ~holders[start - 1], start + 1
            while pieces:
                ending, run = pieces & ~holders[end], Span(start, end)
                if ending and end - start >= _WINDOW and wording.is_telling(run):
                    yield from ((bit, run) for bit in range(ending.bit_length()) if ending >> bit & 1)
                pieces, end = pieces & holders[end], end + 1
