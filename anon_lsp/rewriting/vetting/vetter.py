"""Runs the checks."""

from collections.abc import Sequence

from anon_lsp.rewriting.vetting.ignored import keeps_habits
from anon_lsp.rewriting.vetting.revision import Check, Revision
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence


class Vetter:
    def __init__(self, parser: Parser, settings: Settings) -> None:
        self._parser = parser
        self._checks: tuple[Check, ...] = (keeps_habits(settings.ignored_habits),)

    def refusal(self, before: Sequence[Sentence], edits: Sequence[Edit]) -> str | None:
        revision = Revision(before, edits, self._parser)
        return next(filter(None, (check(revision) for check in self._checks)), None)
