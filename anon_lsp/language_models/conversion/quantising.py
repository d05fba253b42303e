"""Weights as small integers.

A few channels of a transformer are far larger than the rest, and would use up the integers' range. So weights and
inputs are both turned by a Hadamard matrix, which spreads those channels out and leaves the product as it was
(Ashkboos et al. 2024, "QuaRot").
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Without VNNI, x86 adds pairs of products in 16 bits, which weights of a full 8 bits could overflow.
SEVEN_BITS = 63
EIGHT_BITS = 127
_TINY = 1e-20
# The step, in standard deviations, at which 16 levels lose least of a normal distribution.
_NIBBLE_STEP = 0.34


@cache
def rotation(width: int) -> Floats:
    """Turns each block of a row of this width."""
    matrix = np.ones((1, 1))
    while len(matrix) < math.gcd(width, 128):
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return np.asarray(matrix / math.sqrt(len(matrix)), np.float32)


def rotated(rows: Floats) -> Floats:
    matrix = rotation(rows.shape[1])
    return (rows.reshape(-1, len(matrix)) @ matrix).reshape(rows.shape)


def to_bytes(rows: Floats, largest: int) -> tuple[NDArray[np.int8], Floats]:
    """With a scale for each row."""
    scales = np.abs(rows).max(axis=1, keepdims=True) / largest + _TINY
    return np.rint(rows / scales).astype(np.int8), scales


def to_nibbles(rows: Floats, block: int) -> tuple[NDArray[np.uint8], Floats]:
    """Two to a byte, with a scale for each block, as MatMulNBits takes them."""
    blocks = rows.reshape(-1, block)
    spread = np.sqrt(np.einsum("ij,ij->i", blocks, blocks) / block)
    # The levels run from -8 to 7, so the longer side goes to the larger extreme.
    steps = np.copysign(spread * _NIBBLE_STEP + _TINY, -blocks.min(axis=1) - blocks.max(axis=1))
    levels = np.clip(np.rint(blocks / steps[:, None]), -8, 7)
    # Clipping shrinks a block, which this scale undoes.
    scales = spread**2 * block / (np.einsum("ij,ij->i", blocks, levels) + _TINY)
    nibbles = (levels + 8).astype(np.uint8)
    packed = nibbles[:, ::2] | nibbles[:, 1::2] << 4
    return packed.reshape(len(rows), -1, block // 2), scales.reshape(len(rows), -1)
