"""What `fix` does. Its account goes to stderr, so it names places and habits, and never quotes the draft."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.cli.formats.as_diff import unified_diff
from anon_lsp.cli.lines import Lines
from anon_lsp.cli.terminal import note, print_draft, progress_bar
from anon_lsp.cli.who import session_with_profile
from anon_lsp.errors import UserError
from anon_lsp.session.files import (
    STANDARD_INPUT,
    DraftFile,
    check_editable,
    check_output,
    fitting,
    fixed_copy,
    open_draft,
)
from anon_lsp.session.session import Session
from anon_lsp.storage import rewrite_atomically, write_atomically
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.views.wording import STYLE_ONLY, percent, printable, unread_details

SENTENCES_TO_REWORK = 5
NAMED_LEAKS = 10


def fix(args: argparse.Namespace) -> int:
    """A file that cannot be fixed stops no other."""
    paths: list[Path] = list(dict.fromkeys(args.files))
    if paths[1:] and not (args.write or args.diff):
        raise UserError("Several files need --write or --diff.")
    files: dict[Path, DraftFile] = {}
    failed: list[Path] = []

    @contextmanager
    def going_on(path: Path) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            note(f"anon-lsp: {error}")
            failed.append(path)

    for path in paths:
        with going_on(path):
            files[path] = _open(path, args)
    if files:
        session = session_with_profile(args, files)
        for path, file in files.items():
            with going_on(path):
                _fix(session, path, file, args)
    return 2 if failed else 0


def _open(path: Path, args: argparse.Namespace) -> DraftFile:
    if args.write and path == STANDARD_INPUT:
        raise UserError("--write needs a file. Without it, the fixed text is printed.")
    file = open_draft(path, args.syntax)
    check_editable(path, file)
    if args.output:
        check_output(args.output, path, file)
    elif file.decoded is None and not args.diff:
        raise UserError(f"{path} is a document, so `fix` makes a clean copy of it: add --output COPY{path.suffix}")
    return file


def _fix(session: Session, path: Path, file: DraftFile, args: argparse.Namespace) -> None:
    draft = session.open_file(path, file)
    with progress_bar("Fixing") as progress:
        before = draft.check(file.source, progress, vet=False)
        if before.verdict in (Verdict.NOT_ENGLISH, Verdict.UNREADABLE):
            raise UserError(f"{path}: {before.reason}")
        edits = fitting(path, file, draft.plan(file.source, progress=progress))
        fixed = apply_edits(file.source, edits)
        if args.output:
            write_atomically(args.output, fixed_copy(path, file, edits))
            # What will be sent is checked, under the name that it will be sent with.
            path, copy = args.output, open_draft(args.output, file.syntax)
            after = session.open_file(path, copy).check(fixed := copy.source, progress, vet=False)
        else:
            after = draft.check(fixed, progress, vet=False) if edits else before

    if args.diff:
        _print_diff(str(path), file, edits)
    elif not (args.write or args.output):
        print_draft(fixed, fixed_copy(path, file, edits))
    elif args.write and edits:
        rewrite_atomically(path, fixed_copy(path, file, ()), fixed_copy(path, file, edits))
    written = bool(args.write or args.output)
    note(f"{path}: {_outcome(before, after, len(edits), written)}")
    _next_steps(str(path), fixed, after, written=written or not edits)


def _print_diff(name: str, file: DraftFile, edits: Sequence[Edit]) -> None:
    decoded = file.decoded
    if decoded is None or sys.stdout.isatty():
        from anon_lsp.cli.formats.as_changes import show_changes

        show_changes(name, file.source, edits)
        return
    # `patch` needs the file's own bytes, byte-order mark included. It cannot read UTF-16 at all.
    wide = decoded.encoding.startswith("utf_16")
    mark = "\ufeff" if decoded.mark and not wide else ""
    diff = unified_diff(printable(name), mark + decoded.text, [edit.shifted(len(mark)) for edit in edits])
    sys.stdout.buffer.write(diff.encode("utf_8" if wide else decoded.encoding, "backslashreplace"))
    sys.stdout.flush()


def _outcome(before: Report, after: Report, edits: int, written: bool) -> str:
    done = f"{counted(edits, 'edit')}{' written' if written and edits else ''}"
    if before.risk is None or after.risk is None:
        return f"{done}; {after.verdict}, so the risk is unknown."
    risks = f"risk {percent(before.risk)} before, {percent(after.risk)} after (chance {percent(after.chance)})"
    # Near either end the risk hardly moves, though the edits did their work.
    unmoved = before.risk > before.chance and percent(before.risk) == percent(after.risk)
    closer = unmoved and (after.score or 0) < (before.score or 0)
    likeness = " It is less like you than it was, but not yet enough to move the risk." if closer else ""
    details = f" {unread_details(after)}." if after.unread else ""
    return f"{done}; {risks}: {after.verdict}.{details}{likeness}"


def _next_steps(name: str, fixed: str, after: Report, written: bool) -> None:
    lines = Lines(fixed)
    where = "" if written else " (places count in the fixed text)"
    note(after.reason)
    if leaks := after.leaks:
        note(f"\nLeft for you to remove{where}: {counted(len(leaks), 'leak')}. `anon-lsp check` explains each.")
        for leak in leaks[:NAMED_LEAKS]:
            note(f"{lines.place(name, leak.span.start)}: {leak.habit}")
    if details := after.details:
        count = counted(len(details), "detail")
        note(f"\nLeft for you to weigh{where}: {count}. `fix` changes no fact; `anon-lsp check` offers blurs.")
        for detail in details[:NAMED_LEAKS]:
            note(f"{lines.place(name, detail.span.start)}: {detail.about}")
    if after.verdict == Verdict.BLENDS_IN:
        note(STYLE_ONLY)
    elif after.sentences:
        note(f"\nNext, rework these sentences by hand{where}, and check again:")
        for sentence in after.sentences[:SENTENCES_TO_REWORK]:
            note(f"{lines.place(name, sentence.span.start)}: {sentence.advice}")
