"""The profile's file: a zip archive of sections, behind a manifest of their versions."""

import io
import json
import os
import zipfile
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from anon_lsp.errors import UserError
from anon_lsp.profile.profile import Profile
from anon_lsp.profile.sections import from_sections, known_version, to_sections
from anon_lsp.samples.formats.archive import DAMAGE, unpacks_safely
from anon_lsp.storage import config_folder, data_folder, default_profile, write_atomically

FORMAT = 1
_MANIFEST = "anon-lsp-profile"


def save(profile: Profile, path: Path) -> None:
    check_replaceable(path)
    write_atomically(path, _packed(profile))


def _packed(profile: Profile) -> bytes:
    """Equal profiles give equal bytes: the archive holds no date."""
    sections = to_sections(profile)
    manifest = {"format": FORMAT, "sections": {name: known_version(name) for name in sections}}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, section in {_MANIFEST: json.dumps(manifest).encode(), **sections}.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.json"), section, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def previous_of(path: Path) -> Path:
    """Beside the profile, which may be on an encrypted drive."""
    return path.with_name(f"{path.stem}.previous{path.suffix}")


def replace(profile: Profile, path: Path) -> bool:
    """Saves it, and keeps a different one that was there. Returns whether it did keep one."""
    check_replaceable(path)
    check_replaceable(previous_of(path))
    content = _packed(profile)
    if kept := _begins_as_profile(path) and path.read_bytes() != content:
        _write_dated(previous_of(path), path.read_bytes(), path.stat())
    write_atomically(path, content)
    return kept


def bring_back(path: Path) -> None:
    """The profile and the previous one change places."""
    previous = previous_of(path)
    if not previous.is_file():
        raise UserError("There is no previous profile to bring back.")
    check_replaceable(path)
    load(previous)
    present = (path.read_bytes(), path.stat()) if _begins_as_profile(path) else None
    _write_dated(path, previous.read_bytes(), previous.stat())
    if present:
        _write_dated(previous, *present)


def _write_dated(path: Path, content: bytes, like: os.stat_result) -> None:
    """The file's date is all that says when a profile was learned."""
    write_atomically(path, content)
    os.utime(path, ns=(like.st_atime_ns, like.st_mtime_ns))


def check_replaceable(path: Path) -> None:
    """A slip such as `learn --profile essay.md` must not cost the writer that essay."""
    ours = (default_profile(), previous_of(default_profile()))
    if path not in ours and path.is_file() and path.stat().st_size and not _begins_as_profile(path):
        raise UserError(f"{path} exists and is not a profile, so it was left alone. Choose another name.")


def _begins_as_profile(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        # The name of the first member, in its local header.
        return file.read(30 + len(_MANIFEST))[30:] == _MANIFEST.encode()
    return False


def load(path: Path) -> Profile:
    if not path.exists():
        raise UserError(f"There is no profile at {path}. Learn from your earlier writing to make one.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise UserError(f"The profile {path} cannot be read: {error.strerror}.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            return from_sections(_read_sections(archive, path))
    except DAMAGE:
        raise UserError(f"{path} is damaged, or is not a profile. Learn from your earlier writing again.") from None


def _read_sections(archive: zipfile.ZipFile, path: Path) -> dict[str, bytes]:
    if not unpacks_safely(archive.infolist()):
        raise ValueError("larger than any profile")
    manifest = TypeAdapter(dict[str, object]).validate_json(archive.read(f"{_MANIFEST}.json"))
    newer = UserError(f"{path} was made by a newer release of anon-lsp. Upgrade it, or learn from your writing again.")
    if TypeAdapter(int).validate_python(manifest["format"]) > FORMAT:
        raise newer
    versions = TypeAdapter(dict[str, int]).validate_python(manifest["sections"])
    if any(version > known_version(name) for name, version in versions.items()):
        raise newer
    return {name: archive.read(f"{name}.json") for name in versions}


def _own_folders() -> set[Path]:
    """The two are one on macOS and Windows."""
    return {data_folder(), config_folder()}


def _stored_entries() -> set[Path]:
    return {entry for folder in _own_folders() for entry in folder.rglob("*")}


def stored_files() -> list[Path]:
    """Everything in the tool's own folders: the profile, the user's settings and half-written files."""
    return sorted(entry for entry in _stored_entries() if entry.is_symlink() or not entry.is_dir())


def forget() -> list[Path]:
    """Deletes the stored files, and their folders too, whose names would show that the tool was used."""
    deleted, failures = [], []
    for path in stored_files():
        try:
            path.unlink()
            deleted.append(path)
        except OSError as error:
            failures.append(f"{path} could not be deleted: {error.strerror}.")
    if failures:
        raise UserError("\n".join([*(f"Deleted {path}" for path in deleted), *failures]))
    for folder in sorted(_own_folders() | _stored_entries(), reverse=True):
        with suppress(OSError):
            folder.rmdir()
    return deleted
