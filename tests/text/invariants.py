"""What must hold of any source in any syntax. The property tests and the fuzzer share it."""

from itertools import pairwise

from anon_lsp.text.document import read_document
from anon_lsp.text.hidden import hidden_spans
from anon_lsp.text.paragraph import read_paragraph
from anon_lsp.text.prose import prose_spans
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.syntaxes import read_blocks


def _assert_ordered_and_disjoint(spans, length):
    assert all(0 <= span[0] < span[1] <= length for span in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


def check_reading(source, syntax):
    blocks = read_blocks(source, syntax)
    origins = [block.runs[0].start for block in blocks]
    assert origins == sorted(origins)
    _assert_ordered_and_disjoint(sorted(run[:2] for block in blocks for run in block.runs), len(source))
    for block, origin in zip(blocks, origins, strict=True):
        _assert_ordered_and_disjoint(block.runs, len(source))
        paragraph = read_paragraph(source, block)
        assert len(paragraph.text) == len(paragraph.starts) == len(paragraph.ends) == len(paragraph.locked)
        assert list(paragraph.starts) == sorted(paragraph.starts)
        assert all(origin + end <= block.runs[-1].end for end in paragraph.ends)
        paragraph.text.encode()  # spaCy would raise on a lone surrogate
        _assert_ordered_and_disjoint(split_sentences(paragraph.text), len(paragraph.text))
    published = [place.span for place in read_document(source, syntax, None).published]
    assert all(
        0 <= start < end <= len(source) for start, end in published + [s for s, _ in hidden_spans(source, syntax)]
    )
    for quotes_are_mine in (False, True):
        _assert_ordered_and_disjoint(prose_spans(source, syntax, quotes_are_mine), len(source))
