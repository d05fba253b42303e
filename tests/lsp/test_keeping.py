"""What is kept about the writer, as an editor shows and changes it."""

import pytest

from tests.lsp.client import RICH, ReplyError
from tests.lsp.workplace import DRAFT, SAMPLES
from tests.samples.writing import ME, mbox, message, prose, write


def test_colleagues_stay_and_a_wrong_profile_can_be_taken_back(launch, tmp_path):
    mails = [message(paragraph, f"Jane Doe <{ME}>") for paragraph in prose(0, 1700).split("\n\n")]
    write(tmp_path, {f"team/{n}/a.txt": prose(n, 300) for n in (1, 2)})
    write(tmp_path, {"wrong.mbox": mbox([*mails, message("Thanks.", "desk@example.org")])})
    client = launch()
    client.initialize(RICH, onlyWhenAsked=True)

    def profile():
        return client.command("anon-lsp.stored")["profile"]

    assert profile() is None
    assert not client.command("anon-lsp.learn", str(SAMPLES))["replaced"]
    assert profile()["lineup"].startswith("You and 9 strangers")
    client.command("anon-lsp.learn", {"others": str(tmp_path / "team")})
    right = profile()
    assert right["lineup"].startswith("You, 2 colleagues and 7 strangers")

    assert client.command("anon-lsp.learn", str(tmp_path / "wrong.mbox"))["replaced"]
    assert client.sent("window/showMessageRequest")[0]["actions"][0] == {"title": ME}
    assert "by Jane Doe" in profile()["writer"] and profile()["lineup"] == right["lineup"]
    client.command("anon-lsp.undoLearn")
    assert profile() == right
    client.command("anon-lsp.learn", {"keepOthers": False})
    assert profile()["others"] == 0


def test_a_leak_with_no_place_in_the_text_can_be_allowed_and_that_taken_back(plain, tmp_path):
    uri = plain.open(f"me@example.org wrote.\n\n{DRAFT}", (tmp_path / "for desk@example.org .md").as_uri())
    leaks = plain.settled(uri)["leaks"]

    def leaks_after(command, *arguments):
        since = len(plain.received)
        plain.command(command, *arguments)
        return plain.settled(uri, since)["leaks"]

    allow = next(a["command"] for a in plain.actions(uri, 0, 0) if a["title"].startswith("Allow “desk@"))
    assert leaks_after(allow["command"], *allow["arguments"]) == leaks - 1
    (entry,) = plain.command("anon-lsp.stored")["lists"]
    assert entry == {"key": "allowed", "label": "Allowed", "text": "desk@example.org"}
    assert leaks_after("anon-lsp.unlist", entry["key"], entry["text"]) == leaks
    with pytest.raises(ReplyError, match="The lists are"):
        plain.command("anon-lsp.unlist", "debounce_ms", "1")
