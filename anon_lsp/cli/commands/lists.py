"""`allow` and `ignore`: the private lists in the user's own settings."""

import argparse

from anon_lsp.cli import options
from anon_lsp.cli.terminal import say

ALLOW_EXAMPLES = """
    anon-lsp allow tips@example.org             this address is meant to be in my drafts
    anon-lsp allow                              list what is allowed
    anon-lsp allow --remove tips@example.org
"""
IGNORE_EXAMPLES = """
    anon-lsp ignore whilst                      never mark or change this word
    anon-lsp ignore --habit semicolons          nor this habit
    anon-lsp ignore                             list the ignored words
    anon-lsp ignore --remove whilst
"""


def add_to(subparsers: options.Subparsers) -> None:
    allow = options.add_command(
        subparsers, "allow", "let a leak pass `check`, or mark a detail as meant", ALLOW_EXAMPLES
    )
    ignore = options.add_command(subparsers, "ignore", "leave a word or a habit alone", IGNORE_EXAMPLES)
    for parser, key, metavar in (allow, "allowed", "TEXT"), (ignore, "ignored_words", "WORD"):
        parser.add_argument("entries", nargs="*", metavar=metavar, help="with none, the list is shown")
        parser.add_argument("--remove", action="store_true", help="take these off the list")
        parser.set_defaults(run=run, key=key)
    ignore.add_argument(
        "--habit",
        dest="key",
        action="store_const",
        const="ignored_habits",
        help="habits, as `check` names them",
    )


def run(args: argparse.Namespace) -> int:
    from anon_lsp.errors import UserError
    from anon_lsp.settings import change_list, load_settings, user_settings_file

    if args.remove and not args.entries:
        raise UserError("Name what to remove.")
    for entry in args.entries:
        if change_list(args.key, entry, remove=args.remove):
            say(f"{'Removed' if args.remove else 'Added'}: {entry}")
        else:
            say(f"{'Not' if args.remove else 'Already'} on the list: {entry}")
    if args.entries:
        say(f"The list is `{args.key}` in {user_settings_file()}.")
    else:
        for line in sorted(getattr(load_settings(None), args.key)) or ["The list is empty."]:
            say(line)
    return 0
