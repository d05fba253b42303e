import re
import subprocess
from pathlib import Path

import docx
import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.fixing import Fixer
from anon_lsp.views.wording import percent
from tests.cli.harness import DRAFT, FRENCH, write
from tests.tools import need

SOURCE = DRAFT + "\nThe café was shut.\n"


def test_it_prints_the_text_and_closes_with_the_figures_of_a_full_check(run, draft):
    outcome = run("fix", draft)
    assert outcome.status == 0 and draft.read_bytes() == DRAFT.encode() != outcome.stdout
    before, after = run("check", draft, write("fixed.md", outcome.stdout), "--format", "json").json["files"]
    assert f"risk {percent(before['risk'])} before, {percent(after['risk'])} after" in outcome.err
    assert after["score"] < before["score"]


def test_the_next_step_points_at_sentences_of_the_fixed_file(run, draft, monkeypatch):
    fix = Fixer.run
    monkeypatch.setattr(Fixer, "run", lambda *args: fix(*args, limit=1))
    steps = run("fix", draft, "--write").err.partition("rework these sentences")[2]
    first = run("check", draft, "--format", "json").json["files"][0]["sentences"][0]
    above = draft.read_bytes().decode()[: first["start"]].split("\n")
    assert steps.split("\n")[1] == f"draft.md:{len(above)}:{len(above[-1]) + 1}: {first['advice']}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encoding_and_line_ends_are_kept(run, draft, encoding):
    write(draft, SOURCE.replace("\n", "\r\n").encode(encoding))
    printed = run("fix", draft).stdout
    assert printed != draft.read_bytes()
    assert run("fix", draft, "--write").stdout == b""
    text = draft.read_bytes().decode(encoding)
    assert draft.read_bytes() == printed == text.encode(encoding)
    assert "café" in text and not re.search(r"(?<!\r)\n", text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_the_diff_patches_the_file_as_it_was_saved(run, draft, encoding):
    write(draft, SOURCE.replace("\n", "\r\n").encode(encoding))
    expected, diff = run("fix", draft).stdout, run("fix", draft, "--diff").stdout
    subprocess.run([need("patch"), "--binary", "--fuzz=0", "-p0"], input=diff, check=True)
    assert draft.read_bytes() == expected


def test_a_file_saved_while_it_works_is_not_overwritten(run, draft, monkeypatch):
    plan = Analyser.plan
    monkeypatch.setattr(Analyser, "plan", lambda *a, **k: write(draft, "Saved again.") and plan(*a, **k))
    outcome = run("fix", draft, "--write")
    assert outcome.status == 2 and "changed in the meantime" in outcome.err
    assert draft.read_text() == "Saved again."


def test_a_short_draft_from_standard_input_is_fixed_without_a_risk(run, draft):
    short = " ".join(DRAFT.split(" ")[:45]).encode()
    outcome = run("fix", "-", "--syntax", "markdown", stdin=short)
    assert outcome.status == 0 and outcome.stdout not in (short, b"")
    assert "risk is unknown" in outcome.err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("letter.rtf", r"{\rtf1\ansi We met at noon.\par}", "anon-lsp prose"),
        ("french.md", FRENCH, "English"),
        ("binary.md", bytes(range(256)), "binary.md: "),
    ],
    ids=["document", "french", "binary"],
)
def test_what_cannot_be_fixed_is_refused(run, draft, name, content, cause):
    original = write(name, content).read_bytes()
    outcome = run("fix", name, "--write")
    assert (outcome.status, outcome.stdout) == (2, b"") and cause in outcome.err
    assert draft.with_name(name).read_bytes() == original


def test_it_needs_a_profile(run):
    outcome = run("fix", write("draft.md", DRAFT))
    assert (outcome.status, outcome.stdout) == (2, b"") and "anon-lsp learn" in outcome.err


@pytest.mark.parametrize("command", ["fix", "prose"])
def test_output_holds_the_bytes_that_would_be_printed_and_never_replaces_the_draft(run, draft, command):
    original = write(draft, DRAFT.replace("\n", "\r\n").encode("utf-16")).read_bytes()
    assert run(command, draft, "--output", "out.md").stdout == b""
    assert Path("out.md").read_bytes() == run(command, draft).stdout != original
    refused = run(command, draft, "--output", f"./{draft}")
    assert refused.status == 2 and "the draft itself" in refused.err and draft.read_bytes() == original


def test_a_document_gets_a_clean_copy_which_is_then_checked(run, draft):
    document = docx.Document()
    for paragraph in DRAFT.split("\n\n")[1:]:
        document.add_paragraph(" ".join(paragraph.split()))
    document.add_paragraph("Write to tips@example.org today.")
    document.core_properties.author = "Jane Doe"
    document.save("letter.docx")
    assert "Jane Doe" in run("check", "letter.docx").out
    for arguments in [], ["--write"], ["--output", "copy.txt"]:
        assert "--output COPY.docx" in run("fix", "letter.docx", *arguments).err
    outcome = run("fix", "letter.docx", "--output", "copy.docx")
    assert outcome.status == 0 and "1 leak." in outcome.err and "copy.docx:" in outcome.err
    assert "Jane Doe" not in run("check", "copy.docx").out
    assert run("prose", "copy.docx").out != run("prose", "letter.docx").out


def test_an_unknown_syntax_is_fixed_only_when_called_text(run, draft):
    path = write("post.wiki", DRAFT)
    refused = run("fix", path)
    assert refused.status == 2 and "--syntax text" in refused.err
    assert run("fix", path, "--syntax", "text").out not in ("", DRAFT)


def test_several_files_are_fixed_and_a_bad_one_stops_no_other(run, draft):
    second, expected = write("second.md", DRAFT), run("fix", draft).stdout
    assert "--write or --diff" in run("fix", draft, second).err
    assert run("fix", draft, second, "--diff").out.count("\n+++ ") == 2
    outcome = run("fix", draft, "missing.md", second, "--write")
    assert outcome.status == 2 and "missing.md" in outcome.err
    assert draft.read_bytes() == second.read_bytes() == expected
