"""Where things are kept, and how they are written."""

import os
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel holds the models inside the package; a checkout, beside it.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
LEXICONS = MODELS / "lexicons"
OWNER_ONLY = 0o600


def data_folder() -> Path:
    return platformdirs.user_data_path("anon-lsp", appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path("anon-lsp", appauthor=False)


def lexicon_rows(name: str) -> list[list[str]]:
    """The tab-separated rows of a word list, less blank lines and # comments."""
    lines = (LEXICONS / name).read_text(encoding="utf-8").split("\n")
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def write_atomically(path: Path, content: bytes, mode: int = OWNER_ONLY) -> None:
    """Leaves the old file whole or the new one whole, whenever the process dies or the disk fills."""
    path = path.resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(temporary, mode)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
