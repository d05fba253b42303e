"""Notices samples that hold two voices: somebody else's text, or a second register."""

from collections.abc import Sequence

import numpy as np

from anon_lsp.analysts.analyst import author_means
from anon_lsp.analysts.tally import Floats
from anon_lsp.style.pieces import Piece
from anon_lsp.style.space import load_space

LEAST_DOCUMENTS = 4
# The likeness across the two groups, over that within the main one, below which they are two voices.
MOST_LIKENESS = 0.15


def second_voice(pieces: Sequence[Piece]) -> list[int]:
    """The numbers of the documents in the smaller voice; none where there is one voice."""
    documents, rows = np.unique([piece.document for piece in pieces], return_inverse=True)
    if len(documents) < LEAST_DOCUMENTS:
        return []
    points = author_means(load_space().embed(pieces), rows)
    apart, likeness = split_in_two(points @ points.T)
    return [int(number) for number in documents[apart]] if likeness < MOST_LIKENESS else []


def split_in_two(likeness: Floats) -> tuple[np.ndarray, float]:
    from scipy.cluster.hierarchy import cut_tree, linkage

    pairs = np.triu_indices(len(likeness), 1)
    apart = cut_tree(linkage(1 - likeness[pairs].clip(max=1), "average"), 2).ravel() == 1
    apart = ~apart if apart.mean() > 0.5 else apart
    main = likeness[np.ix_(~apart, ~apart)]
    within = main[np.triu_indices(len(main), 1)].mean()
    return apart, float(likeness[np.ix_(apart, ~apart)].mean() / max(within, 0.01))
