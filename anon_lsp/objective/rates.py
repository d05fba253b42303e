"""What each use of a word, or of a run of letters or small words, tells an analyst who compares plain rates.

The model plays down the subject and the tenth use of a word. Such an analyst, as with Burrows's Delta, does neither.
"""

from collections.abc import Sequence

import numpy as np

from anon_lsp.features.pieces import PIECE_WORDS
from anon_lsp.features.vocabulary import Vector
from anon_lsp.objective.space import Counted, Space, unit

# Beside the model's own weights. Chosen on the first fold, where halving or doubling them changes little.
BLOCK_WEIGHTS = {"words": 0.027, "letters": 0.014, "masked": 0.014}
# Analysts count only frequent features. One with this rate is counted by about half of them.
COUNTED_RATE = 0.0002


def _moments(rates: Vector) -> Vector:
    return np.array([rates.mean(axis=0), (rates**2).mean(axis=0)])


def use_weights(space: Space, own: Counted, others: Sequence[Counted], lineup_size: int) -> Vector:
    """Per column, how much one more use would point at the writer. The crowd fills the line-up's empty places."""
    writer, *rivals = (
        _moments(np.array([counts / max(words, 1) for counts, words in pieces])) for pieces in (own, *others)
    )
    fillers = [_moments(space.crowd_sample())] * (lineup_size - 1 - len(rivals))
    mean, square = np.mean([writer, *rivals, *fillers], axis=0)
    deviation = np.sqrt(np.maximum(square - mean**2, 1e-10))
    counted = mean / np.hypot(mean, COUNTED_RATE)
    scores = (writer[0] - mean) / deviation * counted
    weights = np.zeros(space.vocabulary.size, np.float32)
    for block, weight in BLOCK_WEIGHTS.items():
        columns = space.vocabulary.slices[block]
        weights[columns] = weight * unit(scores[columns]) * counted[columns] / deviation[columns] / PIECE_WORDS
    return weights
