"""The review, the preview and rewrites, as a plug-in that draws cards sees them."""

import os
import shutil

import pytest

from tests.language_models.real_models import small_models  # noqa: F401
from tests.lsp.client import RICH, ReplyError
from tests.lsp.workplace import DRAFT


@pytest.fixture
def client(launch, profile_file):
    client = launch("--profile", profile_file)
    client.initialize(RICH, debounceMs=0, showsCards=True)
    return client


def answer(client, uri, card, choice, edits=False, **more):
    since = len(client.received)
    arguments = [uri, {"card": card["id"], "choice": choice, **more}]
    number = client.ask("workspace/executeCommand", {"command": "anon-lsp.decide", "arguments": arguments})
    if edits:
        client.apply(client.notification("workspace/applyEdit", since)["edit"])
    return client.reply(number, since)


def test_an_unticked_change_is_left_out_and_not_offered_again(client):
    uri = client.open(DRAFT)
    client.settled(uri)
    card = client.command("anon-lsp.fixAll", uri)["card"]
    number, unticked = next((n, c) for n, c in enumerate(card["changes"]) if ["whilst", "removed"] in c["pieces"])
    start, _ = client.span(uri, unticked["range"])
    assert client.texts[uri] == DRAFT
    answer(client, uri, card, "apply", edits=True, without=[number])
    assert client.texts[uri] != DRAFT and DRAFT[start : start + 12] in client.texts[uri]
    with pytest.raises(ReplyError, match="has passed"):
        answer(client, uri, card, "apply")


def test_an_edit_that_the_editor_declines_is_asked_about_again(client):
    uri = client.open(DRAFT)
    card = client.command("anon-lsp.review", uri)
    while not card["heading"].startswith("Small edit"):
        card = answer(client, uri, card, "refuse")
    client.applies_edits = False
    assert answer(client, uri, card, "option1")["range"] == card["range"]


def test_a_rewrite_needs_the_model_and_then_is_only_offered(client, tmp_path, small_models):  # noqa: F811
    text = "We waited in the yard whilst the tank drained."
    uri, start = client.open(text), {"line": 0, "character": 0}
    assert [choice["needs"] for choice in client.command("anon-lsp.rewrite", uri, start)["choices"]] == ["model", ""]
    shutil.copytree(small_models, tmp_path / "home/data/anon-lsp/models", copy_function=os.symlink)
    card = client.command("anon-lsp.rewrite", uri, start)
    assert not card["busy"] and not client.sent("workspace/applyEdit")
    options = [choice for choice in card["choices"] if choice["pieces"]]
    assert 1 <= len(options) <= 3 and any(mark == "added" or mark == "removed" for _, mark in options[0]["pieces"])
    answer(client, uri, card, "option1", edits=True)
    assert client.texts[uri] != text and "tank" in client.texts[uri]
