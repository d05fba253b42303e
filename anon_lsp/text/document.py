"""A source with its own prose found and parsed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from anon_lsp.text.blocks import Block
from anon_lsp.text.paragraph import Paragraph, read_paragraph
from anon_lsp.text.parser import Parser, Progress, in_steps, no_progress
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import read_blocks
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
    quoted_words: int

    @property
    def sentences(self) -> list[Sentence]:
        return [place.sentence for place in self.located]

    @property
    def words(self) -> int:
        return sum(place.sentence.words for place in self.located)

    def paragraphs(self) -> Iterator[tuple[int, Paragraph]]:
        """Each of the writer's own paragraphs, after its origin in the source."""
        yield from {place.origin: place.paragraph for place in self.located}.items()


def read_document(
    source: str,
    syntax: str,
    parser: Parser,
    quotes_are_mine: bool = False,
    progress: Progress = no_progress,
) -> Document:
    blocks = read_blocks(source, syntax)
    places: list[tuple[Paragraph, Span, int]] = []
    quoted_words = 0
    for block in in_steps(blocks, _BLOCKS_PER_STEP, progress):
        paragraph = read_paragraph(source, block, quotes_are_mine)
        quoted_words += paragraph.quoted_words
        if block.quoted and not quotes_are_mine:
            quoted_words += len(paragraph.text.split())
        else:
            places += [(paragraph, span, block.runs[0].start) for span in split_sentences(paragraph.text)]
    sentences = parser.parse([paragraph.text[span.start : span.end] for paragraph, span, _ in places], progress)
    located = tuple(
        Located(sentence, paragraph, span.start, origin)
        for sentence, (paragraph, span, origin) in zip(sentences, places, strict=True)
    )
    return Document(source, syntax, tuple(blocks), located, quoted_words)
