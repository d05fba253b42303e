import numpy as np
import pytest

from anon_lsp.features.pieces import count_piece
from anon_lsp.objective.rates import use_weights


@pytest.fixture(scope="module")
def writing(analyser):
    def pieces(sentence):
        filler = "The pump ran all day, and we wrote it down in the log. " * 20
        return [count_piece(analyser.read(sentence * times + filler, "text").sentences) for times in (2, 3, 4)]

    return pieces


def weight_of(analyser, word, own, others=None):
    weights = use_weights(
        analyser.space,
        analyser.space.count(own),
        [analyser.space.count(p) for p in (others or {}).values()],
        lineup_size=10,
    )
    assert np.isfinite(weights).all()
    return weights[analyser.space.vocabulary.columns["words"][word]]


def test_a_word_that_the_writer_leans_on_points_at_them_and_one_they_shun_points_away(analyser, writing):
    own = writing("The company paid. ")
    assert weight_of(analyser, "company", own) > 0 > weight_of(analyser, "business", own)


def test_a_word_that_the_others_use_more_points_at_them(analyser, writing):
    others = {name: writing("The company paid the company. ") for name in "abcdefghijkl"}
    assert weight_of(analyser, "company", writing("The company paid. "), others) < 0
