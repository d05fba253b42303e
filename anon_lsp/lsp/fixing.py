"""Edits for the editor, each tied to the very text that it was made for."""

from dataclasses import dataclass

from anon_lsp.analysis.results import Fix
from anon_lsp.errors import UserError
from anon_lsp.lsp.draft import Draft, StaleError
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, Span

NOTHING_TO_FIX = "No safe fix would lower the risk further. Reword the most revealing sentences by hand."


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


async def planned(editor: Editor, draft: Draft, scope: Scope) -> tuple[Fix, ...]:
    """The changes are for the draft as it is on return."""
    opened = await draft.opened()
    scope.check(draft)
    text, result = draft.text, draft.result
    if result and result.forecast and result.forecast.fixes and scope == Scope(result.snapshot.serial):
        return result.forecast.fixes

    def work(progress: Progress) -> tuple[Fix, ...]:
        def while_unchanged(done: int, total: int) -> None:
            progress(done, total)
            scope.check(draft)

        scope.check(draft)
        draft.check_editable(opened)
        return opened.fixes(text, draft.decisions_on(text).wishes(scope.within, scope.habit), while_unchanged)

    fixes = await editor.compute(ASKED_FOR, work, "Choosing small edits")
    scope.check(draft)
    return fixes


async def plan(editor: Editor, draft: Draft, scope: Scope) -> tuple[Edit, ...]:
    """For an editor to make in its buffer."""
    if not draft.in_buffer:
        raise UserError("A document is not changed in place. Review it, and save a clean copy.")
    return tuple(sorted(edit for fix in await planned(editor, draft, scope) for edit in fix.edits))
