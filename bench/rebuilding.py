"""Tries to rebuild a writer's text from a piece of their profile.

The attacker is given more than a thief would have: the tags of each word, and every phrase hash cracked.
From each cracked phrase a beam search goes on, by the piece's words, seams, patterns and other phrases.
"""

import heapq
from collections.abc import Sequence
from math import log

from anon_lsp.features.counting import forms_of, masked, words_of
from anon_lsp.features.phrases import LENGTHS, phrase_hash
from anon_lsp.features.pieces import Piece, count_piece
from anon_lsp.text.tokens import WORD, Sentence
from bench.corpora import arguments, authors, document

BEAM = 10
PHRASE_BONUS = 4.0  # per word that follows a cracked phrase, in log odds
GUESS_WORDS = (8, 12, 20)

Form = tuple[str, tuple[str, ...]]  # a word with its punctuation, and the masks of its tokens


def tagged_forms(sentence: Sentence) -> list[Form]:
    masks, forms, start = masked(words_of(sentence))[1:], [], 0
    for text in sentence.text.split(" "):
        own = tuple(m for m, t in zip(masks, sentence.tokens, strict=True) if start <= t.start < start + len(text))
        forms += [(text, own)] if own and forms_of(text) == [text] else []
        start += len(text) + 1
    return forms


class Attack:
    def __init__(self, piece: Piece, sentences: Sequence[Sentence]) -> None:
        self._counts = piece.counts
        rows = [tagged_forms(sentence) for sentence in sentences]
        self._forms = sorted({form for row in rows for form in row})
        self.cracked = set(
            {
                tuple(run)
                for row in rows
                for length in LENGTHS
                for run in (row[i : i + length] for i in range(len(row) - length + 1))
                if phrase_hash(WORD.findall(" ".join(text for text, _ in run).lower())) in piece.counts["phrases"]
            }
        )
        self._steps: dict[tuple[Form, ...], list[tuple[float, Form]]] = {}

    def _next(self, last: tuple[Form, ...]) -> list[tuple[float, Form]]:
        if last not in self._steps:
            self._steps[last] = []
            patterns, history = self._counts["masked"], [mask for _, masks in last for mask in masks][-2:]
            for form in self._forms:
                text, masks = form
                row = [*history, *masks]
                triples = [patterns.get(" ".join(row[i : i + 3]), 0) for i in range(len(masks))]
                if all(triples) and f"{last[-1][0][-1]} {text[0]}" in self._counts["seams"]:
                    chance = triples[0] / patterns[" ".join(history)]
                    chance *= min(self._counts["forms"][text] / patterns[masks[0]], 1)
                    self._steps[last].append((log(chance), form))
        return self._steps[last]

    def guess(self, phrase: tuple[Form, ...], words: int) -> str | None:
        """The likeliest run of that many words that begins with the phrase."""
        beam = [(0.0, phrase)]
        for _ in range(words - len(phrase)):
            grown = [
                (score + step + self._bonus((*run, form)), (*run, form))
                for score, run in beam
                for step, form in self._next(run[-2:])
                if run.count(form) < self._counts["forms"][form[0]]
            ]
            beam = heapq.nlargest(BEAM, grown)
        return " ".join(text for text, _ in beam[0][1]) if beam else None

    def _bonus(self, run: tuple[Form, ...]) -> float:
        return PHRASE_BONUS * max(length * (run[-length:] in self.cracked) for length in LENGTHS)


def right_guesses(piece: Piece, sentences: Sequence[Sentence], words: int) -> list[bool]:
    """For each cracked phrase that has that many words left in its sentence, whether they were rebuilt."""
    attack = Attack(piece, sentences)
    rows = [tagged_forms(sentence) for sentence in sentences]
    runs = [row[i : i + words] for row in rows for i in range(len(row) - words + 1)]
    return [
        attack.guess(phrase, words) == " ".join(text for text, _ in run)
        for run in runs
        for length in LENGTHS
        if (phrase := tuple(run[:length])) in attack.cracked
    ]


def main() -> None:
    corpora = arguments(__doc__).parse_args().corpora
    texts = [document(paths[0]).sentences for paths in list(authors(corpora / "ebg/samples").values())[:10]]
    for label, thinned in (("as stored", True), ("control, with every hash kept", False)):
        for words in GUESS_WORDS:
            right = [r for text in texts for r in right_guesses(count_piece(text, thinned=thinned), text, words)]
            print(f"{label}: {words} words in a row rebuilt in {sum(right) / len(right):.0%} of {len(right)} tries")


if __name__ == "__main__":
    main()
