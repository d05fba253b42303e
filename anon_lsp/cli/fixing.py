"""What `fix` does. Its account goes to stderr, so it names places and habits, and never quotes the draft."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.cli.formats.as_diff import unified_diff
from anon_lsp.cli.lines import Lines
from anon_lsp.cli.paths import STDIN, open_draft
from anon_lsp.cli.terminal import note, print_draft, progress_bar
from anon_lsp.cli.who import analyser_for
from anon_lsp.errors import UserError
from anon_lsp.storage import rewrite_atomically
from anon_lsp.text.encoding import Decoded
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.views.wording import STYLE_ONLY, percent, printable

SENTENCES_TO_REWORK = 5
NAMED_LEAKS = 10


def fix(args: argparse.Namespace) -> None:
    path: Path = args.file
    if args.write and str(path) == STDIN:
        raise UserError("--write needs a file. Without it, the fixed text is printed.")
    draft = open_draft(path, args.syntax)
    if draft.decoded is None:
        raise UserError(
            f"{path} is a document, and only text files can be fixed. "
            "Save its text with `anon-lsp prose FILE > draft.txt`, and fix that."
        )
    analyser = analyser_for(args, draft)
    with progress_bar("Fixing") as progress:
        before = analyser.analyse(draft.source, draft.syntax, parts=draft.parts, progress=progress)
        if before.verdict in (Verdict.NOT_ENGLISH, Verdict.UNREADABLE):
            raise UserError(f"{path}: {before.reason}")
        edits = analyser.plan(draft.source, draft.syntax, progress=progress)
        fixed = apply_edits(draft.source, edits)
        after = analyser.analyse(fixed, draft.syntax, parts=draft.parts, progress=progress) if edits else before

    if args.diff:
        _print_diff(str(path), draft.decoded, edits)
    elif not args.write:
        print_draft(fixed, draft.decoded.encode(fixed))
    elif edits:
        rewrite_atomically(path, draft.decoded.encode(draft.source), draft.decoded.encode(fixed))
    note(f"{path}: {_outcome(before, after, len(edits), args.write)}")
    _next_steps(str(path), fixed, after, written=args.write or not edits)


def _print_diff(name: str, decoded: Decoded, edits: Sequence[Edit]) -> None:
    if sys.stdout.isatty():
        from anon_lsp.cli.formats.as_changes import show_changes

        show_changes(name, decoded.text, edits)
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
    unmoved = edits and percent(before.risk) == percent(after.risk)
    likeness = f" Its likeness to you went from {before.score:.2f} to {after.score:.2f}." if unmoved else ""
    return f"{done}; {risks}: {after.verdict}.{likeness}"


def _next_steps(name: str, fixed: str, after: Report, written: bool) -> None:
    lines = Lines(fixed)
    where = "" if written else " (places count in the fixed text)"
    note(after.reason)
    if leaks := [finding for finding in after.findings if finding.kind == "leak"]:
        note(f"\nLeft for you to remove{where}: {counted(len(leaks), 'leak')}. `anon-lsp check` explains each.")
        for leak in leaks[:NAMED_LEAKS]:
            note(f"{lines.place(name, leak.span.start)}: {leak.habit}")
    if after.verdict == Verdict.BLENDS_IN:
        note(STYLE_ONLY)
    elif after.sentences:
        note(f"\nNext, rework these sentences by hand{where}, and check again:")
        for sentence in after.sentences[:SENTENCES_TO_REWORK]:
            note(f"{lines.place(name, sentence.span.start)}: {sentence.advice}")
