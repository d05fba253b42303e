"""Shared fixtures. No test may touch the real user's data or settings."""

import os

# As the command line does, and before NumPy loads: more threads only slow matrices of this size.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pathlib import Path

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.profile.learning import learn
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for kind in ("DATA", "CONFIG", "CACHE", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "local"))
    return home


@pytest.fixture(scope="session")
def parser():
    return Parser()


@pytest.fixture(scope="session")
def profile(parser):
    return learn([EXAMPLES / "samples"], others=None, settings=Settings(), parser=parser).profile


@pytest.fixture(scope="session")
def analyser(profile, parser):
    return Analyser(profile, Settings(), parser)


@pytest.fixture(scope="session")
def example_draft():
    return (EXAMPLES / "draft.md").read_text(encoding="utf-8")
