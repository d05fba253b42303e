"""The open documents, and what the editor is shown of them."""

import asyncio

from lsprotocol import types

from anon_lsp.errors import UserError
from anon_lsp.lsp.diagnostics import diagnostics
from anon_lsp.lsp.document import Document, is_document
from anon_lsp.lsp.draft import Draft
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.engine import Engine
from anon_lsp.lsp.names import FORECAST, STATUS
from anon_lsp.lsp.status import lens_offers, outlook, status
from anon_lsp.lsp.table import Table

WATCH_SECONDS = 1.0


class Drafts:
    def __init__(self, editor: Editor, engine: Engine) -> None:
        self._editor, self._engine = editor, engine
        self._open: dict[str, Draft] = {}  # the latest to be opened, changed or pointed at comes last
        self._tables: dict[str, Table] = {}
        self._lens_titles: dict[str, list[str]] = {}
        self._watcher: asyncio.TimerHandle | None = None

    @property
    def checked(self) -> list[Draft]:
        return [draft for draft in self._open.values() if draft.on]

    def get(self, uri: str) -> Draft | None:
        return self._open.get(uri)

    def visit(self, uri: str) -> Draft | None:
        """The draft in that buffer."""
        if draft := self._open.pop(uri, None):
            self._open[uri] = draft
        return draft if draft and draft.in_buffer else None

    def named(self, uri: object) -> Draft:
        """The draft that a command means. Some editors cannot give commands arguments."""
        key = next(reversed(self._open), None) if uri is None else uri
        if not isinstance(key, str) or key not in self._open:
            raise UserError("That draft is not open.")
        return self._open[key]

    def table_of(self, draft: Draft) -> Table:
        """Checks the draft, if it was off."""
        if not draft.on:
            self.turn_on(draft)
        if draft.uri not in self._tables:
            table = self._tables[draft.uri] = Table(draft, self._editor)
            draft.on_outdated = table.outdate
        return self._tables[draft.uri]

    def open(self, item: types.TextDocumentItem) -> None:
        if earlier := self._open.pop(item.uri, None):
            self._clear_table(earlier)
            earlier.stop()
        kind = Document if is_document(item.uri) else Draft
        draft = self._open[item.uri] = kind(item, self._editor, self._engine, self._publish)
        if not self._engine.options.only_when_asked:
            self.turn_on(draft)

    def close(self, uri: str) -> None:
        if draft := self._open.pop(uri, None):
            self.turn_off(draft)

    def turn_on(self, draft: Draft) -> None:
        if not draft.on:
            draft.start()
        self._editor.protocol.notify_json(STATUS, status(draft))
        if not self._watcher:
            self._watch()

    def turn_off(self, draft: Draft) -> None:
        if draft.on:
            self._clear_table(draft)
            draft.stop()
            self._publish(draft)
            del self._lens_titles[draft.uri]

    def reload_changed(self) -> None:
        for draft in self.checked:
            if draft.inputs != draft.present_inputs():
                draft.start()

    def _clear_table(self, draft: Draft) -> None:
        if table := self._tables.pop(draft.uri, None):
            table.abandon()

    def _watch(self) -> None:
        """By polling, since few editors will watch files outside the project."""
        self._watcher = asyncio.get_running_loop().call_later(WATCH_SECONDS, self._watch)
        self.reload_changed()

    def _publish(self, draft: Draft, new_findings: bool = True) -> None:
        notify, document = self._editor.protocol.notify_json, {"uri": draft.uri, "version": draft.snapshot.version}
        if new_findings:
            found = diagnostics(draft.result)[: None if draft.in_buffer else 1] if draft.result else []
            notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, document | {"diagnostics": found})
        if draft.result and draft.result.forecast:
            notify(FORECAST, document | outlook(draft.result.forecast))
        else:
            notify(STATUS, status(draft))
        if draft.result and draft.result.settled and (table := self._tables.get(draft.uri)):
            table.catch_up()
        if (titles := list(lens_offers(draft))) != self._lens_titles.get(draft.uri):
            self._lens_titles[draft.uri] = titles
            self._editor.refresh_code_lenses()
