"""A writer as the model sees them. Learning one takes no training."""

from collections.abc import Mapping, Sequence

import numpy as np

from anon_lsp.features.pieces import Piece
from anon_lsp.features.usage import AVERAGES, RHYTHMS, habit_values, piece_values
from anon_lsp.features.vocabulary import Vector
from anon_lsp.objective.rates import use_weights
from anon_lsp.objective.space import Space, unit
from anon_lsp.objective.targets import Targets

LINEUP_SIZE = 10
NEIGHBOURS = 20


def _targets(space: Space, own: Vector | None, others: Vector) -> Targets:
    emphasis = space.emphasis[space.vocabulary.slices["habits"]]
    extras = np.full(len(RHYTHMS) + len(AVERAGES), np.percentile(emphasis, 90), np.float32)
    return Targets(own, others, np.concatenate([emphasis, extras]))


def crowd_targets(space: Space) -> Targets:
    """For somebody with no profile."""
    return _targets(space, None, habit_values(space.crowd_habits, space.crowd_words))


class Writer:
    def __init__(self, space: Space, pieces: Sequence[Piece], others: Mapping[str, Sequence[Piece]]) -> None:
        counted, others_counted = space.count(pieces), {name: space.count(own) for name, own in others.items()}
        standard = unit(space.standardise_pieces(counted))
        self.rows = unit(space.damp(standard))
        self.centre = unit(self.rows.mean(axis=0))
        self.baseline = space.baseline(self.centre)
        self.others = {name: unit(space.standardise_pieces(own)).mean(axis=0) for name, own in others_counted.items()}
        nearest = np.argsort(-(unit(space.crowd_means) @ space.damp(self.centre)), kind="stable")
        # The crowd's authors who fill the line-up.
        self.fillers = nearest[: max(LINEUP_SIZE - 1 - len(others), 0)]

        values = habit_values(space.crowd_habits, space.crowd_words)
        if others:
            theirs = piece_values([piece for own in others.values() for piece in own], space.vocabulary)
            values = np.concatenate([theirs, values[np.isin(space.crowd_authors, self.fillers)]])
        self.targets = _targets(space, piece_values(pieces, space.vocabulary), values)

        # Edits work against what sets the writer apart from people like them, since genre hides nobody among those.
        rivals = [*self.others.values(), *space.crowd_means[self.fillers if others else nearest[:NEIGHBOURS]]]
        apart = standard.mean(axis=0) - np.mean(rivals, axis=0)
        # Both as this model sees it, and as an analyst does who neither damps nor weights any feature.
        mixed = unit(space.damp(space.damp(apart))) / 2 + unit(apart / space.emphasis**2)
        self.weights = unit(mixed.astype(np.float32))
        self.use_weights = use_weights(space, counted, list(others_counted.values()), LINEUP_SIZE)
