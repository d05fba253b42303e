"""A vector for each word, from a sentence encoder that only this build needs."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

from scripts.lexicons.output import write_table

ENCODER = "Xenova/all-MiniLM-L6-v2"
BATCH = 256
PADDING = 0
SHIPPED_DIMENSIONS = 64


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def encode(words: Sequence[str]) -> dict[str, np.ndarray]:
    """Centred, and of unit length."""
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json")).compile()
    options = SessionOptions()
    options.intra_op_num_threads = 1  # the same sums in the same order
    session = InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"), options)
    pieces = {word: [piece for piece in tokenizer.encode(word).ids if piece != PADDING] for word in words}
    words = sorted(words, key=lambda word: (len(pieces[word]), word))
    batches = []
    for _, group in groupby((pieces[word] for word in words), key=len):
        alike = np.array(list(group))
        for ids in np.split(alike, range(BATCH, len(alike), BATCH)):
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            batches.append(session.run(None, inputs)[0].mean(axis=1))
    vectors = _unit(np.concatenate(batches))
    return dict(zip(words, _unit(vectors - vectors.mean(axis=0)), strict=True))


def write_vectors(vectors: dict[str, np.ndarray]) -> None:
    """Their main directions, at one hexadecimal digit each."""
    matrix = np.array(list(vectors.values()))
    _, directions = np.linalg.eigh(matrix.T @ matrix)
    reduced = _unit(matrix @ directions[:, -SHIPPED_DIMENSIONS:])
    levels = np.clip(np.floor(reduced / reduced.std() * 3) + 8, 0, 15).astype(int)
    rows = {word: "".join(f"{level:x}" for level in row) for word, row in zip(vectors, levels, strict=True)}
    write_table("word-vectors.tsv.gz", rows)
