from dataclasses import replace

import numpy as np
import pytest

from anon_lsp.attribution.tools.cluster import DISTANCES, LINKAGES, agreement, cluster, quality
from anon_lsp.attribution.tools.voices import second_voice
from tests.attribution.writers import pieces_by

METHODS = ("k-means", "em", *LINKAGES)


@pytest.fixture(scope="module", params=DISTANCES)
def distances(request):
    return DISTANCES[request.param]([[p] for writer, count in enumerate((3, 5, 4)) for p in pieces_by(writer, count)])


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_three_writers_and_numbers_the_largest_first(distances, method):
    assert cluster(distances, method).tolist() == [2] * 3 + [0] * 5 + [1] * 4


@pytest.mark.parametrize("method", METHODS)
def test_documents_with_no_structure_stay_in_one_group(method):
    assert not cluster((1 - np.eye(6)) * 0.8, method).any()
    assert not cluster(1 - np.eye(2), method).any()


def test_a_few_documents_by_two_strangers_are_parted():
    likeness = np.kron(np.eye(2), np.full((3, 3), 0.1)) + 0.9 * np.eye(6)
    assert cluster(1 - likeness, "ward").tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("groups", [1, 2, 12])
def test_a_number_of_groups_can_be_asked_for(distances, method, groups):
    assert len(set(cluster(distances, method, groups))) == groups


def test_cohesion_and_separation_are_mean_distances():
    distances = np.array([[0, 1, 4], [1, 0, 6], [4, 6, 0]], float)
    assert quality(distances, np.array([0, 0, 1]))[:2] == (1, 5)
    assert quality(distances, np.array([0, 1, 2]))[::2] == (None, None)


def test_purity_entropy_and_the_rand_index():
    assert agreement(np.array([0, 0, 1, 1]), ["a", "a", "a", "b"]) == pytest.approx((3 / 4, 1 / 2, 3 / 6))


def test_one_writer_has_one_voice(profile):
    assert second_voice(profile.pieces) == []


def test_the_documents_in_a_second_voice_are_named(profile):
    foreign = [replace(piece, document=10 + piece.document) for piece in pieces_by(1, 2)]
    assert second_voice([*foreign, *profile.pieces]) == [10, 11]
