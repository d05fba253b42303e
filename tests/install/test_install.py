"""The last commit, installed as users install it, runs outside the checkout with no network."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.cli.harness import ROOT
from tests.tools import need
from tests.trust.watching import in_namespaces, private_environment


def call(*command, **options):
    subprocess.run([*map(str, command)], check=True, **options)


def new_environment(folder):
    call(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.fixture(autouse=True)
def no_bytecode(monkeypatch):
    """Compiling every module of every dependency takes most of an install's time."""
    monkeypatch.setenv("PIP_COMPILE", "0")


@pytest.fixture
def desk(tmp_path):
    return shutil.copytree(ROOT / "examples", tmp_path / "desk")


def assert_runs_offline(programs, desk):
    environment = private_environment(desk.parent / "home")
    environment.pop("PYTHONPATH", None)

    def anon_lsp(*arguments):
        command = in_namespaces("-rn", programs / "anon-lsp", *arguments)
        return subprocess.run(command, cwd=desk, env=environment, capture_output=True, text=True, input="")

    for arguments in (
        ["learn", "samples"],
        ["fix", "draft.md"],
        ["report", "draft.md", "--output", "p.html"],
        ["serve"],
    ):
        done = anon_lsp(*arguments)
        assert done.returncode == 0, done.stderr
    # Each syntax and format has libraries of its own, which a missing dependency would break.
    suffixes = ["tex", "org", "rst", "html", "txt"]
    copies = [shutil.copy(desk / "draft.md", desk / f"draft.{suffix}") for suffix in suffixes]
    (desk / "draft.rtf").write_text(r"{\rtf1\ansi We met at noon.\par}")
    files = json.loads(anon_lsp("check", "draft.md", *copies, "draft.rtf", "--format", "json").stdout)["files"]
    assert files[0]["verdict"] == "exposed" and files[0]["analysts"]
    assert [file["reason"] for file in files if file["verdict"] == "unreadable"] == []


def test_from_wheels_carried_to_a_machine_with_no_network(tmp_path, desk):
    call(need("git"), "clone", "--quiet", ROOT, clone := tmp_path / "clone")
    call(sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", wheels := tmp_path / "wheels", clone)
    shutil.rmtree(clone)
    programs = new_environment(tmp_path / "venv")
    call(
        *in_namespaces("-rn", programs / "pip", "install", "--quiet", "--no-index", "--find-links", wheels, "anon-lsp")
    )
    assert_runs_offline(programs, desk)


def test_from_a_git_url(tmp_path, desk):
    need("git")
    programs = new_environment(tmp_path / "venv")
    call(programs / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}")
    assert_runs_offline(programs, desk)


def test_as_a_hook_that_pre_commit_installs(tmp_path, desk):
    head = subprocess.check_output([need("git"), "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    hook = {"id": "anon-lsp", "args": ["--samples", "samples"]}
    config = {"repos": [{"repo": str(ROOT), "rev": head, "hooks": [hook]}]}
    (desk / ".pre-commit-config.yaml").write_text(json.dumps(config))
    call("git", "init", "--quiet", cwd=desk)
    call("git", "add", "draft.md", ".pre-commit-config.yaml", cwd=desk)
    environment = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / "pre-commit")}
    command = [sys.executable, "-m", "pre_commit", "run"]
    done = subprocess.run(command, cwd=desk, env=environment, capture_output=True, text=True)
    assert done.returncode == 1 and "draft.md: exposed" in done.stdout, done.stdout
