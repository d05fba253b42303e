import pytest

from anon_lsp.text.paragraph import read_paragraph
from anon_lsp.text.prose import prose_spans
from anon_lsp.text.syntaxes import read_blocks
from tests.text.reading import blocks, editable


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("She said “we never saw it,” and left.", 'She said "X," and left.'),
        ('She said "not very old" twice.', 'She said "not very old" twice.'),
        ("She said ‘we didn’t see it’ and left.", "She said 'X' and left."),
        ("She said 'the drivers' logs are all gone' and left.", "She said 'X' and left."),
        ("She said «we never saw it» and „they never saw it“.", 'She said "X" and "X".'),
        ("“He said “no” to all of us,” she said.", '"X," she said.'),
        ("\"He said 'no to all of us'\" she said.", '"X" she said.'),
        ('She said," We never saw it." Then "so it was all gone ".', 'She said,"X." Then "X".'),
        ('A 6" pipe and then a much longer 12" pipe.', 'A 6" pipe and then a much longer 12" pipe.'),
        ('He said "the 6" pipe was very old" twice.', 'He said "X" twice.'),
        ('He said "it was built in 1990" and a 6" pipe burst.', 'He said "X" and a 6" pipe burst.'),
        ("In the '90s we lost 'em and all the drivers' logs.", "In the '90s we lost 'em and all the drivers' logs."),
        ("Say 'ello to them all. Then get the drivers' logs.", "Say 'ello to them all. Then get the drivers' logs."),
        (
            'He said "it was open. Then we read "it is shut for good" too.',
            'He said "it was open. Then we read "X" too.',
        ),
        (
            'He said: "It was very old.\n\n"It was never checked.\n\n"It broke at last." I agree.',
            'He said: "X. | "X. | "X." I agree.',
        ),
        ("He said: ‘It was very old.\n\n‘It broke at last.’ I agree.", "He said: 'X. | 'X.' I agree."),
        (
            "He said: “It was very old.\n\nIt was never checked.\n\nIt broke at last.” I agree.",
            'He said: "X. | X. | X." I agree.',
        ),
        ('He said "it was very old.\n\nI agree with "that".', 'He said "it was very old. | I agree with "that".'),
        ('"It was very old.\nIt broke at last," he said.', '"X," he said.'),
    ],
)
def test_passages_of_four_words_are_not_scored(source, expected):
    assert blocks(source, "text") == expected


@pytest.mark.parametrize(
    ("syntax", "source"),
    [
        ("markdown", 'He said "it *was* [very](x "y") `old`" twice.'),
        ("latex", "He said ``it \\emph{was} very $x$'' twice."),
        ("html", 'He said &ldquo;it <a href="x">was</a> very old&rdquo; twice.'),
        ("org", 'He said "it /was/ very =old=" twice.'),
        ("rst", 'He said "it *was* very ``old``" twice.'),
    ],
)
def test_a_quotation_may_hold_markup(syntax, source):
    assert blocks(source, syntax) == 'He said "X" twice.'
    assert [source[start:end] for start, end in prose_spans(source, syntax)] == ["He said", "twice."]


@pytest.mark.parametrize("source", ['A "very" pump.', "A ‘very’ pump.", 'He said "it is very old', "A ``very'' pump."])
def test_nothing_inside_marks_is_edited_however_short(source):
    assert not editable(source, "text", "very")


def test_apostrophes_and_inches_lock_nothing():
    assert editable("The drivers' 6\" pipe isn't very old, nor the clerks' one.", "text", "very")


def test_in_fiction_quotations_are_the_writers_own():
    source = '"We never saw it," she said.\n\n> Nor did we.'
    paragraph = read_paragraph(source, read_blocks(source, "markdown")[0], quotes_are_mine=True)
    assert (paragraph.text, any(paragraph.locked)) == (source[:28], False)
    assert prose_spans(source, "markdown", quotes_are_mine=True) == [(0, 28), (32, 43)]
    assert read_paragraph(source, read_blocks(source, "markdown")[0]).text.count("\ufffc") == 1
