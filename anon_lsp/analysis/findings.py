"""Chooses the few places most worth a writer's attention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from anon_lsp.analysis.habits import HabitTable, describe, is_fact
from anon_lsp.analysis.results import Finding, Fix
from anon_lsp.analysis.verdicts import estimated_risk
from anon_lsp.features.habits import LONG_SENTENCES, SHORT_SENTENCES, function_words, is_ignored
from anon_lsp.features.rhythm import rhythm_marks
from anon_lsp.features.usage import RHYTHMS
from anon_lsp.objective.gauge import Effects, Gauge
from anon_lsp.objective.index import DraftIndex, squashed
from anon_lsp.rewriting.catalogue import Alternatives, Candidate, Catalogue
from anon_lsp.rewriting.sources.typography import Tell
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.settings import Settings
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.document import Located
from anon_lsp.text.spans import Span, apply_edits

WORDS_PER_FINDING = 25
MAX_FINDINGS = 100
MAX_FIXES = 5
MAX_SYNONYMS = 3
# Shares of the findings: the most with no fix, those kept for a thesaurus's menu, and the most for one word or habit.
_UNFIXED_SHARE, _MENU_SHARE, _SAME_SHARE = 0.1, 0.07, 0.15
# A fix must lower the estimated score by this much per 500 words, to be beyond the estimate's error.
_SCORE_MARGIN = 0.0002
_MIN_GAIN = 0.0003
_TYPOGRAPHY_GAIN = 0.008
_TITLE_CHARACTERS = 40
_CAUTION = " (check the sense)"


def finding_budget(words: int) -> int:
    return min(max(words // WORDS_PER_FINDING, 1), MAX_FINDINGS)


def is_wanted(candidate: Candidate, settings: Settings) -> bool:
    return candidate.words.lower() not in settings.ignored_words and not is_ignored(
        candidate.proposal.family, settings.ignored_habits
    )


def passes(candidates: Sequence[Candidate], vetter: Vetter) -> bool:
    return not any(vetter.refusal(candidate.sentences, candidate.proposal.edits) for candidate in candidates)


def _title(candidates: Sequence[Candidate]) -> str:
    place, proposal, _ = candidates[0]
    if proposal.group:
        return f"Use {proposal.group} throughout"
    if proposal.title:
        return proposal.title
    text = place.paragraph.text[place.offset :]
    start = text.rfind(" ", 0, min(proposal.focus.start + 1, *(edit.start + 1 for edit in proposal.edits))) + 1
    end = max(proposal.focus.end, *(edit.end for edit in proposal.edits))
    if text[end - 1] != " ":
        end += len(re.split(r"[^\w']", text[end : end + _TITLE_CHARACTERS])[0])
    start = min(start, *(edit.start for edit in proposal.edits))
    old = text[start:end]
    old, new = (
        version.replace(OPAQUE, "…").strip()
        for version in (old, apply_edits(old, [edit.shifted(-start) for edit in proposal.edits]))
    )
    old, new = (f"{s[:18]}…{s[-18:]}" if len(s) > _TITLE_CHARACTERS else s for s in (old, new))
    return f"“{old}” → “{new}”" if new else f"Remove “{old}”"


@dataclass(frozen=True)
class FindingChooser:
    catalogue: Catalogue
    alternatives: Alternatives
    gauge: Gauge
    index: DraftIndex
    habits: HabitTable
    settings: Settings
    vetter: Vetter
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
        fixable = self._fixable(effects, helpful)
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
        source, counts, shown = self.alternatives.document.source, Counter(tell.habit for tell in tells), Counter[str]()
        yours = "" if self.gauge.targets.own is None else " Your earlier writing has them too."
        for tell in tells:
            habit, edit, title, rare = tell
            shown[habit] += 1
            if shown[habit] <= (most if rare else 1) and not tell.is_ignored(self.settings.ignored_habits):
                why = "Few in the crowd type this way." if rare else "They narrow down who typed this."
                message = f"{habit.capitalize()}: {counts[habit]} here.{yours} {why}"
                fix = Fix(title, True, self.risk, (edit,), habit, tell.id)
                index = squashed(_TYPOGRAPHY_GAIN if rare else _TYPOGRAPHY_GAIN / 4)
                yield Finding("typography", edit.span, source[edit.start : edit.end], index, message, habit, (fix,))

    def _helpful(self, effects: Effects) -> list[int]:
        margin = _SCORE_MARGIN * 500 / max(self.gauge.tally.words, 500)
        lowers = effects.scores < -margin if self.gauge.targets.own is not None else True
        helpful: list[int] = ((effects.gains > _MIN_GAIN) & lowers).nonzero()[0].tolist()
        return helpful

    def _fixes(self, alternatives: Alternatives, effects: Effects, numbers: Sequence[int]) -> list[tuple[int, Fix]]:
        """The best first. One whose sense needs checking never comes before a safe one."""
        fixes: dict[object, tuple[int, Fix]] = {}
        for number in sorted(numbers, key=lambda n: (effects.scores[n], -effects.gains[n])):
            candidates = alternatives.candidates[number]
            if not self.gauge.stays_in_range(alternatives.changes.row(number)):
                continue
            if (edits := alternatives.edits(number)) and passes(candidates, self.vetter):
                risk = None if self.risk is None else estimated_risk(self.risk, float(effects.scores[number]))
                proposal = candidates[0].proposal
                title = _title(candidates) + ("" if proposal.safe or _CAUTION in proposal.title else _CAUTION)
                fixes.setdefault(edits, (number, Fix(title, proposal.safe, risk, edits, proposal.family, proposal.id)))
        found = list(fixes.values())
        last_safe = max((i for i, (_, fix) in enumerate(found) if fix.safe), default=0)
        return [pair for i, pair in enumerate(found) if pair[1].safe or i >= last_safe][:MAX_FIXES]

    def _fixable(self, effects: Effects, helpful: Sequence[int]) -> Iterator[Finding]:
        alternatives = self.alternatives
        by_focus: dict[tuple[int, Span], list[int]] = {}
        for number in helpful:
            if candidates := alternatives.candidates[number]:
                place, proposal, _ = candidates[0]
                by_focus.setdefault((place.origin, proposal.focus.shifted(place.offset)), []).append(number)

        def strength(numbers: list[int]) -> float:
            """A pet word gives the writer away even where changing one use of it gains little."""
            place, proposal, _ = alternatives.candidates[numbers[0]][0]
            gain = float(effects.gains[numbers[0]])
            return max(gain, (gain - self.index.lowest_in(place.sentence, proposal.focus)) / 2)

        for numbers in sorted(by_focus.values(), key=strength, reverse=True):
            candidate = alternatives.candidates[numbers[0]][0]
            wanted = [number for number in numbers if is_wanted(alternatives.candidates[number][0], self.settings)]
            if candidate.place.editable(candidate.proposal.focus) and (
                fixes := self._fixes(alternatives, effects, wanted)
            ):
                habit, message = self._reason(fixes[0][0], candidate)
                if not is_ignored(habit, self.settings.ignored_habits):
                    yield self._finding(candidate.focus, strength(numbers), message, habit, [fix for _, fix in fixes])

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
                return habit.name, ("" if amounts[i] < 0 else "Room for something that you avoid. ") + describe(habit)
        words = candidate.words.replace(OPAQUE, "…").strip()
        if candidate.proposal.title or not any(map(str.isalpha, words)):
            return "", "You build and punctuate sentences this way more often than the crowd does."
        return "", f"“{words}” is more like your earlier writing than its alternatives are."

    def _menus(self, most: int) -> Iterator[Finding]:
        """Revealing words with no safe fix, for which the thesaurus has suggestions."""
        if self.gauge.targets.own is None:
            return
        words = (
            (place, token, index)
            for place, token, index in self.index.most_revealing_tokens()
            if token.pos in ("NOUN", "VERB", "ADJ", "ADV") and token.lower not in function_words()
        )
        for place, token, index in islice(words, most):
            menu = self.catalogue.synonyms(self.alternatives.document, self.alternatives.placer, place, token)
            effects = self.gauge.effects(menu.changes)
            numbers = [n for n in self._helpful(effects) if is_wanted(menu.candidates[n][0], self.settings)]
            if fixes := self._fixes(menu, effects, numbers[:MAX_SYNONYMS]):
                message = f"“{token.text}” is more like your earlier writing than other words for it are."
                gain = min(-index, effects.gains[fixes[0][0]])
                yield self._finding(place.source_span(token.span), gain, message, "", [fix for _, fix in fixes])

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
