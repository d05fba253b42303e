"""Code actions. The list comes from the last report; bulk fixes are planned only when one is chosen."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import CodeActionKind as Kind

from anon_lsp.analysis.results import Finding, Report
from anon_lsp.lsp import names
from anon_lsp.lsp.draft import Draft, Result
from anon_lsp.lsp.drafts import Drafts
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.fixing import NOTHING_TO_FIX, Scope, StaleError, plan
from anon_lsp.lsp.status import effect, fix_all_title
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Span

KINDS = (Kind.QuickFix, Kind.RefactorRewrite, Kind.SourceFixAll)
# How long a list waits for the analysis of a change that came just before it.
PATIENCE_SECONDS = 0.1
# A selection with more findings than this gets only the best fix of each.
FULL_MENUS = 3
MAX_TITLE = 60


async def code_actions(editor: Editor, draft: Draft, params: types.CodeActionParams) -> list[types.CodeAction]:
    only = params.context.only

    def wanted(kind: str | None) -> bool:
        return not only or any(f"{kind}.".startswith(f"{prefix}.") for prefix in map(_plain, only))

    if not draft.on:
        actions = [_command("Check this draft's style with anon-lsp", names.TURN_ON, draft.uri, Kind.Source)]
    elif only and not wanted(Kind.QuickFix.value) and wanted(Kind.SourceFixAll.value):
        actions = await _planned_fix_all(editor, draft)
    elif result := await draft.current_result(PATIENCE_SECONDS):
        actions = list(_menu(editor, draft.uri, result, result.snapshot.span(params.range)))
    else:
        actions = []
    return [action for action in actions if wanted(_plain(action.kind))]


async def resolve(editor: Editor, drafts: Drafts, action: types.CodeAction) -> types.CodeAction:
    """A stale action comes back empty, since on an error Neovim would apply the edit that it holds."""
    if not isinstance(action.data, dict):
        return action
    draft, scope = drafts.named(action.data.get("uri", "")), Scope.read(action.data)
    action.command = None
    try:
        scope.check(draft)
        if not action.edit:
            edits = await plan(editor, draft, scope)
            action.edit = editor.workspace_edit(draft.uri, draft.snapshot, edits)
            if not edits:
                editor.tell(NOTHING_TO_FIX)
    except StaleError as error:
        editor.tell(str(error), types.MessageType.Warning)
        action.edit = None
    return action


async def _planned_fix_all(editor: Editor, draft: Draft) -> list[types.CodeAction]:
    """For an editor that asks for it by name, as on saving, and then applies what it gets."""
    scope = Scope(draft.snapshot.serial)
    try:
        edits = await plan(editor, draft, scope)
    except StaleError:
        return []
    action = _offer(f"Apply all safe fixes ({counted(len(edits), 'change')})", Kind.SourceFixAll, draft.uri, scope)
    action.edit = editor.workspace_edit(draft.uri, draft.snapshot, edits)
    return [action] if edits else []


def _is_cursor(selection: Span) -> bool:
    """Helix's is a selection of one character."""
    return selection.end - selection.start <= 1


def _findings_at(report: Report, selection: Span) -> list[Finding]:
    here = [finding for finding in report.findings if finding.span.overlaps(selection)]
    if here or not _is_cursor(selection):
        return here
    # A cursor at either edge of a word means that word.
    return [finding for finding in report.findings if selection.start in finding.span]


def _menu(editor: Editor, uri: str, result: Result, selection: Span) -> Iterator[types.CodeAction]:
    report, serial = result.report, result.snapshot.serial
    here = _findings_at(report, selection)
    few = len(here) <= FULL_MENUS

    def bulk(title: str, kind: Kind, scope: Scope) -> types.CodeAction:
        action = _offer(title, kind, uri, scope)
        if not editor.resolves_edits:
            action.command = types.Command(title, names.FIX_ALL, arguments=[uri, scope.as_json()])
        return action

    def partial_fix(change: str, scope: Scope) -> types.CodeAction:
        return bulk(_title(change, report, _risk_after(report, scope)), Kind.RefactorRewrite, scope)

    fixes = [(fix, fix is finding.fixes[0]) for finding in here for fix in finding.fixes[: None if few else 1]]
    for fix, best in fixes:
        action = _offer(_title(fix.title, report, fix.risk), Kind.QuickFix, uri, Scope(serial))
        action.edit = editor.workspace_edit(uri, result.snapshot, fix.edits)
        action.is_preferred = best and fix.safe
        yield action
    for habit in dict.fromkeys(fix.habit for fix, best in fixes if few and best and fix.safe and fix.habit):
        yield partial_fix(f"Fix this habit everywhere: {habit}", Scope(serial, habit=habit))
    if not _is_cursor(selection) and not any(finding.span.contains(selection) for finding in here):
        yield partial_fix("Apply all safe fixes in the selection", Scope(serial, within=selection))
    if title := fix_all_title(result):
        yield bulk(title, Kind.SourceFixAll, Scope(serial))
    for finding in here if few else ():
        yield from _dismissals(finding)


def _title(change: str, report: Report, risk: float | None) -> str:
    shown = effect(report.risk, risk)
    return f"{change} ({shown})" if shown else change


def _risk_after(report: Report, scope: Scope) -> float | None:
    """From the underlined places alone, since planning the rest would hold up the menu."""
    firsts = (next(filter(scope.covers, finding.fixes), None) for finding in report.findings)
    return report.risk_after(fix for fix in firsts if fix)


def _dismissals(finding: Finding) -> Iterator[types.CodeAction]:
    text = " ".join(finding.text.split())
    if not text.isprintable() or not any(map(str.isalnum, text)):
        return
    shown = text if len(text) <= MAX_TITLE else f"{text[:MAX_TITLE]}…"
    if finding.kind == "leak":
        yield _command(f"Allow “{shown}” in every draft", names.ALLOW, finding.text)
    elif finding.kind == "style":
        yield _command(f"Ignore “{shown}” (it still counts towards the risk)", names.IGNORE_WORD, finding.text)


def _offer(title: str, kind: Kind, uri: str, scope: Scope) -> types.CodeAction:
    return types.CodeAction(title, kind, data={"uri": uri, **scope.as_json()})


def _command(title: str, name: str, argument: str, kind: Kind = Kind.QuickFix) -> types.CodeAction:
    return types.CodeAction(title, kind, command=types.Command(title, name, arguments=[argument]))


def _plain(kind: Kind | str | None) -> str:
    return kind.value if isinstance(kind, Kind) else kind or ""
