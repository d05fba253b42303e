import pytest

from tests.rewriting.swaps.offers import check_fix, check_no_fix, proposals


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("We found [3] leaks.", "three"),
        ("It ran for [twelve] days.", "12"),
        ("They fired [3,000] workers.", "3000"),
        ("They fired [3000] workers.", "3,000"),
        ("It dates from the [19th] century.", "nineteenth"),
        ("Costs rose by [4.5%] last year.", "4.5 percent"),
        ("Costs rose by [4.5 per cent].", "4.5%"),
        ("It closed in the [1990's].", "1990s"),
        ("We met at [3 p.m.] that day.", "3 pm"),
        ("We met at [3pm] that day.", "3 p.m."),
        ("It failed on [March 3, 2020].", "3 March 2020"),
        ("It failed on [3rd March 2020].", "March 3, 2020"),
        ("It failed on [March 3rd] at noon.", "March 3"),
    ],
)
def test_same_value_in_another_format(text, new):
    check_fix(text, new)


@pytest.mark.parametrize(
    "text",
    [
        "See table [3] for details.",
        "They ran phase [2] trials.",
        "It took [3] to 5 days.",
        "It cost $[5] million.",
        "The [2019] figures are wrong.",
        "They fired [2019] workers.",
        "[Twelve] days passed.",
        "It came in [two] waves.",
        "Use version [3.10] builds.",
        "Costs rose by 3-[5%] last year.",
        "We met at [3 p.m.]",
        "Read the [March 3, 2020] memo.",
        "It failed on [03/04/2020].",
    ],
)
def test_left_alone(text):
    check_no_fix(text)


def test_a_notation_changes_throughout_or_not_at_all():
    found = proposals("Costs rose 4% and wages 2% on May 1, 2020.")
    assert [r.group for r in found if r.family.endswith("formats")] == [*["the word “percent”"] * 2, "day-first dates"]
