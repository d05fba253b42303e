"""Inputs on which other prose tools have misplaced ranges or broken markup."""

import pytest

from tests.text.case_files import CASES, load, occurrences
from tests.text.reading import analysed, editable, sentences


@pytest.mark.parametrize("name", CASES)
def test_prose_is_analysed_and_protected_text_is_not(name):
    source, syntax = load(name)
    flags = analysed(source, syntax)
    assert all(all(flags[start:end]) for start, end in occurrences(source, CASES[name]["prose"]))
    assert not any(any(flags[start:end]) for start, end in occurrences(source, CASES[name]["protected"]))


def test_a_footnote_is_a_sentence_of_its_own():
    assert [len(sentence.split()) for sentence in sentences(*load("footnote.tex"))] == [10, 6]


def test_wrapped_lines_are_one_sentence():
    assert [len(sentence.split()) for sentence in sentences(*load("hard-wrap.tex"))] == [16]
    assert editable(*load("hard-wrap.tex"), "in order to")


def test_math_does_not_end_the_sentence_around_it():
    assert sentences(*load("inline-math.md")) == ["The rate X is, however, very low.", "We don't utilize it."]


@pytest.mark.parametrize("phrase", ["in order to", "do not"])
def test_no_edit_may_cross_a_brace(phrase):
    assert not editable(*load("fix-eats-macro.tex"), phrase)
