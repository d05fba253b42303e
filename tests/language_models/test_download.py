import hashlib
import random

import pytest

import hatch_build
from anon_lsp.errors import UserError
from anon_lsp.language_models.download import Expected, download

BODY = random.Random(0).randbytes(1 << 20)
FILE = Expected("file", len(BODY), hashlib.sha256(BODY).hexdigest())


@pytest.fixture
def fetch(local_hub, tmp_path):
    local_hub.files["file"] = BODY
    return lambda: download(f"{local_hub.address}/file", FILE, tmp_path).read_bytes()


def test_a_connection_that_keeps_breaking_still_delivers_each_byte_once(local_hub, fetch):
    local_hub.faults["file"] = [503, *["cut"] * 6]
    assert fetch() == BODY
    assert local_hub.asked_for("file")[-1]["Range"] == f"bytes={len(BODY) // 8 * 6}-"


@pytest.mark.parametrize("then", [None, "no ranges"])
def test_a_later_run_resumes(local_hub, fetch, then):
    local_hub.faults["file"] = ["cut", 503, 503, 503, then]
    with pytest.raises(UserError, match=r"Could not download from 127\.0\.0\.1: it answered 503"):
        fetch()
    assert fetch() == BODY
    assert local_hub.asked_for("file")[-1]["Range"] == f"bytes={len(BODY) // 8}-"


@pytest.mark.parametrize("served", [BODY[::-1], BODY * 2, BODY[:100]], ids=["other", "longer", "shorter"])
def test_other_bytes_are_refused_and_not_kept(local_hub, fetch, tmp_path, served):
    local_hub.files["file"] = served
    with pytest.raises(UserError, match="expected hash"):
        fetch()
    assert not list(tmp_path.iterdir())


def test_a_refusal_is_not_retried(local_hub, fetch):
    local_hub.faults["file"] = [403]
    with pytest.raises(UserError, match="403"):
        fetch()
    assert len(local_hub.requests) == 1


def test_a_request_names_neither_the_user_nor_the_program(local_hub, fetch, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login someone password placeholder")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("HF_TOKEN", "placeholder")
    fetch()
    (headers,) = local_hub.asked_for("file")
    assert "Authorization" not in headers and "anon" not in str(headers)


def test_the_build_retries_and_then_fails_with_one_line(local_hub, tmp_path):
    local_hub.faults["config.json"] = [502] * 9
    with pytest.raises(SystemExit) as stop:
        hatch_build.provide(tmp_path / "judge", hatch_build.make_judge, tmp_path / "scratch")
    assert stop.value.code == (
        "anon-lsp could not be built. Could not download from 127.0.0.1: it answered 502. "
        "Check the network and try again."
    )
    assert len(local_hub.requests) == 4 and not (tmp_path / "judge").exists()
