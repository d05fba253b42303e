"""`verify`: whether a text is by the same person as some known writing."""

import argparse
from pathlib import Path
from typing import Any

from anon_lsp.cli import options, terminal
from anon_lsp.cli.terminal import print_json, say
from anon_lsp.text.phrasing import counted

EXAMPLES = """
    anon-lsp verify draft.md --known ~/essays                      would an analyst say that this is yours?
    anon-lsp verify post.md --known other-blog/ --others blogs/   can two pen names be linked?
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(
        subparsers, "verify", "say whether a text is by the author of some known writing", EXAMPLES
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a text, or - for standard input")
    parser.add_argument(
        "--known",
        type=Path,
        nargs="+",
        action="extend",
        required=True,
        metavar="PATH",
        help="files or folders of one person's writing",
    )
    options.add_others(parser)
    options.add_me(parser)
    options.add_format(parser)
    options.add_syntax(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.session.comparing import verify
    from anon_lsp.session.texts import Texts
    from anon_lsp.settings import load_settings

    texts = Texts([args.file], args.syntax, load_settings(args.file.parent, {"me": args.me}), terminal)
    result = {"path": str(args.file)} | verify(texts, args.known, args.others)
    (print_json if args.format == "json" else _print_text)(result)
    return 0


def _print_text(result: Any) -> None:
    probability, values = min(max(result["probability"], 0.01), 0.99), result["p_values"]
    least, most = values["combined"]
    say(f"{result['path']}: {probability:.0%} likely to be by the same author, from even odds.")
    say(f"Shared three-word phrases, against {counted(result['distractors'], 'distractor')}:")
    say(f"  p = {values['cosine']:.2g} by cosine, and {values['jaccard']:.2g} by Jaccard")
    say(f"  together, from {least:.2g} if the two tests are independent to {most:.2g} if they are not")
    for line in result["notes"]:
        say(line)
