"""The server's features: find the draft, ask the part that knows, return the answer."""

import asyncio
from importlib.metadata import version
from typing import NoReturn

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from anon_lsp.lsp import actions, hovers, process
from anon_lsp.lsp.commands import Commands
from anon_lsp.lsp.draft import path_of
from anon_lsp.lsp.drafts import Drafts
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.engine import Engine
from anon_lsp.lsp.protocol import DiscreetProtocol
from anon_lsp.lsp.status import code_lenses
from anon_lsp.session.session import Session, Who


def serve(who: Who) -> NoReturn:
    """Speaks the protocol on stdin and stdout until the editor is done."""
    editor = Editor(LanguageServer("anon-lsp", version("anon-lsp"), protocol_cls=DiscreetProtocol))
    engine = Engine(Session(who), editor)
    drafts = Drafts(editor, engine)
    _add_lifecycle(editor, engine, drafts)
    _add_synchronisation(editor, drafts)
    _add_views(editor, engine, drafts)
    _add_commands(editor, Commands(editor, engine, drafts))
    process.run(editor.protocol)


def _add_lifecycle(editor: Editor, engine: Engine, drafts: Drafts) -> None:
    def complain(complaints: list[str]) -> None:
        for complaint in complaints:
            editor.tell(f"{complaint} It was left out.", types.MessageType.Error)

    @editor.server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        editor.name = params.client_info.name if params.client_info else ""
        root = params.workspace_folders[0].uri if params.workspace_folders else params.root_uri
        engine.session.root = path_of(root) if root else None
        process.end_with(params.process_id or 0)
        # Both after the reply.
        loop = asyncio.get_running_loop()
        loop.call_soon(complain, engine.options.take_initial(params.initialization_options))
        if not engine.options.only_when_asked:
            loop.call_soon(engine.start_loading)

    @editor.server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def change_settings(params: types.DidChangeConfigurationParams) -> None:
        complain(engine.options.take_changed(params.settings))
        drafts.reload_changed()


def _add_synchronisation(editor: Editor, drafts: Drafts) -> None:
    @editor.server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        drafts.open(params.text_document)

    @editor.server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if draft := drafts.visit(params.text_document.uri):
            try:
                draft.change(params)
            except Exception:
                draft.lose_step()
                raise

    @editor.server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        drafts.close(params.text_document.uri)

    def lost_change(uri: str) -> None:
        if draft := drafts.get(uri):
            draft.lose_step()

    editor.protocol.on_lost_change = lost_change


def _add_views(editor: Editor, engine: Engine, drafts: Drafts) -> None:
    @editor.server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        draft = drafts.visit(params.text_document.uri)
        if draft is None or draft.result is None:
            return None
        return hovers.hover(draft.result, draft.snapshot, params.position, editor.reads_markdown, draft.shows_aids)

    @editor.server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(list(actions.KINDS), resolve_provider=True)
    )
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        draft = drafts.visit(params.text_document.uri)
        return await actions.code_actions(editor, draft, params, engine.options.shows_cards) if draft else []

    @editor.server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        return await actions.resolve(editor, drafts, action)

    @editor.server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        draft = drafts.get(params.text_document.uri)
        return code_lenses(draft) if draft else []


def _add_commands(editor: Editor, commands: Commands) -> None:
    editor.protocol.fm.commands.update(commands.by_name)  # which `initialize` lists

    @editor.server.feature(types.WORKSPACE_EXECUTE_COMMAND)
    async def execute(params: types.ExecuteCommandParams) -> object:
        return await commands.execute(params)
