"""`review`: one decision at a time, from an exposed draft to one that can be sent."""

import argparse
import sys
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp review draft.md                            asks at the end whether to change the file
    anon-lsp review letter.docx --output to-send.docx   ends with a clean copy
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "review", "go through what gives you away, and decide on each", EXAMPLES)
    parser.add_argument("file", type=Path, metavar="FILE", help="a text file, a .docx or an .odt")
    options.add_who(parser)
    options.add_syntax(parser)
    parser.add_argument("--output", type=Path, metavar="FILE", help="where to write the result, and not to the draft")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or str(args.file) == "-":
        raise UserError("`review` asks questions, so it needs a terminal and a file. `check` and `fix` need neither.")
    from anon_lsp.cli.review.loop import review

    return review(args)
