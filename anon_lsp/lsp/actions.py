"""Code actions. The list comes from the last report; bulk fixes are planned only when one is chosen."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import CodeActionKind as Kind

from anon_lsp.analysis.results import Finding, Report
from anon_lsp.errors import UserError
from anon_lsp.lsp import names
from anon_lsp.lsp.draft import Draft, Result
from anon_lsp.lsp.drafts import Drafts
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.fixing import NOTHING_TO_FIX, Scope, plan
from anon_lsp.lsp.status import effect, fix_all_title
from anon_lsp.text.spans import Span

# Not `source.fixAll`, which editors apply unseen when a file is saved.
KINDS = (Kind.QuickFix, Kind.RefactorRewrite)
# How long a list waits for the analysis of a change that came just before it.
PATIENCE_SECONDS = 0.1
# A selection with more findings than this gets only the best fix of each.
FULL_MENUS = 3
MAX_TITLE = 60


async def code_actions(
    editor: Editor, draft: Draft, params: types.CodeActionParams, shows_cards: bool
) -> list[types.CodeAction]:
    only = params.context.only

    def wanted(kind: str | None) -> bool:
        return not only or any(f"{kind}.".startswith(f"{prefix}.") for prefix in map(_plain, only))

    if not draft.on:
        actions = [_command("Check this draft's style with anon-lsp", names.TURN_ON, draft.uri, kind=Kind.Source)]
    elif result := await draft.current_result(PATIENCE_SECONDS):
        selection = result.snapshot.span(params.range)
        actions = [*_menu(editor, draft.uri, result, selection, shows_cards)]
        actions += _on_sentence(draft, result, params.range.start, shows_cards)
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
    except UserError as error:
        editor.tell(str(error), types.MessageType.Warning)
        action.edit = None
    return action


def _is_cursor(selection: Span) -> bool:
    """Helix's is a selection of one character."""
    return selection.end - selection.start <= 1


def _findings_at(report: Report, selection: Span) -> list[Finding]:
    here = [finding for finding in report.findings if finding.span.overlaps(selection)]
    if here or not _is_cursor(selection):
        return here
    # A cursor at either edge of a word means that word.
    return [finding for finding in report.findings if selection.start in finding.span]


def _menu(editor: Editor, uri: str, result: Result, selection: Span, shows_cards: bool) -> Iterator[types.CodeAction]:
    report, serial = result.report, result.snapshot.serial
    here = _findings_at(report, selection)
    few = len(here) <= FULL_MENUS

    def bulk(title: str, scope: Scope) -> types.CodeAction:
        if shows_cards:
            return _command(f"{title}…", names.FIX_ALL, uri, scope.as_json(), kind=Kind.RefactorRewrite)
        action = _offer(title, Kind.RefactorRewrite, uri, scope)
        if not editor.resolves_edits:
            action.command = types.Command(title, names.FIX_ALL, arguments=[uri, scope.as_json()])
        return action

    def partial_fix(change: str, scope: Scope) -> types.CodeAction:
        return bulk(_title(change, report, _risk_after(report, scope)), scope)

    for finding in here:
        for fix in finding.fixes[: None if few else 1]:
            # The risk is that of the style, which a blur does not change.
            title = _title(fix.title, report, None if finding.about else fix.risk)
            action = _offer(title, Kind.QuickFix, uri, Scope(serial))
            action.edit = editor.workspace_edit(uri, result.snapshot, fix.edits)
            action.is_preferred = fix is finding.fixes[0] and fix.safe
            yield action
    for finding in filter(can_refuse, here if few else ()):
        named = f"“{shown}”" if (shown := _in_title(finding)) else "this"
        yield _command(f"Refuse: leave {named} as it is", names.REFUSE, uri, serial, list(finding.span))
    best = (fix for finding in here for fix in finding.fixes[:1])
    for habit in dict.fromkeys(fix.family for fix in best if few and fix.safe and fix.family):
        yield partial_fix(f"Fix this habit everywhere: {habit}", Scope(serial, habit=habit))
    if not _is_cursor(selection) and not any(finding.span.contains(selection) for finding in here):
        yield partial_fix("Apply all safe fixes in the selection", Scope(serial, within=selection))
    if title := fix_all_title(result):
        yield bulk(title, Scope(serial))
    # A leak outside the text, as in the file's name, is shown at its very start.
    placeless = [leak for leak in report.leaks if leak.span.end == selection.start == 0]
    for finding in dict.fromkeys([*placeless, *(here if few else ())]):
        yield from _dismissals(finding)


def can_refuse(finding: Finding) -> bool:
    return finding.kind in ("style", "typography") and bool(finding.fixes)


def _on_sentence(
    draft: Draft, result: Result, position: types.Position, shows_cards: bool
) -> Iterator[types.CodeAction]:
    offset = result.snapshot.offset(position)
    if shows_cards and result.report.words:
        at = {"line": position.line, "character": position.character}
        yield _command("Rewrite this sentence…", names.REWRITE, draft.uri, at, kind=Kind.RefactorRewrite)
    if any(advice.span.start <= offset < advice.span.end for advice in result.report.sentences):
        title = f"{'Hide' if draft.shows_aids else 'Show'} words to drop, and a shuffle, in the hover"
        yield _command(title, names.TOGGLE_AIDS, draft.uri, kind=Kind.RefactorRewrite)


def _title(change: str, report: Report, risk: float | None) -> str:
    shown = effect(report.risk, risk)
    return f"{change} ({shown})" if shown else change


def _risk_after(report: Report, scope: Scope) -> float | None:
    """From the underlined places alone, since planning the rest would hold up the menu."""
    firsts = (next(filter(scope.covers, finding.fixes), None) for finding in report.findings)
    return report.risk_after(fix for fix in firsts if fix)


def _in_title(finding: Finding) -> str:
    """Empty where it is only marks, or cannot be shown."""
    text = " ".join(finding.text.split())
    if not text.isprintable() or not any(map(str.isalnum, text)):
        return ""
    return text if len(text) <= MAX_TITLE else f"{text[:MAX_TITLE]}…"


def _dismissals(finding: Finding) -> Iterator[types.CodeAction]:
    if not (shown := _in_title(finding)):
        return
    if finding.kind == "leak":
        yield _command(f"Allow “{shown}” in every draft", names.ALLOW, finding.text)
    elif finding.kind == "detail":
        yield _command(f"Mark “{shown}” as meant, in every draft", names.ALLOW, finding.text)
    elif finding.kind == "style":
        yield _command(f"Ignore “{shown}” (it still counts towards the risk)", names.IGNORE_WORD, finding.text)


def _offer(title: str, kind: Kind, uri: str, scope: Scope) -> types.CodeAction:
    return types.CodeAction(title, kind, data={"uri": uri, **scope.as_json()})


def _command(title: str, name: str, *arguments: object, kind: Kind = Kind.QuickFix) -> types.CodeAction:
    return types.CodeAction(title, kind, command=types.Command(title, name, arguments=list(arguments)))


def _plain(kind: Kind | str | None) -> str:
    return kind.value if isinstance(kind, Kind) else kind or ""
