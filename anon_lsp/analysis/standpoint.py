"""What an analyst who holds the writer's earlier writing knows."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

from anon_lsp.analysts.panel import Panel
from anon_lsp.leaks.finder import LeakFinder
from anon_lsp.profile.profile import Profile
from anon_lsp.settings import Settings
from anon_lsp.style.gauge import Gauge
from anon_lsp.style.pieces import Piece
from anon_lsp.style.space import Space
from anon_lsp.style.tally import Tally
from anon_lsp.style.writer import Writer, crowd_targets

# A sample is the draft itself when the draft has this share of its phrases. Heavy editing leaves about half.
_SAME_TEXT_SHARE = 0.35
_MIN_PHRASES = 10


def copies_of_draft(pieces: Sequence[Piece], phrases: Collection[str], words: int) -> frozenset[int]:
    """The samples that are versions of this draft. One that it only borrows from stays, since that is a leak."""
    sampled, shared, lengths = Counter[int](), Counter[int](), Counter[int]()
    for piece in pieces:
        own = piece.counts["phrases"]
        sampled[piece.document] += len(own)
        shared[piece.document] += sum(phrase in phrases for phrase in own)
        lengths[piece.document] += piece.words
    return frozenset(
        document
        for document, count in sampled.items()
        if count >= _MIN_PHRASES and shared[document] >= count * _SAME_TEXT_SHARE and lengths[document] >= words * 0.6
    )


class Standpoint:
    def __init__(self, space: Space, profile: Profile | None, settings: Settings, left_out: frozenset[int]) -> None:
        self.space, self.profile, self.left_out = space, profile, left_out
        self.pieces = [piece for piece in profile.pieces if piece.document not in left_out] if profile else []
        self.words = sum(piece.words for piece in self.pieces)
        self.others = profile.others if profile else {}
        self.writer = Writer(space, self.pieces, self.others) if self.pieces else None
        self.targets = self.writer.targets if self.writer else crowd_targets(space)
        self.typography = profile.typography if profile else None
        self.leaks = LeakFinder(self.pieces, settings.names.union(profile.names if profile else ()), settings.allowed)

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.pieces, self.others, bool(self.profile and self.profile.others_sorted))

    def gauge(self, tally: Tally) -> Gauge:
        return Gauge(self.space, tally, self.writer, self.targets)
