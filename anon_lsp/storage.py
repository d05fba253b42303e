"""Where things are kept, and how they are written."""

import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from anon_lsp.errors import UserError

_PACKAGE = Path(__file__).parent
# A wheel holds the models inside the package; a checkout, beside it.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
LEXICONS = MODELS / "lexicons"
OWNER_ONLY = 0o600
_RANDOM_BYTES = 8
_ACL = "system.posix_acl_access"


def data_folder() -> Path:
    return platformdirs.user_data_path("anon-lsp", appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path("anon-lsp", appauthor=False)


def default_profile() -> Path:
    return data_folder() / "profile.zip"


def lexicon_rows(name: str) -> list[list[str]]:
    """The tab-separated rows of a word list, less blank lines and # comments."""
    lines = (LEXICONS / name).read_text(encoding="utf-8").split("\n")
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def write_atomically(path: Path, content: bytes, mode: int = OWNER_ONLY) -> None:
    """Leaves the old file whole or the new one whole, whenever the process dies or the disk fills."""
    with _failing_clearly(path):
        target = _real_file(path)
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _replacement(target, content) as descriptor:
            _set_mode(descriptor, mode)


def rewrite_atomically(path: Path, old: bytes, new: bytes) -> None:
    """As `write_atomically`, for a writer's file: it keeps its permissions, and must still be `old`."""
    with _failing_clearly(path):
        target = _real_file(path)
        if not os.access(target, os.W_OK):
            raise UserError(f"{path} is read-only, so it was left as it is.")
        with _replacement(target, new) as descriptor:
            _copy_permissions(target, descriptor)
            if target.read_bytes() != old:
                raise UserError(f"{path} changed in the meantime, so it was left as it is. Try again.")


def leftovers(path: Path) -> list[Path]:
    """Unfinished copies from a process that was killed. The next write to `path` deletes them."""
    return sorted(path.parent.glob(_temporary_name(glob.escape(path.name[:40]), "[0-9a-f]" * 2 * _RANDOM_BYTES)))


def _temporary_name(stem: str, random_part: str) -> str:
    return f".{stem}.{random_part}.part"


def _real_file(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not an ordinary file, so it cannot be replaced.")
    return target


@contextmanager
def _failing_clearly(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{path} could not be written: {error.strerror}. Nothing was changed.") from None


@contextmanager
def _replacement(target: Path, content: bytes) -> Iterator[int]:
    """Yields the new file's descriptor once it is on the disk, and then puts it in place."""
    for leftover in leftovers(target):
        leftover.unlink(missing_ok=True)
    temporary = target.with_name(_temporary_name(target.name[:40], os.urandom(_RANDOM_BYTES).hex()))
    nameless = _open_nameless(target.parent)
    try:
        with open(temporary, "xb", opener=_owner_only) if nameless is None else open(nameless, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            yield file.fileno()
            if nameless is not None:
                # Python follows the link only if given a dir_fd, which an absolute path then ignores.
                os.link(f"/proc/self/fd/{nameless}", temporary, src_dir_fd=nameless)
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    """A file that vanishes with the process, where the system and the file system have such."""
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, OWNER_ONLY)
    return None


def _owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, OWNER_ONLY)


def _set_mode(descriptor: int, mode: int) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # a FAT-formatted stick has no modes
            os.fchmod(descriptor, mode)


def _copy_permissions(source: Path, descriptor: int) -> None:
    status = source.stat()
    mode = stat.S_IMODE(status.st_mode)
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.fchown(descriptor, status.st_uid, -1)
        try:
            os.fchown(descriptor, -1, status.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # else those rights would pass to another group
    if sys.platform == "linux":
        with suppress(OSError):  # most files have no access control list
            os.setxattr(descriptor, _ACL, os.getxattr(source, _ACL))
    _set_mode(descriptor, mode)
