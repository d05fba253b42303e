"""Runs a language model over a tree of tokens, so that texts which begin alike share that work and its memory."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anon_lsp.language_models.runtime import Network

_GROWTH = 32

# A token's slot, after those of its ancestors.
Path = tuple[int, ...]


class TokenTree:
    """Add tokens, then `run` them as one batch. Each attends to its own path alone."""

    def __init__(self, network: Network) -> None:
        self._network = network
        card = network.card
        layers, heads, width = card["layers"], card["key_heads"], card["head_width"]
        self._frequencies = np.array(card["frequencies"])
        self._keys = [np.zeros((heads, 1, width, 1), card["attention"]) for _ in range(layers)]
        self._values = [np.zeros((heads, 1, 1, width), card["attention"]) for _ in range(layers)]
        self._used: set[int] = set()
        self._first_free = 0
        self._waiting: list[tuple[int, Path]] = []

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def add(self, path: Path, tokens: Iterable[int]) -> Path:
        for token in tokens:
            while self._first_free in self._used:
                self._first_free += 1
            self._used.add(self._first_free)
            path = (*path, self._first_free)
            self._waiting.append((token, path))
        return path

    def keep(self, paths: Iterable[Path]) -> None:
        """Frees every other slot, and drops the tokens that have not been run."""
        self._used = set().union(*paths)
        self._first_free = 0
        self._waiting = []

    def run(self, wanted: Sequence[int]) -> NDArray[np.float32]:
        """For each wanted slot, which must be waiting, the log-probabilities of the token after it."""
        waiting, self._waiting = self._waiting, []
        slots = np.array([path[-1] for _, path in waiting])
        capacity = self._values[0].shape[2]
        # The graph sees the stored slots, and then the new tokens.
        columns = np.arange(max(capacity, slots.max() + 1))
        columns[slots] = capacity + np.arange(len(slots))
        mask = np.full((len(slots), capacity + len(slots)), -1e30, self._keys[0].dtype)
        for row, (_, path) in enumerate(waiting):
            mask[row, columns[list(path)]] = 0
        angles = np.outer([len(path) - 1 for _, path in waiting], self._frequencies)[None]
        inputs: dict[str, NDArray[Any]] = {
            "tokens": np.array([token for token, _ in waiting], np.int64),
            "wanted": columns[list(wanted) or slots[-1:]].astype(np.int64) - capacity,
            "mask": mask,
            "parts": np.array([capacity, len(slots)], np.int64),
            "cos": np.cos(angles).astype(np.float32),
            "sin": np.sin(angles).astype(np.float32),
        }
        for layer, (keys, values) in enumerate(zip(self._keys, self._values, strict=True)):
            inputs |= {f"keys{layer}": keys, f"values{layer}": values}
        log_probabilities, *new = self._network.run(inputs)
        del inputs
        self._fit(max(self._used) + 1)
        for layer, (keys, values) in enumerate(zip(self._keys, self._values, strict=True)):
            keys[..., slots] = new[2 * layer]
            values[:, :, slots] = new[2 * layer + 1]
        return log_probabilities[: len(wanted)]

    def _fit(self, slots: int) -> None:
        """Empty slots cost time in every run, and resizing costs a copy."""
        capacity = self._values[0].shape[2]
        if slots <= capacity <= slots + 6 * _GROWTH:
            return
        size = slots + _GROWTH
        more = (0, max(size - capacity, 0))
        for layer in range(len(self._keys)):
            self._keys[layer] = np.pad(self._keys[layer][..., :size], ((0, 0), (0, 0), (0, 0), more))
            self._values[layer] = np.pad(self._values[layer][:, :, :size], ((0, 0), (0, 0), more, (0, 0)))


def shared_start(first: Sequence[int], second: Sequence[int]) -> int:
    return next(
        (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
