"""What holds for every analyst."""

from dataclasses import replace

import numpy as np
import pytest

from anon_lsp.attribution.methods.classifiers import CLASSIFIERS
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.table import most_frequent, numbered
from anon_lsp.attribution.tools.attribute import FEATURE_SETS, PRETRAINED, analyst_maker
from anon_lsp.features.pieces import count_piece
from anon_lsp.objective.space import load_space
from anon_lsp.text.tokens import Sentence
from tests.attribution.writers import pieces_by

MAKERS = {
    PRETRAINED: analyst_maker(PRETRAINED),
    **{name: method.make for name, method in METHODS.items()},
    **{f"{features}-{name}": analyst_maker(features, name) for features in FEATURE_SETS for name in CLASSIFIERS},
}
KNOWN, AUTHORS = numbered(pieces_by(writer, 7)[:5] for writer in range(3))
QUESTIONED, TRUTH = numbered(pieces_by(writer, 7)[5:] for writer in range(3))
ODD = [count_piece([]), count_piece([Sentence("7", [(0, 1, "7", "CD", "NUM", "ROOT", 0)])])]


@pytest.fixture(scope="module")
def tallies():
    vocabulary = most_frequent([KNOWN])
    return [
        replace(vocabulary.tally(pieces), embedded=load_space().embed(pieces)) for pieces in (KNOWN, QUESTIONED, ODD)
    ]


@pytest.fixture(scope="module", params=MAKERS)
def make(request):
    return MAKERS[request.param]


@pytest.fixture(scope="module")
def score(make, tallies):
    return make(tallies[0]).learn(tallies[0], AUTHORS)


def test_it_tells_very_different_writers_apart(score, tallies):
    scores = score(tallies[1])
    assert scores.shape == (6, 3)
    assert (scores.argmax(axis=1) == TRUTH).sum() >= 5


def test_the_same_input_gives_the_same_scores(make, score, tallies):
    assert np.array_equal(make(tallies[0]).learn(tallies[0], AUTHORS)(tallies[1]), score(tallies[1]))


def test_a_score_does_not_depend_on_the_other_questioned_texts(score, tallies):
    assert score(tallies[1].rows(np.array([4]))) == pytest.approx(score(tallies[1])[4:5], abs=1e-4)


def test_the_verdicts_do_not_depend_on_how_the_authors_are_numbered(make, score, tallies):
    renumbered = make(tallies[0]).learn(tallies[0], 2 - AUTHORS)(tallies[1])
    assert np.array_equal(2 - renumbered.argmax(axis=1), score(tallies[1]).argmax(axis=1))


@pytest.mark.filterwarnings("error")
def test_an_empty_or_wordless_text_gets_finite_scores(score, tallies):
    assert np.isfinite(score(tallies[2])).all()


def test_one_piece_from_each_of_two_authors_is_enough(make, tallies):
    known = tallies[0].rows(np.array([0, 10]))
    scores = make(known).learn(known, np.array([0, 1]))(tallies[1])
    assert scores.shape == (6, 2)
    assert np.isfinite(scores).all()


def test_it_leaves_the_counts_as_they_were(make, tallies):
    before = [tally.counts.copy() for tally in tallies]
    make(tallies[0]).learn(tallies[0], AUTHORS)(tallies[1])
    assert all(np.array_equal(counts, tally.counts) for counts, tally in zip(before, tallies, strict=True))
