"""What all the safe fixes together would do to a draft."""

from dataclasses import dataclass

from anon_lsp.analysis.results import Report
from anon_lsp.lsp.engine import Setup
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, apply_edits


@dataclass(frozen=True)
class Forecast:
    edits: tuple[Edit, ...]
    after: Report  # from a full check of the fixed text


def foresee(setup: Setup, syntax: str, text: str, progress: Progress) -> Forecast:
    edits = setup.analyser.plan(text, syntax, progress=progress)
    return Forecast(edits, setup.qualify(setup.analyser.analyse(apply_edits(text, edits), syntax, progress=progress)))
