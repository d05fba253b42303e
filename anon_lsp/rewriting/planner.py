"""Picks the changes that hide the writer best for what they cost in fluency, re-scoring after each.

Every change is one of the writer's own words, never of an earlier change. So nothing drifts, and any can be left out.
"""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.features.tally import Tallier
from anon_lsp.objective.gauge import Changes, Gauge
from anon_lsp.rewriting.catalogue import Alternatives, Candidate
from anon_lsp.rewriting.screening import Screen, Step, revise
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.parser import Progress, in_steps
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence

# A change that gains less is not worth the writer's reading it.
MIN_GAIN = 0.0002
# The gain that a change must bring for each nat of fluency that it costs.
PRICE = 0.0002
# The nats that a whole draft may lose, per word.
BUDGET = 0.05
_LEAST_BUDGETED_WORDS = 100
# Edits closer than this could spoil each other's grammar.
_CLEARANCE_CHARACTERS = 4
_TRIALS_PER_STEP = 16

# A sentence, by the origin of its paragraph and its offset there.
_Key = tuple[int, int]


class _Trial(NamedTuple):
    step: Step
    change: Changes
    revision: Revision | None = None  # none for a group
    cost: float = 0.0


class _Passage(NamedTuple):
    """A sentence, or two that a change joins, with the changes taken there so far."""

    sentences: dict[_Key, Sentence]
    edits: tuple[Edit, ...]  # of the paragraph's text
    changes: int
    cost: float


def measured(revision: Revision, tallier: Tallier) -> Changes:
    """An estimate may favour both a change and its reverse. This cannot, so a second plan never undoes the first."""
    before, after = tallier.tally(revision.before), tallier.tally(revision.after)
    change = after.counts - before.counts
    columns = change.nonzero()[0]
    words = np.array([after.words - before.words])
    return Changes(np.zeros(len(columns), np.int32), columns, change[columns].astype(np.int32), words)


def _reach(candidates: Sequence[Candidate]) -> set[_Key]:
    """The characters of each paragraph that a change relies on."""
    characters: set[_Key] = set()
    for place, proposal, _ in candidates:
        start = min(proposal.focus.start, *(edit.start for edit in proposal.edits))
        end = max(proposal.focus.end, *(edit.end for edit in proposal.edits))
        reach = Span(start - _CLEARANCE_CHARACTERS, end + _CLEARANCE_CHARACTERS).shifted(place.offset)
        characters |= {(place.origin, i) for i in range(*reach)}
    return characters


class Planner:
    """It uses up the gauge and the screen's vetter."""

    def __init__(self, alternatives: Alternatives, gauge: Gauge, screen: Screen, tallier: Tallier) -> None:
        self._alternatives, self._gauge, self._screen, self._tallier = alternatives, gauge, screen, tallier
        self._budget = BUDGET * max(gauge.tally.words, _LEAST_BUDGETED_WORDS)
        self._claimed: set[_Key] = set()
        self._passages: dict[_Key, _Passage] = {}

    def steps(self, progress: Progress) -> Iterator[Step]:
        """Safe changes that can all be made together: the spelling that was asked for, and then the best first."""
        alternatives, variety = self._alternatives, self._screen.variety
        gains, promising = self._gauge.effects(alternatives.changes).gains, []
        for number, candidates in enumerate(alternatives.candidates):
            is_asked_for = bool(variety and candidates) and candidates[0].proposal.group == variety
            if not (candidates and candidates[0].proposal.safe and (is_asked_for or gains[number] > MIN_GAIN / 2)):
                continue
            if step := self._screen.placed(alternatives, number):
                if is_asked_for:
                    self._take(_Trial(step, alternatives.changes.row(number)))
                    yield step
                else:
                    promising.append((number, step))
        firsts = in_steps(range(0, len(promising), _TRIALS_PER_STEP), 1, progress)
        trials = [trial for first in firsts for trial in self._tried(promising[first : first + _TRIALS_PER_STEP])]
        yield from self._best_first(trials, progress)

    def _tried(self, steps: Sequence[tuple[int, Step]]) -> Iterator[_Trial]:
        """Those that truly gain, and pass vetting. A group keeps its estimate, since it changes no parse."""
        worded = [step for _, step in steps if not step.candidates[0].proposal.group]
        yield from (_Trial(s, self._alternatives.changes.row(n)) for n, s in steps if s.candidates[0].proposal.group)
        gaining = {}
        for step, revision in zip(worded, self._screen.revisions([s.candidates[0] for s in worded]), strict=True):
            trial = _Trial(step, measured(revision, self._tallier), revision)
            if self._worth(trial) > MIN_GAIN and self._gauge.stays_in_range(trial.change):
                gaining[revision] = trial
        for trial, ruling in zip(gaining.values(), self._screen.vetter.rule(list(gaining)), strict=True):
            if not ruling.refusal:
                yield trial._replace(cost=ruling.cost)

    def _worth(self, trial: _Trial) -> float:
        return float(self._gauge.effects(trial.change).gains[0]) - PRICE * max(trial.cost, 0)

    def _best_first(self, trials: Sequence[_Trial], progress: Progress) -> Iterator[Step]:
        queue = [(-self._worth(trial), number) for number, trial in enumerate(trials)]
        heapq.heapify(queue)
        while queue:
            progress(len(trials) - len(queue), len(trials))
            _, number = heapq.heappop(queue)
            trial = trials[number]
            if (worth := self._worth(trial)) <= MIN_GAIN:
                continue
            if queue and worth < -0.8 * queue[0][0]:  # earlier picks have used up some of its effect
                heapq.heappush(queue, (-worth, number))
            elif self._fits(trial) and self._pay_for(trial):
                self._take(trial)
                yield trial.step

    def _fits(self, trial: _Trial) -> bool:
        return self._gauge.stays_in_range(trial.change) and self._claimed.isdisjoint(_reach(trial.step.candidates))

    def _take(self, trial: _Trial) -> None:
        self._claimed |= _reach(trial.step.candidates)
        self._gauge.apply(trial.change)

    def _pay_for(self, trial: _Trial) -> bool:
        """Vets the change together with those already taken in its sentences, against the writer's own words."""
        if trial.revision is None:
            return True
        place, proposal, following = trial.step.candidates[0]
        sentences = {(place.origin, place.offset): place.sentence}
        if following:
            sentences[place.origin, place.offset + len(place.sentence.text) + 1] = following
        earlier = list({id(p): p for key in sentences if (p := self._passages.get(key))}.values())
        sentences = dict(sorted({**sentences, **{k: s for p in earlier for k, s in p.sentences.items()}}.items()))
        if len(sentences) > 2:
            return False
        edits = (*(edit.shifted(place.offset) for edit in proposal.edits), *(e for p in earlier for e in p.edits))
        changes, (_, start) = 1 + sum(passage.changes for passage in earlier), min(sentences)
        together = [(list(sentences.values()), [edit.shifted(-start) for edit in edits])]
        (ruling,) = self._screen.vetter.rule(revise(together, self._screen.parser, changes))
        cost = ruling.cost - sum(passage.cost for passage in earlier)
        if ruling.refusal or cost > self._budget or self._worth(trial._replace(cost=cost)) <= MIN_GAIN:
            return False
        self._budget -= cost
        self._passages |= dict.fromkeys(sentences, _Passage(sentences, edits, changes, ruling.cost))
        self._screen.vetter.accept(trial.revision)
        return True
