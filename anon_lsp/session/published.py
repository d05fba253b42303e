"""Reads the posts that the `published` setting names."""

import os
from collections.abc import Collection, Hashable, Iterator
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.settings import change_list

MAX_POSTS, MAX_CHARACTERS = 1000, 1_200_000
_REMEDY = "Mend that, or take it off the list of published posts."


def files_of(entries: Collection[str]) -> Iterator[Path]:
    from anon_lsp.session.selection import DRAFT_SUFFIXES

    for entry in sorted(entries):
        root = Path(entry).expanduser()
        if not root.is_dir():
            yield root
        for folder, folders, names in os.walk(root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (Path(folder, name) for name in sorted(names) if Path(name).suffix.lower() in DRAFT_SUFFIXES)


def stamp(path: Path) -> Hashable:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode


def stamps_of(entries: Collection[str]) -> Hashable:
    return tuple((path, stamp(path)) for path in files_of(entries)) if entries else ()


def read_posts(entries: Collection[str]) -> list[tuple[str, str]]:
    """Each one's source and syntax. A series that was not all read must not be judged as if it had been."""
    from anon_lsp.session.files import open_draft

    posts, characters = [], 0
    for path in dict.fromkeys(files_of(entries)):
        try:
            file = open_draft(path, None)
        except UserError as error:
            raise UserError(f"A published post cannot be read. {str(error).rstrip('.')}. {_REMEDY}") from None
        posts.append((file.source, file.syntax))
        characters += len(file.source)
        if len(posts) > MAX_POSTS or characters > MAX_CHARACTERS:
            raise UserError(
                f"The published posts may be {MAX_POSTS:,} files, with {MAX_CHARACTERS:,} characters in all."
            )
    return posts


def list_as_published(path: Path, *, remove: bool = False) -> bool:
    """Returns whether anything changed."""
    entry = os.path.abspath(path.expanduser())
    if not remove and not read_posts([entry]):
        raise UserError(f"{path} holds no posts that can be read.")
    return change_list("published", entry, remove=remove)
