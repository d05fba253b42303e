"""A published model's files. Only JSON and safetensors are read, so nothing in them can run."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from anon_lsp.errors import UserError


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise UserError(f"The model has no {path.name}.") from None
    except ValueError:
        content = None
    if not isinstance(content, dict):
        raise UserError(f"The model's {path.name} is damaged.")
    return content


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = read_json(folder / "config.json")
        self._files: dict[str, Path] = {}
        self.shapes: dict[str, list[int]] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            try:
                with safe_open(path, "numpy") as file:
                    for name in file.keys():  # noqa: SIM118  (not a dict)
                        self._files[name], self.shapes[name] = path, file.get_slice(name).get_shape()
            except SafetensorError:
                raise UserError(f"{path} is damaged or incomplete.") from None
        if not self._files:
            raise UserError("The model has no model.safetensors. Other formats can run code, so they are not read.")

    def shape(self, name: str) -> list[int]:
        if name not in self.shapes:
            raise UserError(f"The model's weights lack {name}. Is one of its files missing?")
        return self.shapes[name]

    def read(self, name: str, start: int = 0, count: int | None = None) -> NDArray[np.float32]:
        """Some rows of a tensor. The file is mapped anew each time, or all that was read would stay in memory."""
        rows = self.shape(name)[0]
        with safe_open(self._files[name], "numpy") as file:
            part = file.get_slice(name)[start : rows if count is None else min(start + count, rows)]
        return np.asarray(part, np.float32)
