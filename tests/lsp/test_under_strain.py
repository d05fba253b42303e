"""The server while its analysis is stuck or failing."""

import json
import sys

import pytest

from tests.lsp.client import DIAGNOSTICS, RICH, STATUS, ReplyError
from tests.lsp.workplace import DRAFT

MARKER = "zqxmarkerword"


@pytest.fixture
def client(launch, profile_file):
    return launch(command=[sys.executable, "-m", "tests.lsp.sabotaged_server", "serve", "--profile", profile_file])


def test_nothing_waits_for_the_model_or_for_a_long_analysis(client, tmp_path):
    loading, settling = tmp_path / "hold-load_models", tmp_path / "hold-settle"
    loading.touch()
    settling.touch()
    client.initialize(RICH, debounceMs=0)
    uri = client.open(DRAFT * 8)
    assert client.hover(uri, 0) is None
    assert client.actions(uri, 0, 0) == []
    assert client.notification(STATUS)["headline"] == "Checking…"

    loading.unlink()
    assert "Only the opening" in client.diagnostics(uri)[0]["message"]
    span = client.span(uri, client.diagnostics(uri)[1]["range"])
    client.wait_for(lambda m: m.get("method") == "$/progress" and m["params"]["value"].get("percentage") == 50)
    assert client.hover(uri, span[0])
    assert client.actions(uri, *span)
    client.edit(uri, 0, 0, "New. ")
    assert client.diagnostics(uri)
    assert not any(status["settled"] for status in client.sent(STATUS))

    settling.unlink()
    client.settled(uri)
    assert [status["version"] for status in client.sent(STATUS) if status["settled"]] == [1]
    number = client.ask("workspace/executeCommand", {"command": "anon-lsp.previewFixes"})
    client.notify("$/cancelRequest", {"id": number})
    with pytest.raises(ReplyError) as cancelled:
        client.reply(number)
    assert cancelled.value.code == -32800


def test_nothing_is_kept_of_messages_or_of_closed_drafts(client):
    def alive_after(drafts):
        for _ in range(drafts):
            uri = client.open(DRAFT[:400])
            for offset in range(10):
                client.edit(uri, offset, offset, "a")
                client.notify("$/setTrace", {"value": "off"})
                client.diagnostics(uri)
            client.hover(uri, 0)
            client.actions(uri, 0, 9)
            client.command("anon-lsp.fixAll")
            client.close(uri)
        return client.command("census")

    client.initialize(RICH, debounceMs=0)
    before, after = alive_after(2), alive_after(12)
    assert after["Analyser"] == 1
    for kind in ("Draft", "LiveDraft", "Snapshot", "Report", "Document", "Job", "Future", "Task"):
        assert after.get(kind, 0) <= before.get(kind, 0) + 4, kind


def test_no_word_of_a_draft_escapes_whatever_fails(client, tmp_path):
    client.initialize(RICH, debounceMs=0)
    client.notify("$/setTrace", {"value": "verbose"})
    text = f"The {MARKER} is here; {MARKER}@example.org.\n\n{DRAFT}"
    uri = client.open(text)
    assert client.settled(uri)["leaks"], client.stderr[-300:]
    bulk = next(action for action in client.actions(uri, 0, 0) if action["kind"] == "refactor.rewrite")

    def refused(ask, *arguments):
        with pytest.raises(ReplyError, match="Internal error"):
            ask(*arguments)

    def reported(notify, *arguments):
        since = len(client.received)
        notify(*arguments)
        client.wait_for(lambda message: "Internal error" in str(message), since)

    def retype():
        client.edit(uri, 0, 0, f"{MARKER} ", whole=True)

    def unreadable():
        retype()
        assert "Internal error" in client.settled(uri, verdict="unreadable")["reason"]

    trials = {
        "hover": lambda: refused(client.hover, uri, 5),
        "_menu": lambda: refused(client.actions, uri, 5, 5),
        "plan": lambda: refused(client.request, "codeAction/resolve", bulk),
        "code_lenses": lambda: refused(client.request, "textDocument/codeLens", {"textDocument": {"uri": uri}}),
        "picture": lambda: refused(client.command, "anon-lsp.openReport"),
        "check_replaceable": lambda: refused(client.command, "anon-lsp.learn", "samples"),
        "forget": lambda: refused(client.command, "anon-lsp.forget"),
        "change_list": lambda: [refused(client.command, f"anon-lsp.{c}", MARKER) for c in ("ignoreWord", "allow")],
        "named": lambda: [
            refused(client.command, f"anon-lsp.{name}")
            for name in ["turnOn", "turnOff", "summary", "showSummary", "reportPage", "fixAll", "previewFixes"]
        ],
        "open": lambda: reported(client.open, text),
        "close": lambda: reported(client.notify, "textDocument/didClose", {"textDocument": {"uri": uri}}),
        "reload_changed": lambda: reported(client.notify, "workspace/didChangeConfiguration", {"settings": {}}),
        "diagnostics": lambda: reported(retype),
        "update": unreadable,
        "settle": unreadable,
        "changed": lambda: reported(retype),
    }
    for name, trial in trials.items():
        (tmp_path / f"fail-{name}").write_text(MARKER)
        trial()
        (tmp_path / f"fail-{name}").unlink()
    client.send(f'{{"{MARKER}'.encode())
    for method in (MARKER, "textDocument/hover", "textDocument/didOpen", "workspace/executeCommand"):
        client.ask(method, {"command": MARKER, "textDocument": MARKER})
        client.notify(method, {"textDocument": MARKER})
    retype()
    assert client.settled(uri)["risk"]
    client.command("anon-lsp.showSummary")
    assert client.shut_down() == 0

    logged = [m for m in client.received if "error" in m or m.get("method") not in (None, DIAGNOSTICS)]
    assert MARKER not in json.dumps(logged)
    assert "Internal error (ValueError" in client.stderr and MARKER not in client.stderr
    assert [p for p in tmp_path.rglob("*") if p.is_file() and MARKER.encode() in p.read_bytes()] == []
