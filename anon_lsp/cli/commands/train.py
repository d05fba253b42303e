"""`train`: how the shipped model is made."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import progress_bar, say
from anon_lsp.session.stored import train_model

EXAMPLES = """
    anon-lsp train crowd/ --output models/
"""


def add_to(subparsers: options.Subparsers) -> None:
    summary = "build the pretrained model from a crowd (for developers)"
    parser = options.add_command(subparsers, "train", summary, EXAMPLES)
    parser.add_argument("crowd", type=Path, metavar="DIR", help="one folder of texts for each author")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="where to put the model")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    with progress_bar("Training") as progress:
        train_model(args.crowd, args.output, progress)
    say(f"Wrote the model to {args.output}.")
    return 0
