"""`anon-lsp serve`: the language server."""

import argparse

from anon_lsp.cli import options

EXAMPLES = """
    anon-lsp serve                              your editor runs this for you
    anon-lsp serve --samples ~/my-old-writing   with no stored profile
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "serve", "run the language server for an editor", EXAMPLES)
    options.add_who(parser)
    parser.add_argument("--stdio", action="store_true", help="speak on stdin and stdout (the only way)")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.cli.who import who_of
    from anon_lsp.lsp.server import serve

    serve(who_of(args))
