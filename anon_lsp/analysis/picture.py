"""The numbers behind the report page's drawings."""

import numpy as np

from anon_lsp.analysis.results import Picture, Report
from anon_lsp.analysis.standpoint import Standpoint
from anon_lsp.analysis.verdicts import LOG_ODDS_PER_SCORE
from anon_lsp.features.vocabulary import Vector
from anon_lsp.objective.index import DraftIndex, squashed
from anon_lsp.objective.space import unit

MAX_LINEUP_BARS = 12
MIN_MAP_POINTS, MAX_MAP_POINTS = 30, 400


def _lineup(report: Report, standpoint: Standpoint, draft: Vector) -> tuple[tuple[str, float], ...]:
    """The writer's share is the risk. The rest is shared out by likeness to the draft."""
    writer = standpoint.writer
    if not writer or report.risk is None:
        return ()
    members = np.array([*writer.others.values(), *standpoint.space.crowd_means[writer.fillers]])
    scores = unit(standpoint.space.damp(members)) @ draft
    scores[len(writer.others) :] = -np.sort(-scores[len(writer.others) :])
    names = [*writer.others, *(f"Stranger {n}" for n in range(1, len(writer.fillers) + 1))]
    odds = np.exp(LOG_ODDS_PER_SCORE * (scores - scores.max()))
    rivals = sorted(zip(names, (odds / odds.sum() * (1 - report.risk)).tolist(), strict=True), key=lambda r: -r[1])
    if len(rivals) >= MAX_LINEUP_BARS:
        shown, rest = rivals[: MAX_LINEUP_BARS - 2], rivals[MAX_LINEUP_BARS - 2 :]
        rivals = [*shown, (f"{len(rest)} more, together", sum(share for _, share in rest))]
    return tuple(sorted([("You", report.risk), *rivals], key=lambda member: -member[1]))


def _other_rows(standpoint: Standpoint) -> Vector:
    pieces = [piece for own in standpoint.others.values() for piece in own]
    rows = standpoint.space.embed(pieces) if len(pieces) >= MIN_MAP_POINTS else standpoint.space.crowd_texts
    return rows[:: max(len(rows) // MAX_MAP_POINTS, 1)]


def draw_picture(report: Report, standpoint: Standpoint, index: DraftIndex) -> Picture:
    from sklearn.decomposition import PCA  # slow to import, and only the page needs it

    words = tuple(
        (place.source_span(token.span), squashed(-values[token.i]))
        for place, values in zip(index.document.located, index.by_sentence, strict=True)
        for token in place.sentence.tokens
        if place.editable(token.span)
    )
    draft, others = index.gauge.vector, _other_rows(standpoint)
    own = standpoint.writer.rows if standpoint.writer else others[:0]
    # The axes are fitted on every other piece and show the rest, since a fitted piece lies further out than any
    # new text can. The writer weighs as much as all the others, or the axes would show only the others' genres.
    (fitted_own, own), (fitted_others, others) = ((rows[::2], rows[1::2]) for rows in (own, others))
    writer = np.repeat(fitted_own.mean(axis=0, keepdims=True), len(fitted_others), axis=0) if len(own) else own
    components = PCA(2, svd_solver="randomized", random_state=0).fit(np.concatenate([writer, fitted_others]))

    def points(rows: Vector) -> tuple[tuple[float, float], ...]:
        return tuple((x, y) for x, y in components.transform(rows).tolist()) if len(rows) else ()

    return Picture(words, _lineup(report, standpoint, draft), points(draft[None])[0], points(own), points(others))
