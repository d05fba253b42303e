import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from anon_lsp.lsp.snapshot import Counting, Snapshot, difference
from anon_lsp.text.spans import Edit, Span, apply_edits
from tests.lsp.client import position_of

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
texts = st.lists(st.sampled_from([*"ab \n\r\f\x85\u2028é日😀\ud800", "\r\n"]), max_size=12).map("".join)


def places(text):
    return [n for n in range(len(text) + 1) if not (n and text[n - 1 : n + 1] == "\r\n")]


def partial(start, end, text):
    return types.TextDocumentContentChangePartial(types.Range(start, end), text)


@pytest.mark.parametrize("encoding", ENCODINGS)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(text=texts, data=st.data())
def test_positions_stay_right_through_any_changes(encoding, text, data):
    snapshot = Snapshot.of(text, 0, Counting(encoding))
    for version in range(1, 5):
        start, end = sorted(data.draw(st.sampled_from(places(text))) for _ in range(2))
        edit = Edit(start, end, data.draw(texts))
        ends = [types.Position(**position_of(text, offset, encoding)) for offset in edit.span]
        text = apply_edits(text, [edit])
        whole = types.TextDocumentContentChangeWholeDocument(text)
        snapshot = snapshot.changed(whole if data.draw(st.booleans()) else partial(*ends, edit.text), version)
        assert snapshot.text == text
        for offset in places(text):
            position = types.Position(**position_of(text, offset, encoding))
            assert snapshot.range(Span(offset, offset)).start == position
            assert snapshot.offset(position) == offset


@pytest.mark.parametrize(("line", "character", "offset"), [(0, 99, 2), (1, 99, 6), (2, 0, 6), (99, 99, 6)])
def test_a_position_past_an_end_stands_for_that_end(line, character, offset):
    assert Snapshot.of("ab\r\ncd", 0, Counting()).offset(types.Position(line, character)) == offset


def test_a_stray_cr_is_a_character_to_some_editors():
    snapshot = Snapshot.of("a\rb\r\nc", 0, Counting(cr_ends_lines=False))
    assert snapshot.range(Span(2, 5)) == types.Range(types.Position(0, 2), types.Position(1, 0))
    assert snapshot.offset(types.Position(0, 4)) == 4


def test_a_change_to_half_of_a_surrogate_pair_keeps_the_text_in_step():
    change = partial(types.Position(0, 2), types.Position(0, 3), "\ude01")
    assert Snapshot.of("a😀b", 0, Counting()).changed(change, 1).text == "a😁b"


def test_the_difference_of_long_texts_is_the_one_edit():
    side = "word " * 20_000
    assert difference(f"{side}old{side}", f"{side}newer{side}") == Edit(100_000, 100_003, "newer")
    assert difference("aaa", "aaaa") == Edit(3, 3, "a")
