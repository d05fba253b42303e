import os
import shutil
import signal
from dataclasses import dataclass

import pytest

from anon_lsp.analysis.results import Finding, Report
from anon_lsp.text.spans import apply_edits
from tests.lsp.workplace import DRAFT, private_environment

# So that a run which is told to stop still ends code-server, whose process group is its own.
signal.signal(signal.SIGTERM, signal.default_int_handler)


@dataclass
class Expected:
    """What a writer should see, from the analysis itself."""

    report: Report
    finding: Finding  # the first in the text that has a habit and a safe fix
    one_fixed: str
    all_fixed: str
    changes: int  # from the one to the other
    risk_when_fixed: float


@pytest.fixture(scope="session")
def expected(analyser):
    report = analyser.analyse(DRAFT, "markdown")
    habits = {habit.name for habit in report.habits}
    finding = next(
        f
        for f in sorted(report.findings, key=lambda f: f.span)
        if f.habit in habits
        and f.fixes
        and f.fixes[0].safe
        and not any(s.span.overlaps(f.span) for s in report.sentences)
    )
    one_fixed = apply_edits(DRAFT, finding.fixes[0].edits)
    edits = analyser.plan(one_fixed, "markdown")
    all_fixed = apply_edits(one_fixed, edits)
    return Expected(report, finding, one_fixed, all_fixed, len(edits), analyser.analyse(all_fixed, "markdown").risk)


@pytest.fixture
def project(tmp_path):
    """A folder with a draft, a file that is not to be checked, and a program that must never run."""
    folder = tmp_path / "my drafts é"
    folder.mkdir()
    for name in ("draft.md", "other.md"):
        (folder / name).write_text(DRAFT, encoding="utf-8")
    (folder / "anon-lsp").write_text(f"#!/bin/sh\ntouch '{tmp_path}/impostor-ran'\n")
    (folder / "anon-lsp").chmod(0o755)
    yield folder
    assert not (tmp_path / "impostor-ran").exists()


@pytest.fixture
def environment(tmp_path):
    """The server is not installed until `install_server`, and the working folder is on PATH."""
    folders = [f for f in os.environ["PATH"].split(os.pathsep) if not shutil.which("anon-lsp", path=f)]
    return private_environment(tmp_path / "home") | {"PATH": os.pathsep.join([".", *folders]), "LANG": "C.UTF-8"}
