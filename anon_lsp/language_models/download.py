"""Fetches files whose hashes are known. Only the build and `anon-lsp models add` may import this."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import requests

from anon_lsp.errors import UserError

T = TypeVar("T")

# Seconds before each new try.
PAUSES = (1.0, 3.0, 9.0)
_TIMEOUT = 60
_CHUNK = 1 << 16
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
_GIT_DIGEST = 40


class Expected(NamedTuple):
    name: str
    size: int
    # SHA-256, or the Git object's id, which is all that the hub gives for a small file.
    digest: str

    def matches(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        start = hashlib.sha1(b"blob %d\0" % self.size) if len(self.digest) == _GIT_DIGEST else hashlib.sha256()
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: start).hexdigest() == self.digest


class _Passing(Exception):
    """A failure that another try may not meet."""


def download(address: str, expected: Expected, folder: Path, progress: Callable[[int], None] = lambda _: None) -> Path:
    """Goes on from where an earlier call stopped. `progress` is told the bytes so far."""
    path = folder / expected.name
    folder.mkdir(parents=True, exist_ok=True)
    path.touch()

    def size() -> int:
        return path.stat().st_size

    def fetch_rest() -> None:
        reply = _get(address, {"Range": f"bytes={size()}-"} if size() else {})
        with reply, path.open("ab" if reply.status_code == requests.codes.partial_content else "wb") as file:
            for chunk in reply.iter_content(_CHUNK):
                file.write(chunk)
                if file.tell() > expected.size:
                    return
                progress(file.tell())

    if size() < expected.size:
        _retrying(address, fetch_rest, size)
    if not expected.matches(path):
        path.unlink()
        raise UserError(f"{expected.name} from {_host(address)} does not have the expected hash, so it was deleted.")
    return path


def fetch_json(address: str) -> Any:
    return _retrying(address, lambda: _get(address, {}).json(), lambda: 0)


def _get(address: str, headers: dict[str, str]) -> requests.Response:
    # The request does not name this program, and `auth` keeps out any login that ~/.netrc holds.
    headers = {"Accept-Encoding": "identity", **headers}
    reply = requests.get(address, headers=headers, stream=True, timeout=_TIMEOUT, auth=lambda request: request)
    if reply.ok:
        return reply
    reply.close()
    if reply.status_code in _WORTH_RETRYING:
        raise _Passing(f"it answered {reply.status_code}")
    raise UserError(f"{address} is not there, or not open to all (the answer was {reply.status_code}).")


def _retrying(address: str, attempt: Callable[[], T], reached: Callable[[], int]) -> T:
    """A try that got further than any before does not count."""
    furthest, failures = reached(), 0
    while True:
        try:
            return attempt()
        except _Passing as error:
            cause = str(error)
        except requests.exceptions.SSLError:
            cause = "its certificate is not trusted"
        except requests.RequestException:
            cause = "the connection failed"
        if reached() > furthest:
            furthest, failures = reached(), 0
        if failures == len(PAUSES):
            raise UserError(f"Could not download from {_host(address)}: {cause}. Check the network and try again.")
        time.sleep(PAUSES[failures])
        failures += 1


def _host(address: str) -> str | None:
    return urlsplit(address).hostname
