"""Word 3- and 4-grams, hashed. Hashes alone would chain back into text, so stored ones are also thinned."""

from collections.abc import Iterator
from zlib import crc32

from anon_lsp.text.tokens import WORD, Sentence

LENGTHS = (4, 3)
KEEP_ONE_IN = 4


def phrase_hash(words: list[str]) -> str:
    """Lower-case words to a key such as `3:09af12c4`."""
    return f"{len(words)}:{crc32(' '.join(words).encode()):08x}"


def is_sampled(key: str) -> bool:
    """Thinning goes by the hash, so that two texts keep the same phrases."""
    return int(key[-2:], 16) % KEEP_ONE_IN == 0


def _phrases(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    words = WORD.findall(sentence.text.lower())
    for start in range(len(words)):
        for length in LENGTHS:
            if start + length <= len(words):
                yield start, length, phrase_hash(words[start : start + length])


def phrase_hashes(sentence: Sentence) -> list[str]:
    return [key for _, _, key in _phrases(sentence)]


def thinned_phrase_hashes(sentence: Sentence) -> list[str]:
    """A sample in which no two phrases overlap or touch."""
    kept: list[str] = []
    free = 0
    for start, length, key in _phrases(sentence):
        if start >= free and is_sampled(key):
            kept.append(key)
            free = start + length + 1
    return kept
