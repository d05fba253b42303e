"""What the writer has asked for, or ruled out, while working on one draft."""

from collections.abc import Sequence
from dataclasses import dataclass

from anon_lsp.text.spans import Edit, Span


def touches(edit: Edit, span: Span) -> bool:
    """An edit at the very edge counts, since it may join the span to its neighbour."""
    return edit.start <= span.end and span.start <= edit.end


@dataclass(frozen=True)
class Wishes:
    """Spans count in the source as it is now."""

    within: Span | None = None  # change nothing outside this
    family: str | None = None  # make only this sort of change
    leave: tuple[Span, ...] = ()  # change nothing in these
    refused: tuple[tuple[str, Span], ...] = ()  # the id of a fix, and where it is not wanted
    never: frozenset[str] = frozenset()  # ids

    def allow_rule(self, rule_id: str, family: str) -> bool:
        return rule_id not in self.never and self.family in (None, family)

    def allow_edits(self, rule_id: str, edits: Sequence[Edit]) -> bool:
        barred = [*self.leave, *(span for refused, span in self.refused if refused == rule_id)]
        return all(
            (self.within is None or self.within.contains(edit.span)) and not any(touches(edit, s) for s in barred)
            for edit in edits
        )


NO_WISHES = Wishes()
