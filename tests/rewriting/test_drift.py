"""What a rewrite may and may not do. The sentences are model-written."""

import pytest

from anon_lsp.rewriting.screening import revise
from anon_lsp.rewriting.vetting.drift.sense import CHECKS, rule_on_rewrite
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.settings import Settings
from anon_lsp.text.differences import edits_between
from anon_lsp.text.document import read_document
from tests.language_models.real_models import scorer, small_models  # noqa: F401


@pytest.fixture
def refusal(parser):
    def rule(old, new, entailment=lambda *_: 1.0):
        document = read_document(old, "text", parser)
        (revision,) = revise([(document.sentences, edits_between(old, new))], parser)
        return rule_on_rewrite(revision, Vetter(document, Settings()), entailment).refusal

    return rule


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We left early because the road was icy.", "Because the road was icy, we left early."),
        ("I believe that the plan is a bad one.", "I think the plan is a bad one."),
        ("The work will begin in March.", "The work will start in March."),
        ("The pump is old, but it still works.", "Although the pump is old, it still works."),
        ("In addition, the staff were allowed to leave.", "The staff were also allowed to leave."),
        ("We came in order to see the log.", "We came to see the log."),
        ("The men who were working there saw the leak.", "The men working there saw the leak."),
        ("The pump is old. It is still in use.", "The pump is old, and it is still in use."),
    ],
)
def test_the_same_thing_said_otherwise_passes(refusal, old, new):
    assert refusal(old, new) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I am not saying that the pump is safe.", "Not saying that the pump is safe."),
        ("I know many people who work at the plant.", "I know many people work at the plant."),
        ("The men have signed the log.", "The men have sign the log."),
        ("Now that the pump is mended, we can go home.", "Currently, the pump is mended, we can go home."),
        ("The pump is mended and so we can go home.", "The pump is mended, we can go home."),
        ("Also, new pumps would not help.", "In addition to new pumps would not help."),
    ],
)
def test_broken_grammar_is_refused_by_the_checks_on_rewrites_alone(parser, old, new):
    (revision,) = revise([(parser.parse([old]), edits_between(old, new))], parser)
    assert any(check(revision) for check in CHECKS)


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
        ("We stopped because the alarm rang.", "Because we stopped, the alarm rang."),
        ("We stopped because the alarm rang.", "We stopped, so the alarm rang."),
        ("The pump is old, but it still works.", "Although it still works, the pump is old."),
        ("However, the pump still works.", "Although the pump still works."),
        ("While the pump is old, it still works.", "As the pump is old, it still works."),
        ("How can we trust the log?", "Can we trust the log?"),
        ("They use the kiln, the oldest machine on the site.", "They use the kiln and the oldest machine on the site."),
        ("The men who left were paid.", "The men, who left, were paid."),
        ("The staff are paid late every month.", "The staff were paid late every month."),
        ("The check would have found the crack.", "The check would find the crack."),
    ],
)
def test_a_shift_of_sense_is_refused_without_the_help_of_entailment(refusal, old, new):
    assert refusal(old, new)


def test_entailment_refuses_what_the_words_alone_do_not_show(refusal, scorer):  # noqa: F811
    old, new = "The crate was moved from the shed to the yard.", "The crate was moved from the yard to the shed."
    assert refusal(old, new) is None
    assert refusal(old, new, scorer.both_ways) == "may say something else"
