"""Rare phrases and misspellings that a draft shares with the samples: a search engine would join the two.

A profile holds no phrase in the clear, and the hashes of only a few. So a phrase counts as shared when one
piece holds each of its words, each seam between them, its pattern of tags, and a hash from within it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from anon_lsp.leaks.leak import Leak
from anon_lsp.style.features import forms_of, masked, ngrams, seams
from anon_lsp.style.habits import function_words
from anon_lsp.style.phrases import LENGTHS, phrase_hash
from anon_lsp.style.pieces import Piece
from anon_lsp.text.dictionary import correction, zipf
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import WORD, Sentence

MIN_PHRASE_WORDS = 5
# The sum over a phrase's ordinary words of how far each is below this frequency.
COMMON_ZIPF = 6.0
MIN_RARITY = 7.0
_RAREST_ZIPF = 2.0
_LOWER_CASE_WORD = re.compile(r"(?<![\w'./\\@#-])[a-z]{3,}(?![\w'/\\(-]|\.\w)")


class Echoes:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces

    @cached_property
    def _pieces_with(self) -> dict[str, int]:
        """For each word and each hash, the pieces that hold it, as bits."""
        index: dict[str, int] = {}
        for number, piece in enumerate(self._pieces):
            words = WORD.findall(" ".join(piece.counts["forms"]).lower())
            for key in (*words, *piece.counts["phrases"]):
                index[key] = index.get(key, 0) | 1 << number
        return index

    def find(self, sentence: Sentence) -> list[Leak]:
        """Spans count in the sentence's text."""
        return [*self._misspellings(sentence), *self._phrases(sentence)] if self._pieces else []

    def _misspellings(self, sentence: Sentence) -> Iterator[Leak]:
        for word in _LOWER_CASE_WORD.finditer(sentence.text):
            if word[0] in self._pieces_with and (right := correction(word[0])):
                message = f"Your samples have this same spelling. If you mean “{right}”, correct it."
                yield Leak(Span(*word.span()), "shared misspelling", message)

    def _phrases(self, sentence: Sentence) -> Iterator[Leak]:
        words = list(WORD.finditer(sentence.text))
        lower = [word[0].lower() for word in words]
        holders = [self._pieces_with.get(word, 0) for word in lower]
        reported = 0
        for start in range(len(words) - min(LENGTHS) + 1):
            shared = holders[start] & holders[start + 1] & holders[start + 2] if start >= reported else 0
            for length in LENGTHS if shared else ():
                pieces = shared & self._pieces_with.get(phrase_hash(lower[start : start + length]), 0)
                if not pieces or start + length > len(words):
                    continue
                first, end = max(
                    (self._widened(sentence, words, start, start + length, n) for n in _bits(pieces)),
                    key=lambda run: run[1] - run[0],
                )
                first = max(first, reported)
                span = Span(words[first].start(), words[end - 1].end())
                if end - first >= MIN_PHRASE_WORDS and _rarity(sentence, span) >= MIN_RARITY:
                    reported = end
                    message = "This uncommon wording is in your samples too, where a search would find it. Say it anew."
                    yield Leak(span, "shared phrase", message)
                    break

    def _widened(
        self, sentence: Sentence, words: list[re.Match[str]], first: int, end: int, number: int
    ) -> tuple[int, int]:
        """Grows a run of words to both sides, for as long as the piece could hold it."""
        counts, tokens = self._pieces[number].counts, sentence.tokens

        def holds(new: int, left: int) -> bool:
            """Whether the piece has the word `new`, and the three words from `left` on could stand in a row."""
            if not self._pieces_with.get(words[new][0].lower(), 0) >> number & 1:
                return False
            start, stop = words[left].start(), words[left + 2].end()
            masks = masked([(t.lower, t.tag, t.dep) for t in tokens if start <= t.start < stop])
            return all(
                seam in counts["seams"] for seam in seams(forms_of(sentence.text[start:stop]))
            ) and all(gram in counts["masked"] for gram in ngrams(masks))

        while first > 0 and holds(first - 1, first - 1):
            first -= 1
        while end < len(words) and holds(end, end - 2):
            end += 1
        return first, end


def _bits(number: int) -> Iterator[int]:
    return (bit for bit in range(number.bit_length()) if number >> bit & 1)


def _rarity(sentence: Sentence, span: Span) -> float:
    """Names and figures count for nothing: they belong to the subject, and cannot be reworded."""
    words = {
        t.lower for t in sentence.tokens if span.contains(t.span) and t.text.isalpha() and t.pos != "PROPN"
    }
    return sum(max(COMMON_ZIPF - max(zipf(word), _RAREST_ZIPF), 0) for word in words - function_words())
