"""What the protocol's specification, and the platforms, ask of a server."""

import os
import sys

import pytest

from anon_lsp.lsp.draft import path_of
from tests.cli.harness import DRAFT


def opened(client):
    uri = client.open(DRAFT)
    client.settled(uri)
    return uri


def first_fixable(client, uri):
    spans = (client.span(uri, diagnostic["range"]) for diagnostic in client.diagnostics(uri)[1:])
    return next(span for span in spans if any("edit" in action for action in client.actions(uri, *span)))


def test_only_a_client_that_declares_document_changes_gets_them(plain, rich):
    for client, form in (plain, "changes"), (rich, "documentChanges"):
        uri = opened(client)
        action = client.actions(uri, *first_fixable(client, uri))[0]
        assert list(action["edit"]) == [form]
        client.apply(action["edit"])
        assert client.texts[uri] != DRAFT


def test_an_edit_that_the_client_declines_is_not_reported_as_made(plain, monkeypatch):
    monkeypatch.setattr(plain, "applies_edits", False)
    assert plain.command("anon-lsp.fixAll", opened(plain)) == {"changes": 0}
    assert plain.sent("workspace/applyEdit")
    assert "did not make the change" in plain.sent("window/showMessage")[-1]["message"]


def test_a_selection_of_one_character_is_a_cursor(plain):
    uri = opened(plain)
    _, end = first_fixable(plain, uri)
    as_cursor, as_selection = ([a["title"] for a in plain.actions(uri, end, end + n)] for n in (0, 1))
    assert as_selection == as_cursor and len(as_cursor) > 1


def test_unknown_enumeration_values_are_accepted(launch, profile_file):
    client = launch("--profile", profile_file)
    capabilities = {
        "textDocument": {
            "hover": {"contentFormat": ["asciidoc", "markdown"]},
            "documentSymbol": {"symbolKind": {"valueSet": [1, 99]}},
            "publishDiagnostics": {"tagSupport": {"valueSet": [1, 7]}},
        },
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
    }
    client.initialize(capabilities)
    uri = opened(client)
    assert client.hover(uri, 0)["contents"]["kind"] == "markdown"
    diagnostic = {"range": client.range(uri, 0, 1), "message": "", "severity": 9, "tags": [7]}
    context = {"diagnostics": [diagnostic], "triggerKind": 5}
    params = {"textDocument": {"uri": uri}, "range": client.range(uri, *first_fixable(client, uri)), "context": context}
    assert client.request("textDocument/codeAction", params)


@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
def test_descriptor_0_is_off_the_pipe(plain):
    assert os.readlink(f"/proc/{plain.process.pid}/fd/0") == os.devnull


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/My%20Drafts/tip%20%C3%A9%23%25.md", "c:/My Drafts/tip é#%.md"),  # VS Code
        ("file:///C:/My%20Drafts/tip.md", "c:/My Drafts/tip.md"),  # Neovim, Helix
        ("file://server/share/tip.md", "//server/share/tip.md"),
        ("file:///drafts/a;b.md", "/drafts/a;b.md"),
    ],
)
def test_a_uri_is_read_as_each_editor_writes_it_and_comes_back_unchanged(plain, uri, path):
    assert path_of(uri).as_posix() == path
    assert plain.settled(plain.open(DRAFT, uri))["risk"]
