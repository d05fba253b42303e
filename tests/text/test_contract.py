"""What holds for every syntax."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.errors import UserError
from anon_lsp.text.limits import MAX_CHARACTERS, MAX_WORDS
from anon_lsp.text.syntaxes import SYNTAXES, choose_syntax, escape, read_blocks
from tests.text.invariants import check_reading
from tests.text.reading import blocks
from tests.text.test_half_typed import HALF_TYPED
from tests.text.test_markup import EXAMPLES

ODD = [
    *"\n\r \t\"'“”\\{}[]<>&%$*_`|#-=:.\0\x01\x02\x0c\u200b\u0301\ud800\ufffc🙂İ",
    "\n\n",
    "\r\n",
    "    ",
    "It is old. ",
]


def sources(syntax):
    """Stretches of that syntax's examples, cut anywhere and shuffled among odd characters."""
    examples = st.sampled_from([source for source, _ in EXAMPLES[syntax]] + HALF_TYPED[syntax])
    cut = st.builds(lambda text, start, size: text[start:][:size], examples, st.integers(0, 60), st.integers(1, 60))
    return st.lists(examples | cut | st.sampled_from(ODD), max_size=12).map("".join)


@pytest.mark.parametrize("syntax", SYNTAXES)
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(data=st.data())
def test_no_input_raises_and_spans_are_in_bounds_ordered_and_disjoint(syntax, data):
    check_reading(data.draw(sources(syntax)), syntax)


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize(
    "prose",
    [
        "It rose — by 5% (or $3) & more; see #4 [sic].",
        'The so-called “fix” and the "cure" weren’t ‘new’… in 1990–95.',
        "Use a_b, *c*d, {e}, <f>, ~5, x^2 and &amp; here.",
    ],
)
def test_escaped_prose_reads_as_it_would_in_plain_text(syntax, prose):
    assert blocks(escape(prose, syntax), syntax) == blocks(prose, "text")


@pytest.mark.parametrize(
    ("name", "language_id", "expected"),
    [
        ("draft.MD", None, "markdown"),
        ("draft.md", "latex", "latex"),
        ("draft.md", "plaintext", "markdown"),
        ("draft.Tex", "text", "latex"),
        (None, "restructuredtext", "rst"),
        ("/repo/.git/COMMIT_EDITMSG", "text", "gitcommit"),
        ("note.eml", "unheard-of", "mail"),
        ("post.mdx", "markdown", "mdx"),
        ("page.wiki", "plaintext", "unknown"),
        ("README", None, "text"),
        (None, None, "text"),
    ],
)
def test_the_language_id_decides_unless_it_only_says_text(name, language_id, expected):
    assert choose_syntax(name, language_id) == expected


def test_an_unknown_syntax_is_refused_with_the_known_ones():
    with pytest.raises(UserError, match="'wiki'; choose from text, markdown"):
        read_blocks("", "wiki")


def test_half_a_million_words_are_read():
    assert len(read_blocks(("It was old. " * 100 + "\n\n") * 1667, "markdown")) == 1667


@pytest.mark.parametrize(("unit", "count"), [("a ", MAX_WORDS + 1), ("a", MAX_CHARACTERS + 1)])
def test_too_long_a_draft_is_refused(unit, count):
    with pytest.raises(UserError, match="check it in parts"):
        read_blocks(unit * count, "text")


@pytest.mark.parametrize(
    ("syntax", "source"),
    [
        ("html", "<![CD a>"),
        ("mail", "Content-Type: multipart/\udc8d\udc96\n\na"),
    ],
)
def test_what_fuzzing_found(syntax, source):
    check_reading(source, syntax)
