import json
import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import ExifTags, Image

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Finding, Report, Verdict
from anon_lsp.cli import processes
from anon_lsp.session.gate import outcome as outcome_of
from anon_lsp.text.spans import Span
from tests.cli.harness import COMMAND, DRAFT, FRENCH, SAMPLES, write

LEAK = "\n\nWrite to tips@example.org today.\n"


def entries(run, *arguments, **options):
    return run("check", *arguments, "--format", "json", **options).json["files"]


def test_json_keeps_the_contract(run, draft):
    source = "😀 " + DRAFT.replace("\n", "\r\n")
    outcome = run("check", write(draft, "\ufeff" + source), "--format", "json")
    (entry,) = outcome.json["files"]
    assert (outcome.status, entry["path"], entry["verdict"]) == (1, "draft.md", "exposed")
    assert entry["words"] > 150 and entry["reason"] and entry["score"] > 0
    assert entry["chance"] == 0.1 < entry["risk"]
    assert {"name", "present", "target", "you", "crowd"} <= entry["habits"][0].keys()
    for finding in entry["findings"]:
        assert {"kind", "index", "message"} <= finding.keys()
        assert source[finding["start"] : finding["end"]] == finding["text"]
    fix = next(fix for finding in entry["findings"] for fix in finding["fixes"])
    assert fix.keys() == {"id", "title", "safe", "risk", "edits"} and fix["id"]
    assert fix["edits"][0].keys() == {"start", "end", "text"}


def test_text_gives_the_verdict_then_five_habits_then_places(run, draft):
    write(draft, "😀\f\u2028 tips@example.org\r\r\n" + DRAFT)
    verdict, habits, findings = re.split("Top habits\n|Findings, strongest first\n", run("check", draft).out)
    assert verdict.startswith("draft.md: exposed · risk ")
    assert len(habits.strip().split("\n")) == 5
    assert findings.startswith("draft.md:1:5: leak: ")


def test_more_is_shown_on_request(run, draft):
    (entry,) = entries(run, draft)
    brief, full = run("check", draft).out, run("check", draft, "--all", "--analysts").out
    assert len(re.findall(r"^draft.md:\d+:\d+: ", full, re.MULTILINE)) == len([*entry["findings"], *entry["sentences"]])
    assert entry["analysts"]
    for view in entry["analysts"]:
        assert view["says"] in full and view["says"] not in brief


def test_the_summary_shows_only_fixes_that_the_full_list_would_offer(run, draft):
    brief, full = (set(re.findall(r"fix: .*", run("check", draft, *more).out)) for more in ((), ("--all",)))
    assert len(brief) > 3
    assert brief <= full


def test_a_new_process_on_every_core_gives_the_output_of_one(run, draft):
    alone = run("check", draft, "--format", "json", "--jobs", "1").json
    assert (
        json.loads(subprocess.run([*COMMAND, "check", draft, "--format", "json"], capture_output=True).stdout) == alone
    )


def test_a_bad_file_names_its_cause_and_stops_no_other(run, draft):
    os.mkdir("void")
    write("odd/anon-lsp.toml", "colour = 1")
    cases = {
        "missing.md": ("unreadable", "no such file"),
        write("empty.md", ""): ("too-short", "empty"),
        write("binary.md", bytes(range(256)) * 9): ("unreadable", "binary"),
        write("short.md", "It was raining, and so we stayed at home."): ("too-short", "words"),
        write("french.md", FRENCH): ("not-english", "english"),
        write("broken.docx", "not a zip"): ("unreadable", "damaged"),
        write("odd/post.md", DRAFT): ("unreadable", "colour"),
        "void": ("unreadable", "no drafts"),
        "*.tex": ("unreadable", "no file matches"),
    }
    outcome = run("check", *cases, draft, "--format", "json")
    *bad, good = outcome.json["files"]
    assert (outcome.status, outcome.err, good["verdict"]) == (2, "", "exposed")
    for entry, (path, (verdict, cause)) in zip(bad, cases.items(), strict=True):
        assert (entry["path"], entry["verdict"], entry["risk"]) == (str(path), verdict, None)
        assert cause in entry["reason"].lower()


def test_folders_and_patterns(run, draft):
    for name in "p/b.MD", "p/a[1].txt", "p/sub/c.tex", "p/.git/d.md", "p/photo.png":
        write(name, "A few words.")
    found = [os.path.normpath(name) for name in ("p/a[1].txt", "p/b.MD", "p/sub/c.tex")]
    outcome = run("check", "p", "p/**/*.tex", found[0], "--format", "json", "--jobs", "1")
    assert [os.path.normpath(entry["path"]) for entry in outcome.json["files"]] == [
        *found,
        found[2],
        found[0],
    ]
    assert "photo.png" in outcome.err


@pytest.mark.parametrize("name", ["notes.doc", "README", ".old/draft.md", "figure.svg", "table.csv"])
def test_a_folder_with_a_skipped_file_is_not_judged(run, draft, name):
    write("p/draft.md", DRAFT), write("p/photo.png", "x"), write("p/empty.log", ""), write("p/.gitignore", "*.log")
    assert run("check", "p").status == 1
    write(f"p/{name}", "A few words.")
    outcome = run("check", "p", "--format", "json", "--jobs", "1")
    (skipped,) = [entry for entry in outcome.json["files"] if entry["verdict"] == "unreadable"]
    assert outcome.status == 2 and name.split("/")[0] in skipped["path"] and "not checked" in skipped["reason"]


