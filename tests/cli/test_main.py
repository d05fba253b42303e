import re
import shlex
import subprocess
import sys

import pytest

from anon_lsp.cli.main import argument_parser
from tests.cli.harness import COMMAND, ROOT

COMMANDS = list(argument_parser()._subparsers._group_actions[0].choices)


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *map(str, arguments)]
    lines = subprocess.run(command, capture_output=True, text=True).stderr
    return set(re.findall(r"^import time:.*\| +(\w+)$", lines, re.MULTILINE))


def test_help_imports_nothing_heavy():
    modules = imported_by("--help")
    assert "argparse" in modules
    assert not modules & {"numpy", "spacy", "scipy", "sklearn", "matplotlib", "pygls", "rich", "pydantic"}


def test_the_linter_loads_neither_the_protocol_nor_the_plotting_library(draft):
    modules = imported_by("check", draft)
    assert "numpy" in modules
    assert not modules & {"pygls", "lsprotocol", "matplotlib"}


def test_version(run):
    assert re.fullmatch(r"anon-lsp \d+\.\d+\.\d+\n", run("--version").out)


def test_no_command_shows_the_help(run):
    outcome = run()
    assert outcome.status == 2 and "examples:" in outcome.err


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_example_in_the_help_is_a_valid_command(run, command):
    examples = re.findall(r"^  anon-lsp (.*?)(?:  | [<>|] |$)", run(*command, "--help").out, re.MULTILINE)
    assert examples
    for example in examples:
        assert argument_parser().parse_args(shlex.split(example)).run


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_in_the_manual(command):
    assert f"`{command}" in (ROOT / "docs/cli.md").read_text(encoding="utf-8")
