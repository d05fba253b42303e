"""Notices samples that hold two voices: somebody else's text, or a second register."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from anon_lsp.attribution.methods.analyst import author_means
from anon_lsp.attribution.table import Floats
from anon_lsp.features.pieces import PIECE_WORDS, Piece
from anon_lsp.objective.space import load_space

LEAST_DOCUMENTS = 3
# Strangers' pieces are about this alike in the pretrained space. `bench.clusters` measures what follows from it.
STRANGERS_LIKENESS = 0.035
# For a very steady writer, a stranger is anyone below this share of the documents' likeness to each other.
_SHARE_OF_OWN_LIKENESS = 0.25
# One document's likeness is this uncertain; a group's, less so.
DOUBT = 0.02
# Less than this share of the writing would not move a verdict, and among many documents some are always odd.
_LEAST_SHARE = 0.04


def second_voice(pieces: Sequence[Piece]) -> list[int]:
    """The numbers of the documents in the smaller voice; none where there is one voice."""
    documents, rows = np.unique([piece.document for piece in pieces], return_inverse=True)
    if len(documents) < LEAST_DOCUMENTS:
        return []
    words = np.array([piece.words for piece in pieces], np.float32)
    # A short piece is less like anything, for no reason but its length.
    points = author_means(load_space().embed(pieces) * np.sqrt(PIECE_WORDS / words.clip(100))[:, None], rows)
    likeness, shares = points @ points.T, np.bincount(rows, words) / words.sum()
    smaller = [group if shares[group].sum() <= 0.5 else ~group for group in _branches(likeness)]

    def closeness(group: NDArray[np.bool_]) -> float:
        """Below 1, the group is as far from the rest as a stranger."""
        across = likeness[np.ix_(group, ~group)].mean() + DOUBT / np.sqrt(group.sum())
        pairs = np.triu(np.outer(~group, ~group), 1)
        within = likeness[pairs].sum() / max(pairs.sum(), 1)
        return float(across / max(STRANGERS_LIKENESS, _SHARE_OF_OWN_LIKENESS * within))

    apart = min((group for group in smaller if shares[group].sum() >= _LEAST_SHARE), key=closeness, default=None)
    return [] if apart is None or closeness(apart) >= 1 else documents[apart].tolist()


def _branches(likeness: Floats) -> Iterator[NDArray[np.bool_]]:
    """The documents under each branch of the average-linkage tree."""
    from scipy.cluster.hierarchy import linkage, to_tree

    pairs = likeness[np.triu_indices(len(likeness), 1)]
    for node in to_tree(linkage(pairs.max() - pairs, "average"), rd=True)[1][:-1]:
        yield np.isin(np.arange(len(likeness)), node.pre_order())
