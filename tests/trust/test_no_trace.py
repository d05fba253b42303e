"""Promises 1, 2 and 5: nothing leaves the machine, no word of a draft strays, and output repeats."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import docx
import pexpect
import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.cli.main import argument_parser
from anon_lsp.text.encoding import Decoded
from tests.cli.harness import COMMAND, DRAFT, SAMPLES, write
from tests.lsp.client import RICH, Client, serve_command
from tests.trust.watching import connections, files_that_received, private_environment, watched

MARKER = "quokkafumble"
# In every sentence, so that whichever one is quoted holds it.
MARKED = re.sub(r"(?<=[a-z])\.(?=\s)", f" {MARKER}.", DRAFT) + f"\nSee {MARKER}@example.org. <!-- {MARKER} -->\n"
REPEATABLE = [
    "learn samples --profile asked/profile.zip",
    "check drafts --profile asked/profile.zip --format json --together --jobs 2",
    "check drafts/a.md --samples samples --format sarif",
    "check drafts/a.md --profile asked/profile.zip --all --analysts",
    "fix drafts/a.md --profile asked/profile.zip --diff",
    "report drafts/a.md --profile asked/profile.zip --output asked/page.html",
    "verify drafts/a.md --known samples --format json",
    "rewrite asked/short.md --profile asked/profile.zip --format json",
]
THE_REST = [
    "learn samples",
    "fix asked/draft.md --write",
    "prose drafts/c.docx",
    "attribute drafts/a.md --authors authors",
    "cluster samples",
    "train crowd --output model",
    "models",
    "published drafts/a.md",
    "check asked/draft.md",
    "forget",
    "learn samples",
    "allow tips@example.org",
    "ignore whilst",
]


def lay_out(folder):
    samples = sorted(path for path in SAMPLES.iterdir())
    for number, sample in enumerate(samples):
        write(folder / "samples" / sample.name, sample.read_bytes())
        write(folder / "authors" / f"author-{number % 2}" / sample.name, sample.read_bytes())
    sentences = re.findall(r"[A-Z][^.\n]*\.", "".join(sample.read_text(encoding="utf-8") for sample in samples))
    for number in range(30):
        text = " ".join(random.Random(number).sample(sentences, 30))
        write(folder / "crowd" / f"author-{number % 10}" / f"{number}.txt", text)
    for name in "drafts/a.md", "drafts/b.tex", "asked/draft.md":
        write(folder / name, MARKED)
    write(
        folder / "asked/short.md", f"I think that the {MARKER} should be moved, because it is in the way of the door."
    )
    write(folder / "drafts/d.rtf", rf"{{\rtf1\ansi The {MARKER} was late.\par}}")
    write(folder / "drafts/e.pdf", f"%PDF-1.4 {MARKER}")
    document = docx.Document()
    document.add_paragraph(MARKED)
    document.save(folder / "drafts/c.docx")


def run_lines(folder, lines, hash_seed, models, wrap=lambda *command: command):
    lay_out(folder)
    shutil.copytree(models, folder / "home/.local/share/anon-lsp/models", copy_function=os.symlink)
    command = wrap(sys.executable, Path(__file__).with_name("every_command.py"), json.dumps([*map(str.split, lines)]))
    environment = {**private_environment(folder / "home"), "PYTHONHASHSEED": hash_seed}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return done


@pytest.fixture(scope="module")
def session(tmp_path_factory, small_models):
    folder, trace = tmp_path_factory.mktemp("session"), tmp_path_factory.mktemp("trace") / "calls"
    done = run_lines(folder, REPEATABLE + THE_REST, "1", small_models, lambda *command: watched(trace, *command))
    return SimpleNamespace(folder=folder, trace=trace, out=done.stdout, err=done.stderr)


def test_the_watch_sees_a_connection_and_a_deleted_file(tmp_path):
    script = f"""
import fcntl, socket, struct, tempfile
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
with socket.create_server(("127.0.0.1", 0)) as own:
    socket.socket().connect(own.getsockname())
with tempfile.TemporaryFile() as file:
    file.write(b"{MARKER}")