def test_a_picture_in_a_folder_is_passed_over_unless_it_names_somebody(run, draft):
    write("p/draft.md", DRAFT)
    picture, tags = Image.new("RGB", (4, 4)), Image.Exif()
    picture.save("p/photo.jpg")
    assert run("check", "p").status == 1
    tags[ExifTags.Base.Artist] = "Jane Doe"
    picture.save("p/photo.jpg", exif=tags)
    assert run("check", "p").status == 2


def test_analysts_with_no_weight_run_only_on_request_and_change_nothing(run, draft):
    (brief,), (full,) = entries(run, draft), entries(run, draft, "--analysts")
    assert all(view["weight"] for view in brief["analysts"]) and len(full["analysts"]) == 12
    assert full | {"analysts": [view for view in full["analysts"] if view["weight"]]} == brief


def test_standard_input_is_judged_like_a_file(run, draft):
    piped, filed = entries(run, "-", draft, "--syntax", "markdown", stdin=DRAFT.encode())
    assert piped == {**filed, "path": "-"}


def test_a_leak_counts_until_it_is_allowed(run, draft):
    write(draft, DRAFT + LEAK)

    def leaks():
        return [finding["text"] for finding in entries(run, draft)[0]["findings"] if finding["kind"] == "leak"]

    assert "tips@example.org" in leaks()
    run("allow", "tips@example.org")
    assert "tips@example.org" not in leaks()


def test_with_no_profile_it_says_how_to_make_one(run):
    outcome = run("check", write("draft.md", DRAFT))
    assert outcome.status == 2 and "no-profile" in outcome.out and "learn" in outcome.out


def test_a_profile_that_cannot_be_had_still_gives_json(run, draft):
    outcome = run("check", draft, "--profile", write("bad.zip", "junk"), "--format", "json")
    assert outcome.status == 2 and "damaged" in outcome.err
    assert outcome.json["files"][0]["verdict"] == "no-profile"


def test_samples_leave_out_the_draft_and_say_so(run, draft):
    outcome = run("check", draft, "--samples", SAMPLES, "--samples", draft, "--format", "json")
    assert "it is the draft" in outcome.err
    assert outcome.json["files"][0]["risk"] == pytest.approx(entries(run, draft)[0]["risk"], abs=0.02)


def test_posts_too_short_alone_are_judged_together(run, draft):
    words = DRAFT.split(" ")
    posts = [write(f"{n}.md", " ".join(words[n : n + 40])) for n in range(0, 360, 40)]
    outcome = run("check", *posts, "--together", "--format", "json")
    assert {entry["verdict"] for entry in outcome.json["files"]} == {"too-short"}
    assert (outcome.status, outcome.json["together"]["verdict"]) == (1, "exposed")


@pytest.mark.parametrize("method", dict.fromkeys([processes.START_METHOD, "spawn"]))
def test_several_processes_give_the_output_of_one(run, draft, monkeypatch, method):
    monkeypatch.setattr(processes, "START_METHOD", method)
    files = [draft, write("a.md", DRAFT[500:]), "missing.md", write("b.md", DRAFT[:-500] + LEAK)]
    assert entries(run, *files, "--jobs", "2") == entries(run, *files, "--jobs", "1")


@pytest.mark.skipif(processes.START_METHOD != "fork", reason="the fault is passed on by fork")
def test_a_worker_that_dies_fails_its_files(run, draft, monkeypatch):
    parent, analyse = os.getpid(), Analyser.analyse
    monkeypatch.setattr(Analyser, "analyse", lambda *a, **k: analyse(*a, **k) if os.getpid() == parent else os._exit(9))
    verdicts = [entry["verdict"] for entry in entries(run, draft, draft, draft, "--jobs", "2")]
    assert verdicts == ["exposed", "unreadable", "unreadable"]


BLENDS = Report(Verdict.BLENDS_IN, "", risk=0.05)
LEAKY = replace(BLENDS, findings=(Finding("leak", Span(0, 1), "x", -1, ""),))
UNEXAMINED = replace(BLENDS, findings=(Finding("leak", Span(0, 0), "x", -1, "", "not examined"),))
BORDERLINE = Report(Verdict.BORDERLINE, "", risk=0.2)
SHORT = Report(Verdict.TOO_SHORT, "")


@pytest.mark.parametrize(
    ("reports", "together", "status"),
    [
        ([BLENDS, BLENDS], None, 0),
        ([BLENDS, LEAKY], None, 1),
        ([BLENDS, UNEXAMINED], None, 2),
        ([BLENDS, BORDERLINE], None, 1),
        ([BORDERLINE, SHORT], None, 2),
        ([SHORT, SHORT], BLENDS, 0),
        ([BLENDS, BLENDS], BORDERLINE, 1),
        ([replace(SHORT, findings=LEAKY.findings)], BLENDS, 1),
        ([BLENDS, Report(Verdict.UNREADABLE, "")], BLENDS, 2),
    ],
)
def test_exit_status(reports, together, status):
    assert outcome_of(reports, together) == status


@pytest.mark.skipif(os.name != "posix", reason="needs odd file names")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_asked_not_to_and_never_the_users_codes(run, draft, monkeypatch, no_color):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    name = write("[red]a\x1b]0;t\x07.md", DRAFT + "\n<!-- [bold]\x1b[2J :smile: -->\n")
    shown = run("check", name).out
    assert "[red]a<U+001B>]0;t<U+0007>.md" in shown and "[bold]<U+001B>[2J :smile:" in shown
    assert ("\x1b" in shown) == (not no_color)
    assert "\x1b" not in re.sub(r"\x1b\[[\d;]*m", "", shown)
    assert "[bold]<U+001B>[2J" in run("fix", name).out
