"""`learn`: from earlier writing to a stored profile."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import progress_bar, say
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp learn ~/essays ~/blog
    anon-lsp learn Sent.mbox --me you@example.org
    anon-lsp learn ~/reviews --others ~/reviews-by-peers --profile reviewer.zip
    anon-lsp learn --others ~/colleagues     add them to the profile; they stay when you learn again
    anon-lsp learn --undo                    bring back the previous profile
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "learn", "learn your style from your earlier writing", EXAMPLES)
    parser.add_argument("paths", type=Path, nargs="*", metavar="PATH", help="a file, a folder or a mailbox")
    others = parser.add_mutually_exclusive_group()
    options.add_others(others)
    others.add_argument("--no-others", action="store_true", help="drop the others that the profile holds")
    others.add_argument("--undo", action="store_true", help="bring back the previous profile")
    options.add_me(parser)
    parser.add_argument("--profile", type=Path, metavar="FILE", help="where to store it (default: your data folder)")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.cli.processes import SpreadParser
    from anon_lsp.session.session import Session, Who

    session = Session(Who(args.profile), Path(), parser=SpreadParser())
    named = " --profile FILE" if args.profile else ""
    if args.undo:
        if args.paths:
            raise UserError("--undo takes no PATH.")
        session.bring_back_profile()
        say(f"The previous profile is back in {session.profile_path}. Do the same again to change back.")
        return 0
    with progress_bar("Learning") as progress:
        revision = session.learn(args.paths, args.others, args.me, progress=progress, keep_others=not args.no_others)
    for line in revision.lines:
        say(line)
    say(f"Stored in {session.profile_path}. It describes how you write, so keep it to yourself.")
    if revision.replaced:
        say(f"The profile that it replaces is kept beside it. To bring that back: anon-lsp learn --undo{named}")
    say(f"Next: anon-lsp check DRAFT{named}")
    return 0
