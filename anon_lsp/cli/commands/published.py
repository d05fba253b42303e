"""`published`: what a pseudonym has already sent or posted, with which each new draft is judged."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import say
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp published ~/blog/posts             judge every draft together with these
    anon-lsp published                          list them
    anon-lsp published --remove ~/blog/posts
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "published", "name what your pseudonym has already published", EXAMPLES)
    parser.add_argument("paths", type=Path, nargs="*", metavar="PATH", help="a file or a folder")
    parser.add_argument("--remove", action="store_true", help="take these off the list")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.session.published import list_as_published
    from anon_lsp.settings import load_settings

    if args.remove and not args.paths:
        raise UserError("Name what to remove.")
    for path in args.paths:
        if not list_as_published(path, remove=args.remove):
            say(f"{'Not' if args.remove else 'Already'} on the list: {path}")
    listed = sorted(load_settings(None).published)
    for line in ["Every draft is judged together with:", *listed] if listed else ["The list is empty."]:
        say(line)
    return 0
