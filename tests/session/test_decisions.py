import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.analysis.results import Fix
from anon_lsp.errors import UserError
from anon_lsp.session.decisions import Decisions, Item
from anon_lsp.settings import load_settings, user_settings_file
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import Edit, Span, apply_edits

TEXT = "We waited whilst it rained. Then we left, whilst it was dry."
FIRST, SECOND = Span(0, 27), Span(28, 60)


def swap(source, nth=0):
    start = source.index("whilst") if nth == 0 else source.rindex("whilst")
    fix = Fix("while", True, None, (Edit(start, start + 6, "while"),), "small words", "swaps/whilst>while")
    return Item("edit", Span(start, start + 6), FIRST, "", (fix,))


def made(decisions, edits):
    decisions.follow(apply_edits(decisions.source, edits))
    return decisions.source


def is_open(decisions, item):
    (fix,), wishes = item.options, decisions.wishes()
    return wishes.allow_rule(fix.id, fix.family) and wishes.allow_edits(fix.id, fix.edits)


@settings(derandomize=True, max_examples=300)
@given(*[st.text("ab .\n'", max_size=30)] * 2)
def test_the_edits_between_two_texts_turn_one_into_the_other(old, new):
    assert apply_edits(old, edits_between(old, new)) == new


def test_a_refusal_follows_its_place_as_the_writer_types():
    decisions = Decisions(TEXT)
    decisions.refuse(swap(TEXT))
    decisions.follow(typed := f"A new start. {TEXT} A new end.")
    assert not is_open(decisions, swap(typed)) and is_open(decisions, swap(typed, 1))
    assert decisions.undo() == [] and is_open(decisions, swap(typed))


def test_an_edit_counts_only_once_the_editor_has_made_it():
    decisions = Decisions(TEXT)
    edits = decisions.accept(swap(TEXT))
    assert not decisions.can_undo and is_open(decisions, swap(TEXT))
    made(decisions, edits)
    assert made(decisions, decisions.undo()) == TEXT
    with pytest.raises(UserError):
        decisions.undo()


def test_undo_keeps_what_was_typed_since():
    decisions = Decisions(TEXT)
    made(decisions, decisions.accept(swap(TEXT)))
    decisions.follow(f"Typed. {decisions.source}")
    assert made(decisions, decisions.undo()) == f"Typed. {TEXT}"
    made(decisions, decisions.accept(swap(decisions.source)))
    decisions.follow(decisions.source.replace("while", "as"))
    assert decisions.undo() == [] and not decisions.can_undo


def test_a_reworked_sentence_is_left_alone():
    written, by_hand, typed_on = Decisions(TEXT), Decisions(TEXT), Decisions(TEXT)
    made(written, written.write(swap(TEXT), "It rained whilst we waited."))
    for decisions, text in (by_hand, TEXT.replace("We waited", "All stood")), (typed_on, f"{TEXT} More."):
        decisions.note_advice(TEXT, [FIRST, SECOND])
        decisions.follow(text)
    for decisions in written, by_hand:
        assert not is_open(decisions, swap(decisions.source)) and is_open(decisions, swap(decisions.source, 1))
    assert typed_on.reworked == []


def test_never_is_stored_without_a_word_of_the_draft_and_can_be_undone():
    decisions = Decisions(TEXT)
    decisions.never(swap(TEXT))
    assert len(load_settings(None).never_suggest) == 1 and "whil" not in user_settings_file().read_text()
    decisions.undo()
    assert not load_settings(None).never_suggest
