"""The files that the arguments stand for."""

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from anon_lsp.errors import UserError, explain
from anon_lsp.samples.documents import DOCUMENT_SUFFIXES
from anon_lsp.samples.drafts import DraftFile, read_draft
from anon_lsp.text.syntaxes import EXTENSIONS

STDIN = "-"
DRAFT_SUFFIXES = frozenset({*EXTENSIONS, *DOCUMENT_SUFFIXES})


class Target(NamedTuple):
    path: str  # as it was given
    problem: str = ""  # why there is nothing to read
    piped: DraftFile | None = None  # a pipe can be read only once, and only by this process


@dataclass
class Selection:
    targets: list[Target] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # in folders: linked folders, and other kinds of file


def open_draft(path: Path, syntax: str | None) -> DraftFile:
    try:
        return read_draft(path, syntax)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def select(arguments: Iterable[str], syntax: str | None) -> Selection:
    """An argument that yields no file is itself a target, so that a gate cannot pass on nothing."""
    selection = Selection()
    for argument in arguments:
        if argument == STDIN or os.path.lexists(argument) or glob.escape(argument) == argument:
            found, nothing = list(_files(argument, selection)), "This folder holds no drafts."
        else:
            matches = sorted(glob.glob(os.path.expanduser(argument), recursive=True))
            # `**` matches a folder and also the files in it.
            found = list(dict.fromkeys(target for match in matches for target in _files(match, selection)))
            nothing = "No file matches this pattern."
        selection.targets += found or [Target(argument, nothing)]
    read_once = {target: _with_pipe_read(target, syntax) for target in dict.fromkeys(selection.targets)}
    selection.targets = [read_once[target] for target in selection.targets]
    chosen = {target.path for target in selection.targets}
    selection.passed_over = sorted(set(selection.passed_over) - chosen)
    return selection


def _with_pipe_read(target: Target, syntax: str | None) -> Target:
    if target.problem or (target.path != STDIN and not _is_special(target.path)):
        return target
    try:
        return target._replace(piped=read_draft(Path(target.path), syntax))
    except Exception as error:
        return target._replace(problem=explain(error))


def _is_special(path: str) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def _files(path: str, selection: Selection) -> Iterator[Target]:
    if path == STDIN or not os.path.isdir(path):
        yield Target(path)
        return
    failures: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=failures.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        selection.passed_over += filter(os.path.islink, (os.path.join(folder, name) for name in folders))
        for name in sorted(name for name in names if not name.startswith(".")):
            file = os.path.join(folder, name)
            # Reading a named pipe would wait for ever. A broken link is kept, to be reported.
            if Path(name).suffix.lower() in DRAFT_SUFFIXES and not _is_special(file):
                yield Target(file)
            else:
                selection.passed_over.append(file)
    for failure in failures:
        yield Target(failure.filename, f"This folder cannot be read: {failure.strerror}.")
