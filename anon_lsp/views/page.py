"""One self-contained HTML page. It runs no script, loads nothing, and holds no date or folder name."""

from pathlib import Path

import jinja2

from anon_lsp.analysis.results import Picture, Report
from anon_lsp.storage import write_atomically
from anon_lsp.text import phrasing
from anon_lsp.views import charts, wording
from anon_lsp.views.heat import stretches

TOP_HABITS = 6
TOP_SENTENCES = 5


def write_page(output: Path, name: str, source: str, report: Report, picture: Picture) -> None:
    write_atomically(output, render_page(name, source, report, picture).encode())


def render_page(name: str, source: str, report: Report, picture: Picture) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("anon_lsp.views", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: wording.printable(value, keep="\r\n\t") if type(value) is str else value,
    )
    judged = report.risk is not None
    return environment.get_template("page.html").render(
        name=name,
        report=report,
        wording=wording,
        phrasing=phrasing,
        leaks=report.leaks,
        details=report.details,
        fixable=any(fix.safe for finding in report.findings if finding.kind != "leak" for fix in finding.fixes),
        sentences=report.sentences[:TOP_SENTENCES],
        habits=[(habit, charts.habit_chart(habit)) for habit in report.habits[:TOP_HABITS]],
        stretches=stretches(source, picture.word_indices, report.findings),
        # A line-up or a map for a draft that could not be judged would be false comfort.
        lineup=charts.lineup_chart(picture.lineup, report.chance) if judged and picture.lineup else None,
        style_map=charts.style_map(picture) if judged and picture.crowd_points else None,
    )
