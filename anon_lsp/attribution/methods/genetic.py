"""The seeded genetic search that picks the fine-grained verifier's configuration."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from anon_lsp.attribution.methods.fine_grained import OBSERVATION_TYPES, Configuration, Measures, Observed, regress
from anon_lsp.attribution.methods.scoring import pan_score
from anon_lsp.attribution.table import CountTable, Floats, Integers

POPULATION = 40
GENERATIONS = 20
ELITE = 4
NEWCOMERS = 4
MUTATION = 0.08
FOLDS = 3

# Whether each observation type is used; the four measures; a tree's depth, or 0 for a linear SVM.
_GENES: tuple[Sequence[Any], ...] = (
    *[(False, True)] * len(OBSERVATION_TYPES),
    (0.02, 0.1, 0.3),
    ("none", "deviation", "range"),
    ("none", "mean", "bhattacharyya"),
    ("cosine", "jaccard", "normal"),
    (0, 2, 3, 4),
)
Genome = tuple[Any, ...]


class Problems(NamedTuple):
    """Each asks whether a row of `questioned` is by one of the known authors."""

    known: CountTable
    authors: Integers
    questioned: CountTable
    asked_rows: Integers
    asked_authors: Integers
    same: Integers  # 1 or 0


def fit_regressor(depth: int, features: Floats, same: Integers) -> dict[str, Any]:
    from sklearn.svm import LinearSVR
    from sklearn.tree import DecisionTreeRegressor

    if depth:
        tree = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=5, random_state=0).fit(features, same).tree_
        columns = (tree.feature, tree.threshold, tree.children_left, tree.children_right, tree.value.ravel())
        names = ("feature", "threshold", "left", "right", "value")
        return {name: column.round(6).tolist() for name, column in zip(names, columns, strict=True)}
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    svm = LinearSVR(loss="squared_epsilon_insensitive", dual=False).fit((features - mean) / spread, same)
    weights = svm.coef_ / spread
    return {"weights": weights.round(6).tolist(), "bias": round(float(svm.intercept_[0] - weights @ mean), 6)}


def _decode(genome: Genome) -> tuple[list[str], Measures, int]:
    used = [name for name, on in zip(OBSERVATION_TYPES, genome, strict=False) if on]
    return used or [OBSERVATION_TYPES[0]], Measures(*genome[len(OBSERVATION_TYPES) : -1]), genome[-1]


def search(problems: Problems, reference: CountTable, generations: int = GENERATIONS) -> Configuration:
    """Fitness is AUC times c@1, cross-validated with each known author in one fold."""
    folds = problems.asked_authors % FOLDS

    @cache
    def column(observation: str, measures: Measures) -> Floats:
        score = Observed(observation, measures, reference).learn(problems.known, problems.authors)
        return score(problems.questioned)[problems.asked_rows, problems.asked_authors].astype(float)

    def features(observations: list[str], measures: Measures) -> Floats:
        return np.column_stack([column(name, measures) for name in observations])

    @cache
    def fitness(genome: Genome) -> float:
        observations, measures, depth = _decode(genome)
        rows, answers = features(observations, measures), np.zeros(len(folds))
        for held_out in (folds == fold for fold in range(FOLDS)):
            if held_out.any() and not held_out.all():
                answers[held_out] = regress(
                    fit_regressor(depth, rows[~held_out], problems.same[~held_out]), rows[held_out]
                )
        return pan_score(answers, problems.same)

    chance = Random(0)
    population = [_newcomer(chance) for _ in range(POPULATION)]
    for _ in range(generations):
        population = _next_generation(sorted(population, key=fitness, reverse=True), chance)
    observations, measures, depth = _decode(max(population, key=fitness))
    return Configuration(observations, measures, fit_regressor(depth, features(observations, measures), problems.same))


def _newcomer(chance: Random) -> Genome:
    return tuple(map(chance.choice, _GENES))


def _next_generation(ranked: list[Genome], chance: Random) -> list[Genome]:
    def child() -> Genome:
        parents = chance.choices(ranked, weights=[rank**2 for rank in range(len(ranked), 0, -1)], k=2)
        return tuple(
            chance.choice(values if chance.random() < MUTATION else inherited)
            for values, *inherited in zip(_GENES, *parents, strict=True)
        )

    children = [child() for _ in range(POPULATION - ELITE - NEWCOMERS)]
    return [*ranked[:ELITE], *children, *(_newcomer(chance) for _ in range(NEWCOMERS))]
