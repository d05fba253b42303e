import numpy as np
import pytest

from anon_lsp.objective.targets import Targets, cluster_values, information_gain


def test_finds_the_groups_and_keeps_three_documents_in_each():
    values = np.array([1, 1, 1, 1, 5, 5, 5, 20, 20, 20, 20, 30], np.float32)
    assert [(c.low, c.high, c.size) for c in cluster_values(values)] == [(1, 1, 4), (5, 5, 3), (20, 30, 5)]


def test_one_value_is_one_cluster():
    assert [c.centre for c in cluster_values(np.zeros(8, np.float32))] == [0]


def test_information_gain_ranks_a_habit_that_separates_above_one_that_does_not():
    own, others = np.array([[9, 1], [8, 3]] * 10), np.array([[1, 3], [2, 1]] * 10)
    separates, shared = information_gain(own, others)
    assert separates > 0.8
    assert shared == pytest.approx(0)


def test_targets_are_one_real_group_and_the_one_furthest_from_the_writer():
    like_writer, far, unrealistic = [8, 8, 5, 20], [1, 2, 5, 20], [0, 9, 5, 20]
    others = np.array([like_writer] * 10 + [far] * 10 + [unrealistic] * 4, np.float32)
    targets = Targets(np.array([[9, 9, 5, 20]] * 5, np.float32), others, np.ones(4, np.float32))
    assert [targets.target(habit) for habit in (0, 1)] == [1, 2]


def test_targets_stay_put_under_editing_and_scale_with_length(analyser, example_draft):
    def habits(text):
        return {habit.name: habit for habit in analyser.analyse(text, "markdown").habits}

    first, edited, long = map(habits, (example_draft, example_draft.replace("However,", "But"), example_draft * 8))
    assert len(shared := first.keys() & edited.keys()) > 5
    assert all(first[name].target == edited[name].target for name in shared)
    counted = [name for name in first.keys() & long.keys() if not first[name].unit]
    assert any(first[name].target > 0 for name in counted)
    assert all(long[name].target == pytest.approx(first[name].target * 8, abs=4) for name in counted)
    assert all(habit.crowd[0] <= habit.target <= habit.crowd[1] for habit in first.values())
