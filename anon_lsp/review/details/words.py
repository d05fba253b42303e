"""Rare words, names and spellings that a draft shares with the samples, and that the crowd and the others lack."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from anon_lsp.features.pieces import Piece
from anon_lsp.review.details.classes import classes_of
from anon_lsp.review.details.detail import Detail
from anon_lsp.text.dictionary import is_word, zipf
from anon_lsp.text.document import Located
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, per_sentence

# Once in a million words, and for names, which are rarer in any one person's writing, somewhat more often.
MAX_ZIPF = 3.0
MAX_NAME_ZIPF = 3.6
MAX_ZIPF_IF_USED_ONCE = 2.4
# The chance that a stranger's writing of the samples' length would hold the word must be under this.
MAX_CHANCE = 0.02
MOST_OWN_WORDS = 5
MOST_TERMS = 3
_UNKNOWN_ZIPF = 1.5
_WORD = re.compile(r"(?<![\w/@.\\#])[^\W\d_]{1,30}(?:[-:'*][^\W\d_]{1,30}){0,3}(?![\w/@\\]|\.\w|:/)")


class _Use(NamedTuple):
    word: str  # in lower case
    span: Span
    is_name: bool
    is_noun: bool


def _plain(word: str) -> str:
    return word.lower().removesuffix("'s")


def _frequency(word: str) -> float:
    if "chat" in classes_of(word):
        return MAX_NAME_ZIPF + 1
    # Too many people write "dont" and "Ive" for those to tell.
    spellings = (word, word.replace("'", ""), word.removesuffix("s"), re.sub(r"(t|ve|re|ll)$", r"'\1", word))
    if known := max(map(zipf, spellings)):
        return known
    parts = re.split("[-']", word)
    # A pair of everyday words is rarer than either, but anybody may hyphenate them.
    if len(parts) > 1 and all(map(is_word, parts)):
        return max(min(map(zipf, parts)) - 1.5, _UNKNOWN_ZIPF)
    return _UNKNOWN_ZIPF


def _words_of(pieces: Iterable[Piece]) -> Iterator[set[str]]:
    for piece in pieces:
        yield set(map(_plain, _WORD.findall(" ".join(piece.counts["forms"]))))


@per_sentence
def _uses(sentence: Sentence) -> list[_Use]:
    parts = {token.start: token.pos for token in sentence.tokens}
    return [
        _Use(
            _plain(m[0]),
            Span(*m.span()),
            m[0][0].isupper() and not m[0].isupper() and m.start() > 0 and parts.get(m.start()) == "PROPN",
            parts.get(m.start()) in ("NOUN", "PROPN"),
        )
        for m in _WORD.finditer(sentence.text)
        if len(m[0]) > 2
    ]


class OwnWords:
    def __init__(self, pieces: Sequence[Piece], others: Sequence[Piece], crowd: Container[str]) -> None:
        self._pieces, self._others, self._crowd = pieces, others, crowd
        self._sample_words = sum(piece.words for piece in pieces)
        self._strengths: dict[tuple[str, bool], float] = {}

    @cached_property
    def _held(self) -> Counter[str]:
        """For each word that the others lack, how many of the samples hold it."""
        by_sample: dict[int, set[str]] = {}
        for piece, words in zip(self._pieces, _words_of(self._pieces), strict=True):
            by_sample.setdefault(piece.document, set()).update(words)
        theirs = set[str]().union(*_words_of(self._others))
        return Counter(word for words in by_sample.values() for word in words - theirs if word not in self._crowd)

    def _strength(self, use: _Use) -> float:
        """How surprising it is that the samples have the word; 0 where it is no surprise."""
        if use.word not in self._held:
            return 0
        if (key := (use.word, use.is_name)) not in self._strengths:
            frequency = _frequency(use.word)
            chance = self._sample_words * 10 ** (frequency - 9)
            samples = self._held[use.word]
            is_rare = frequency <= (MAX_NAME_ZIPF if use.is_name else MAX_ZIPF) and chance**samples <= MAX_CHANCE
            # One earlier use of a word that is merely uncommon is no habit.
            is_rare = is_rare and (use.is_name or samples > 1 or frequency <= MAX_ZIPF_IF_USED_ONCE)
            self._strengths[key] = -math.log10(chance) * math.sqrt(samples) if is_rare else 0
        return self._strengths[key]

    def find(self, places: Iterable[Located], allowed: Container[str]) -> list[Detail]:
        """The strongest few, each at its first use; the subject's terms come after the writer's own words."""
        uses: dict[str, list[tuple[Located, _Use]]] = {}
        for place in places if self._pieces else ():
            for use in _uses(place.sentence):
                if self._strength(use) > 0 and use.word not in allowed:
                    uses.setdefault(use.word, []).append((place, use))
        ranked = sorted(uses.values(), key=lambda found: -self._strength(found[0][1]))
        terms = [found for found in ranked if _is_term(found)]
        own = [found for found in ranked if not _is_term(found)]
        return [self._detail(found) for found in (*own[:MOST_OWN_WORDS], *terms[:MOST_TERMS])]

    def _detail(self, found: Sequence[tuple[Located, _Use]]) -> Detail:
        place, use = found[0]
        word = place.sentence.text[slice(*use.span)]
        who = "the crowd and the others do not use it" if self._others else "few people use it"
        facts = (
            f"“{word}” is in {self._held[use.word]} of your samples and {counted(len(found), 'place')} here, and {who}."
        )
        if _is_term(found):
            sort, advice = (
                "subject's term",
                "It belongs to the subject, so it may have to stay, but it links this draft to your signed work.",
            )
        elif use.is_name:
            sort, advice = "shared name", "A search for the name would join the two. Leave it out if you can."
        else:
            sort, advice = "own word", "A search for it would lead to you. Use a commoner word or spelling."
        return Detail(place.source_span(use.span), "wording", sort, f"{facts} {advice}", value=word)


def _is_term(found: Sequence[tuple[Located, _Use]]) -> bool:
    """A thing that the draft is about: an acronym, a noun of the dictionary, or one that keeps coming back."""
    place, use = found[0]
    is_acronym = place.sentence.text[slice(*use.span)].removesuffix("s").isupper()
    return use.is_noun and (is_acronym or len(found) > 2 or (not use.is_name and is_word(use.word)))
