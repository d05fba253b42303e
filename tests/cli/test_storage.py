import os
import stat

import pytest

from anon_lsp import storage
from anon_lsp.errors import UserError
from tests.cli.harness import write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture(autouse=True, params=["nameless", "named"])
def kind_of_temporary_file(request, monkeypatch):
    if request.param == "named":
        monkeypatch.setattr(storage, "_open_nameless", lambda folder: None)


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "folder" / ("[long] " * 35), b"old")


def test_a_stored_file_is_private_even_if_the_old_one_was_not(file):
    storage.write_atomically(file, b"new")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)
    assert list(file.parent.iterdir()) == [file]


def test_rewriting_follows_links_and_keeps_permissions(file, tmp_path):
    file.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(file, 1234, 5678)
    before = file.stat()
    (link := tmp_path / "link").symlink_to(file)
    storage.rewrite_atomically(link, b"old", b"new")
    after = file.stat()
    assert link.is_symlink() and file.read_bytes() == b"new"
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)


def test_a_file_that_changed_is_left_alone(file):
    with pytest.raises(UserError, match="changed in the meantime"):
        storage.rewrite_atomically(file, b"older", b"new")
    assert [path.read_bytes() for path in file.parent.iterdir()] == [b"old"]


def test_only_ordinary_files_are_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(UserError, match="not an ordinary file"):
        storage.write_atomically(pipe, b"new")
    assert pipe.is_fifo()
