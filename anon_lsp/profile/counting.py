"""From samples to the counts that are kept."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from anon_lsp.features.pieces import Piece, cut_pieces
from anon_lsp.text.parser import Progress
from anon_lsp.text.tokens import Sentence

# The words of a smaller piece could be put back in order by hand.
MIN_PIECE_WORDS = 150
_STEPS = 1000


def stored_pieces(documents: Iterable[Sequence[Sentence]]) -> tuple[Piece, ...]:
    """Pieces as they come back from a file, so that storing a profile changes no result."""
    groups = [[piece] for piece in cut_pieces(documents)]
    if len(groups) > 1 and groups[-1][0].words < MIN_PIECE_WORDS:
        groups[-2:] = [groups[-2] + groups[-1]]
    return tuple(
        Piece(
            {family: added(piece.counts[family] for piece in group) for family in sorted(group[0].counts)},
            sum(piece.words for piece in group),
            sum(piece.sentences for piece in group),
            group[0].document,
        )
        for group in groups
    )


def added(tables: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for table in tables:
        total.update(table)
    return {key: total[key] for key in sorted(total)}


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Reports one step's progress as the stretch from `start` to `end` of the whole, which is 1."""
    return lambda done, total: progress(round(_STEPS * (start + (end - start) * done / max(total, 1))), _STEPS)
