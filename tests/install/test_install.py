"""The last commit, installed as users install it, runs outside the checkout with no network."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from email import message_from_bytes

import pytest

from tests.cli.harness import ROOT
from tests.language_models.local_hub import write_model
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
        ["models", "add", write_model(desk.parent / "model")],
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


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(need("git"), "clone", "--quiet", ROOT, clone := folder / "clone")
    call(sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--out-dir", folder, clone)
    shutil.rmtree(clone)
    return next(folder.glob("*.whl"))


def test_the_wheel_declares_its_licences_and_holds_nothing_unused(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        metadata = message_from_bytes(archive.read(next(name for name in names if name.endswith("/METADATA"))))
    assert {"MIT", "Apache-2.0", "CC-BY-SA-4.0", "LicenseRef-WordNet"} <= set(metadata["License-Expression"].split())
    notices = {name.rsplit("/", 1)[1] for name in names if ".dist-info/licenses/" in name}
    assert {"LICENSE", "scowl.txt", "wordnet.txt", "smollm2.txt"} <= notices
    assert {"anon_lsp/text/en_core_web_sm/LICENSE", "anon_lsp/text/en_core_web_sm/ner/model"} <= set(names)
    assert "anon_lsp/language_models/judge/weights.bin" in names
    assert not [name for name in names if "/senter/" in name or name.endswith(".safetensors")]


def test_with_the_oldest_libraries_that_it_declares(tmp_path, desk, wheel):
    """They are named one by one, since uv takes the newest of what a wheel asks for. None may need a compiler."""
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    choices = "--python", programs / "python", "--resolution", "lowest-direct", "--only-binary", ":all:"
    call(sys.executable, "-m", "uv", "pip", "install", "--quiet", *choices, "-r", ROOT / "pyproject.toml", wheel)
    assert_runs_offline(programs, desk)


def test_from_wheels_carried_to_a_machine_with_no_network(tmp_path, desk, wheel):
    call(sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", wheels := tmp_path / "wheels", wheel)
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
