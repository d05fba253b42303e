"""A draft's habits beside the writer's and the crowd's, in a writer's terms."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from anon_lsp.analysis.results import Habit
from anon_lsp.features.habits import NEGATIONS, is_ignored
from anon_lsp.features.usage import AVERAGES, habit_names
from anon_lsp.objective.gauge import Gauge
from anon_lsp.text.phrasing import capitalised

# A writer who uses something this many times as much as the crowd, or as little, has a habit worth naming.
MARKED_RATIO = 1.5


def is_fact(name: str) -> bool:
    return not NEGATIONS.isdisjoint(re.findall(r"\w+", name.lower()))


class HabitTable:
    """Habits go by their number in `usage.habit_names`."""

    def __init__(self, gauge: Gauge, ignored: Collection[str]) -> None:
        self._gauge, self._ignored = gauge, ignored
        self.names = habit_names(gauge.space.vocabulary)
        self._scale = gauge.targets.scale(gauge.tally.words)
        self._values = gauge.tally.habit_values(gauge.space.vocabulary)
        self.revealing = gauge.targets.revealing(self._values)
        self._rows: dict[int, Habit] = {}

    def __getitem__(self, habit: int) -> Habit:
        if habit not in self._rows:
            self._rows[habit] = self._row(habit)
        return self._rows[habit]

    def _row(self, habit: int) -> Habit:
        gauge, name, scale = self._gauge, self.names[habit], self._scale.item(habit)
        targets, digits = gauge.targets, 1 if name in AVERAGES else None

        def shown(*values: float) -> Any:
            return tuple([round(value * scale, digits) for value in values])

        usual, spread = targets.usual.item(habit), targets.usual_spread.item(habit)
        present, target, you = shown(self._values.item(habit), self._reachable(habit), usual)
        known = targets.own is not None
        return Habit(
            name=name,
            present=present,
            target=target,
            you=(you if usual * scale >= 1 else round(usual * scale, 1)) if known else None,
            crowd=shown(gauge.low.item(habit) / scale, gauge.high.item(habit) / scale),
            you_range=shown(max(usual - spread, 0), usual + spread) if known else None,
            clusters=tuple([shown(*cluster[:3]) for cluster in targets.clusters(habit)]),
            unit=AVERAGES.get(name, ""),
            times_the_crowd=round(usual / max(targets.mean.item(habit), 1e-5), 2) if known else None,
        )

    def _reachable(self, habit: int) -> float:
        """A target may lie at the far edge of the crowd, as at one comma in a page. Its middle hides as well."""
        targets = self._gauge.targets
        target, middle, usual = targets.target(habit), targets.mean.item(habit), targets.usual.item(habit)
        return middle if (target - middle) * (middle - usual) > 0 else target

    def named(self, names: Iterable[str]) -> list[Habit]:
        numbers = dict(zip(self.names, range(len(self.names)), strict=True))
        return [self[numbers[name]] for name in names if name in numbers]

    def most_revealing(self, count: int) -> list[int]:
        """Only habits that have yet to reach their targets."""
        found: list[int] = []
        for habit in np.argsort(-self.revealing, kind="stable")[: count * 4].tolist():
            if len(found) == count or self.revealing[habit] <= 0 or not self._gauge.tally.words:
                break
            row, strays = self[habit], self._values[habit] - self._gauge.targets.mean[habit]
            if (row.present - row.target) * strays > 0 and not (
                is_ignored(row.name, self._ignored) or is_fact(row.name)
            ):
                found.append(habit)
        return found


def describe(habit: Habit) -> str:
    return f"{capitalised(habit.name)}: {habit.figures}{_contrast(habit)}"


def _contrast(habit: Habit) -> str:
    times = habit.times_the_crowd
    if times is None or 1 / MARKED_RATIO < times < MARKED_RATIO:
        return ""
    if times < 0.1:
        return " You almost never use this, and other people do."
    factor = max(times, 1 / times)
    much = "over 10 times" if factor > 10 else f"{round(factor, None if factor >= 3 else 1):g} times"
    return f" You use this {much} as much as others do." if times > 1 else f" Others use this {much} as much as you do."
