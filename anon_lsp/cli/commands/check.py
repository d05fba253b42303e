"""`check`: the gate before publishing."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import note, print_json, progress_bar
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp check draft.md
    anon-lsp check letter.docx --samples ~/old-writing --others ~/colleagues
    anon-lsp check posts/ --together
    anon-lsp check 'posts/**/*.md' --format sarif
    anon-lsp check - --syntax markdown < draft
"""
STATUSES = """

exit status:
  0  every file blends in, with no leak
  1  some file does not
  2  something could not be judged"""
NAMED_PASSED_OVER = 5


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "check", "say how much a draft gives you away", EXAMPLES)
    parser.epilog = f"{parser.epilog}{STATUSES}"
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, a pattern, or - for standard input")
    options.add_who(parser)
    options.add_format(parser, "sarif")
    options.add_syntax(parser)
    parser.add_argument("--together", action="store_true", help="also judge the files as one body of writing")
    parser.add_argument("--analysts", action="store_true", help="ask every analyst, and show each one's view")
    parser.add_argument("--all", action="store_true", help="list every finding, not just the strongest")
    parser.add_argument("--jobs", type=_positive, metavar="N", help="processes to use (default: as many as pay)")
    parser.set_defaults(run=run)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.analysis.results import Report, Verdict
    from anon_lsp.cli.formats.as_text import TOP_FINDINGS, Summary
    from anon_lsp.cli.who import start_session
    from anon_lsp.cli.workers import check_all
    from anon_lsp.session.checking import Checked, Checker
    from anon_lsp.session.gate import outcome
    from anon_lsp.session.selection import select

    selection = select(args.files, args.syntax)
    _mention(selection.passed_over)
    drafts = [target.piped or Path(target.path) for target in selection.targets if not target.problem]
    together = None
    try:
        session = start_session(
            args, Path(selection.targets[0].path).parent, drafts, len(selection.targets) == 1 and args.jobs != 1
        )
    except UserError as error:
        if args.format == "text":
            raise
        note(f"anon-lsp: {error}")
        files = [Checked(target.path, Report(Verdict.NO_PROFILE, str(error))) for target in selection.targets]
    else:
        is_summary = args.format == "text" and not args.all
        checker = Checker(session, args.syntax, args.analysts, TOP_FINDINGS if is_summary else None)
        with progress_bar("Checking") as progress:
            files = check_all(checker, selection.targets, args.jobs, progress)
            if args.together:
                together = checker.check_together(files)

    if args.format == "text":
        Summary(all_findings=args.all, analysts=args.analysts).show(files, together)
    else:
        from anon_lsp.cli.formats import as_json, as_sarif

        print_json((as_json if args.format == "json" else as_sarif).document(files, together))
    return outcome([file.report for file in files], together).value


def _mention(passed_over: list[str]) -> None:
    if passed_over:
        more = len(passed_over) - NAMED_PASSED_OVER
        names = ", ".join(passed_over[:NAMED_PASSED_OVER]) + (f" and {more:,} more" if more > 0 else "")
        note(f"Not checked, since they are not writing: {names}. Look at them yourself.")
