"""Runs the command line in this process, on the example writer."""

import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from anon_lsp.cli.main import main
from anon_lsp.profile import store
from anon_lsp.storage import default_profile

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "examples/samples"
DRAFT = (ROOT / "examples/draft.md").read_text(encoding="utf-8")
COMMAND = [sys.executable, "-m", "anon_lsp"]
FRENCH = (
    "Le comité a examiné les comptes de l'année dernière, et il n'a pas trouvé les reçus que la direction "
    "avait promis de fournir avant la fin du mois. Nous avons donc demandé une nouvelle réunion. "
) * 8


@dataclass
class Outcome:
    status: int
    stdout: bytes
    err: str

    @property
    def out(self):
        return self.stdout.decode()

    @property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture
def run(capfdbinary, monkeypatch, tmp_path):
    """In an empty working folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        captured = capfdbinary.readouterr()
        return Outcome(status, captured.out, captured.err.decode())

    return run


@pytest.fixture(scope="session")
def profile_file(profile, tmp_path_factory):
    path = tmp_path_factory.mktemp("profile") / "profile.zip"
    store.save(profile, path)
    return path


@pytest.fixture
def draft(run, profile_file):
    """The example draft in the working folder, and its writer's profile stored as `learn` would."""
    default_profile().parent.mkdir(parents=True, exist_ok=True)
    default_profile().write_bytes(profile_file.read_bytes())
    return write("draft.md", DRAFT)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
