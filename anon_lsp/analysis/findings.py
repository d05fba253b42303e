"""Chooses the few places most worth a writer's attention."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np

from anon_lsp.analysis.fixing import wanted_tells
from anon_lsp.analysis.habits import HabitTable, describe, is_fact
from anon_lsp.analysis.results import Finding, Fix
from anon_lsp.analysis.verdicts import estimated_risk
from anon_lsp.features.habits import LONG_SENTENCES, SHORT_SENTENCES, function_words, is_ignored
from anon_lsp.features.rhythm import rhythm_marks
from anon_lsp.features.usage import RHYTHMS
from anon_lsp.objective.gauge import Effects, Gauge
from anon_lsp.objective.index import DraftIndex, squashed
from anon_lsp.rewriting.catalogue import Alternatives, Candidate, Catalogue
from anon_lsp.rewriting.screening import Screen, Step, is_ruled_out, is_wanted
from anon_lsp.rewriting.sources.typography import SHAPES, Tell
from anon_lsp.settings import Settings
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.document import Located
from anon_lsp.text.parser import in_batches
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, T, per_sentence

WORDS_PER_FINDING = 25
MAX_FINDINGS = 100
MAX_FIXES = 3
MAX_SYNONYMS = 3
# Shares of the findings: the most with no fix, those kept for a thesaurus's menu, and the most for one word or habit.
_UNFIXED_SHARE, _MENU_SHARE, _SAME_SHARE = 0.1, 0.07, 0.15
# A fix must lower the estimated score by this much per 500 words, to be beyond the estimate's error.
_SCORE_MARGIN = 0.0002
_MIN_GAIN = 0.0003
_TYPOGRAPHY_GAIN = 0.008
_MOST_IN_A_BATCH = 16
_CAUTION = " (check the sense)"
_AVOIDED = "Others would put this another way, which you seldom do. "


def finding_budget(words: int) -> int:
    return min(max(words // WORDS_PER_FINDING, 1), MAX_FINDINGS)


@per_sentence
def _passed(_: Sentence) -> dict[object, bool]:
    """Per proposal that starts in the sentence, how it fared when it was last screened."""
    return {}


@dataclass(frozen=True)
class FindingChooser:
    catalogue: Catalogue
    alternatives: Alternatives
    gauge: Gauge
    index: DraftIndex
    habits: HabitTable
    settings: Settings
    # None while the writer types. Vetting takes too long for that, so only what has passed it before is offered.
    screen: Screen | None
    risk: float | None

    def choose(self, tells: Sequence[Tell], budget: int) -> list[Finding]:
        """The strongest first. No two overlap, and no one word or habit takes over the page."""
        chosen: list[Finding] = []
        repeats: Counter[str] = Counter()
        most = max(round(budget * _SAME_SHARE), 2)

        def take(findings: Iterator[Finding], room: int) -> None:
            room = min(room, budget - len(chosen))
            while room > 0 and (finding := next(findings, None)):
                keys = {finding.text.lower(), finding.habit} - {""}
                if all(repeats[key] < most for key in keys) and not any(finding.span.overlaps(f.span) for f in chosen):
                    repeats.update(keys)
                    chosen.append(finding)
                    room -= 1

        take(self._typography(tells, most), max(budget // 3, 1))
        effects = self.gauge.effects(self.alternatives.changes)
        helpful = sorted(self._helpful(effects), key=lambda number: -effects.gains[number])[: budget * 12]
        fixable = self._fixable(effects, helpful, budget)
        unfixed = int(budget * _UNFIXED_SHARE)
        take(fixable, budget - len(chosen) - unfixed - int(budget * _MENU_SHARE))
        take(self._menus(budget), min(budget - len(chosen) - unfixed, budget // 3))
        take(self._unfixable(helpful), min(unfixed, len(chosen) // 4))
        take(fixable, budget)
        return sorted(chosen, key=lambda finding: (finding.index, finding.span))

    def _finding(self, span: Span, gain: float, message: str, habit: str, fixes: Sequence[Fix] = ()) -> Finding:
        text = self.alternatives.document.source[span.start : span.end]
        return Finding("style", span, text, squashed(gain), message, habit, tuple(fixes))

    def _typography(self, tells: Sequence[Tell], most: int) -> Iterator[Finding]:
        document, counts, shown = self.alternatives.document, Counter(tell.habit for tell in tells), Counter[str]()
        yours = "" if self.gauge.targets.own is None else " Your earlier writing has them too."
        tells = wanted_tells(list(tells), self.screen) if self.screen else tells
        for tell in tells:
            habit, edit, title, rare = tell
            if shown[habit] >= (most if rare else 1) or tell.is_ignored(self.settings.ignored_habits):
                continue
            if is_ruled_out(tell.id, self.settings):
                continue
            fixes = [Fix(title, True, self.risk, (edit,), habit, tell.id)]
            why = "Few in the crowd type this way." if rare else "They narrow down who typed this."
            message = f"{habit.capitalize()}: {counts[habit]} here. Target: 0.{yours} {why}"
            if habit in SHAPES:
                # While the writer types, only one paragraph is at hand, and changing that alone would mix the shapes.
                edits = tuple(other.edit for other in tells if other.habit == habit)
                fixes = [replace(fixes[0], edits=edits)] if self.screen else []
                shape = habit.split()[0].capitalize()
                message = f"{shape} quotation marks and apostrophes: {counts[habit]} here. Target: 0. {why}"
            shown[habit] += 1
            index = squashed(_TYPOGRAPHY_GAIN if rare else _TYPOGRAPHY_GAIN / 4)
            text = document.source[edit.start : edit.end]
            yield Finding("typography", edit.span, text, index, message, habit, tuple(fixes))

    def _helpful(self, effects: Effects) -> list[int]:
        margin = _SCORE_MARGIN * 500 / max(self.gauge.tally.words, 500)
        lowers = effects.scores < -margin if self.gauge.targets.own is not None else True
        helpful: list[int] = ((effects.gains > _MIN_GAIN) & lowers).nonzero()[0].tolist()
        return helpful

    def _key(self, candidate: Candidate) -> object:
        return self.settings, candidate.proposal, candidate.following and candidate.following.text

    def _fared(self, candidate: Candidate) -> bool | None:
        return _passed(candidate.place.sentence).get(self._key(candidate))

    def _steps(self, alternatives: Alternatives, numbers: Sequence[int]) -> dict[int, Step]:
        """Those that may be offered."""
        firsts = {number: alternatives.candidates[number][0] for number in numbers}
        if self.screen is None:
            known = (n for n, first in firsts.items() if self._fared(first) and not first.proposal.group)
            return {n: Step(alternatives.candidates[n], edits) for n in known if (edits := alternatives.edits(n))}
        steps = self.screen.passed(alternatives, numbers)
        for number, first in firsts.items():
            _passed(first.place.sentence)[self._key(first)] = number in steps
        return steps

    def _in_range(self, alternatives: Alternatives, effects: Effects, numbers: Sequence[int]) -> list[int]:
        """The best first."""
        ranked = sorted(numbers, key=lambda n: (effects.scores[n], -effects.gains[n]))
        return [number for number in ranked if self.gauge.stays_in_range(alternatives.changes.row(number))]

    def _batches(self, places: Iterable[T], budget: int) -> Iterator[list[T]]:
        """Places are vetted several at a time, which is quicker, though the last few may not be needed."""
        return in_batches(places, min(max(budget // 3, 1), _MOST_IN_A_BATCH) if self.screen else 1)

    def _fixes_at(
        self, alternatives: Alternatives, effects: Effects, places: Sequence[Sequence[int]]
    ) -> list[list[tuple[int, Fix]]]:
        steps = self._steps(alternatives, [number for numbers in places for number in numbers])
        return [self._fixes(effects, {n: steps[n] for n in numbers if n in steps}) for numbers in places]

    def _fixes(self, effects: Effects, steps: Mapping[int, Step]) -> list[tuple[int, Fix]]:
        """One whose sense needs checking never comes before a safe one."""
        fixes: dict[object, tuple[int, Fix]] = {}
        for number, step in steps.items():
            risk = None if self.risk is None else estimated_risk(self.risk, float(effects.scores[number]))
            proposal = step.candidates[0].proposal
            title = step.title + ("" if proposal.safe or _CAUTION in proposal.title else _CAUTION)
            fix = Fix(title, proposal.safe, risk, step.edits, proposal.family, proposal.id)
            fixes.setdefault(step.edits, (number, fix))
        found = list(fixes.values())
        last_safe = max((i for i, (_, fix) in enumerate(found) if fix.safe), default=0)
        return [pair for i, pair in enumerate(found) if pair[1].safe or i >= last_safe][:MAX_FIXES]

    def _awaits_vetting(self, number: int) -> bool:
        candidate = self.alternatives.candidates[number][0]
        is_new = self.screen is None and self._fared(candidate) is None
        return is_new and is_wanted(candidate, self.settings, "") and bool(self.alternatives.edits(number))

    def _fixable(self, effects: Effects, helpful: Sequence[int], budget: int) -> Iterator[Finding]:
        alternatives = self.alternatives
        by_focus: dict[tuple[int, Span], list[int]] = {}
        for number in helpful:
            for place, proposal, _ in alternatives.candidates[number][:1]:
                if place.editable(proposal.focus):
                    by_focus.setdefault((place.origin, proposal.focus.shifted(place.offset)), []).append(number)

        def strength(numbers: list[int]) -> float:
            """A pet word gives the writer away even where changing one use of it gains little."""
            place, proposal, _ = alternatives.candidates[numbers[0]][0]
            gain = float(effects.gains[numbers[0]])
            return max(gain, (gain - self.index.lowest_in(place.sentence, proposal.focus)) / 2)

        for batch in self._batches(sorted(by_focus.values(), key=strength, reverse=True), budget):
            ranked = [self._in_range(alternatives, effects, numbers) for numbers in batch]
            for numbers, usable, fixes in zip(
                batch, ranked, self._fixes_at(alternatives, effects, ranked), strict=True
            ):
                if shown := [number for number, _ in fixes] or list(filter(self._awaits_vetting, usable)):
                    candidate = alternatives.candidates[numbers[0]][0]
                    habit, message = self._reason(shown[0], candidate)
                    if not is_ignored(habit, self.settings.ignored_habits):
                        offered = [fix for _, fix in fixes]
                        yield self._finding(candidate.focus, strength(numbers), message, habit, offered)

    def _reason(self, number: int, candidate: Candidate) -> tuple[str, str]:
        """The habit that the fix does most to bring towards its target."""
        change, first = self.alternatives.changes.row(number), self.gauge.habits.start
        columns, amounts = (part[change.columns >= first] for part in (change.columns, change.amounts))
        gains = -self.gauge.weights[columns] * self.gauge.moves(columns, amounts)
        # What the writer can see at the underline explains it better than what is missing there.
        for i in np.argsort(-gains * np.where(amounts < 0, 3, 1), kind="stable")[: np.count_nonzero(gains > 0)]:
            habit = self.habits[int(columns[i]) - first]
            times = habit.times_the_crowd
            is_marked = times is None or (times > 1.15 if amounts[i] < 0 else times < 0.87)
            if is_marked and (habit.target - habit.present) * amounts[i] > 0 and not is_fact(habit.name):
                return habit.name, ("" if amounts[i] < 0 else _AVOIDED) + describe(habit)
        words = candidate.words.replace(OPAQUE, "…").strip()
        if candidate.proposal.title or not any(map(str.isalpha, words)):
            return "", "You build and punctuate sentences this way more often than the crowd does. Target: one fewer."
        return "", f"“{words}” is more like your earlier writing than its alternatives are. {self._count(words)}"

    def _count(self, words: str) -> str:
        """For words that are no named habit. While the writer types, only the paragraph is at hand."""
        pattern = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE)
        uses = max(sum(len(pattern.findall(s.text)) for s in self.alternatives.document.sentences), 1)
        where = "here" if self.alternatives.document.words >= self.gauge.tally.words else "in this paragraph"
        return f"{uses} {where}. Target: {uses // 2}."

    def _menus(self, most: int) -> Iterator[Finding]:
        """Revealing words with no safe fix, for which the thesaurus has suggestions."""
        if self.gauge.targets.own is None:
            return
        words = (
            (place, token, index)
            for place, token, index in self.index.most_revealing_tokens()
            if token.pos in ("NOUN", "VERB", "ADJ", "ADV") and token.lower not in function_words()
        )
        for batch in self._batches(islice(words, most), most):
            menus = self.catalogue.synonyms(
                self.alternatives.document, self.alternatives.placer, [w[:2] for w in batch]
            )
            effects = self.gauge.effects(menus.changes)
            helpful = [(number, menus.candidates[number][0].focus) for number in self._helpful(effects)]
            spans = [place.source_span(token.span) for place, token, _ in batch]
            best = ([number for number, focus in helpful if focus == span][:MAX_SYNONYMS] for span in spans)
            found = self._fixes_at(menus, effects, [self._in_range(menus, effects, numbers) for numbers in best])
            for (_, token, index), span, fixes in zip(batch, spans, found, strict=True):
                if fixes:
                    message = f"“{token.text}” is more like your earlier writing than other words for it are. "
                    message += self._count(token.text)
                    gain = min(-index, effects.gains[fixes[0][0]])
                    yield self._finding(span, gain, message, "", [fix for _, fix in fixes])

    def _unfixable(self, helpful: Sequence[int]) -> Iterator[Finding]:
        """One place for each leading habit that the draft overdoes, and that no rule can change."""
        fixable = [candidate.focus for number in helpful for candidate in self.alternatives.candidates[number][:1]]
        for number in self.habits.most_revealing(10):
            habit = self.habits[number]
            if habit.present < habit.target + 2 or habit.unit:
                continue
            for place, span, index in islice(self._places_of(number), 5):
                words = place.sentence.text[span.start : span.end].lower()
                at = place.source_span(span)
                if (
                    place.editable(span)
                    and words not in self.settings.ignored_words
                    and not any(map(at.overlaps, fixable))
                ):
                    whole = habit.name in (*RHYTHMS, LONG_SENTENCES, SHORT_SENTENCES)
                    message = f"{describe(habit)} Reword this {'sentence' if whole else 'place'} by hand."
                    yield self._finding(at, max(-index, _MIN_GAIN) / 3, message, habit.name)
                    break

    def _places_of(self, habit: int) -> Iterator[tuple[Located, Span, float]]:
        name = self.habits.names[habit]
        if name not in RHYTHMS:
            yield from self.index.places_of(self.gauge.habits.start + habit)
            return
        mark = list(RHYTHMS).index(name)
        for first, second in pairwise(self.alternatives.document.located):
            if rhythm_marks(first.sentence)[mark] and rhythm_marks(second.sentence)[mark]:
                yield second, second.sentence.tokens[0].span, 0.0
