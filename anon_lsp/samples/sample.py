"""One text of a writer's, cut into sentences. Parsing, the slow step, waits until it is known what is kept."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from anon_lsp.text.document import Document, Located, read_document
from anon_lsp.text.parser import Parser, Progress
from anon_lsp.text.tokens import Annotation

_STRETCH_WORDS = 500
_NAMED_PER_REASON = 20


class Skipped(NamedTuple):
    name: str  # a file, or a number of messages
    reason: str


def skipped_lines(skipped: Sequence[Skipped]) -> list[str]:
    """A line for each, but only a count for a long run with one reason, such as a folder of pictures."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in skipped:
        by_reason.setdefault(reason, []).append(name)
    lines = []
    for reason, names in by_reason.items():
        lines += [f"Skipped {name}: {reason}." for name in names[:_NAMED_PER_REASON]]
        if len(names) > _NAMED_PER_REASON:
            lines.append(f"Skipped {len(names) - _NAMED_PER_REASON:,} more for the same reason.")
    return lines


class _NoParser(Parser):
    def annotate(self, texts: Sequence[str]) -> list[list[Annotation]]:
        return [[] for _ in texts]


def unparsed_document(source: str, syntax: str, quotes_are_mine: bool) -> Document:
    return read_document(source, syntax, _NoParser(), quotes_are_mine)


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    document: Document
    # For a message: who sent it, and the mailbox that holds it.
    sender: str | None = None
    mailbox: str | None = None
    # False for a PDF, whose spaces, quotes and dashes are the typesetter's.
    shows_typography: bool = True

    @property
    def words(self) -> int:
        return self.document.words

    def keeping(self, sentences: Iterable[Located]) -> "Sample":
        return replace(self, document=replace(self.document, located=tuple(sentences)))

    def cut_to(self, words: int) -> "Sample":
        """About that many words, in stretches spread evenly over the text."""
        share = words / max(self.words, 1)
        if share >= 1:
            return self
        kept: list[Located] = []
        seen = taken = stretch_end = 0
        for place in self.document.located:
            if taken >= stretch_end and taken <= seen * share:
                stretch_end = min(taken + _STRETCH_WORDS, words)
            if taken < stretch_end:
                kept.append(place)
                taken += place.sentence.words
            seen += place.sentence.words
        return self.keeping(kept)


def parse_all(samples: Sequence[Sample], parser: Parser, progress: Progress) -> list[Document]:
    texts = [sentence.text for sample in samples for sentence in sample.document.sentences]
    parsed = iter(parser.parse(texts, progress))
    return [
        sample.keeping(place._replace(sentence=next(parsed)) for place in sample.document.located).document
        for sample in samples
    ]
