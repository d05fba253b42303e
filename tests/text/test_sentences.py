import textwrap
import unicodedata

import pytest

from anon_lsp.text.sentences import MAX_SENTENCE_CHARACTERS
from tests.text.reading import sentences

# Model-written, with a trap for a wrap in nearly every line.
PARAGRAPHS = [
    "The Pump Room",
    "In March 2019 Dr. Example of the U.S. Water Board told us that the well-known pump at No. 4 was safe - and "
    "we believed it. “It has been checked twice. Nobody need worry about it,” she said. I didn’t ask why.",
    "The café next door closed in 1997. Its owner (see p. 24) blamed the noise, the damp, etc. The Board, i.e. "
    "Three Members And A Clerk, did not reply… Was that wise? We think not: the long-term cost was £40,000.",
    "Nobody has been back since.",
]


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. A. B. Example met Prof. Sample at 3 p.m. on Jan. 5.", "They left."],
        ["See Fig. 2 and No. 4, e.g. The Times.", "She said no.", "Nobody came."],
        ["We tried plan B.", "It failed in the U.S.", "The U.S. Army left."],
        ["Example et al. found 3.5 of them.", "Is it so?", "Yes!", "it was."],
        ['"Stop!" he said (twice).', "Well... maybe...", "No."],
        ["It was old.[1]", "(So was I.)", "So am I.", "Good."],
    ],
)
def test_where_sentences_end(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n", "\r\n\r\n"])
@pytest.mark.parametrize("indent", ["", "\t"])
def test_sentences_are_the_same_at_every_wrap_width(between, indent):
    expected = sentences("\n\n".join(PARAGRAPHS))
    assert len(expected) == 10
    line_end = "\r\n" if "\r" in between else "\n"
    for width in [*range(40, 121), 1000]:
        wrapped = [line_end.join(textwrap.wrap(text, width, initial_indent=indent)) for text in PARAGRAPHS]
        assert sentences(between.join(wrapped)) == expected, width


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.translate(str.maketrans("“”’", '""\'')).replace("…", "..."),
        lambda text: text.replace(". ", ".  ").replace(" - ", "—"),
        lambda text: text.replace(" the ", "\u00a0the\u202f"),
        lambda text: text.replace("pump", "p\u200bu\u00admp").replace(", ", ",\u202d \u202c"),
        lambda text: text.replace("café", "\x1b[32mcafé\x1b[0m"),
        lambda text: text.replace("o", "\u043e").replace(" A ", " \u0410 "),
        lambda text: text.replace("’", "â€™").replace("é", "Ã©"),
    ],
)
def test_sentences_are_the_same_however_they_were_typed(saved):
    text = "\n\n".join(PARAGRAPHS)
    assert saved(text) != text
    assert sentences(saved(text)) == sentences(text)


def test_typing_into_a_wrapped_line_does_not_split_its_neighbours():
    lines = ["We wrote again and again, until at last we met", "Board Members who did not reply, so we asked"] * 3
    lines[2] = "Long after that, and " * 8 + lines[2]
    assert len(sentences("\n".join(lines))) == 1


def test_real_greek_and_cyrillic_words_and_emoji_stay():
    assert sentences("The word пора is not ορος, nor α 👩\u200d🔬.") == ["The word пора is not ορος, nor α 👩\u200d🔬."]


def test_text_with_no_sentence_end_is_cut_between_words():
    found = sentences("word " * 1000)
    assert max(map(len, found)) <= MAX_SENTENCE_CHARACTERS
    assert " ".join(found).split() == ["word"] * 1000
