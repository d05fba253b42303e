"""The profile and the settings, as they come, change and go under a running server."""

import shutil
import stat
from pathlib import Path

import pytest

from tests.lsp.client import RICH, ReplyError
from tests.lsp.workplace import DRAFT, SAMPLES


def messages(client):
    return [message["message"] for message in client.sent("window/showMessage")]


def after(client, uri, change, **wanted):
    since = len(client.received)
    change()
    return client.settled(uri, since, **wanted)


def test_from_no_profile_to_learning_to_forgetting(launch, tmp_path):
    client = launch()
    client.initialize(RICH)
    uri, second = client.open(DRAFT), client.open(DRAFT)
    assert client.settled(uri)["verdict"] == client.settled(second)["verdict"] == "no-profile"
    assert ["anon-lsp learn" in message for message in messages(client)] == [True]
    assert len(client.diagnostics(uri)) > 1
    client.close(second)

    with pytest.raises(ReplyError, match="nowhere"):
        client.command("anon-lsp.learn", str(tmp_path / "nowhere"))
    assert after(client, uri, lambda: client.command("anon-lsp.learn", SAMPLES.as_uri()))["risk"]
    bars = [progress["value"] for progress in client.sent("$/progress")]
    assert "Learning how you write" in [bar.get("title") for bar in bars]

    page = Path(client.command("anon-lsp.openReport", uri)["path"])
    assert client.sent("window/showDocument") == [{"uri": page.as_uri(), "external": True}]
    assert "<svg" in page.read_text(encoding="utf-8")
    assert stat.S_IMODE(page.stat().st_mode) == 0o600

    stored = page.with_name("profile.zip")
    whole = stored.read_bytes()
    damaged = after(client, uri, lambda: stored.write_bytes(whole[:100]), verdict="no-profile")
    assert "damaged" in damaged["reason"] and "damaged" in client.diagnostics(uri)[0]["message"]
    assert after(client, uri, lambda: stored.write_bytes(whole), verdict="exposed")

    assert after(client, uri, lambda: client.command("anon-lsp.forget"))["verdict"] == "no-profile"
    assert not page.parent.exists()


def test_samples_are_learned_without_the_draft_and_nothing_is_stored(launch, tmp_path, analyser):
    samples = shutil.copytree(SAMPLES, tmp_path / "samples")
    (samples / "draft.md").write_text(DRAFT, encoding="utf-8")
    client = launch("--samples", samples)
    client.initialize()
    risk = client.settled(client.open(DRAFT, (samples / "draft.md").as_uri()))["risk"]
    assert risk == pytest.approx(analyser.analyse(DRAFT, "markdown").risk, abs=0.02)
    assert [path for path in (tmp_path / "home").rglob("*") if path.is_file()] == []


def test_settings_take_effect_and_bad_ones_are_named(launch, tmp_path, profile_file):
    client = launch("--profile", profile_file)
    client.initialize(debounceMs=0, debounce=5, quotesAreMine="yes")
    text = f"{DRAFT}\n\nWrite to someone@example.org.\n"
    uri = client.open(text, (tmp_path / "draft.md").as_uri())
    before = client.settled(uri)
    assert "'debounce'" in messages(client)[0] and "quotesAreMine" in messages(client)[1]

    def run(title, start, end):
        command = next(a["command"] for a in client.actions(uri, start, end) if a["title"].startswith(title))
        return after(client, uri, lambda: client.command(command["command"], *command["arguments"]))

    def underlined():
        spans = [client.span(uri, found["range"]) for found in client.diagnostics(uri) if found["code"] == "style"]
        return {text[start:end].lower(): (start, end) for start, end in spans}

    address = text.index("someone@")
    assert run("Allow", address, address)["leaks"] == before["leaks"] - 1
    word, span = next(item for item in underlined().items() if item[0].isalpha())
    assert run("Ignore", *span)["risk"] == pytest.approx(before["risk"])
    assert word not in underlined()
    assert word in (tmp_path / "home/config/anon-lsp/config.toml").read_text(encoding="utf-8")

    habits = [habit["name"] for habit in client.command("anon-lsp.summary")["habits"]]
    change = {"settings": {"anon-lsp": {"ignoredHabits": habits[:1]}, "other-server": {"x": 1}}}
    after(client, uri, lambda: client.notify("workspace/didChangeConfiguration", change))
    assert habits[0] not in [habit["name"] for habit in client.command("anon-lsp.summary")["habits"]]

    project_file = tmp_path / "anon-lsp.toml"
    broken = after(client, uri, lambda: project_file.write_text("quotes_are_mien = true"), verdict="unreadable")
    assert "quotes_are_mien" in broken["reason"]
    assert after(client, uri, project_file.unlink, verdict=before["verdict"])
