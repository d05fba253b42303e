import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.text.spans import Edit, apply_edits, changed_span

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
texts = st.text("ab ", max_size=12)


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
