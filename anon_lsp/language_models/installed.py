"""The optional models that `anon-lsp models add` has stored. Nothing here connects."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.language_models import stored
from anon_lsp.storage import data_folder

if TYPE_CHECKING:
    from anon_lsp.language_models.entailment import EntailmentScorer
    from anon_lsp.language_models.generator import Generator

GENERATOR, ENTAILMENT = ROLES = "generator", "entailment"
UNFINISHED = "unfinished"
NOT_INSTALLED = "Sentence rewrites need a language model on this machine. `anon-lsp models add` installs one."


class Installed(NamedTuple):
    name: str
    revision: str
    size: int


def models_folder() -> Path:
    return data_folder() / "models"


def installed(role: str) -> Installed | None:
    """Raises a UserError for one that is there but cannot be used."""
    folder = models_folder() / role
    if not folder.exists():
        return None
    card = stored.read_card(folder, stored.ADD_AGAIN)
    return Installed(card["name"], card["revision"], size_of(folder))


def can_rewrite() -> bool:
    return all((models_folder() / role).exists() for role in ROLES)


def load_generator(threads: int = 0) -> "Generator":
    """The caller keeps it, for as long as its memory is worth the seconds that loading takes."""
    from anon_lsp.language_models.generator import Generator

    return Generator(_folder(GENERATOR), threads)


def load_entailment(threads: int = 0) -> "EntailmentScorer":
    from anon_lsp.language_models.entailment import EntailmentScorer

    return EntailmentScorer(_folder(ENTAILMENT), threads)


def remove() -> int:
    """Unfinished downloads too. Returns the bytes freed."""
    folder = models_folder()
    size = size_of(folder)
    # The folder itself may be a link to a larger disk, with other things on it.
    for name in *ROLES, UNFINISHED:
        if (folder / name).exists():
            shutil.rmtree(folder / name)
    return size - size_of(folder)


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def readable(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def _folder(role: str) -> Path:
    if not (models_folder() / role).exists():
        raise UserError(NOT_INSTALLED)
    return models_folder() / role
