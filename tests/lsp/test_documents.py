"""Word-processor files, which the server reads by their paths."""

import pytest

from anon_lsp.lsp.document import SUFFIXES
from anon_lsp.samples.documents import DOCUMENT_SUFFIXES
from tests.lsp.client import ReplyError
from tests.lsp.workplace import EXAMPLE, write_docx


def turned_on(client, path):
    client.command("anon-lsp.turnOn", uri := path.as_uri())
    client.texts[uri], client.versions[uri] = "", 0
    return uri


def test_the_server_knows_every_kind_of_document():
    assert SUFFIXES == DOCUMENT_SUFFIXES


def test_a_document_has_its_own_result_which_follows_the_file(plain, tmp_path):
    uri = turned_on(plain, path := write_docx(tmp_path / "tip.docx", EXAMPLE))
    assert plain.settled(uri)["risk"]
    assert "Jane Doe" in [leak["text"] for leak in plain.command("anon-lsp.summary", uri)["leakFindings"]]
    with pytest.raises(ReplyError, match="clean copy"):
        plain.command("anon-lsp.fixAll", uri)
    write_docx(path, "Only this is left.")
    assert plain.settled(uri, verdict="too-short")["words"] == 4
    path.write_bytes(b"PK")
    assert "damaged" in plain.settled(uri, verdict="unreadable")["reason"]


def test_no_other_file_is_read_from_the_disk(plain, tmp_path):
    (tmp_path / "tip.md").write_text(EXAMPLE, encoding="utf-8")
    with pytest.raises(ReplyError, match="not open"):
        plain.command("anon-lsp.turnOn", (tmp_path / "tip.md").as_uri())
