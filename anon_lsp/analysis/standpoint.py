"""What an analyst who holds the writer's earlier writing knows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.features.phrases import phrase_hashes
from anon_lsp.features.pieces import Piece
from anon_lsp.features.tally import Tally
from anon_lsp.features.typography import shared_habits
from anon_lsp.objective.gauge import Gauge
from anon_lsp.objective.space import Space
from anon_lsp.objective.writer import Writer, crowd_targets
from anon_lsp.profile.profile import Profile
from anon_lsp.review.details.finder import DetailFinder
from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.rewriting.sources.typography import Tell, apostrophe_for, find_tells
from anon_lsp.settings import Settings
from anon_lsp.text.document import Document
from anon_lsp.text.spans import Span

# A sample is the draft itself when the draft has this share of its phrases. Heavy editing leaves about half.
_SAME_TEXT_SHARE = 0.35
_SAME_LENGTH_SHARE = 0.6
_MIN_PHRASES = 10


def copies_of_draft(pieces: Sequence[Piece], draft: Document) -> frozenset[int]:
    """The samples that are versions of this draft. One that it only borrows from stays, since that is a leak."""
    words, phrases = Counter[int](), defaultdict[int, set[str]](set)
    for piece in pieces:
        words[piece.document] += piece.words
        phrases[piece.document].update(piece.counts["phrases"])
    least = draft.words * _SAME_LENGTH_SHARE
    alike = {number: own for number, own in phrases.items() if words[number] >= least and len(own) >= _MIN_PHRASES}
    drafted = {key for sentence in draft.sentences for key in phrase_hashes(sentence)} if alike else set()
    return frozenset(number for number, own in alike.items() if len(own & drafted) >= len(own) * _SAME_TEXT_SHARE)


def _signed(profile: Profile, left_out: frozenset[int]) -> list[frozenset[str]]:
    """The phrases of each copy of a draft. It is no measure of style, but the analyst holds it all the same."""
    stored = [
        frozenset(key for piece in profile.pieces if piece.document == number for key in piece.counts["phrases"])
        for number in sorted(left_out)
    ]
    return [*stored, *profile.withheld]


class Standpoint:
    def __init__(self, space: Space, profile: Profile | None, settings: Settings, left_out: frozenset[int]) -> None:
        self.space, self.profile, self.left_out = space, profile, left_out
        self.pieces = [piece for piece in profile.pieces if piece.document not in left_out] if profile else []
        self.words = sum(piece.words for piece in self.pieces)
        self.others = profile.others if profile else {}
        self.writer = Writer(space, self.pieces, self.others) if self.pieces else None
        self.targets = self.writer.targets if self.writer else crowd_targets(space)
        self._typography = profile.typography if profile else None
        self._shared_typing = shared_habits(list(profile.others_typography.values())) if profile else frozenset()
        names = settings.names.union(profile.names if profile else ())
        self.leaks = LeakFinder(self.pieces, names, settings.allowed, _signed(profile, left_out) if profile else ())
        theirs = [piece for pieces in self.others.values() for piece in pieces]
        self.details = DetailFinder(self.pieces, theirs, space.vocabulary.columns["words"], settings.allowed)

    def tells(self, document: Document) -> list[Tell]:
        return find_tells(document, self._typography, self.space.typography, self._shared_typing)

    def apostrophe(self, syntax: str) -> str:
        return apostrophe_for(syntax, self._typography, self._shared_typing)

    def untouchable(self, document: Document) -> list[Span]:
        """The sentences in which a small edit could leave a leak as telling as before, but unreported."""
        return sorted({*self.leaks.untouchable(document), *self.details.untouchable(document)})

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.pieces, self.others, bool(self.profile and self.profile.others_sorted))

    def gauge(self, tally: Tally) -> Gauge:
        return Gauge(self.space, tally, self.writer, self.targets)
