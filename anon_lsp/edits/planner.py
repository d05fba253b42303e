"""Picks the rewrites that hide the writer best, re-scoring after each."""

import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

from anon_lsp.edits.catalogue import Options, Site
from anon_lsp.style.gauge import Gauge
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, Span

# Less than this is within the error of an estimate: such an edit could be undone by the next run.
MIN_GAIN = 0.0003
# Edits closer than this could spoil each other's grammar, so the second waits for a fresh parse.
_CLEARANCE_CHARACTERS = 4


class Step(NamedTuple):
    sites: tuple[Site, ...]
    edits: tuple[Edit, ...]


class _Claims:
    """The parts of each paragraph that this round's rewrites rely on."""

    def __init__(self) -> None:
        self._taken: set[tuple[int, int]] = set()
        self._restructured: set[tuple[int, int]] = set()

    def claim(self, sites: tuple[Site, ...]) -> bool:
        characters, sentences = set(), set()
        for place, rewrite in sites:
            start = min(rewrite.focus.start, *(edit.start for edit in rewrite.edits))
            end = max(rewrite.focus.end, *(edit.end for edit in rewrite.edits))
            reach = Span(start - _CLEARANCE_CHARACTERS, end + _CLEARANCE_CHARACTERS).shifted(place.offset)
            characters |= {(place.origin, i) for i in range(*reach)}
            length = len(place.sentence.text)
            if end > length:
                sentences.add((place.origin, place.offset + length + 1))
            if end > length or rewrite.title:
                sentences.add((place.origin, place.offset))
        if not (characters.isdisjoint(self._taken) and sentences.isdisjoint(self._restructured)):
            return False
        self._taken |= characters
        self._restructured |= sentences
        return True


def plan_round(options: Options, gauge: Gauge, wanted: Callable[[Site], bool], progress: Progress) -> Iterator[Step]:
    """Safe rewrites that can all be applied together, the best first. It uses up the gauge."""
    gains = gauge.effects(options.changes).gains
    queue = [
        (-float(gains[option]), option)
        for option in (gains > MIN_GAIN).nonzero()[0].tolist()
        if options.sites[option] and all(site.rewrite.safe and wanted(site) for site in options.sites[option])
    ]
    heapq.heapify(queue)
    claims, total = _Claims(), len(queue)
    while queue:
        if len(queue) % 100 == 0:
            progress(total - len(queue), total)
        _, option = heapq.heappop(queue)
        change = options.changes.row(option)
        gain = float(gauge.effects(change).gains[0])
        if gain <= MIN_GAIN:
            continue
        if queue and gain < -0.8 * queue[0][0]:  # earlier picks have used up some of its effect
            heapq.heappush(queue, (-gain, option))
        elif gauge.stays_in_range(change) and (edits := options.edits(option)) and claims.claim(options.sites[option]):
            gauge.apply(change)
            yield Step(options.sites[option], edits)
