"""Learning again, from the terminal."""

import stat

import pytest

from anon_lsp.profile import store
from anon_lsp.storage import default_profile
from tests.cli.harness import run as run
from tests.samples.writing import prose, write


@pytest.fixture
def folders(tmp_path):
    files = {"mine/a.txt": prose(0, 1600), "team/one/a.txt": prose(1, 1600), "team/two/a.txt": prose(2, 300)}
    return write(tmp_path, files)


def others():
    return len(store.load(default_profile()).others)


def test_the_others_stay_until_they_are_dropped_and_each_change_can_be_undone(run, folders):
    assert "--undo" not in run("learn", folders / "mine").out
    assert "no previous profile" in run("learn", "--undo").err
    assert "--undo" in run("learn", "--others", folders / "team").out
    right = default_profile().read_bytes()
    assert "Kept" in run("learn", folders / "mine").out and default_profile().read_bytes() == right

    assert "now among your own" in run("learn", folders / "team/one").out
    assert others() == 1
    assert stat.S_IMODE(store.previous_of(default_profile()).stat().st_mode) == 0o600
    assert run("learn", "--undo").status == 0 and default_profile().read_bytes() == right
    assert run("learn", "--undo").status == 0 and others() == 1
    assert run("learn", "--no-others").status == 0 and others() == 0
    run("forget")
    assert not default_profile().parent.exists()


def test_a_file_that_only_has_the_previous_profiles_name_is_left_alone(run, folders):
    write(folders, {"me.previous.zip": "My only copy."})
    assert "not a profile" in run("learn", folders / "mine", "--profile", folders / "me.zip").err
    assert (folders / "me.previous.zip").read_text() == "My only copy."


@pytest.mark.parametrize("arguments", [[], ["--no-others"], ["--undo", "mine"]])
def test_with_nothing_to_learn_from_nothing_is_stored(run, arguments):
    assert run("learn", *arguments).status == 2 and not default_profile().exists()
