"""What a rewrite may and may not do. The sentences are model-written."""

import pytest

from anon_lsp.rewriting.screening import revise
from anon_lsp.rewriting.vetting.drift.sense import rule_on_rewrite
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.settings import Settings
from anon_lsp.text.differences import edits_between
from anon_lsp.text.document import read_document
from tests.language_models.real_models import scorer, small_models  # noqa: F401


@pytest.fixture
def refusal(parser):
    def rule(old, new, entailment=lambda *_: 1.0):
        document = read_document(old, "text", parser)
        (revision,) = revise([(document.sentences, edits_between(old, new))], parser, 2)
        return rule_on_rewrite(revision, Vetter(document, Settings()), entailment).refusal

    return rule


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We left early because the road was icy.", "Because the road was icy, we left early."),
        ("I believe that the plan is a bad one.", "I think the plan is a bad one."),
        ("The work will begin in March.", "The work will start in March."),
        ("The pump is old. It is still in use.", "The pump is old, and it is still in use."),
    ],
)
def test_the_same_thing_said_otherwise_passes(refusal, old, new):
    assert refusal(old, new) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It cost hundreds of thousands to mend.", "It cost millions to mend."),
        ("The pump probably failed in May.", "The pump possibly failed in May."),
        ("We heard stories about the manager.", "We heard rumours about the manager."),
        ("The pump failed in May.", "Unfortunately, the pump failed in May."),
        ("They read my report on Monday.", "They read the report on Monday."),
        ("The firm lost its licence and the men left.", "The firm lost the licence and the men left."),
        ("The old pump fed the new tank.", "The new pump fed the old tank."),
        ("The men left the site at noon.", "Men left the site at noon."),
        ("The leak has damaged the floor.", "The leak damaged the floor."),
        ("The nurse reported the doctor.", "The doctor reported the nurse."),
        ("The head of the school wrote.", "The school of the head wrote."),
        ("Is this taking money from the fund?", "This taking money from the fund?"),
        ("Why did nobody check the valve?", "Nobody did check the valve."),
        ("They paid 40 pounds for the part.", "They paid 14 pounds for the part."),
        ("She did not sign the form for Acme.", "She did sign the form for Acme."),
        ("We stopped because the alarm rang.", "We stopped, and the alarm rang."),
    ],
)
def test_a_shift_of_sense_is_refused_without_the_help_of_entailment(refusal, old, new):
    assert refusal(old, new)


def test_entailment_refuses_what_the_words_alone_do_not_show(refusal, scorer):  # noqa: F811
    old, new = "The crate was moved from the shed to the yard.", "The crate was moved to the shed from the yard."
    assert refusal(old, new) is None
    assert refusal(old, new, scorer.both_ways) == "may say something else"