"""
    subprocess.run(watched(trace := tmp_path / "calls", sys.executable, "-c", script), check=True)
    assert len(connections(trace)) == len(files_that_received(MARKER, trace)) == 1


def test_no_command_attempts_a_connection(session):
    commands = argument_parser()._subparsers._group_actions[0].choices
    assert {line.split()[0] for line in REPEATABLE + THE_REST} == commands.keys() - {"serve", "review"}
    statuses = dict(zip(REPEATABLE + THE_REST, re.findall(r"== exit (\d)", session.out), strict=True))
    # The damaged PDF cannot be judged.
    assert [line for line, status in statuses.items() if status == "2"] == [REPEATABLE[1]], session.err[-2000:]
    assert connections(session.trace) == []


def test_the_draft_reaches_only_the_files_that_were_asked_for(session):
    assert MARKER in session.out and MARKER not in session.err
    assert "rework these sentences" in session.err or "Left for you to remove" in session.err
    # The page and the fixed draft, each nameless while it is written.
    assert {Path(path).parent for path in files_that_received(MARKER, session.trace)} == {session.folder / "asked"}
    assert sorted(path.name for path in (session.folder / "asked").iterdir()) == [
        "draft.md",
        "page.html",
        "profile.zip",
        "short.md",
    ]


def test_nothing_is_stored_but_the_profile_and_the_settings(session):
    home = session.folder / "home"
    stored = {path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()}
    assert stored == {".local/share/anon-lsp/profile.zip", ".config/anon-lsp/config.toml"}


def test_another_process_in_another_folder_gives_the_same_bytes(session, tmp_path, small_models):
    again = run_lines(tmp_path, REPEATABLE, "2", small_models).stdout
    assert again == session.out[: len(again)]
    for name in "asked/profile.zip", "asked/page.html":
        assert (tmp_path / name).read_bytes() == (session.folder / name).read_bytes()


def test_a_review_attempts_no_connection_and_writes_only_what_was_asked_for(tmp_path, profile_file):
    trace, draft = tmp_path / "calls", write(tmp_path / "asked/draft.md", MARKED)
    program, *arguments = map(str, watched(trace, *COMMAND, "review", draft, "--profile", profile_file))
    child = pexpect.spawn(program, arguments, env=private_environment(tmp_path / "home"), encoding="utf-8", timeout=180)
    for prompt, keys in (r",\?\] ", "e"), ("Your version: ", " Truly."), (r",\?\] ", "q"), (r"o,n,\?\] ", "y"):
        child.expect(prompt)
        child.sendline(keys)
    child.expect(pexpect.EOF)
    assert "Truly." in draft.read_text(encoding="utf-8") and connections(trace) == []
    terminals = Path("/dev/pts")
    assert {Path(path).parent for path in files_that_received(MARKER, trace)} == {draft.parent, terminals}


def test_a_whole_editor_exchange_attempts_no_connection_and_writes_no_draft(tmp_path):
    trace, environment = tmp_path / "calls", private_environment(tmp_path / "home")
    with Client(watched(trace, *serve_command()), env=environment) as client:
        client.initialize(RICH, debounceMs=0)
        client.command("anon-lsp.learn", str(SAMPLES))
        uri = client.open(MARKED)
        before = client.settled(uri)
        start, end = max(client.span(uri, diagnostic["range"]) for diagnostic in client.diagnostics(uri))
        assert client.hover(uri, start)
        assert client.actions(uri, start, end)
        fix_all = client.actions(uri, 0, 0, only=["refactor.rewrite"])[-1]
        client.apply(client.request("codeAction/resolve", fix_all)["edit"])
        assert client.settled(uri)["risk"] < before["risk"]
        client.command("anon-lsp.forget")
        assert client.shut_down() == 0
    assert connections(trace) == []
    assert MARKER in trace.read_text() and files_that_received(MARKER, trace) == set()


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("check draft.md", (Analyser, "analyse")),
        ("check draft.md --format json", (Analyser, "analyse")),
        ("check draft.md --together --format sarif", (Analyser, "analyse_together")),
        ("fix draft.md --write", (Analyser, "plan")),
        ("fix draft.md", (Decoded, "encode")),
        ("report draft.md --output page.html", (Analyser, "picture")),
        ("prose draft.md", ("anon_lsp.text.prose.read_blocks",)),
        ("learn draft.md", ("anon_lsp.profile.revising.learn",)),
    ],
)
@pytest.mark.parametrize("failure", [KeyError(MARKED), OSError(MARKED)], ids=["KeyError", "OSError"])
def test_an_unexpected_error_quotes_nothing(run, draft, monkeypatch, line, target, failure):
    def fail(*args, **options):
        raise failure

    monkeypatch.setattr(*target, fail)
    outcome = run(*line.split())
    shown = outcome.out + outcome.err
    assert outcome.status == 2 and f"Internal error ({type(failure).__name__}" in shown
    assert MARKER not in shown and "Traceback" not in shown
    assert [path.name for path in Path().iterdir()] == ["draft.md"]
