"""What reaches the terminal. File names and a draft's words are printed as text, never as control codes."""

import json
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from anon_lsp.text.parser import Progress, no_progress

if TYPE_CHECKING:
    from rich.console import Console

_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def printable(text: str, keep: str = "") -> str:
    """Spells out what a terminal would obey or hide, such as escape codes and direction overrides."""
    if text.isprintable():
        return text
    return "".join(
        f"<U+{ord(c):04X}>" if c not in keep and unicodedata.category(c) in _UNSEEN_CATEGORIES else c
        for c in text
    )


def say(text: str = "") -> None:
    print(printable(text, keep="\n"))


def note(text: str) -> None:
    """To stderr, where no word of a draft may go."""
    print(printable(text, keep="\n"), file=sys.stderr)


def print_json(value: object) -> None:
    # ASCII only, so that the output is the same in every locale.
    print(json.dumps(value, indent=2, allow_nan=False))


def console(*, stderr: bool = False) -> "Console":
    """Reads no markup. Pass users' text through `printable` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On stderr, and only where a person is watching."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.progress import Progress as Bar

    with Bar(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
