"""Edits for the editor, each tied to the very text that it was made for."""

from dataclasses import dataclass

from anon_lsp.analysis.results import Fix
from anon_lsp.errors import UserError
from anon_lsp.lsp.draft import Draft
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, Span

NOTHING_TO_FIX = "No safe fix would lower the risk further. Reword the most revealing sentences by hand."


class StaleError(UserError):
    def __init__(self) -> None:
        super().__init__("The draft has changed since that fix was offered, so it was not applied. Ask again.")


@dataclass(frozen=True)
class Scope:
    """Which safe fixes are meant. It travels to the editor and back as JSON."""

    serial: int
    habit: str | None = None
    within: Span | None = None

    @classmethod
    def read(cls, given: object) -> "Scope":
        match given:
            case {"serial": int(serial), "habit": str(habit)}:
                return cls(serial, habit=habit)
            case {"serial": int(serial), "within": [int(start), int(end)]}:
                return cls(serial, within=Span(start, end))
            case {"serial": int(serial)}:
                return cls(serial)
        raise UserError("The fix's scope is malformed.")

    def as_json(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if value is not None}

    def covers(self, fix: Fix) -> bool:
        inside = self.within is None or all(self.within.contains(edit.span) for edit in fix.edits)
        return fix.safe and inside and self.habit in (None, fix.family)

    def check(self, draft: Draft) -> None:
        if draft.snapshot.serial != self.serial:
            raise StaleError


async def plan(editor: Editor, draft: Draft, scope: Scope) -> tuple[Edit, ...]:
    """The edits are for `draft.snapshot` as it is on return."""
    opened = await draft.opened()
    scope.check(draft)
    draft.check_editable(opened)
    text, result = draft.snapshot.text, draft.result
    if result and result.forecast and scope == Scope(result.snapshot.serial):
        return result.forecast.edits

    def work(progress: Progress) -> tuple[Edit, ...]:
        def while_unchanged(done: int, total: int) -> None:
            progress(done, total)
            scope.check(draft)

        return opened.plan(text, scope.within, scope.habit, while_unchanged)

    edits = await editor.compute(ASKED_FOR, work, "Choosing safe fixes")
    scope.check(draft)
    return edits
