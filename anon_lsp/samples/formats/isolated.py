"""Runs a reader in a process of its own, so that a crash, a bomb or an endless loop costs one file.

The document and its text pass through pipes alone.
"""

import json
import subprocess
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from importlib import import_module

from anon_lsp.errors import UserError
from anon_lsp.samples.parts import Embedded, Extracted, Part

MAX_SECONDS = 60
MAX_MEMORY_BYTES = 2**30


def read_isolated(reader: str, data: bytes) -> Extracted:
    """`reader` names a module of this package."""
    # -P: a module planted in the writer's folder is never imported.
    command = [sys.executable, "-P", "-m", __name__, reader]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise UserError(f"it takes more than {MAX_SECONDS} seconds to read") from None
    except subprocess.CalledProcessError:
        raise UserError("it is damaged, or unpacks to far more than any real document does") from None
    answer = json.loads(child.stdout)
    if isinstance(answer, str):
        raise UserError(answer)
    text, parts, embedded, sample = answer
    files = tuple(Embedded(place, b64decode(content), *rest) for place, content, *rest in embedded)
    return Extracted(text, tuple(Part(*item) for item in parts), files, sample)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would put the document on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is in force already, or macOS declines
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))


def _answer(reader: str) -> Extracted | str:
    _limit_resources()
    try:
        extracted: Extracted = import_module(f"{__package__}.{reader}").read(sys.stdin.buffer.read())
    except UserError as error:
        return str(error)
    return extracted


if __name__ == "__main__":
    json.dump(_answer(sys.argv[1]), sys.stdout, default=lambda data: b64encode(data).decode())
