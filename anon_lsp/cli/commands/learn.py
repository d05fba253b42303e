"""`learn`: from earlier writing to a stored profile."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import progress_bar, say

EXAMPLES = """
    anon-lsp learn ~/essays ~/blog
    anon-lsp learn Sent.mbox --me you@example.org
    anon-lsp learn ~/reviews --others ~/reviews-by-peers --profile reviewer.zip
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "learn", "learn your style from your earlier writing", EXAMPLES)
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="a file, a folder or a mailbox")
    options.add_others(parser)
    options.add_me(parser)
    parser.add_argument("--profile", type=Path, metavar="FILE", help="where to store it (default: your data folder)")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.session.session import Session, Who

    session = Session(Who(args.profile), Path())
    with progress_bar("Learning") as progress:
        account = session.learn(args.paths, args.others, args.me, progress=progress)
    for line in account:
        say(line)
    say(f"Stored in {session.profile_path}. It describes how you write, so keep it to yourself.")
    say(f"Next: anon-lsp check DRAFT{' --profile FILE' if args.profile else ''}")
    return 0
