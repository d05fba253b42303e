"""A draft of which a version is among the signed samples. No change of style hides that."""

from collections.abc import Iterable, Iterator, Sequence

from anon_lsp.features.phrases import phrase_hashes
from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence

# Of the copy's phrases. Heavy editing leaves about half, and another text by the same writer has few.
MIN_SHARE = 0.15
# So many of a sentence's phrases, and this share of them, show that it was taken from the copy.
MIN_SENTENCE_PHRASES, MIN_SENTENCE_SHARE = 15, 0.6


def signed_copies(signed: Sequence[frozenset[str]], sentences: Iterable[Sentence]) -> Iterator[Leak]:
    """`signed` has the hashed phrases of each copy that was left out of the comparison of style."""
    by_sentence = [set(phrase_hashes(sentence)) for sentence in sentences]
    drafted = set().union(*by_sentence)
    for copy in filter(None, signed):
        borrows = any(
            len(own & copy) >= max(MIN_SENTENCE_PHRASES, MIN_SENTENCE_SHARE * len(own)) for own in by_sentence
        )
        if borrows or len(copy & drafted) >= MIN_SHARE * len(copy):
            # Named after the sample, so that allowing it outlasts edits of the draft and holds for no other sample.
            name = f"signed copy {min(copy).partition(':')[2]}"
            message = (
                "A version of this text, or of a passage in it, is among your samples. Whoever has that can match "
                f"the two, whatever you change. Write it afresh or, if nobody else has that version, allow “{name}”."
            )
            yield Leak(Span(0, 0), "signed copy", message, value=name)
