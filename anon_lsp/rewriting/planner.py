"""Picks the proposals that hide the writer best, re-scoring after each."""

import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

from anon_lsp.objective.gauge import Changes, Gauge
from anon_lsp.rewriting.catalogue import Alternatives, Candidate
from anon_lsp.rewriting.trials import Trials
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, Span

# An edit that gains less is not worth the writer's reading it.
MIN_GAIN = 0.0001
# Edits closer than this could spoil each other's grammar, so the second waits for a fresh parse.
_CLEARANCE_CHARACTERS = 4


class Step(NamedTuple):
    candidates: tuple[Candidate, ...]
    edits: tuple[Edit, ...]


class Claims:
    """The parts of each paragraph that this round's proposals rely on."""

    def __init__(self) -> None:
        self._taken: set[tuple[int, int]] = set()
        self._restructured: set[tuple[int, int]] = set()

    def claim(self, candidates: tuple[Candidate, ...]) -> bool:
        characters, sentences = set(), set()
        for place, proposal, _ in candidates:
            start = min(proposal.focus.start, *(edit.start for edit in proposal.edits))
            end = max(proposal.focus.end, *(edit.end for edit in proposal.edits))
            reach = Span(start - _CLEARANCE_CHARACTERS, end + _CLEARANCE_CHARACTERS).shifted(place.offset)
            characters |= {(place.origin, i) for i in range(*reach)}
            length = len(place.sentence.text)
            if end > length:
                sentences.add((place.origin, place.offset + length + 1))
            if end > length or proposal.title:
                sentences.add((place.origin, place.offset))
        if not (characters.isdisjoint(self._taken) and sentences.isdisjoint(self._restructured)):
            return False
        self._taken |= characters
        self._restructured |= sentences
        return True


def plan_round(
    alternatives: Alternatives, gauge: Gauge, trials: Trials, wanted: Callable[[Candidate], bool], progress: Progress
) -> Iterator[Step]:
    """Safe proposals that can all be applied together, the best first. It uses up the gauge."""
    promising = [
        number
        for number in (gauge.effects(alternatives.changes).gains > MIN_GAIN).nonzero()[0].tolist()
        if alternatives.candidates[number]
        and all(candidate.proposal.safe and wanted(candidate) for candidate in alternatives.candidates[number])
    ]
    changes = trials.measure(alternatives, promising, progress)
    gains = gauge.effects(Changes.stacked(list(changes.values()))).gains
    queue = list(zip((-gains).tolist(), changes, strict=True))
    heapq.heapify(queue)
    claims, total = Claims(), len(queue)
    while queue:
        if len(queue) % 100 == 0:
            progress(total - len(queue), total)
        _, number = heapq.heappop(queue)
        change = changes[number]
        gain = float(gauge.effects(change).gains[0])
        if gain <= MIN_GAIN:
            continue
        if queue and gain < -0.8 * queue[0][0]:  # earlier picks have used up some of its effect
            heapq.heappush(queue, (-gain, number))
        elif (
            gauge.stays_in_range(change)
            and (edits := alternatives.edits(number))
            and claims.claim(alternatives.candidates[number])
        ):
            gauge.apply(change)
            yield Step(alternatives.candidates[number], edits)
