"""A source with its own prose found and parsed, and the other prose that would be published with it."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from anon_lsp.text.blocks import OPAQUE, Block
from anon_lsp.text.paragraph import Paragraph, read_paragraph
from anon_lsp.text.parser import Parser, Progress, in_steps, no_progress
from anon_lsp.text.published import loose_blocks, reads_as_prose, unclaimed
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import UNKNOWN, read_blocks
from anon_lsp.text.tokens import Sentence

_BLOCKS_PER_STEP = 25


class Located(NamedTuple):
    """A sentence at its place in a source."""

    sentence: Sentence
    paragraph: Paragraph
    offset: int  # of the sentence in the paragraph's text
    origin: int  # of the paragraph in the source

    def source_span(self, span: Span) -> Span:
        """Where a stretch of the sentence's text lies in the source."""
        return self.paragraph.source_span(span.shifted(self.offset)).shifted(self.origin)

    def editable(self, span: Span) -> bool:
        return self.paragraph.editable(span.shifted(self.offset))

    @property
    def span(self) -> Span:
        return self.source_span(Span(0, len(self.sentence.text)))


@dataclass(frozen=True)
class Document:
    source: str
    syntax: str
    blocks: tuple[Block, ...]  # block quotes included
    located: tuple[Located, ...]  # the writer's own sentences, block by block
    # Other sentences that stay parsed for as long as the document is in use.
    held: list[Sentence] = field(default_factory=list, compare=False, repr=False)

    @property
    def sentences(self) -> list[Sentence]:
        return [place.sentence for place in self.located]

    @property
    def words(self) -> int:
        return sum(place.sentence.words for place in self.located)

    def paragraphs(self) -> Iterator[tuple[int, Paragraph]]:
        """Each of the writer's own paragraphs, after its origin in the source."""
        yield from {place.origin: place.paragraph for place in self.located}.items()

    @cached_property
    def published(self) -> tuple[Located, ...]:
        """All else that reads as prose: it is sent, but never edited or learned. The sentences are not parsed."""
        own = dict(self.paragraphs())
        encoded = []
        if self.syntax == "mail":
            from anon_lsp.text.encoded_parts import encoded_parts  # nobody waits for the parser of another syntax

            encoded = list(encoded_parts(self.source))
        claimed = [part.span for part in encoded]
        for block in self.blocks:
            claimed += _read_in(block, own.get(block.runs[0].start))
        blocks = [block for block in self.blocks if block.runs[0].start not in own]
        blocks += loose_blocks(self.source, unclaimed(len(self.source), claimed))
        found = [place for block in blocks for place in _prose_in(self.source, block)]
        known = {sentence.text for sentence in self.sentences}
        for span, text, syntax in encoded:
            found += _all_at(span, (place for place in all_sentences(text, syntax) if place.sentence.text not in known))
        return tuple(sorted(found, key=lambda place: place.origin))


def _read_in(block: Block, own: Paragraph | None) -> Iterator[Span]:
    """The source that a block's sentences account for: not its code, nor the quotations in the writer's own."""
    origin = block.runs[0].start
    holes = []
    at = -1
    while own and (at := own.text.find(OPAQUE, at + 1)) >= 0:
        holes.append(own.source_span(Span(at, at + 1)).shifted(origin))
    holes.reverse()
    for start, end, reads_as in block.runs:
        while holes and holes[-1].start < end:
            if start < holes[-1].start:
                yield Span(start, holes[-1].start)
            start = max(start, holes[-1].end)
            if start > end:
                break
            holes.pop()
        if start < end and OPAQUE not in (reads_as or ""):
            yield Span(start, end)


def _locked(paragraph: Paragraph) -> Paragraph:
    return replace(paragraph, locked=b"\1" * len(paragraph.text))


def _prose_in(source: str, block: Block) -> Iterator[Located]:
    paragraph = _locked(read_paragraph(source, block, quotes_are_mine=True))
    all_of_it = reads_as_prose(paragraph.text)
    for start, end in split_sentences(paragraph.text):
        if all_of_it or reads_as_prose(paragraph.text[start:end]):
            yield Located(Sentence(paragraph.text[start:end], ()), paragraph, start, block.runs[0].start)


def _all_at(span: Span, places: Iterable[Located]) -> Iterator[Located]:
    """Decoded text has no closer place in the source than the part that encodes it."""
    for sentence, paragraph, _, _ in places:
        size = len(sentence.text)
        starts, ends = array("i", [0]) * size, array("i", [span.end - span.start]) * size
        yield Located(
            sentence, _locked(replace(paragraph, text=sentence.text, starts=starts, ends=ends)), 0, span.start
        )


def read_document(
    source: str,
    syntax: str,
    parser: Parser | None,
    quotes_are_mine: bool = False,
    progress: Progress = no_progress,
) -> Document:
    """With no parser, the sentences have no tokens."""
    blocks = read_blocks(source, syntax)
    places: list[tuple[Paragraph, Span, int]] = []
    for block in in_steps(blocks, _BLOCKS_PER_STEP, progress):
        if quotes_are_mine or not block.quoted:
            paragraph = read_paragraph(source, block, quotes_are_mine)
            paragraph = _locked(paragraph) if syntax == UNKNOWN else paragraph
            places += [(paragraph, span, block.runs[0].start) for span in split_sentences(paragraph.text)]
    texts = [paragraph.text[span.start : span.end] for paragraph, span, _ in places]
    sentences = parser.parse(texts, progress) if parser else [Sentence(text, ()) for text in texts]
    located = tuple(
        Located(sentence, paragraph, span.start, origin)
        for sentence, (paragraph, span, origin) in zip(sentences, places, strict=True)
    )
    return Document(source, syntax, tuple(blocks), located)


def loose_sentences(source: str) -> list[Located]:
    """The prose of a source whose syntax is not known, less whatever looks like markup. It is not parsed."""
    return [place for block in loose_blocks(source, [Span(0, len(source))]) for place in _prose_in(source, block)]


def all_sentences(source: str, syntax: str) -> list[Located]:
    """Those of either role, in order and not parsed."""
    if syntax == UNKNOWN:
        return loose_sentences(source)
    document = read_document(source, syntax, None)
    return sorted([*document.located, *document.published], key=lambda place: place.span.start)
