import pytest

from anon_lsp.text.dictionary import correction, is_word, zipf
from anon_lsp.text.tables import SortedTable
from tests.rewriting.swaps.offers import check_fix, check_no_fix, proposals


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("The [colour] was wrong.", "color"),
        ("[Organizing] it took a week.", "Organising"),
        ("My [neighbor]'s van is here.", "neighbour"),
        ("It is a [grey]-green paint.", "gray"),
        ("They paid by [cheque].", "check"),
        ("He lost his [license].", "licence"),
        ("We did not [recieve] it.", "receive"),
        ("We [dont] know.", "don't"),
        ("It leaks [alot].", "a lot"),
    ],
)
def test_respelt(text, new):
    check_fix(text, new)


@pytest.mark.parametrize(
    "text",
    [
        "She wrote to the [Labor] Department.",
        "We met at the Arts [Centre].",
        "World Food [Programme]",
        "WORLD HEALTH [ORGANIZATION]",
        "Notes on the [Labor] Department",
        "Set [color]_mode to zero.",
        "They ran a [check].",
        "The gas [meter] is broken.",
        "They [license] the design.",
        "The [program] crashed.",
    ],
)
def test_left_alone(text):
    check_no_fix(text)


def test_each_variety_is_one_group():
    found = proposals("The grey programme has a nice color.")
    assert sorted(r.group for r in found if r.group) == ["American spelling"] * 2 + ["British spelling"]


def test_a_guessed_correction_is_not_safe():
    (guess,) = proposals("The documnet is gone.")
    assert (guess.edits[0].text, guess.safe) == ("document", False)


@pytest.mark.parametrize("word", ["colour", "color", "repos", "unmerged", "zzzqqq", "naïve", "x" * 5000])
def test_words_and_jargon_get_no_correction(word):
    assert correction(word) is None


def test_dictionary():
    assert zipf("The") > zipf("audit") > zipf("sluice") > zipf("zzzqqq") == 0
    assert all(map(is_word, ["Clerk's", "don't", "London"]))
    assert not any(map(is_word, ["", "teh", "a\tb", "\ud800"]))


def test_a_sorted_table_finds_every_key_and_no_other():
    rows = {f"key{number}": str(number) for number in range(0, 6000, 2)}
    table = SortedTable(b"".join(sorted(f"{key}\t{value}\n".encode() for key, value in rows.items())))
    for key in ("a", "key", "z", *(f"key{number}" for number in range(6000))):
        assert table.get(key) == rows.get(key)
