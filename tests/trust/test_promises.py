"""Promises 3, 4 and 6, from the writer's side."""

import ast
import os
import re
import stat
from pathlib import Path

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.settings import PRIVATE_KEYS, load_settings, user_settings_file
from tests.cli.harness import DRAFT, FRENCH, ROOT, write

# "safe" may describe an edit, but never a draft or its writer.
COMFORT = re.compile(r"\banonymous\b|\bsafe\b(?! (?:fix|edit|rewrite|change))", re.IGNORECASE)
NEGATIONS = re.compile(r"\b(?:not|no|never|nor|neither|none|nobody|nothing|without|cannot)\b|n['’]t\b", re.IGNORECASE)


def test_fix_changes_only_the_writers_own_prose(run, draft):
    # A line that `fix` would change anywhere else.
    changed = set(DRAFT.split("\n")) - set(run("fix", draft).out.split("\n"))
    bait = max(sorted(line for line in changed if not set(line) & set('"“”`[]*$')), key=len)
    protected = [
        f"```\n{bait}\n```",
        f"> {bait}",
        f'"{bait}"',
        f"`{bait}`",
        f"<!-- {bait} -->",
        "(https://example.org/whilst;however?don't=1)",
        "Whilst & However Ltd",
        "1,204.50",
    ]
    source = DRAFT + (
        "\n{}\n\n{}\n\nShe wrote {} and typed {} as well.\n\n{}\n\n"
        "However, [the firm]{} of {} was not paid 1,204.50; it never is, and I do not know why.\n"
    ).format(*protected)
    fixed = run("fix", write(draft, source)).out
    assert fixed.count(bait) == source.count(bait) - 1
    assert [text for text in protected if text not in fixed] == []
    assert len(NEGATIONS.findall(fixed)) == len(NEGATIONS.findall(source))


def test_no_message_calls_anything_anonymous_or_safe():
    sentences = [(ROOT / "anon_lsp/views/page.html").read_text(encoding="utf-8").replace("fix.safe", "")]
    for module in (ROOT / "anon_lsp").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(module.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
        sentences += (text for text in texts if isinstance(text, str) and " " in text)
    assert len(sentences) > 100
    assert [sentence for sentence in sentences if COMFORT.search(sentence)] == []


@pytest.mark.parametrize(
    "content",
    ["", "Too few words.", FRENCH, "```\n" + "total += price * 2\n" * 99 + "```", b"\0\1\2" * 99],
    ids=["empty", "short", "french", "code", "binary"],
)
def test_what_cannot_be_judged_fails(run, draft, content):
    outcome = run("check", write(draft, content), "--format", "json")
    assert (outcome.status, outcome.json["files"][0]["risk"]) == (2, None)


def test_blending_in_comes_with_its_limits(run, draft, monkeypatch):
    monkeypatch.setattr(Analyser, "analyse", lambda *a, **k: Report(Verdict.BLENDS_IN, "Why.", 500, 0, 0.001))
    outcome = run("check", draft)
    assert outcome.status == 0 and "can still give you away" in outcome.out
    assert "risk <1%" in outcome.out


def test_ignoring_habits_buys_no_better_verdict(run, draft):
    (before,) = run("check", draft, "--format", "json").json["files"]
    run("ignore", "--habit", *(habit["name"] for habit in before["habits"]))
    (after,) = run("check", draft, "--format", "json").json["files"]
    assert after["findings"] != before["findings"]
    assert (after["verdict"], after["risk"]) == (before["verdict"], before["risk"])


def test_nothing_in_the_draft_or_its_folder_betrays_the_tool(run, draft):
    run("allow", "tips@example.org")
    run("ignore", "whilst")
    run("fix", draft, "--write")
    fixed = draft.read_text(encoding="utf-8")
    assert os.listdir() == ["draft.md"] and fixed != DRAFT
    assert "anon" not in fixed and "<!--" not in fixed
    assert all(character.isprintable() for character in set(fixed) - set(DRAFT))
    assert "whilst" in user_settings_file().read_text()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_users_settings_are_theirs_alone_even_when_made_by_hand(run):
    run("allow", "tips@example.org")
    path = user_settings_file()
    assert [stat.S_IMODE(entry.stat().st_mode) for entry in (path, path.parent)] == [0o600, 0o700]
    path.chmod(0o644)
    load_settings(None)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("key", [*sorted(PRIVATE_KEYS), "ignoredWords", "ignored-words"])
def test_a_projects_settings_cannot_hold_words_or_names(run, draft, key):
    write(Path("anon-lsp.toml"), f'{key} = ["quokka"]')
    outcome = run("check", draft)
    assert outcome.status == 2 and str(user_settings_file()) in outcome.err
    assert "quokka" not in outcome.out + outcome.err
