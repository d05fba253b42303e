"""The page's pictures. Shapes and labels say all that the colours do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from anon_lsp.analysis.results import Habit, Picture
from anon_lsp.text.phrasing import amount, capitalised
from anon_lsp.views.canvas import CROWD, FAINT, INK, PAPER, TARGET, YOU, svg
from anon_lsp.views.wording import percent, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WRITER = "You"
MAX_BARS = 12
MAX_LABEL = 28


def lineup_chart(lineup: Sequence[tuple[str, float]], chance: float) -> Markup:
    shown = [member for place, member in enumerate(lineup) if place < MAX_BARS or member[0] == WRITER]
    shares = [share for _, share in shown]

    def draw(axes: "Axes") -> None:
        rows = range(len(shown))
        bars = axes.barh(rows, shares, 0.66, color=[YOU if name == WRITER else CROWD for name, _ in shown])
        axes.set_yticks(rows, [_label(name) for name, _ in shown])
        figures = axes.bar_label(bars, [percent(share) for share in shares], padding=4, bbox={"color": PAPER, "pad": 1})
        for (name, _), *texts in zip(shown, axes.get_yticklabels(), figures, strict=True):
            for text in texts:
                text.set_fontweight("bold" if name == WRITER else "normal")
        axes.axvline(chance, color=FAINT, linestyle="--", linewidth=1, zorder=0)
        axes.set_xticks([chance], ["pure chance"])
        axes.set(xlim=(0, max(*shares, 2 * chance) * 1.15), ylim=(len(shown) - 0.4, -0.6))

    description = "The line-up: " + ", ".join(f"{_label(name)} {percent(share)}" for name, share in shown)
    return svg(description, (4.6, 3.3), draw)


def _label(name: str) -> str:
    name = printable(name)
    return name if len(name) <= MAX_LABEL else f"{name[: MAX_LABEL - 1]}…"


def habit_chart(habit: Habit) -> Markup:
    def draw(axes: "Axes") -> None:
        rows = ["Other writers", *(["You, usually"] if habit.you is not None else []), "This draft"]
        for low, centre, high in habit.clusters or [(habit.crowd[0], sum(habit.crowd) / 2, habit.crowd[1])]:
            axes.barh(0, high - low, 0.42, left=low, color=CROWD, edgecolor=PAPER, linewidth=1.5)
            axes.plot(centre, 0, "|", color=INK, markersize=9)
        if habit.you is not None:
            axes.plot(habit.you_range or (habit.you,) * 2, (1, 1), color=YOU, linewidth=3)
            axes.plot(habit.you, 1, "s", color=YOU, markersize=7)
        _now_and_target(axes, habit, row=len(rows) - 1)
        axes.use_sticky_edges = False
        axes.margins(x=0.13)
        axes.set_yticks(range(len(rows)), rows)
        axes.set_ylim(-0.55, len(rows) - 0.1)
        axes.locator_params("x", nbins=6, integer=True)

    return svg(f"{capitalised(habit.name)}: {habit.figures}", (4.6, 1.5), draw)


def _now_and_target(axes: "Axes", habit: Habit, row: int) -> None:
    axes.axvline(habit.target, color=TARGET, linestyle=":", linewidth=1, ymax=0.72)
    axes.plot((habit.present, habit.target), (row, row), color=FAINT, linewidth=1)
    axes.plot(habit.target, row, "D", color=TARGET, markerfacecolor=PAPER, markeredgewidth=2, markersize=8)
    axes.plot(habit.present, row, "o", color=INK, markersize=7)
    # Each label leans away from the other, so that they cannot collide.
    left, right = sorted([(habit.present, "now"), (habit.target, "target")])
    for (value, name), side, nudge in (left, "right", -2), (right, "left", 2):
        text = f"{name} {amount(value)}"
        axes.annotate(text, (value, row), (nudge, 8), textcoords="offset points", horizontalalignment=side)


def style_map(picture: Picture) -> Markup:
    def draw(axes: "Axes") -> None:
        for points, label, marker, size, fill, outline in (
            (picture.crowd_points, "Other writers", "o", 12, CROWD, "none"),
            (picture.writer_points, "Your writing", "^", 42, YOU, "none"),
            ([picture.draft_point], "This draft", "*", 380, "none", INK),
        ):
            if points:
                xs, ys = zip(*points, strict=True)
                axes.scatter(xs, ys, size, marker=marker, label=label, facecolors=fill, edgecolors=outline)
        axes.set_axis_off()
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, handletextpad=0.2, columnspacing=1)

    return svg("A map of this draft, your earlier writing and other writers", (4.6, 3.3), draw)
