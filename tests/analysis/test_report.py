import re
from dataclasses import replace
from itertools import pairwise

import pytest

from anon_lsp.analysis import verdicts
from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Verdict
from anon_lsp.features.pieces import count_piece
from anon_lsp.settings import Settings
from anon_lsp.text.spans import apply_edits


@pytest.fixture(scope="module")
def report(analyser, example_draft):
    return analyser.analyse(example_draft, "markdown")


@pytest.fixture(scope="module")
def style(report):
    return [finding for finding in report.findings if finding.kind == "style"]


def test_the_writers_own_draft_is_exposed(report):
    assert report.verdict is Verdict.EXPOSED
    assert "semicolons" in [habit.name for habit in report.habits[:5]]


def test_findings_are_few_ordered_apart_and_mostly_fixable(report, style, example_draft):
    assert 10 <= len(style) <= report.words // 25
    assert [finding.index for finding in style] == sorted(finding.index for finding in style)
    assert sum(bool(finding.fixes) for finding in style) >= 0.7 * len(style)
    assert all(a.end <= b.start for a, b in pairwise(sorted(finding.span for finding in style)))
    assert all(example_draft[slice(*finding.span)] == finding.text for finding in style)


def test_nothing_that_a_writer_reads_names_a_raw_feature(analyser, report):
    read = [*analyser.space.vocabulary.blocks["habits"], *(finding.message for finding in report.findings)]
    assert [text for text in read if re.search(r"\b(NNS?|IN|DT|VB.?|JJ|RB|PRP)\b|\^|\ufffc", text)] == []


def test_nobody_is_told_to_drop_a_negation(report):
    told = [*(habit.name.strip("“”") for habit in report.habits), *report.words_to_remove, *report.words_to_add]
    assert {"not", "nobody", "never", "no"}.isdisjoint([*told, *(w for s in report.sentences for w in s.remove)])


def test_fixes_are_best_first_and_really_lower_the_score(analyser, report, style, example_draft):
    for finding in style:
        risks = [fix.risk for fix in finding.fixes]
        assert len(risks) <= 5
        assert risks == sorted(risks)
        assert all(risk < report.risk for risk in risks)
        for fix in finding.fixes[:1]:
            sentences = analyser.read(apply_edits(example_draft, fix.edits), "markdown").sentences
            assert analyser.standpoint([]).gauge(analyser.tallier.tally(sentences)).score < report.score


def test_one_word_never_takes_over_the_page(analyser):
    findings = analyser.analyse("We waited whilst the tank drained. " * 200, "text").findings
    assert 0 < sum(finding.text == "whilst" for finding in findings) <= 8


def test_the_index_marks_a_pet_word_as_revealing(analyser, example_draft):
    picture = analyser.picture(analyser.examine(analyser.read(example_draft, "markdown")))
    indices = {example_draft[slice(*span)]: i for span, i in picture.word_indices}
    assert indices["whilst"] < -0.5 < indices["regulator"]


def test_a_shuffle_holds_the_sentences_words(report):
    advice = report.sentences[0]
    assert sorted(advice.shuffled.split()) == sorted(re.findall(r"[\w'-]+", advice.text))
    assert set(advice.remove) & set(advice.shuffled.lower().split())
    assert not set(advice.remove) & set(advice.shuffled_without.lower().split())


def test_a_short_draft_has_no_risk_but_still_a_fix(analyser):
    report = analyser.analyse("However, we waited whilst it drained.", "text")
    assert (report.verdict, report.risk) == (Verdict.TOO_SHORT, None)
    assert "6 words" in report.reason
    assert any(finding.fixes for finding in report.findings)


def test_with_no_profile_the_unusual_is_marked(parser, example_draft):
    report = Analyser(None, Settings(), parser).analyse(example_draft, "markdown")
    assert (report.verdict, report.risk, report.score) == (Verdict.NO_PROFILE, None, None)
    assert "whilst" in [finding.text for finding in report.findings]
    assert all(habit.you is None for habit in report.habits)


def test_quotation_marks_do_not_hide_the_writers_own_text(analyser, report, example_draft):
    paragraphs = example_draft.replace('"', "").strip().split("\n\n")
    quoted = analyser.analyse("\n\n".join([paragraphs[1], *(f"> {p}" for p in paragraphs[2:])]), "markdown")
    assert quoted.verdict is Verdict.EXPOSED
    assert verdicts.NOT_EDITED in quoted.notes


def test_a_draft_that_was_learnt_is_left_out(analyser, profile, parser, report, example_draft):
    itself = count_piece(analyser.read(example_draft, "markdown").sentences, document=99)
    learnt = Analyser(replace(profile, pieces=(*profile.pieces, itself)), Settings(), parser)
    again = learnt.analyse(example_draft, "markdown")
    assert again.score == pytest.approx(report.score, abs=1e-5)
    assert verdicts.LEFT_OUT in again.notes


@pytest.mark.parametrize(
    ("risk", "agree", "tells", "verdict"),
    [
        (0.10, True, (), "blends-in"),
        (0.11, True, (), "borderline"),
        (0.05, False, (), "borderline"),
        (0.05, None, (), "borderline"),
        (0.05, True, ("double hyphens",), "borderline"),
        (0.54, True, (), "borderline"),
        (0.55, True, (), "exposed"),
    ],
)
def test_the_verdict_table(risk, agree, tells, verdict):
    assert verdicts.decide(risk, 0.1, agree, tells)[0] == verdict
