"""The files that the arguments stand for."""

import glob
import mimetypes
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from anon_lsp.errors import UserError, explain
from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.samples.containers.walk import parts_of_document
from anon_lsp.samples.documents import DOCUMENT_SUFFIXES, read_bytes
from anon_lsp.samples.drafts import DraftFile, parts_of_text, read_draft
from anon_lsp.samples.parts import Embedded, Extracted
from anon_lsp.settings import PROJECT_FILE, load_settings
from anon_lsp.text.syntaxes import EXTENSIONS

STDIN = "-"
DRAFT_SUFFIXES = frozenset({*EXTENSIONS, *DOCUMENT_SUFFIXES})
# What version control, file managers and this tool keep in a folder.
_BOOKKEEPING = frozenset(
    {
        ".git",
        ".gitattributes",
        ".gitignore",
        ".hg",
        ".jj",
        ".svn",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        PROJECT_FILE,
    }
)
_SKIPPED = (
    "It is no draft that can be read, so it was not checked, but it may hold text or name somebody. "
    "Look at it yourself, and then check only the drafts, as in 'posts/*.md'."
)


class Target(NamedTuple):
    path: str  # as it was given
    problem: str = ""  # why there is nothing to read
    piped: DraftFile | None = None  # a pipe can be read only once, and only by this process


@dataclass
class Selection:
    targets: list[Target] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # in folders: pictures and the like, which hold no writing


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
    chosen = {target.path for target in selection.targets if target.problem != _SKIPPED}
    selection.targets = [t for t in selection.targets if t.problem != _SKIPPED or t.path not in chosen]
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


def _holds_no_writing(path: str) -> bool:
    """An empty file; or a picture or a font, if what it says of itself names nobody."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return os.path.isfile(path)
    medium, _, variety = (mimetypes.guess_type(path)[0] or "").partition("/")
    if medium not in ("image", "font") or "xml" in variety:
        return False
    try:
        file = Embedded(path, read_bytes(Path(path)), routine=True)
        settings = load_settings(Path(path).parent)
        parts = (*parts_of_document(b"", Extracted("", embedded=(file,))), *parts_of_text("", "text", Path(path)))
    except UserError:
        return False
    return not LeakFinder((), settings.names, settings.allowed).in_properties(parts)


def _files(path: str, selection: Selection) -> Iterator[Target]:
    if path == STDIN or not os.path.isdir(path):
        yield Target(path)
        return
    failures: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=failures.append):
        entries = [os.path.join(folder, name) for name in sorted([*folders, *names]) if name not in _BOOKKEEPING]
        linked = {name for name in folders if os.path.islink(os.path.join(folder, name))}
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in linked)
        for entry in entries:
            name = os.path.basename(entry)
            # Reading a named pipe would wait for ever. A broken link is kept, to be reported.
            if Path(name).suffix.lower() in DRAFT_SUFFIXES and not _is_special(entry):
                yield Target(entry)
            elif _holds_no_writing(entry):
                selection.passed_over.append(entry)
            elif name not in folders:
                yield Target(entry, _SKIPPED)
    for failure in failures:
        yield Target(failure.filename, f"This folder cannot be read: {failure.strerror}.")
