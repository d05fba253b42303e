"""`verify`: whether a text is by the same person as some known writing."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import print_json, say

EXAMPLES = """
    anon-lsp verify draft.md --known ~/essays                      would an analyst say that this is yours?
    anon-lsp verify post.md --known other-blog/ --others blogs/   can two pen names be linked?
"""
_CROWD_FITS_BADLY = (
    "The people compared write other kinds of text, so this is a rough figure. "
    "Give --others a folder of other people's writing of this kind."
)
_OTHER_GENRE = "The text is of another kind than the known writing, so a low figure proves little."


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
    from anon_lsp.attribution.tools.verify import verify
    from anon_lsp.cli.texts import Texts
    from anon_lsp.settings import load_settings

    texts = Texts([args.file], args.syntax, load_settings(args.file.parent, {"me": args.me}))
    known, others = texts.known(args.known, args.others)
    result = verify(known, texts.questioned(thinned=True)[0], others)
    values, (least, most) = result.p_values, result.p_values.combined
    notes = [_CROWD_FITS_BADLY] * (not result.crowd_fits) + [_OTHER_GENRE] * (not result.like_known)
    if args.format == "json":
        print_json(
            {
                "path": str(args.file),
                "probability": result.probability,
                "p_values": {"cosine": values.cosine, "jaccard": values.jaccard, "combined": [least, most]},
                "distractors": values.distractors,
                "notes": notes,
            }
        )
        return 0
    say(f"{args.file}: {min(max(result.probability, 0.01), 0.99):.0%} likely to be by the same author, from even odds.")
    say(f"Shared three-word phrases, against {values.distractors:,} distractor{'s' * (values.distractors != 1)}:")
    say(f"  p = {values.cosine:.2g} by cosine, and {values.jaccard:.2g} by Jaccard")
    say(f"  together, from {least:.2g} if the two tests are independent to {most:.2g} if they are not")
    for line in notes:
        say(line)
    return 0
