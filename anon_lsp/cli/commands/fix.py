"""`fix`: the edits that keep the meaning, all at once."""

import argparse
from pathlib import Path

from anon_lsp.cli import options

EXAMPLES = """
    anon-lsp fix draft.md --diff                  see what would change
    anon-lsp fix draft.md --write                 change the file itself
    anon-lsp fix draft.md --output fixed.md       keep the original
    anon-lsp fix letter.docx --output clean.docx  a copy to send, with no properties, comments or hidden text
"""


def add_to(subparsers: options.Subparsers) -> None:
    summary = "apply the edits that lower the risk and keep the meaning"
    parser = options.add_command(subparsers, "fix", summary, EXAMPLES)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a draft, or - for standard input")
    options.add_who(parser)
    options.add_syntax(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--diff", action="store_true", help="print the changes, not the whole text")
    output.add_argument("--write", action="store_true", help="replace the file, and print nothing")
    output.add_argument("--output", type=Path, metavar="FILE", help="write the result there, and print nothing")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.cli.fixing import fix

    return fix(args)
