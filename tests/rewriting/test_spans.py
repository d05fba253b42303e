import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.text.spans import Edit, apply_edits, changed_span, compose_edits

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
texts = st.text("ab ", max_size=12)


def edits_of(data, text):
    points = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=6)))
    starts = dict(zip(points[::2], points[1::2], strict=False))
    return [Edit(start, end, data.draw(texts)) for start, end in starts.items()]


@seeded
@given(texts, st.data())
def test_composed_edits_do_what_both_rounds_do(text, data):
    first = edits_of(data, text)
    middle = apply_edits(text, first)
    second = edits_of(data, middle)
    assert apply_edits(text, compose_edits(text, first, second)) == apply_edits(middle, second)


@seeded
@given(texts, texts)
def test_the_changed_span_is_all_that_differs_and_no_more(old, new):
    start, end = changed_span(old, new)
    put = new[start : len(new) - (len(old) - end)]
    assert old[:start] + put + old[end:] == new
    assert not (put and start < end and (put[0] == old[start] or put[-1] == old[end - 1]))


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("abcd", [Edit(0, 2, "x"), Edit(1, 3, "y")])
