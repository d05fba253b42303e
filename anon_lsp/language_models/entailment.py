"""Whether one text follows from another."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anon_lsp.language_models.runtime import ALL_CORES, Network
from anon_lsp.language_models.stored import ADD_AGAIN


class EntailmentScorer:
    """Keeps nothing between calls, and may be shared by threads."""

    def __init__(self, folder: Path, threads: int = ALL_CORES) -> None:
        self._network = Network(folder, threads, ADD_AGAIN)
        controls = {token.content: number for number, token in self._network.tokenizer.added_tokens.items()}
        self._start, self._end, self._unknown = controls["[CLS]"], controls["[SEP]"], controls["[UNK]"]

    def entails(self, premise: str, hypothesis: str) -> float:
        """The probability, or 0 for a pair that is too long to read whole."""
        card = self._network.card
        tokens = [self._start, *self._encode(premise), self._end, *self._encode(hypothesis), self._end]
        if len(tokens) > card["positions"]:
            return 0.0
        places = np.arange(len(tokens))
        buckets = _buckets(places[:, None] - places, card["buckets"], card["positions"])
        inputs = {
            "tokens": np.array(tokens, np.int64),
            "buckets": np.arange(buckets.min(), buckets.max() + 1, dtype=np.int64),
            "apart": np.tile(buckets - buckets.min(), (card["heads"], 1, 1)),
        }
        return float(self._network.run(inputs)[0][0, card["entailment"]])

    def both_ways(self, first: str, second: str, floor: float = 0.0) -> float:
        """The lesser probability. The second is not worked out if the first is under `floor`."""
        forwards = self.entails(first, second)
        return forwards if forwards < floor else min(forwards, self.entails(second, first))

    def _encode(self, text: str) -> list[int]:
        # This vocabulary also holds the control tokens as ordinary pieces.
        return [self._unknown if token in (self._start, self._end) else token for token in self._network.encode(text)]


def _buckets(distances: NDArray[np.int64], count: int, positions: int) -> NDArray[np.int64]:
    """DeBERTa tells near distances apart exactly, and far ones by their logarithm."""
    near = count // 2
    far = np.ceil(np.log(np.maximum(abs(distances), near) / near) / np.log((positions - 1) / near) * (near - 1)) + near
    signed = np.where(abs(distances) <= near, distances, far * np.sign(distances))
    return np.asarray(np.clip(signed + count, 0, 2 * count - 1), np.int64)
