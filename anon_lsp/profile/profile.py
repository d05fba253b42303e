"""What is known of a writer: counts, with no running text and no file names."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from anon_lsp.features.pieces import Piece


@dataclass(frozen=True, eq=False)
class Profile:
    pieces: tuple[Piece, ...]
    # The people among whom the writer hides, by author. In one unsorted folder each text is its own author.
    others: Mapping[str, tuple[Piece, ...]] = field(default_factory=dict)
    others_sorted: bool = False
    typography: Mapping[str, int] = field(default_factory=dict)
    # The names under which the writer sent the mail among their samples.
    names: frozenset[str] = frozenset()
    # By the names of `others`. Profiles from 0.1.0 have none.
    others_typography: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    # For each sample that held a copy of a draft: the phrases that were left out. Never stored.
    withheld: tuple[frozenset[str], ...] = ()

    @property
    def words(self) -> int:
        return sum(piece.words for piece in self.pieces)
