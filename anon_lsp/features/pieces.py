"""Writing as unordered counts, in pieces of about 500 words. No count depends on a model's vocabulary."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from anon_lsp.features.counting import FAMILIES, sentence_features
from anon_lsp.features.phrases import phrase_hashes, thinned_phrase_hashes
from anon_lsp.features.rhythm import rhythm_patterns
from anon_lsp.text.tokens import Sentence

PIECE_WORDS = 500


@dataclass(frozen=True, eq=False)
class Piece:
    # Family, feature, count. The families are `features.FAMILIES`, "rhythm" and "phrases".
    counts: Mapping[str, Mapping[str, int]]
    words: int
    sentences: int
    # Which of its author's documents it was cut from.
    document: int = 0


def count_piece(sentences: Sequence[Sentence], document: int = 0, *, thinned: bool = True) -> Piece:
    """Counts sentences as one piece. Only a piece that is never stored, a draft's, may go unthinned."""
    counts = {family: Counter[str]() for family in FAMILIES}
    for features in map(sentence_features, sentences):
        for family, total in counts.items():
            total.update(features[family])
    counts["rhythm"] = Counter(rhythm_patterns(sentences))
    phrases = thinned_phrase_hashes if thinned else phrase_hashes
    counts["phrases"] = Counter(chain.from_iterable(map(phrases, sentences)))
    return Piece(counts, sum(sentence.words for sentence in sentences), len(sentences), document)


def joined(pieces: Sequence[Piece]) -> Piece:
    counts = {family: Counter[str]() for family in pieces[0].counts}
    for piece in pieces:
        for family, total in counts.items():
            total.update(piece.counts[family])
    return Piece(counts, sum(piece.words for piece in pieces), sum(piece.sentences for piece in pieces))


def cut_evenly(sentences: Sequence[Sentence], size: int = PIECE_WORDS) -> list[slice]:
    """Cuts between sentences into stretches of equal length, as near to `size` words as can be."""
    total = sum(sentence.words for sentence in sentences)
    stretches = max(round(total / size), 1)
    cuts, seen = [0], 0
    for i, sentence in enumerate(sentences[:-1]):
        seen += sentence.words
        if len(cuts) < stretches and seen >= total * len(cuts) / stretches:
            cuts.append(i + 1)
    return [slice(start, end) for start, end in zip(cuts, [*cuts[1:], len(sentences)], strict=True)]


def cut_pieces(documents: Iterable[Sequence[Sentence]]) -> list[Piece]:
    """One author's documents as pieces. Short documents are pooled, under the number of the first."""
    pieces: list[Piece] = []
    pool: list[Sentence] = []
    first = 0
    for number, sentences in enumerate(documents):
        if sum(sentence.words for sentence in sentences) >= PIECE_WORDS * 0.6:
            pieces += [count_piece(sentences[cut], number) for cut in cut_evenly(sentences)]
            continue
        first = first if pool else number
        pool += sentences
        if sum(sentence.words for sentence in pool) >= PIECE_WORDS * 0.8:
            pieces.append(count_piece(pool, first))
            pool = []
    if any(sentence.words for sentence in pool):
        pieces.append(count_piece(pool, first))
    return pieces
