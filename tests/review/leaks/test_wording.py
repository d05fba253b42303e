import pytest

from anon_lsp.features.pieces import cut_pieces
from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.samples.parts import Part
from anon_lsp.text.document import read_document
from tests.samples.writing import ESSAY_TEXT

SAMPLE = (
    f"{ESSAY_TEXT}\nI definately dont trust the audit. The board met at the end of the day. "
    "It was a perfidious carnival of obfuscation from the start."
)


@pytest.fixture(scope="module")
def find(parser):
    pieces = cut_pieces([read_document(SAMPLE, "text", parser).sentences])

    def leaks(source, syntax="text", allowed=()):
        document = read_document(source, syntax, parser)
        return [(leak.sort, source[slice(*leak.span)]) for leak in LeakFinder(pieces, (), allowed).find(document)]

    return leaks


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("The bound was proved in our earlier work.", "in our earlier work"),
        ("My previous post covers this.", "My previous post"),
        ("As I have argued elsewhere, it fails.", "I have argued elsewhere"),
        ("As we showed in [12], it fails.", "As we showed in"),
        ("The authors should cite our paper [3].", "our paper"),
        ("We previously showed that it fails.", "We previously showed"),
        ("It is the subject of my doctoral thesis.", "my doctoral thesis"),
        ("In a recent paper, we showed the opposite.", "In a recent paper, we showed"),
    ],
)
def test_self_reference(find, sentence, words):
    assert find(sentence) == [("self-reference", words)]


@pytest.mark.parametrize(
    "sentence",
    [
        "In their earlier work the authors said so.",
        "My previous work experience is in retail.",
        "As I said earlier, my thesis is that our work matters.",
        "We recently found a leak in the roof.",
        'The authors write "as shown in our earlier work" twice.',
        "We all left at the end of the day.",
        "I definitely dont recieve it.",
        "The carnival was an obfuscation of perfidious sorts.",
    ],
)
def test_ordinary_wording_is_no_leak(find, sentence):
    assert find(sentence) == []


def test_a_shared_misspelling(find):
    assert find("It is *definately* late.", "markdown") == [("shared misspelling", "definately")]
    assert find("Definately not.") == [("shared misspelling", "Definately")]


def test_a_rare_phrase_is_found_across_markup_and_line_ends(find):
    source = "They ran a perfidious *carnival* of\nobfuscation instead."
    assert find(source, "markdown") == [("shared phrase", "a perfidious *carnival* of\nobfuscation")]
    assert find(source, "markdown", ["a perfidious carnival of obfuscation"]) == []


def test_a_borrowed_sentence_is_one_leak(find):
    sentence = "The clock by the gate simply ran slow in the evening and caught up overnight"
    assert find(f"{sentence}.") == [("shared phrase", sentence)]


BORROWED = "The clock by the gate simply ran slow in the evening and caught up overnight"


@pytest.mark.parametrize("frame", ["> {}.", 'A friend wrote, "{}."', "```\n{}.\n```", "---\nabstract: {}.\n---\n"])
def test_quoting_a_sample_is_a_leak(find, frame):
    source = frame.format(BORROWED) + "\n\nThat was all."
    assert find(source, "markdown") == [("shared phrase", BORROWED)]
    assert find(source, "markdown", [BORROWED]) == []


def test_a_sample_in_capitals_is_a_leak(find):
    assert find(f"{BORROWED.upper()}.") == [("shared phrase", BORROWED.upper())]


def test_an_attachment_that_repeats_a_sample_is_a_leak(parser):
    finder = LeakFinder(cut_pieces([read_document(SAMPLE, "text", parser).sentences]), (), ())
    leaks = finder.in_properties([Part("published", "an attachment", f"{BORROWED}.")])
    assert [(leak.sort, leak.value) for leak in leaks] == [("shared phrase", BORROWED)]
