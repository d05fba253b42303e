"""Real Neovim and real Emacs, with the plug-ins as they ship."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from anon_lsp.views.wording import percent
from tests.lsp.workplace import DRAFT, ROOT, SAMPLES, install_server
from tests.tools import need

HERE = Path(__file__).parent
LEARN_COMMANDS = {"neovim": ":AnonLsp learn", "neovim-0.11": ":AnonLsp learn", "emacs": "M-x anon-lsp-learn"}


@pytest.fixture(params=LEARN_COMMANDS)
def editor(request):
    return request.param


@pytest.fixture
def sit(editor, project, environment, tmp_path):
    # A copy, or the plug-in would find the server in the checkout's own .venv.
    plugin = shutil.copytree(ROOT / "editors" / editor.partition("-")[0], tmp_path / "plugins" / "all" / editor)
    (project / ".dir-locals.el").write_text(f'((nil . ((anon-lsp-command . ("{project}/anon-lsp")))))')
    if editor.startswith("neovim"):
        nvim = need("nvim" if editor == "neovim" else str(ROOT / ".tools/nvim-0.11/bin/nvim"))
        command = [nvim, "--clean", "--headless", "-n", "--cmd", f"set runtimepath^={plugin}"]
        command += ["-l", HERE / "neovim_sitting.lua"]
    else:
        command = [need("emacs"), "-Q", "--batch", "-L", plugin, "-l", HERE / "emacs_sitting.el"]

    def run(**given):
        output = tmp_path / "seen.json"
        sitting = json.dumps(given | {"plugin": str(plugin), "output": str(output)})
        done = subprocess.run(
            command,
            cwd=project,
            env=environment | {"SITTING": sitting},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0, done.stderr[-3000:]
        return json.loads(output.read_text(encoding="utf-8"))

    return run


def test_a_missing_server_is_met_with_how_to_install_it(sit):
    (message,) = sit()["messages"]
    assert "was not found" in message and "pipx install ." in message


def test_a_whole_sitting(editor, sit, expected, tmp_path):
    install_server(tmp_path / "home")
    seen = sit(samples=str(SAMPLES), offset=expected.finding.span.start)
    report = expected.report
    assert LEARN_COMMANDS[editor] in seen["no_profile"]
    assert seen["risk"] == pytest.approx(report.risk)
    assert percent(report.risk) in seen["in_sight"]
    assert sorted(seen["underlined"]) == sorted(DRAFT[slice(*finding.span)] for finding in report.findings)
    assert "You usually have" in seen["hover"] and "█" in seen["hover"]
    assert seen["one_fixed"] == expected.one_fixed
    assert seen["previewed"] == expected.one_fixed
    assert seen["all_fixed"] == expected.all_fixed != expected.one_fixed
    assert seen["risk_when_fixed"] < seen["risk"]
    assert seen["undone"] == expected.one_fixed
    assert "Target:" in seen["summary"]
    assert "[n] Leave it as it is" in seen["card"] and "risk" in seen["card"]
    assert seen["after_accepting"] != seen["after_undoing"] == expected.one_fixed
    assert seen["refused"] != seen["accepted"] == seen["first_on_return"]
    assert seen["other_is_checked"] is False
    assert not seen["underlined_when_off"] and not seen["in_sight_when_off"]
    if editor.startswith("neovim"):
        assert seen["words_after_renaming"] == 3
        assert seen["after_stale_fix"] == f"A stray \r in a new line.\n{DRAFT}"
        assert "OK anon-lsp " in seen["health"] and "ERROR" not in seen["health"]
        assert "*:AnonLsp*" in seen["help"]
    else:
        assert "😀" not in seen["events"]


def test_the_emacs_package_compiles_cleanly_and_installs(tmp_path, environment):
    source = shutil.copy(ROOT / "editors" / "emacs" / "anon-lsp.el", tmp_path)
    emacs = [need("emacs"), "-Q", "--batch", "--eval"]
    strict = ["(setq byte-compile-error-on-warn t)", "-f", "batch-byte-compile", source]
    subprocess.run([*emacs, *strict], env=environment, check=True)
    install = f"(progn (package-install-file {json.dumps(source)}) (princ (commandp 'anon-lsp-mode)))"
    assert subprocess.run([*emacs, install], env=environment, capture_output=True, text=True).stdout == "t"
