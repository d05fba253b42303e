"""`cluster`: which documents are written alike."""

import argparse
from pathlib import Path
from typing import Any

from anon_lsp.cli import options, terminal
from anon_lsp.cli.terminal import print_json, say

EXAMPLES = """
    anon-lsp cluster ~/old-writing                    is it all in one voice?
    anon-lsp cluster team/ --method em --groups 4     with a folder per author, the groups are marked too
"""
METHODS = ("k-means", "em", "single", "complete", "average", "centroid", "ward")
DISTANCES = ("cosine", "jensen-shannon")
_MEANINGS = {
    "cohesion": "mean distance within a group",
    "separation": "mean distance between groups",
    "silhouette": "from -1 to 1; 0 is no structure",
    "purity": "share of documents in their group's main folder",
    "entropy": "bits; 0 if no group mixes folders",
    "rand_index": "share of pairs on which groups and folders agree",
}


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "cluster", "group documents by their style", EXAMPLES)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--method", choices=METHODS, default=METHODS[0], help=f"(default: {METHODS[0]})")
    parser.add_argument("--distance", choices=DISTANCES, default=DISTANCES[0], help=f"(default: {DISTANCES[0]})")
    parser.add_argument("--groups", type=int, metavar="K", help="how many (default: chosen from the data)")
    options.add_format(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.session.comparing import cluster
    from anon_lsp.session.texts import Texts
    from anon_lsp.settings import load_settings

    texts = Texts((), None, load_settings(Path()), terminal)
    result = cluster(texts, args.folder, args.method, args.distance, args.groups)
    (print_json if args.format == "json" else _print_text)(result)
    return 0


def _print_text(result: Any) -> None:
    for number, names in enumerate(result["groups"], 1):
        say(f"Group {number} of {len(result['groups'])}")
        for name in names:
            say(f"  {name}")
    for measure, meaning in _MEANINGS.items():
        if result.get(measure) is not None:
            say(f"{measure.replace('_', ' ').capitalize():11}{result[measure]:6.3f}  ({meaning})")
    if len(result["groups"]) > 1:
        say("A group is a manner of writing. One person can fill several, with different subjects or registers.")
