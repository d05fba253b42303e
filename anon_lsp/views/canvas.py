"""matplotlib figures as inline SVG that takes its colours from the page."""

import io
import os
import re
import tempfile
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Stand-ins, each replaced by the page's variable of that name, so that one drawing serves light and dark.
INK, FAINT, CROWD, YOU, TARGET, PAPER = (f"#00000{n}" for n in range(1, 7))
_VARIABLES = {INK: "ink", FAINT: "faint", CROWD: "crowd", YOU: "you", TARGET: "target", PAPER: "paper"}
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": FAINT,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.color": FAINT,
    "ytick.color": INK,
    "ytick.major.size": 0,
    "legend.frameon": False,
}
_UNNEEDED = re.compile(r"<style.*?</style>|(?<=<g) id=\"[^\"]*\"", re.DOTALL)
_STYLE_ATTRIBUTE = re.compile(r"<[^>]* style=\"[^\"]*\"")


@cache
def _load_matplotlib() -> None:
    """Left to itself it would scan the system's fonts, and leave their list in the user's home folder."""
    with tempfile.TemporaryDirectory() as scratch:
        variables = {"MPLCONFIGDIR": scratch, "MPL_IGNORE_SYSTEM_FONTS": "1", "MPLBACKEND": "svg"}
        saved = {name: os.environ.get(name) for name in variables}
        os.environ.update(variables)
        try:
            import_module("matplotlib.figure")
            import_module("matplotlib.style")
        finally:
            for name, value in saved.items():
                os.environ.pop(name) if value is None else os.environ.update({name: value})


def svg(description: str, size: tuple[float, float], draw: Callable[["Axes"], None]) -> Markup:
    """`description` is read aloud in place of the picture. `size` is in inches."""
    _load_matplotlib()
    from matplotlib import style
    from matplotlib.figure import Figure

    output = io.StringIO()
    # The salt makes the ids repeatable, and distinct between the page's pictures.
    with style.context(["default", {**_STYLE, "svg.hashsalt": description}]):
        figure = Figure(figsize=size, layout="constrained")
        draw(figure.subplots())
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(output, format="svg", transparent=True, metadata=no_metadata)
    body = _UNNEEDED.sub("", output.getvalue().partition("<svg")[2].partition(">")[2])
    width, height = (inches * 72 for inches in size)
    opening = Markup('<svg viewBox="0 0 {:g} {:g}" role="img" aria-label="{}">').format(width, height, description)
    return opening + Markup(_STYLE_ATTRIBUTE.sub(_themed, body))


def _themed(tag: re.Match[str]) -> str:
    return re.sub("|".join(_VARIABLES), lambda colour: f"var(--{_VARIABLES[colour[0]]})", tag[0])
