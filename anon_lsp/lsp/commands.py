"""What `workspace/executeCommand` can do."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types

from anon_lsp.analysis.results import Forecast
from anon_lsp.errors import UserError
from anon_lsp.lsp import names
from anon_lsp.lsp.actions import can_refuse
from anon_lsp.lsp.arguments import position_in
from anon_lsp.lsp.cards import Answer
from anon_lsp.lsp.document import is_document
from anon_lsp.lsp.draft import StaleError
from anon_lsp.lsp.drafts import Drafts
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.engine import Engine
from anon_lsp.lsp.fixing import NOTHING_TO_FIX, Scope, plan
from anon_lsp.lsp.keeping import Keeping
from anon_lsp.lsp.status import details, outlook, status, summary_lines
from anon_lsp.lsp.table import Table
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.storage import data_folder, write_atomically
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import apply_edits


class Commands:
    def __init__(self, editor: Editor, engine: Engine, drafts: Drafts) -> None:
        self._editor, self._engine, self._drafts = editor, engine, drafts
        self.by_name: dict[str, Callable[..., Awaitable[object]]] = {
            **Keeping(editor, engine, drafts).by_name,
            names.TURN_ON: self.turn_on,
            names.TURN_OFF: self.turn_off,
            names.SHOW_SUMMARY: self.show_summary,
            names.SUMMARY: self.summary,
            names.OPEN_REPORT: self.open_report,
            names.REPORT_PAGE: self.report_page,
            names.FIX_ALL: self.fix_all,
            names.PREVIEW_FIXES: self.preview_fixes,
            names.REVIEW: self.review,
            names.REWRITE: self.rewrite,
            names.DECIDE: self.decide,
            names.REFUSE: self.refuse,
            names.TOGGLE_AIDS: self.toggle_aids,
        }

    async def execute(self, params: types.ExecuteCommandParams) -> object:
        if params.command not in self.by_name:
            raise UserError(f"There is no such command. The commands are {', '.join(self.by_name)}.")
        command, arguments = self.by_name[params.command], params.arguments or ()
        try:
            inspect.signature(command).bind(*arguments)
        except TypeError:
            raise UserError(f"{params.command} was given too many or too few arguments.") from None
        return await command(*arguments)

    async def turn_on(self, uri: object = None) -> None:
        if isinstance(uri, str) and is_document(uri) and not self._drafts.get(uri):
            self._drafts.open(types.TextDocumentItem(uri, "", 0, ""))
        self._drafts.turn_on(self._drafts.named(uri))

    async def turn_off(self, uri: object = None) -> None:
        self._drafts.turn_off(self._drafts.named(uri))

    async def summary(self, uri: object = None) -> dict[str, Any]:
        draft = self._drafts.named(uri)
        now = status(draft)
        return now | (details(draft.result) if draft.result else {"lines": [now["headline"]]})

    async def show_summary(self, uri: object = None) -> None:
        draft = self._drafts.named(uri)
        lines = summary_lines(draft.result.report) if draft.result else [status(draft)["headline"]]
        self._editor.tell("\n".join(lines))

    async def report_page(self, uri: object = None) -> str:
        draft = self._drafts.named(uri)
        opened = await draft.opened()
        source = draft.snapshot.text

        def work(progress: Progress) -> str:
            from anon_lsp.views.page import render_page

            return render_page(draft.name, source, *opened.illustrate(source, progress))

        return await self._editor.compute(ASKED_FOR, work, "Drawing the report")

    async def open_report(self, uri: object = None) -> object:
        page = data_folder() / "report.html"
        write_atomically(page, (await self.report_page(uri)).encode(errors="replace"))
        self._editor.tell(f"The report is at {page}. It holds the draft; forgetting the profile deletes it too.")
        if self._editor.can("window.show_document.support"):
            self._editor.server.window_show_document(types.ShowDocumentParams(page.as_uri(), external=True))
        return {"path": str(page)}

    async def fix_all(self, uri: object = None, given: object = None) -> object:
        draft = self._drafts.named(uri)
        scope = Scope(draft.snapshot.serial) if given is None else Scope.read(given)
        if self._engine.options.shows_cards:
            table = await self._table(uri)
            from anon_lsp.lsp.reviewing import Review

            await Review(table).preview(Scope(draft.snapshot.serial) if given is None else scope)
            return {"changes": 0, "card": table.as_json()}
        edits = await plan(self._editor, draft, scope)
        if not edits:
            self._editor.tell(NOTHING_TO_FIX)
        applied = edits and await self._editor.apply(draft.uri, draft.snapshot, edits, "Apply safe fixes")
        return {"changes": len(edits) if applied else 0}

    async def preview_fixes(self, uri: object = None) -> object:
        draft = self._drafts.named(uri)
        opened, snapshot = await draft.opened(), draft.snapshot
        edits = await plan(self._editor, draft, Scope(snapshot.serial))
        if not edits:
            self._editor.tell(NOTHING_TO_FIX)
            return None
        text = apply_edits(snapshot.text, edits)
        after = await self._editor.compute(ASKED_FOR, lambda progress: opened.check(text, progress, vet=False))
        return outlook(Forecast(edits, after)) | {
            "version": snapshot.version,
            "text": text,
            "edit": self._editor.workspace_edit(draft.uri, snapshot, edits),
        }

    async def review(self, uri: object = None) -> object:
        table = await self._table(uri)
        from anon_lsp.lsp.reviewing import Review

        await Review(table).go_on()
        return table.as_json()

    async def rewrite(self, uri: object, position: object) -> object:
        table = await self._table(uri)
        from anon_lsp.lsp.rewrites import Rewrites

        await Rewrites(table, table.draft.snapshot.offset(position_in(position))).offer()
        return table.as_json()

    async def decide(self, uri: object, answer: object) -> object:
        table = self._drafts.table_of(self._drafts.named(uri))
        await table.answer(Answer.read(answer))
        return table.as_json()

    async def refuse(self, uri: object, serial: object, span: object) -> None:
        """Names the finding by its place, since a command's arguments may be logged."""
        draft = self._drafts.named(uri)
        result = draft.result if draft.result and draft.result.snapshot is draft.snapshot else None
        findings = result.report.findings if result and result.snapshot.serial == serial else ()
        finding = next((found for found in findings if can_refuse(found) and list(found.span) == span), None)
        if finding is None:
            raise StaleError
        from anon_lsp.session.decisions import Item, kind_of

        item = Item(kind_of(finding.fixes[0]), finding.span, finding.span, finding.message, finding.fixes)
        draft.on_outdated()
        await draft.decide(lambda decisions: decisions.refuse(item))

    async def toggle_aids(self, uri: object = None) -> None:
        draft = self._drafts.named(uri)
        draft.shows_aids = not draft.shows_aids
        if draft.shows_aids:
            self._editor.tell("The hover on a revealing sentence now has words to drop, words to add, and a shuffle.")

    async def _table(self, uri: object) -> Table:
        """Once the engine is loaded, so that the modules that deal cards are quick to import."""
        table = self._drafts.table_of(self._drafts.named(uri))
        await table.draft.opened()
        table.ask()
        return table
