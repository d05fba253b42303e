from pathlib import Path

import pytest

from anon_lsp.session.decisions import Decisions
from anon_lsp.session.queue import next_turn
from anon_lsp.session.session import Session, Who
from anon_lsp.text.spans import apply_edits

ORDER = ["leak", "detail", "wording", "rewrite", "typography", "edit", "sentence"]
TELLING = "\nMy daughter swims there. Write to tips@example.org today.\n"


@pytest.fixture(scope="module")
def session(profile):
    return Session(Who(), profile=profile)


def walk(session, source, decide):
    """Every item that comes up, and the text that is left."""
    decisions, items = Decisions(source), []
    while (turn := next_turn(session.open_buffer(None, "draft.md", None), decisions)).item:
        items.append(turn.item)
        assert len(items) < 100
        decisions.follow(apply_edits(decisions.source, decide(decisions, turn) or ()))
    return items, decisions


def test_refusing_all_changes_nothing_and_asks_of_each_place_once_the_most_urgent_first(session, example_draft):
    source = example_draft + TELLING
    items, decisions = walk(session, source, lambda decisions, turn: decisions.refuse(turn.item))
    kinds = [item.kind for item in items]
    assert kinds == sorted(kinds, key=ORDER.index) and {"leak", "detail", "edit", "sentence"} <= set(kinds)
    assert len({(item.kind, item.span) for item in items}) == len(items)
    assert all(item.context.contains(item.span) for item in items) and decisions.source == source
    left = session.open_buffer(None, "draft.md", None).fixes(source, decisions.wishes())
    assert not {fix.edits for fix in left} & {item.options[0].edits for item in items if item.options}


def test_accepting_the_rest_is_fix_and_one_undo_takes_it_back(session, example_draft):
    draft, decisions = session.open_buffer(Path("draft.md"), "draft.md", None), Decisions(example_draft)
    while not (turn := next_turn(draft, decisions)).small_edits:
        decisions.refuse(turn.item)
    decisions.follow(apply_edits(example_draft, decisions.accept_all(turn.small_edits)))
    assert decisions.source == apply_edits(example_draft, draft.plan(example_draft)) != example_draft
    after = next_turn(draft, decisions)
    assert not after.small_edits and after.report.score < turn.report.score
    decisions.follow(apply_edits(decisions.source, decisions.undo()))
    assert next_turn(draft, decisions) == turn


def test_what_is_never_to_be_suggested_stays_out_of_later_drafts(session, example_draft):
    def open_draft():
        return session.open_buffer(None, "draft.md", None)

    decisions = Decisions(example_draft)
    while (turn := next_turn(open_draft(), decisions)).item.kind != "edit":
        decisions.refuse(turn.item)
    decisions.never(turn.item)
    findings = open_draft().check(example_draft).findings
    offered = [*open_draft().fixes(example_draft), *(fix for finding in findings for fix in finding.fixes)]
    assert offered and turn.item.options[0].id not in {fix.id for fix in offered}
