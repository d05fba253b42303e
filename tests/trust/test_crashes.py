"""`learn` and `fix --write`, killed part-way and on a full disk: the old file stays whole."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.cli.main import main
from anon_lsp.profile.learning import Learned
from anon_lsp.storage import default_profile
from anon_lsp.text.spans import Edit
from tests.cli.harness import COMMAND, SAMPLES
from tests.trust.watching import in_namespaces

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and nameless files")


@pytest.fixture(params=["learn", "fix"])
def writing(request, draft, profile, monkeypatch):
    """A command and the file that it replaces. The work before the write is cut short, to save time."""
    monkeypatch.setattr("anon_lsp.profile.learning.learn", lambda *a, **k: Learned(profile, (), ()))
    monkeypatch.setattr(Analyser, "plan", lambda *a, **k: (Edit(0, 0, "So, "),))
    if request.param == "learn":
        default_profile().write_bytes(b"the old profile")
        return ["learn", str(SAMPLES)], default_profile()
    draft.write_text("We waited at the gate. " * 10)
    return ["fix", str(draft), "--write"], draft


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def status_in_child(arguments, prepare):
    if (child := os.fork()) == 0:
        try:
            prepare()
            os._exit(main(arguments))
        finally:
            os._exit(99)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def kill_at(call):
    return lambda: setattr(os, call, lambda *a, **k: os.kill(os.getpid(), signal.SIGKILL))


def die_after_100_bytes():
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


@pytest.mark.parametrize(
    "fault", [die_after_100_bytes, kill_at("fsync"), kill_at("link")], ids=["write", "sync", "link"]
)
def test_killed_while_writing(writing, fault):
    arguments, file = writing
    before = contents(file.parent)
    assert status_in_child(arguments, fault) in (-signal.SIGXFSZ, -signal.SIGKILL)
    assert contents(file.parent) == before


def test_a_copy_left_by_a_kill_just_before_the_rename_goes_with_the_next_run(writing):
    arguments, file = writing
    before = contents(file.parent)
    assert status_in_child(arguments, kill_at("replace")) == -signal.SIGKILL
    assert file.read_bytes() == before[file.name]
    assert main(arguments) == 0
    assert contents(file.parent).keys() == before.keys() and contents(file.parent) != before


def test_on_a_full_disk(draft, profile_file):
    Path("disk").mkdir()
    script = """
        mount -t tmpfs -o size=1m tmpfs disk && cp draft.md "$PROFILE" disk || exit
        cat /dev/zero > disk/filler 2> /dev/null
        "$@" learn "$SAMPLES" --profile disk/profile.zip; echo $?
        "$@" fix disk/draft.md --write; echo $?
        rm disk/filler && cp -a disk afterwards
    """
    environment = {**os.environ, "PROFILE": str(profile_file), "SAMPLES": str(SAMPLES)}
    command = in_namespaces("-rm", "sh", "-c", script, "sh", *COMMAND)
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["2", "2"]
    assert done.stderr.count("No space left on device. Nothing was changed.") == 2
    assert contents(Path("afterwards")) == {
        "draft.md": draft.read_bytes(),
        "profile.zip": profile_file.read_bytes(),
    }
