"""The second opinion, on the example writer and on made-up ones."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from anon_lsp.analysis.verdicts import SECTION_WORDS, opinion_of
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.verdict.calibration import Standing, load_calibration
from anon_lsp.attribution.verdict.evidence import Evidence
from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.features.pieces import count_piece, joined
from anon_lsp.text.document import read_document
from tests.attribution.writers import pieces_by

SAMPLES, OWN = pieces_by(0, 7)[:6], pieces_by(0, 7)[6]
OTHERS = {str(number): pieces_by(number, 3) for number in range(1, 13)}
STRANGERS = [pieces_by(number, 1)[0] for number in range(20, 26)]


@pytest.fixture(scope="module")
def alone():
    return Panel(SAMPLES, {}, False)


@pytest.fixture(scope="module")
def in_company():
    return Panel(SAMPLES, OTHERS, True)


@pytest.fixture(scope="module")
def essay(example_draft, parser):
    return read_document(example_draft, "markdown", parser).sentences


def standing(among_authors=0.0, among_texts=0.0, **changes):
    columns = [np.full((1, len(METHODS)), z) for z in (among_authors, among_texts, 6.0)]
    ordinary = Evidence(*columns, *np.array([[500], [6000], [0], [0], [0], [0], [0]], float))
    return Standing(replace(ordinary, **{name: np.array([value]) for name, value in changes.items()}))


def test_a_writers_own_draft_is_exposed_with_a_range_and_every_view(profile, essay):
    opinion = Panel(profile.pieces, {}, False, also=METHODS).judge(count_piece(essay, thinned=False))
    assert (opinion.chance, opinion.agree) == (0.1, False)
    assert opinion.risk > 0.55
    assert 0 < opinion.risk_range[0] < opinion.risk < opinion.risk_range[1] < 1
    assert {view.name for view in opinion.views} == {method.title for method in METHODS.values()}
    assert sum(view.weight for view in opinion.views) == pytest.approx(1, abs=1e-3)


def test_one_sentence_more_or_less_hardly_moves_the_risk(profile, essay):
    panel = Panel(profile.pieces, {}, False)
    whole = panel.judge(count_piece(essay, thinned=False)).risk
    moves = [panel.judge(count_piece(essay[:i] + essay[i + 1 :], thinned=False)).risk - whole for i in range(8)]
    assert np.abs(moves).mean() < 0.04


def test_with_no_others_of_an_unknown_genre_nobody_blends_in(alone):
    for opinion in map(alone.judge, STRANGERS):
        assert not opinion.crowd_fits
        assert opinion.risk > opinion.chance


def test_others_of_the_genre_tell_the_writer_from_strangers(in_company):
    own, strangers = in_company.judge(OWN), list(map(in_company.judge, STRANGERS))
    assert (own.chance, own.crowd_fits) == (1 / 13, True)
    assert own.risk > max(0.55, *(opinion.risk for opinion in strangers))
    assert np.median([opinion.risk for opinion in strangers]) < 0.2


def test_a_draft_of_another_genre_than_the_samples_is_noticed(in_company, essay):
    opinion = in_company.judge(count_piece(essay, thinned=False))
    assert (opinion.crowd_fits, opinion.like_samples) == (False, False)


def test_unsorted_others_make_a_lineup_of_ten():
    assert Panel(SAMPLES, OTHERS, False).judge(OWN).chance == 0.1


def test_one_revealing_section_raises_the_risk_of_a_long_draft(in_company):
    sections = [*STRANGERS[:3], OWN, *STRANGERS[3:]]
    opinion = in_company.judge(joined(sections), sections)
    assert opinion.section == 3
    assert in_company.judge(joined(sections)).risk < opinion.risk < in_company.judge(OWN).risk


def test_sections_taken_as_they_come_give_the_opinion_on_their_sum(in_company):
    sections = [*STRANGERS[:3], OWN, *STRANGERS[3:]]
    assert in_company.judge_sections(iter(sections)) == in_company.judge(joined(sections), sections)
    assert in_company.judge_sections([OWN]) == in_company.judge(OWN)


def test_a_long_draft_reports_progress_as_it_goes(in_company, essay):
    steps, times = [], 3 * SECTION_WORDS // sum(sentence.words for sentence in essay) + 1
    opinion_of(in_company, [*essay] * times, lambda done, total: steps.append((done, total)))
    assert len(steps) >= 3
    assert steps == [(done, len(steps)) for done in range(len(steps))]


def test_the_more_sections_the_less_one_of_them_proves(in_company):
    few, many = (in_company.judge(STRANGERS[0], [OWN, *STRANGERS[:1] * count]).risk for count in (1, 30))
    assert many < few


def test_the_risk_rises_with_the_likeness_at_every_length_and_in_any_genre():
    for changes in ({}, {"words": 150}, {"words": 90_000}, {"sample_words": 1500}, {"writer_gap": 2}):
        risks = [load_calibration().risk(standing(z, z, **changes))[0] for z in range(-2, 25)]
        assert (np.diff(risks) > 0).all()
        assert risks[-1] > 0.8


def test_the_more_revealing_of_the_two_rankings_counts():
    risk = load_calibration().risk
    assert risk(standing(5, -2)) == risk(standing(-2, 5)) == risk(standing(5, 5))


def test_a_new_genre_needs_a_lower_likeness_to_reach_chance_but_can():
    risk = load_calibration().risk
    assert risk(standing()) < 0.1
    assert risk(standing(-3, -3, apart=3)) < 0.1 < risk(standing(2, 2, apart=3))
    assert risk(standing(apart=3)) > risk(standing())


def test_one_skilled_analyst_can_withhold_agreement_and_an_unskilled_one_cannot():
    calibration = load_calibration()
    for column, share in enumerate(calibration.hit.shares):
        dissent = standing()
        dissent.likeness[0, column] = 8
        assert calibration.agree(dissent)[0] == (share == 0)


def test_the_panel_loads_neither_scikit_learn_nor_scipy():
    script = (
        "import sys; from anon_lsp.attribution.verdict.panel import Panel;"
        "from tests.attribution.writers import pieces_by;"
        "Panel(pieces_by(0, 3), {}, False).judge(pieces_by(1, 1)[0]);"
        "print({'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
