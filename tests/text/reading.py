"""What the readers make of a source, in forms that are easy to compare."""

from anon_lsp.text.paragraph import read_paragraph
from anon_lsp.text.prose import prose_spans
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.syntaxes import read_blocks


def _readable(text):
    return text.replace("\ufffc", "X")


def blocks(source, syntax):
    """The blocks' texts joined by " | ", with X for what is opaque and > before a block quote."""
    texts = ["> " * block.quoted + read_paragraph(source, block).text for block in read_blocks(source, syntax)]
    return _readable(" | ".join(texts))


def sentences(source, syntax="text"):
    texts = [read_paragraph(source, block).text for block in read_blocks(source, syntax) if not block.quoted]
    return [_readable(text[start:end]) for text in texts for start, end in split_sentences(text)]


def editable(source, syntax, phrase):
    """Whether an edit may replace the first occurrence of a phrase."""
    for block in read_blocks(source, syntax):
        paragraph = read_paragraph(source, block)
        if (start := paragraph.text.find(phrase)) >= 0:
            return not block.quoted and paragraph.editable((start, start + len(phrase)))
    raise AssertionError(f"{phrase!r} is not in the prose")


def analysed(source, syntax):
    """Per character of the source, whether it lies in a prose span."""
    flags = [False] * len(source)
    for start, end in prose_spans(source, syntax):
        flags[start:end] = [True] * (end - start)
    return flags
