"""Runs `bench.torch_models` under the Python that TORCH_PYTHON names, and keeps its models and answers."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bench.corpora import CACHE, digest

ATTACKERS = ("authorial", "encoder")
_SCRIPT = Path(__file__).with_name("torch_models.py")


def scores(task: str, texts: Sequence[str], **given: object) -> np.ndarray:
    """A row per text."""
    folder = CACHE / f"{task}-{digest([given, _SCRIPT.read_text(encoding='utf-8')])}"
    folder.mkdir(exist_ok=True)
    kept = {text: folder / f"{digest(text)}.json" for text in texts}
    if missing := [text for text, path in kept.items() if not path.exists()]:
        job = json.dumps({"task": task, "texts": missing, "folder": str(folder), "given": given})
        command = [os.environ.get("TORCH_PYTHON", sys.executable), "-P", str(_SCRIPT)]
        quiet = os.environ | {"TRANSFORMERS_VERBOSITY": "error", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
        done = subprocess.run(command, input=job, text=True, stdout=subprocess.PIPE, check=True, env=quiet)
        for text, line in zip(missing, done.stdout.splitlines(), strict=True):
            kept[text].write_text(line)
    return np.array([json.loads(kept[text].read_text()) for text in texts])
