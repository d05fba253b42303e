"""`rewrite`: other ways to put the most revealing sentences. It changes nothing."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import print_json, progress_bar
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp rewrite draft.md                 needs `anon-lsp models add`, once
    anon-lsp rewrite draft.md --format json
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "rewrite", "propose other ways to put revealing sentences", EXAMPLES)
    parser.add_argument("file", type=Path, metavar="FILE", help="a file, or - for standard input")
    options.add_who(parser)
    options.add_format(parser)
    options.add_syntax(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.cli.formats import as_rewrites
    from anon_lsp.cli.who import session_with_profile
    from anon_lsp.session.files import check_editable, open_draft
    from anon_lsp.session.queue import model_hint

    if hint := model_hint():
        raise UserError(hint)
    file = open_draft(args.file, args.syntax)
    if file.decoded:
        check_editable(args.file, file)
    draft = session_with_profile(args, {args.file: file}).open_file(args.file, file)
    report = draft.check(file.source, vet=False)
    planner = draft.rewrites(file.source, report)
    if args.format == "json":
        with progress_bar("Rewriting") as progress:
            rewrites = list(planner.plan(progress=progress))
        print_json(as_rewrites.document(file.source, report, rewrites))
    else:
        as_rewrites.show(str(args.file), file.source, report, planner.plan(), lambda text: draft.check(text, vet=False))
    return 0
