"""The checks on a small edit, each in its draft. The sentences are model-written."""

import pytest

from anon_lsp.rewriting.screening import revise
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.settings import Settings
from anon_lsp.text.document import read_document
from anon_lsp.text.spans import Edit

FORMAL = " The council does not meet in August. It is not known why. The minutes were not kept." * 3
CASUAL = " We don't meet in August. It's a pain, and I can't see why. They've never said." * 3
MIXED = " We do not meet in August, and it is hard for all of those who live here to see the reason for that." * 2
MIXED += " They don't tell the people who come along to the hall, and it's a long way to walk for most of them." * 2
MIXED += " The hall stands at the end of a long lane, past the school and the old mill." * 3


@pytest.fixture
def refusal(parser):
    def rule(text, old, new, rest=""):
        document = read_document(text + rest, "text", parser)
        edit = Edit(text.index(old), text.index(old) + len(old), new)
        (ruling,) = Vetter(document, Settings()).rule(revise([(document.sentences[:1], [edit])], parser))
        return ruling.refusal

    return rule


@pytest.mark.parametrize(
    ("text", "old", "new", "reason"),
    [
        ("My brothers and I have seen the yard.", " and I", "", "changes who does what"),
        ("They paid 40 pounds for it.", "40", "14", "changes a figure"),
        ("She did not sign the form.", " not", "", "changes a negation"),
        ("Staff must wear a mask.", "must", "should", "changes a duty"),
        ("It probably broke in the night.", "probably", "possibly", "changes a hedge"),
        ("Several people fell ill.", "Several", "Many", "changes a quantity"),
        ("The dose was raised in the night.", "dose", "amount", "changes a term of art"),
        ("There are far to many rules here.", "many", "numerous", "the parse is in doubt"),
        ("She said that we should begin the work.", "begin", "start", "changes reported speech"),
        ("It was a heavy rain that night.", "heavy", "weighty", "reads less naturally"),
    ],
)
def test_an_edit_that_changes_a_fact_or_reads_badly_is_refused(refusal, text, old, new, reason):
    assert refusal(text, old, new) == reason


def test_a_harmless_edit_passes(refusal):
    assert refusal("We waited whilst the tank drained.", "whilst", "while") is None


@pytest.mark.parametrize(
    ("rest", "contracts", "writes_out"), [(FORMAL, False, None), (CASUAL, None, False), (MIXED, True, True)]
)
def test_contractions_change_only_in_a_draft_that_has_both_forms(refusal, rest, contracts, writes_out):
    text = "The people in the office {} know where the keys to the hall are kept."
    for old, new, passes in ("do not", "don't", contracts), ("don't", "do not", writes_out):
        if passes is not None:
            assert (refusal(text.format(old), old, new, rest) is None) == passes
