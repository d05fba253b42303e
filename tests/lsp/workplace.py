"""A writer's machine in miniature: a home folder of its own, their earlier writing, and a draft."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "examples" / "samples"
EXAMPLE = (ROOT / "examples" / "draft.md").read_text(encoding="utf-8")
# Each paragraph begins with characters that the three encodings count differently.
WIDE = "😀 é 日本 "
DRAFT = "\n\n".join(WIDE + part if part[:1].isalpha() else part for part in EXAMPLE.split("\n\n"))


def private_environment(home):
    """So that a server never sees or touches the real user's profile and settings."""
    home.mkdir(exist_ok=True)
    folders = {f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ("data", "config", "cache", "state")}
    search_path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return os.environ | folders | {"HOME": str(home), "PYTHONPATH": search_path}


def install_server(home):
    """Where pipx and uv put it, which a desktop's PATH often lacks."""
    folder = home / ".local" / "bin"
    folder.mkdir(parents=True)
    (folder / "anon-lsp").symlink_to(Path(sys.executable).with_name("anon-lsp"))


def write_docx(path, text):
    import docx

    document = docx.Document()
    document.core_properties.author = "Jane Doe"
    for paragraph in text.split("\n\n"):
        document.add_paragraph(" ".join(paragraph.split()))
    document.save(path)
    return path
