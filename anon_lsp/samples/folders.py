"""Which files under a folder hold writing, and of what kind."""

import glob
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from anon_lsp.errors import UserError
from anon_lsp.samples.documents import DOCUMENT_SUFFIXES, why_unreadable
from anon_lsp.samples.mailboxes import is_mbox, is_message
from anon_lsp.samples.sample import Skipped
from anon_lsp.text.syntaxes import EXTENSIONS

MAX_FILES = 1_000_000
MAX_DEPTH = 100
_NOT_WRITING = frozenset({"node_modules", "site-packages", "__pycache__", "__MACOSX"})
_SAVE_AS = dict.fromkeys((".doc", ".pages", ".wpd", ".docm"), "save it as .docx")
_SAVE_AS |= dict.fromkeys((".pst", ".ost", ".msg", ".emlx"), "export the mail as mbox or .eml")
_SAVE_AS |= dict.fromkeys((".zip", ".gz", ".tgz", ".tar", ".7z"), "unpack it first")

Kind = Literal["file", "message", "mbox"]


def is_maildir(folder: Path) -> bool:
    return sum(os.path.isdir(folder / name) for name in ("cur", "new", "tmp")) >= 2


def is_hidden(path: Path) -> bool:
    """Dot files, lock files and editors' backups. A Maildir's own folders begin with a dot."""
    if path.name in _NOT_WRITING or path.name.endswith("~"):
        return True
    return path.name.startswith((".", "~$", "#")) and not is_maildir(path)


def expanded(paths: Sequence[Path]) -> list[Path]:
    """Resolves `~` and patterns, as Windows' shells and editors do not. A name that exists is no pattern."""
    found = []
    for given in paths:
        path = given if os.path.lexists(given) else Path(os.path.expanduser(given))
        if os.path.lexists(path) or glob.escape(str(path)) == str(path):
            found.append(path)
            continue
        # The folders that exist are no patterns either, whatever their names.
        root = next((parent for parent in path.parents if os.path.isdir(parent)), Path())
        names = islice(glob.iglob(str(path.relative_to(root)), root_dir=root, recursive=True), MAX_FILES + 1)
        matches = sorted(root / name for name in names if not any(is_hidden(Path(part)) for part in Path(name).parts))
        if not matches:
            raise UserError(f"No file or folder matches {given}.")
        found += matches
    return found


def others_folder(path: Path) -> Path:
    """A pattern may stand for the folder, or for all that is in it."""
    matches = expanded([path])
    if len(matches) > 1 and path.name != "*":
        raise UserError(f"{path} matches several paths. Put the others' writing in one folder, and name that.")
    folder = others_folder(path.parent) if path.name == "*" else matches[0]
    if not folder.exists():
        raise UserError(f"There is no folder at {folder}.")
    return folder


def list_files(paths: Sequence[Path], skipped: list[Skipped]) -> Iterator[Path]:
    """Every file once, in the order of their names."""
    if missing := [path for path in paths if not os.path.exists(path)]:
        raise UserError(f"There is no file or folder at {missing[0]}.")
    seen: set[str] = set()
    pending = [(path, os.path.realpath(path), 0) for path in sorted(paths, reverse=True)]
    while pending:
        path, real, depth = pending.pop()
        if real in seen:
            continue
        seen.add(real)
        if len(seen) + len(pending) > MAX_FILES:
            raise UserError(f"There are more than {MAX_FILES:,} files. Name the folders that hold the writing.")
        if os.path.isfile(path):
            yield path
        elif not os.path.isdir(path):
            skipped.append(Skipped(str(path), "it is a broken link, or not an ordinary file"))
        elif depth >= MAX_DEPTH:
            skipped.append(Skipped(str(path), f"it lies more than {MAX_DEPTH} folders deep"))
        else:
            for child in reversed(_children(path, skipped)):
                target = os.path.realpath(child) if os.path.islink(child) else os.path.join(real, child.name)
                pending.append((child, target, depth + 1))


def _children(folder: Path, skipped: list[Skipped]) -> list[Path]:
    try:
        children = [folder / name for name in sorted(os.listdir(folder))]
    except OSError as error:
        skipped.append(Skipped(str(folder), why_unreadable(error)))
        return []
    if is_maildir(folder):  # beside its folders lie the mail program's indexes
        children = [child for child in children if os.path.isdir(child) and child.name != "tmp"]
    return [child for child in children if not is_hidden(child)]


def kind_of(path: Path, opening: bytes, named: bool) -> Kind:
    """Mail is known by its content, since mail programs add no extension. `named`: the writer chose this file."""
    suffix = path.suffix.lower()
    if suffix in DOCUMENT_SUFFIXES:
        return "file"
    if is_mbox(opening):
        return "mbox"
    in_maildir = path.parent.name in ("cur", "new") and is_maildir(path.parent.parent)
    if suffix in (".eml", ".mbox", ".mbx") or in_maildir or is_message(opening):
        return "message"
    if suffix in _SAVE_AS:
        raise UserError(f"{suffix} files cannot be read; {_SAVE_AS[suffix]}")
    if suffix and suffix not in EXTENSIONS and not named:
        raise UserError("its extension is not that of a text, a document or mail")
    return "file"
