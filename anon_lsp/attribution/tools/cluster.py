"""Groups of documents by style, and how good the groups are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.attribution.methods.analyst import author_means, unit_rows
from anon_lsp.attribution.methods.cohort import load_cohort
from anon_lsp.attribution.table import Floats, Integers, numbered
from anon_lsp.attribution.tools.voices import DOUBT
from anon_lsp.features.pieces import Piece
from anon_lsp.objective.space import load_space

LINKAGES = ("single", "complete", "average", "centroid", "ward")
# Hartigan's rule: a split must gain this many times what a split of shapeless noise does.
LEAST_GAIN = 1.8
# Among few documents no split gains that much, but strangers still lie this far apart by cosine.
STRANGERS_DISTANCE = 0.95
_MIXTURE_DIMENSIONS = 12
# A document's distribution of words starts from this many of the crowd's.
_PRIOR_WORDS = 300
_FREQUENT_WORDS = 300


class Quality(NamedTuple):
    cohesion: float | None  # the mean distance within a group
    separation: float | None  # the mean distance between groups
    silhouette: float | None


class Agreement(NamedTuple):
    """With the true authors."""

    purity: float
    entropy: float  # in bits
    rand_index: float


def cosine_distances(documents: Sequence[Sequence[Piece]]) -> Floats:
    pieces, numbers = numbered(documents)
    points = unit_rows(author_means(load_space().embed(pieces), numbers))
    return _tidied(1 - points @ points.T)


def jensen_shannon_distances(documents: Sequence[Sequence[Piece]]) -> Floats:
    """The divergence, in bits, between smoothed distributions of the most frequent words."""
    from scipy.spatial.distance import pdist, squareform

    crowd, (pieces, numbers) = load_cohort().tally, numbered(documents)
    usual = crowd.of("words")[:, :_FREQUENT_WORDS].sum(axis=0)
    counts = author_means(crowd.vocabulary.tally(pieces).of("words")[:, :_FREQUENT_WORDS], numbers)
    smoothed = counts * np.bincount(numbers)[:, None] + _PRIOR_WORDS * usual / usual.sum()
    return _tidied(squareform(pdist(smoothed, "jensenshannon")) ** 2 / np.log(2))


DISTANCES = {"cosine": cosine_distances, "jensen-shannon": jensen_shannon_distances}


def _tidied(distances: Floats) -> Floats:
    tidy: Floats = np.nan_to_num((distances + distances.T) / 2).clip(0).astype(float)
    np.fill_diagonal(tidy, 0)
    return tidy


def _coordinates(distances: Floats) -> Floats:
    """Points whose squared distances these are, as both kinds allow. The widest axis comes first."""
    centred = distances - distances.mean(axis=0) - distances.mean(axis=1, keepdims=True) + distances.mean()
    variances, axes = np.linalg.eigh(-centred / 2)
    points: Floats = (axes * np.sqrt(variances.clip(0)))[:, ::-1]
    return points


def _farthest_first(distances: Floats, groups: int) -> list[int]:
    chosen = [int(distances.sum(axis=1).argmin())]
    while len(chosen) < groups:
        chosen.append(int(distances[chosen].min(axis=0).argmax()))
    return chosen


def _tree(distances: Floats, method: str) -> Floats:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    tree: Floats = linkage(squareform(np.sqrt(distances)), method)
    return tree


def number_of_groups(distances: Floats) -> int:
    """Goes down Ward's tree until a split neither gains much nor parts strangers."""
    from scipy.cluster.hierarchy import to_tree

    splits = to_tree(_tree(distances, "ward"), rd=True)[1][len(distances) :][::-1]
    gains = np.array([split.dist**2 for split in splits])
    for groups, split in enumerate(splits[:-1], 1):
        left, right = split.left.pre_order(), split.right.pre_order()
        across = distances[np.ix_(left, right)].mean() - DOUBT / np.sqrt(min(len(left), len(right)))
        if gains[groups - 1] <= LEAST_GAIN * gains[groups:].mean() and across < STRANGERS_DISTANCE:
            return groups
    return len(splits)


def _labels(distances: Floats, method: str, groups: int) -> Integers:
    from scipy.cluster.hierarchy import fcluster

    tree = _tree(distances, method if method in LINKAGES else "ward")
    # Cut by the order of merging: heights can tie, and under centroid linkage they can fall.
    cut: Integers = fcluster(tree, groups, "maxclust_monocrit", monocrit=np.arange(len(tree), dtype=float)) - 1
    if method in LINKAGES:
        return cut
    points = _coordinates(distances)
    return _k_means(points, distances, cut) if method == "k-means" else _mixture(points, cut)


def _k_means(points: Floats, distances: Floats, cut: Integers) -> Integers:
    """The better of an agglomerative start and a farthest-first one."""
    from sklearn.cluster import KMeans

    starts = author_means(points, cut), points[_farthest_first(distances, cut.max() + 1)]
    runs = [KMeans(len(start), init=start, n_init=1).fit(points) for start in starts]
    labels: Integers = min(runs, key=lambda run: run.inertia_).labels_
    return labels


def _mixture(points: Floats, cut: Integers) -> Integers:
    from sklearn.mixture import GaussianMixture

    points = points[:, : max(_MIXTURE_DIMENSIONS, cut.max() + 1)]
    means = author_means(points, cut)
    variance = np.mean((points - means[cut]) ** 2) + 1e-6
    mixture = GaussianMixture(
        len(means),
        covariance_type="spherical",
        reg_covar=variance / 4,
        weights_init=np.bincount(cut) / len(cut),
        means_init=means,
        precisions_init=np.full(len(means), 1 / variance),
        random_state=0,
    )
    labels: Integers = mixture.fit_predict(points)
    return labels


def cluster(distances: Floats, method: str, groups: int | None = None) -> Integers:
    """Each document's group, the largest being 0."""
    found = _labels(distances, method, groups or number_of_groups(distances))
    _, first, labels, counts = np.unique(found, return_index=True, return_inverse=True, return_counts=True)
    ranks: Integers = np.lexsort((first, -counts)).argsort()[labels]
    return ranks


def quality(distances: Floats, labels: Integers) -> Quality:
    from sklearn.metrics import silhouette_score

    together = labels == labels[:, None]
    within, between = distances[together & ~np.eye(len(labels), dtype=bool)], distances[~together]
    return Quality(
        float(within.mean()) if within.size else None,
        float(between.mean()) if between.size else None,
        float(silhouette_score(distances, labels, metric="precomputed")) if within.size and between.size else None,
    )


def agreement(labels: Integers, authors: Sequence[str]) -> Agreement:
    from scipy.stats import entropy
    from sklearn.metrics import rand_score
    from sklearn.metrics.cluster import contingency_matrix

    table = contingency_matrix(authors, labels)
    return Agreement(
        float(table.max(axis=0).sum() / len(labels)),
        float(entropy(table, base=2) @ table.sum(axis=0) / len(labels)),
        float(rand_score(authors, labels)),
    )
