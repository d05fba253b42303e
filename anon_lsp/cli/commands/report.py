"""`report`: one page to look at."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import progress_bar, say
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp report draft.md --output page.html
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "report", "draw the whole analysis as one web page", EXAMPLES)
    parser.add_argument("file", type=Path, metavar="FILE", help="a draft, or - for standard input")
    options.add_who(parser)
    options.add_syntax(parser)
    parser.add_argument("--output", type=Path, required=True, metavar="PAGE.html", help="the page to write")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.analysis.results import Verdict
    from anon_lsp.cli.who import session_with_profile
    from anon_lsp.session.files import check_output, open_draft
    from anon_lsp.views.page import write_page

    file = open_draft(args.file, args.syntax)
    check_output(args.output, args.file)
    _check_replaceable(args.output)
    draft = session_with_profile(args, {args.file: file}).open_file(args.file, file)
    with progress_bar("Drawing") as progress:
        report, picture = draft.illustrate(file.source, progress)
        if report.verdict in (Verdict.NOT_ENGLISH, Verdict.UNREADABLE):
            raise UserError(f"{args.file}: {report.reason}")
        write_page(args.output, args.file.name, file.source, report, picture)
    say(f"Wrote {args.output}. It holds your draft: open it in a browser, and delete it afterwards.")
    return 0


def _check_replaceable(output: Path) -> None:
    if output.is_file() and output.stat().st_size and output.resolve().suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{output} exists and is not a web page. Choose another name for --output.")
