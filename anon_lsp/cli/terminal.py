"""What reaches the terminal. File names and a draft's words are printed as text, never as control codes."""

import json
import logging
import os
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from anon_lsp.text.parser import Progress, no_progress
from anon_lsp.views.wording import printable

if TYPE_CHECKING:
    from rich.console import Console

_SECONDS_PER_FRAME = 0.1


def silence_libraries() -> None:
    """A library's warning may quote the text that it stumbled on."""
    warnings.simplefilter("ignore")
    logging.lastResort = logging.NullHandler()


def say(text: str = "") -> None:
    print(printable(text, keep="\n"))


def note(text: str) -> None:
    """To stderr, where no word of a draft may go."""
    print(printable(text, keep="\n"), file=sys.stderr)


def print_draft(text: str, encoded: bytes) -> None:
    """The exact bytes for a file or a pipe, and plain text for a terminal."""
    if sys.stdout.isatty():
        print(printable(text.replace("\r\n", "\n").replace("\r", "\n"), keep="\n\t"), end="")
    else:
        sys.stdout.buffer.write(encoded)
    sys.stdout.flush()


def as_json(value: object) -> str:
    # ASCII only, so that the output is the same in every locale.
    return json.dumps(value, indent=2, allow_nan=False)


def print_json(value: object) -> None:
    print(as_json(value))


def console(*, stderr: bool = False) -> "Console":
    """Reads no markup. Pass users' text through `printable` first."""
    from rich.console import Console

    return Console(
        stderr=stderr,
        color_system=None if os.environ.get("NO_COLOR") else "auto",  # left to itself, rich keeps bold type
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On stderr, and only where a person is watching."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.progress import BarColumn, TaskProgressColumn
    from rich.progress import Progress as Bar

    columns = label, BarColumn(), TaskProgressColumn()
    # Redrawn by the caller and not by a thread, which would make it unsafe to fork.
    with Bar(*columns, console=console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        drawn = 0.0

        def advance(done: int, total: int) -> None:
            nonlocal drawn
            if time.monotonic() - drawn > _SECONDS_PER_FRAME:
                bar.update(task, completed=done, total=total or None, refresh=True)
                drawn = time.monotonic()

        yield advance
