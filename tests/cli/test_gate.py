import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import yaml

from anon_lsp.session.selection import DRAFT_SUFFIXES
from tests.cli.harness import DRAFT, ROOT, write
from tests.tools import lacking, need

HOOKS = ROOT / ".pre-commit-hooks.yaml"
SARIF_SCHEMA = ROOT / ".tools/sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json"


def sarif(run):
    path = write("my posts/é #1.md", "😀 tips@example.org\r\n\r\n" + DRAFT).absolute()
    document = write("letter.rtf", r"{\rtf1\ansi Write to tips@example.org today.\par}")
    return run("check", path, document, "missing.md", "--together", "--format", "sarif").json


def test_sarif_validates_against_the_schema(run, draft):
    if not SARIF_SCHEMA.exists():
        lacking("`make sarif-schema`")
    schema, log = json.loads(SARIF_SCHEMA.read_bytes()), sarif(run)
    validator = jsonschema.validators.validator_for(schema)(schema)
    validator.validate(log)
    assert any("fixes" in result for result in log["runs"][0]["results"])
    log["runs"][0]["results"][0]["level"] = "loud"
    assert not validator.is_valid(log)


def test_sarif_places_its_results_and_names_no_folder_of_the_writers(run, draft):
    log = sarif(run)
    results = log["runs"][0]["results"]
    leak = next(result for result in results if result["ruleId"] == "leak")
    assert leak["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20posts/%C3%A9%20%231.md"},
        "region": {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 19},
    }
    assert [r["properties"]["verdict"] for r in results if r["ruleId"] == "verdict"] == [
        "exposed",
        "unreadable",
    ]
    assert log["runs"][0]["invocations"] == [{"executionSuccessful": False}]
    assert str(Path.cwd()) not in json.dumps(log)


def test_the_hook_covers_every_kind_of_draft():
    (hook,) = yaml.safe_load(HOOKS.read_text())
    assert [suffix for suffix in DRAFT_SUFFIXES if not re.search(hook["files"], f"A{suffix.upper()}")] == []
    assert not re.search(hook["files"], "main.py")


def test_real_pre_commit_stops_an_exposed_draft(draft, tmp_path):
    """With the program that is installed here. tests/install lets pre-commit install its own."""
    git = [need("git"), "-c", "user.name=Writer", "-c", "user.email=writer@example.org"]
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    shutil.copy(HOOKS, hooks)
    for arguments in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Hook"], ["tag", "v1"]:
        subprocess.run([*git, *arguments], cwd=hooks, check=True, capture_output=True)
    hook = {"id": "anon-lsp", "language": "system"}
    write(".pre-commit-config.yaml", json.dumps({"repos": [{"repo": str(hooks), "rev": "v1", "hooks": [hook]}]}))
    write("script.py", "print()")
    subprocess.run([*git, "init"], check=True, capture_output=True)
    environment = {
        **os.environ,
        "PRE_COMMIT_HOME": str(tmp_path / "pre-commit"),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    }

    def commit(name):
        subprocess.run([*git, "add", ".pre-commit-config.yaml", name], check=True)
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert commit("script.py").returncode == 0
    stopped = commit(draft)
    assert stopped.returncode == 1 and "draft.md: exposed" in stopped.stdout
