"""One typed set of settings, for the command line and the editor."""

import os
import re
import stat
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from hashlib import sha256
from pathlib import Path
from types import MappingProxyType
from typing import Any

from anon_lsp.errors import UserError
from anon_lsp.storage import OWNER_ONLY, config_folder, write_atomically

FORMAT_VERSION = 1
PROJECT_FILE = "anon-lsp.toml"
MAX_DEBOUNCE_MS = 60_000
SPELLINGS = ("keep", "american", "british")
# These say who the writer is, and a project's folder gets committed or synced.
PRIVATE_KEYS = frozenset({"ignored_words", "allowed", "names", "me", "never_suggest", "published"})


@dataclass(frozen=True)
class Settings:
    quotes_are_mine: bool = False
    ignored_habits: frozenset[str] = frozenset()  # in lower case
    ignored_words: frozenset[str] = frozenset()  # in lower case
    allowed: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    me: frozenset[str] = frozenset()
    never_suggest: frozenset[str] = frozenset()  # each a `rule_token`
    published: frozenset[str] = frozenset()  # files and folders
    debounce_ms: int = 150
    spelling: str = "keep"  # or the variety that `fix` is to use


_DEFAULTS = {field.name: field.default for field in fields(Settings)}
_CASELESS_KEYS = frozenset({"ignored_habits", "ignored_words"})


def rule_token(rule_id: str) -> str:
    """A rule's id may name the word that it replaces, and the settings must hold no word of a draft."""
    return f"{rule_id.partition('/')[0]}/{sha256(rule_id.encode(errors='replace')).hexdigest()[:12]}"


def user_settings_file() -> Path:
    return config_folder() / "config.toml"


def settings_files(folder: Path | None) -> list[Path]:
    """Every file that could hold settings for a draft in `folder`, existing or not, the weakest first."""
    nearest_first = [] if folder is None else [folder := folder.resolve(), *folder.parents]
    return [user_settings_file(), *(parent / PROJECT_FILE for parent in reversed(nearest_first))]


def load_settings(folder: Path | None, overrides: Mapping[str, object] = MappingProxyType({})) -> Settings:
    """Lists add up over the files and `overrides`. For other values, the last one given stands."""
    user_file, *project_files = settings_files(folder)
    layers = [
        _read_private(user_file),
        *map(_read_project, project_files),
        check_overrides(overrides),
    ]
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            merged[key] = merged.get(key, frozenset()) | value if isinstance(value, frozenset) else value
    return Settings(**merged)


def check_overrides(overrides: Mapping[str, object]) -> dict[str, Any]:
    return _validated(overrides, "The settings")


def ignore_word(word: str) -> None:
    change_list("ignored_words", word)


def allow(text: str) -> None:
    change_list("allowed", text)


def change_list(key: str, entry: str, *, remove: bool = False) -> bool:
    """Edits the user's own file, keeping their comments. Returns whether anything changed."""
    import tomlkit

    path = user_settings_file()
    entry = entry.strip().lower() if key in _CASELESS_KEYS else entry.strip()
    if not entry:
        raise UserError("The text is empty.")
    entries = _read(path).get(key, frozenset())
    if (entry in entries) != remove:
        return False
    document = tomlkit.parse(_text_of(path))
    document.setdefault("version", FORMAT_VERSION)
    spelling = next((written for written in document if _snake_case(written) == key), key)
    document[spelling] = sorted(entries ^ {entry})
    try:
        write_atomically(path, tomlkit.dumps(document).encode())
    except UnicodeEncodeError:
        raise UserError("The text is not valid Unicode.") from None
    return True


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} must be saved as UTF-8.") from None


def _read(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(_text_of(path))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None
    except RecursionError:
        raise UserError(f"{path} is not valid TOML: it is nested too deeply.") from None
    version = table.pop("version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise UserError(
            f"{path} has format version {version!r}, and this release reads version {FORMAT_VERSION}. "
            "If a newer release wrote it, upgrade anon-lsp."
        )
    return _validated(table, str(path))


def _read_private(path: Path) -> dict[str, Any]:
    # An editor creates the file readable by all. It may also be missing, or on a read-only disk.
    with suppress(OSError):
        if os.name == "posix" and path.is_file() and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(OWNER_ONLY)
    return _read(path)


def _read_project(path: Path) -> dict[str, Any]:
    values = _read(path)
    if private := sorted(PRIVATE_KEYS & values.keys()):
        raise UserError(
            f"{path} must not hold {', '.join(private)}: a project's folder gets committed or synced. "
            f"Move them to {user_settings_file()}."
        )
    return values


def _snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", key).lower()


def _validated(table: Mapping[str, object], origin: str) -> dict[str, Any]:
    if unknown := [key for key in table if _snake_case(key) not in _DEFAULTS]:
        raise UserError(
            f"{origin}: unknown setting {', '.join(map(repr, unknown))}. The settings are {', '.join(_DEFAULTS)}."
        )
    return {_snake_case(key): _typed(key, value, origin) for key, value in table.items()}


def _typed(key: str, value: object, origin: str) -> object:
    """The messages leave the value out, since it may be a name or a word of a draft."""
    name = _snake_case(key)
    match _DEFAULTS[name]:
        case bool():
            if isinstance(value, bool):
                return value
            expected = "true or false"
        case int():
            if type(value) is int and 0 <= value <= MAX_DEBOUNCE_MS:
                return value
            expected = f"a whole number from 0 to {MAX_DEBOUNCE_MS}"
        case str():
            if value in SPELLINGS:
                return value
            expected = " or ".join(f'"{spelling}"' for spelling in SPELLINGS)
        case _:
            if isinstance(value, list | tuple | set | frozenset) and all(isinstance(v, str) for v in value):
                entries = (v.strip().lower() if name in _CASELESS_KEYS else v.strip() for v in value)
                return frozenset(filter(None, entries))
            expected = 'a list of texts, such as ["one", "two"]'
    raise UserError(f"{origin}: {key} must be {expected}.")
