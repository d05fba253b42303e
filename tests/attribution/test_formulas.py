"""The published formulas, on cases small enough to work by hand."""

from math import log2

import numpy as np
import pytest

from anon_lsp.attribution.methods import phrases
from anon_lsp.attribution.methods.classifiers import information_gain
from anon_lsp.attribution.methods.distractors import distractor_test
from anon_lsp.attribution.methods.fine_grained import regress
from anon_lsp.attribution.methods.genetic import Problems, fit_regressor, search
from anon_lsp.attribution.methods.jstylo import BASIC_9, basic_9, writeprints, writeprints_names
from anon_lsp.attribution.methods.rhythm import divergences
from anon_lsp.attribution.methods.scoring import auc, c_at_1
from anon_lsp.attribution.observations import syllables
from anon_lsp.attribution.table import TableLayout, most_frequent, numbered
from anon_lsp.attribution.verdict.lineup import in_lineup
from anon_lsp.features.pieces import count_piece
from anon_lsp.text.tokens import Sentence
from tests.attribution.writers import pieces_by


def piece(*sentences):
    return count_piece([Sentence(text, []) for text in sentences], thinned=False)


def with_phrases(*texts):
    return TableLayout({}).tally([piece(text) for text in texts])


def likeness(length, measure, known, questioned):
    score = phrases.SharedPhrases(length, measure).learn(with_phrases(known), np.array([0]))
    return score(with_phrases(questioned))[0, 0]


def test_moreaus_robust_measure_is_the_mean_of_j1_and_j2():
    # Of the 4-grams, one is shared, two are only known and one is only questioned.
    assert likeness(4, phrases.robust, "a b c d e f", "x a b c d") == pytest.approx((3 / 4 + 2 / 4) / 2)


def test_juolas_cosine_counts_repeats_and_his_jaccard_does_not():
    known, questioned = "a b c a b c", "a b c d"  # abc twice, bca, cab; abc, bcd
    assert likeness(3, phrases.cosine, known, questioned) == pytest.approx(2 / (6 * 2) ** 0.5)
    assert likeness(3, phrases.jaccard, known, questioned) == pytest.approx(1 / 4)


def test_first_among_five_distractors_gives_the_papers_bounds():
    distractors = with_phrases(*["a b c x y z"] * 5)
    values = distractor_test(with_phrases("a b c d e"), with_phrases("a b c d"), distractors, np.arange(5))
    assert (values.cosine, values.jaccard) == (1 / 6, 1 / 6)
    assert values.combined == pytest.approx((0.0278, 0.1667), abs=1e-4)


def test_sharing_nothing_is_no_sign_of_the_same_author():
    values = distractor_test(with_phrases("a b c"), with_phrases("d e f"), with_phrases("g h i", "j k l"), np.arange(2))
    assert values.combined == (1, 1)


def test_the_divergence_is_the_mean_of_both_directions():
    expected = (0.5 * log2(0.5 / 0.25) + 0.5 * log2(0.5 / 0.75) + 0.25 * log2(0.25 / 0.5) + 0.75 * log2(0.75 / 0.5)) / 2
    shares = np.array([[0.5, 0.5], [0.25, 0.75]])
    assert divergences(shares, shares) == pytest.approx(np.array([[0, expected], [expected, 0]]))


@pytest.mark.parametrize(("word", "count"), [("cat", 1), ("make", 1), ("table", 2), ("walked", 1), ("waited", 2)])
def test_syllables(word, count):
    assert syllables(word) == count


def test_basic_9_has_the_readability_formulas():
    text = piece("The cat sat.", "The animal ran far away.")  # 8 words, 11 syllables, one word of three
    values = dict(zip(BASIC_9, basic_9(most_frequent([[text]]).tally([text]))[0], strict=True))
    assert values["words per sentence"] == 4
    assert values["Gunning Fog index"] == pytest.approx(0.4 * (4 + 100 / 8))
    assert values["Flesch reading ease"] == pytest.approx(206.835 - 1.015 * 4 - 84.6 * 11 / 8)
    assert values["letters"] == 28 * 500 / 8


def test_writeprints_names_each_rate():
    text = piece("We recieve 12 boxes; we keep 365.")
    vocabulary = most_frequent([[text]])
    rates = dict(zip(writeprints_names(vocabulary), writeprints(vocabulary.tally([text]))[0], strict=True))
    once = ["'recieve'", "';'", "'box' within words", "runs of 2 digits", "runs of 3 digits"]
    assert [rates[name] for name in once] == pytest.approx([1 / 7] * 5)
    assert rates["'we'"] == pytest.approx(2 / 7)
    assert rates["share of digits"] == pytest.approx(5 / 27)


def test_no_feature_is_named_by_its_tags():
    names = writeprints_names(most_frequent([pieces_by(0, 1)]))
    assert "determiner, then noun: singular or mass" in names
    assert not [name for name in names if "DT" in name]


def test_information_gain_is_one_bit_for_a_telling_feature_and_none_for_the_rest():
    rows = np.array([[0, 0, 5], [0, 1, 5], [1, 0, 5], [1, 1, 5]], float)
    assert information_gain(rows, np.array([0, 0, 1, 1])) == pytest.approx([1, 0, 0])


def test_pans_marks_reward_leaving_a_problem_unanswered():
    answers, same = np.array([0.9, 0.5, 0.6, 0.1]), np.array([1, 1, 0, 0])
    assert c_at_1(answers, same) == (2 + 1 * 2 / 4) / 4
    assert auc(answers, same) == 3 / 4


@pytest.mark.parametrize("depth", [0, 3])
def test_a_stored_regressor_answers_without_scikit_learn(depth):
    features = np.random.default_rng(0).normal(5, 3, (200, 2))
    answers = regress(fit_regressor(depth, features, features[:, 1] > 5), np.array([[9.0, 0.0], [0.0, 10.0]]))
    assert answers[0] < 0.2 < 0.8 < answers[1]


def test_the_genetic_search_is_reproducible():
    pieces, authors = numbered(pieces_by(writer, 3)[:2] for writer in range(6))
    vocabulary, writers = most_frequent([pieces]), np.arange(6)
    known, asked = vocabulary.tally(pieces), vocabulary.tally([pieces_by(writer, 3)[2] for writer in range(6)])
    problems = Problems(
        known, authors, asked, np.tile(writers, 2), np.append(writers, writers[::-1]), np.repeat([1, 0], 6)
    )
    assert search(problems, known, generations=1) == search(problems, known, generations=1)


def test_a_larger_lineup_lowers_the_risk_and_keeps_chance_at_chance():
    risks = np.array([0.01, 0.1, 0.6, 0.99])
    assert in_lineup(risks, 10) == pytest.approx(risks)
    assert in_lineup(risks, 45)[1] == pytest.approx(1 / 45, rel=0.01)
    assert (in_lineup(risks, 45) < risks).all()
