"""`forget`: leave nothing behind."""

import argparse

from anon_lsp.cli import options
from anon_lsp.cli.terminal import say
from anon_lsp.session.stored import forget_all, stored_files

EXAMPLES = """
    anon-lsp forget --dry-run    list what is stored
    anon-lsp forget              delete it
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "forget", "list and delete everything stored", EXAMPLES)
    parser.add_argument("--dry-run", action="store_true", help="only list it")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    paths = stored_files() if args.dry_run else forget_all()
    for path in paths:
        say(f"{'Would delete' if args.dry_run else 'Deleted'} {path}")
    if not paths:
        say("Nothing is stored.")
    say("Files that you named yourself, with --profile or --output, are yours to delete.")
    say("So is the previous profile beside such a profile, named as in NAME.previous.zip.")
    return 0
