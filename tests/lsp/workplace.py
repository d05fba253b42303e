"""A writer's machine in miniature: a home folder of its own, their earlier writing, and a draft."""

import os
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
    return os.environ | folders | {"HOME": str(home), "PYTHONPATH": os.pathsep.join(search_path())}


def search_path():
    return [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
