import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.rewriting.wishes import Wishes
from anon_lsp.settings import Settings
from anon_lsp.text.spans import Span, apply_edits


@pytest.fixture(scope="module")
def fixed(analyser, example_draft):
    return apply_edits(example_draft, analyser.plan(example_draft, "markdown"))


def test_fixing_lowers_the_score_and_the_risk(analyser, example_draft, fixed):
    before, after = (analyser.analyse(text, "markdown") for text in (example_draft, fixed))
    assert after.score < before.score - 0.1
    assert after.risk < before.risk


def test_fixing_again_soon_ends_and_never_goes_back(analyser, example_draft, fixed):
    versions = [example_draft, fixed]
    while edits := analyser.plan(versions[-1], "markdown"):
        versions.append(apply_edits(versions[-1], edits))
        assert len(set(versions)) == len(versions) <= 5


def test_figures_and_quotations_stay(fixed):
    for kept in ("41 days", "last 90", '"under active review at the highest level"'):
        assert kept in fixed


def test_no_habit_is_pushed_out_of_the_crowds_range(analyser, example_draft, fixed):
    before, after = (analyser.examine(analyser.read(text, "markdown")).gauge for text in (example_draft, fixed))
    names = analyser.space.vocabulary.blocks["habits"]
    counts = zip(names, before.counts[before.habits], after.counts[after.habits], before.high, strict=False)
    assert [name for name, old, new, high in counts if new > max(old, high) + ("“" not in name)] == []


def test_no_edit_adds_to_a_marked_habit(analyser, example_draft):
    edits = analyser.plan(example_draft, "markdown")
    assert apply_edits(example_draft, edits).count(";") < example_draft.count(";")
    assert [edit for edit in edits if ";" in edit.text] == []


def test_a_selection_confines_the_edits(analyser, example_draft):
    within = Span(example_draft.index("The works is"), example_draft.index("I did not think"))
    edits = analyser.plan(example_draft, "markdown", Wishes(within=within))
    assert edits
    assert all(within.contains(edit.span) for edit in edits)


def test_one_habit_can_be_fixed_everywhere(analyser, example_draft):
    edits = analyser.plan(example_draft, "markdown", Wishes(family="subordinators"))
    assert [example_draft[slice(*edit.span)] for edit in edits].count("whilst") > 1
    assert not any(";" in example_draft[slice(*edit.span)] for edit in edits)


def test_ignored_words_and_habits_are_left_alone(profile, parser, example_draft, fixed):
    settings = Settings(ignored_words=frozenset({"whilst"}), ignored_habits=frozenset({"semicolons"}))
    analyser = Analyser(profile, settings, parser)
    result = apply_edits(example_draft, analyser.plan(example_draft, "markdown"))
    assert result.count("whilst") == example_draft.count("whilst") > fixed.count("whilst")
    assert result.count(";") == example_draft.count(";") > fixed.count(";")
    assert all(f.text != "whilst" for f in analyser.analyse(example_draft, "markdown").findings)


@pytest.mark.parametrize(
    ("habit", "mark"), [("semicolons", ";"), ("commas", ","), ("“which”", "which"), ("the", "the ")]
)
def test_no_fix_changes_an_ignored_habit(profile, parser, example_draft, habit, mark):
    def changes(edits):
        return apply_edits(example_draft, edits).lower().count(mark) != example_draft.lower().count(mark)

    analyser = Analyser(profile, Settings(ignored_habits=frozenset({habit})), parser)
    assert not changes(analyser.plan(example_draft, "markdown"))
    findings = analyser.analyse(example_draft, "markdown").findings
    assert [fix.title for finding in findings for fix in finding.fixes if changes(fix.edits)] == []


def test_every_fix_has_an_id(analyser, example_draft):
    fixes = [fix for finding in analyser.analyse(example_draft, "markdown").findings for fix in finding.fixes]
    assert {fix.id.split("/")[0] for fix in fixes} >= {"swaps", "syntax"}
    assert all(fix.id for fix in fixes)


def test_a_watermark_goes_from_prose_but_not_from_a_quotation(analyser):
    draft = 'The pu\u200bmp failed. He said "the ta\u200bnk was never once checked" twice.'
    result = apply_edits(draft, analyser.plan(draft, "text"))
    assert "pump" in result
    assert "ta\u200bnk" in result


def test_another_language_is_not_edited(analyser):
    assert analyser.plan("Le compteur était lent; personne ne savait pourquoi, ni quand. " * 30, "text") == ()
