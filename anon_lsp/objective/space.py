"""The pretrained space: counts in, a vector out in which topic and mood are damped."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from anon_lsp.errors import UserError
from anon_lsp.features.pieces import Piece
from anon_lsp.features.vocabulary import Integers, Vector, Vocabulary
from anon_lsp.storage import MODELS

FORMAT_VERSION = 1
FILE_NAME = "style.npz"
# The root of a rate is biased by the text's length, so the crowd's mean is kept for each of these.
LENGTHS = (62, 125, 250, 500, 1000, 2000, 4000)
# Past so many standard deviations a score grows only slowly: one pet word must not outweigh all the rest.
KNEE = 2
NEAREST_SHARE = 0.1

# Per piece: its counts in the model's columns, and its words.
Counted = Sequence[tuple[Vector, int]]


def unit(rows: Vector) -> Vector:
    scaled: Vector = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-9))
    return scaled


def pack_rows(name: str, rows: Vector) -> dict[str, np.ndarray]:
    """Rows as bytes and a step each: a quarter of the size, for an error of a thousandth."""
    steps = np.abs(rows).max(axis=1, keepdims=True) / 127
    return {name: np.rint(rows / steps).astype(np.int8), f"{name}_steps": steps.astype(np.float32)}


def write_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """As `numpy.savez_compressed`, without the time stamps that would make two runs differ."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED)


class Space:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = arrays
        header = json.loads(arrays["header"].tobytes())
        if header["format"] != FORMAT_VERSION:
            raise UserError(f"The model has format {header['format']}; this release reads {FORMAT_VERSION}.")
        self.vocabulary = Vocabulary(header["vocabulary"])
        self.usual_tags: dict[str, str] = header["usual_tags"]
        self.typography: dict[str, float] = header["typography"]  # the share of the crowd with each habit
        self.means: Vector = arrays["means"]
        self.deviations: Vector = arrays["deviations"]
        self.emphasis: Vector = arrays["emphasis"]
        self.crowd_authors: Integers = arrays["crowd_authors"]
        self.crowd_words: Vector = arrays["crowd_words"]

    def _rows(self, name: str) -> Vector:
        rows: Vector = self._arrays[name] * self._arrays[f"{name}_steps"]
        return rows

    @cached_property
    def _directions(self) -> Vector:
        """The directions in which writers differ from themselves, each scaled by the root of its damping."""
        return self._rows("directions")

    @cached_property
    def crowd_means(self) -> Vector:
        """Per crowd author, the mean of their standardised pieces at unit length, not yet damped."""
        return self._rows("crowd_means")

    @cached_property
    def crowd_habits(self) -> Vector:
        """Per crowd piece, the habits' counts and then the letters and the sentences."""
        return self._arrays["crowd_habits"].astype(np.float32)

    def mean_at(self, words: float) -> Vector:
        place = float(np.interp(np.log(max(words, 1)), np.log(LENGTHS), range(len(LENGTHS))))
        below = min(int(place), len(LENGTHS) - 2)
        mean: Vector = self.means[below] + (place - below) * (self.means[below + 1] - self.means[below])
        return mean

    def standardise(self, counts: Vector, words: float) -> Vector:
        return self.deviate(np.sqrt(counts / max(words, 1)) - self.mean_at(words))

    def deviate(self, offsets: Vector, columns: Integers | slice = slice(None)) -> Vector:
        """Root rates less their means, as weighted standard scores."""
        scores: Vector = np.arcsinh(offsets / self.deviations[columns] / KNEE) * KNEE * self.emphasis[columns]
        return scores

    def damp(self, rows: Vector) -> Vector:
        """A symmetric map, so it serves for weights as well as for texts."""
        damped: Vector = rows - (rows @ self._directions.T) @ self._directions
        return damped

    def count(self, pieces: Sequence[Piece]) -> Counted:
        return [(self.vocabulary.count(piece), piece.words) for piece in pieces]

    def standardise_pieces(self, pieces: Counted) -> Vector:
        return np.array([self.standardise(counts, words) for counts, words in pieces])

    def embed(self, pieces: Sequence[Piece]) -> Vector:
        """One unit row per piece."""
        return unit(self.damp(self.standardise_pieces(self.count(pieces))))

    def crowd_sample(self) -> Vector:
        """Some pieces of each crowd author, as rates per word."""
        rates: Vector = self._arrays["sample_counts"] / self._arrays["sample_words"][:, None]
        return rates

    @cached_property
    def crowd_texts(self) -> Vector:
        """The same pieces, embedded."""
        pieces = zip(self._arrays["sample_counts"].astype(np.float32), self._arrays["sample_words"], strict=True)
        return unit(self.damp(np.array([self.standardise(counts, words) for counts, words in pieces])))

    def baseline(self, centre: Vector) -> float:
        """How like a writer the nearest of the crowd's texts are. Everyone resembles some writers more than others."""
        likeness = np.sort(self.crowd_texts @ centre)
        return float(likeness[-max(round(len(likeness) * NEAREST_SHARE), 1) :].mean())


@cache
def load_space(folder: Path = MODELS) -> Space:
    # Arrays are unpacked on first use, from memory: forked workers would share an open file's position.
    return Space(np.load(io.BytesIO((folder / FILE_NAME).read_bytes()), allow_pickle=False))
