"""`attribute`: which of some candidates wrote a text."""

import argparse
from pathlib import Path
from typing import Any

from anon_lsp.cli import options, terminal
from anon_lsp.cli.terminal import print_json, say
from anon_lsp.errors import UserError

EXAMPLES = """
    anon-lsp attribute draft.md --authors team/       team/ holds a folder of writing per person
    anon-lsp attribute draft.md --authors team/ --method writeprints --classifier forest
    anon-lsp attribute --authors team/ --cross-validate
"""
# Spelled out, so that --help need not load NumPy. A test holds them to the analysts' own lists.
METHODS = (
    *("pretrained", "characters", "grammar", "writeprints", "word-model", "pattern-model"),
    *("delta", "fine-grained"),
    *("robust", "trigram-cosine", "trigram-jaccard", "basic-9", "rhythm"),
)
CLASSIFIERS = ("svm", "logistic", "forest", "bayes", "neural")


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "attribute", "say which of some candidates wrote a text", EXAMPLES)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", help="a text, or - for standard input")
    parser.add_argument(
        "--authors", type=Path, required=True, metavar="DIR", help="a folder with one folder per candidate"
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        default=METHODS[0],
        metavar="NAME",
        help=f"{', '.join(METHODS)} (default: {METHODS[0]})",
    )
    parser.add_argument(
        "--classifier",
        choices=CLASSIFIERS,
        metavar="NAME",
        help=f"for writeprints and basic-9: {', '.join(CLASSIFIERS)} (default: {CLASSIFIERS[0]})",
    )
    parser.add_argument(
        "--cross-validate", action="store_true", help="test the method on the candidates' own documents"
    )
    options.add_format(parser)
    options.add_syntax(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.session.comparing import attribute
    from anon_lsp.session.texts import Texts
    from anon_lsp.settings import load_settings

    if not args.files and not args.cross_validate:
        raise UserError("Name a file to attribute, or give --cross-validate.")
    texts = Texts(args.files, args.syntax, load_settings(Path()), terminal)
    result = attribute(texts, args.files, args.authors, args.method, args.classifier, args.cross_validate)
    (print_json if args.format == "json" else _print_text)(result)
    return 0


def _print_text(result: Any) -> None:
    for file in result["files"]:
        say(file["path"])
        for name, probability in file["authors"].items():
            say(f"  {probability:6.1%}  {name}")
    if result["files"]:
        say(f"Chance is {result['chance']:.1%}. These figures assume that the author is one of the candidates.")
    if tested := result.get("cross_validation"):
        _print_confusion(tested, result["chance"])
    if result["features"]:
        say("The features that tell these candidates apart best, in bits of information gain:")
        for feature in result["features"]:
            say(f"  {feature['information_gain']:.2f}  {feature['name']}")


def _print_confusion(tested: dict[str, Any], chance: float) -> None:
    confusion, names = tested["confusion"], tested["authors"]
    documents = sum(map(sum, confusion))
    say(f"Accuracy on {documents:,} held-out documents: {tested['accuracy']:.1%}. Chance is {chance:.1%}.")
    say("A row per true author; a column per author chosen.")
    cell, margin = len(str(max(len(names), *map(max, confusion)))) + 1, max(map(len, names))
    say(" " * (cell + 1 + margin) + "".join(f"{number:{cell}}" for number in range(1, len(names) + 1)))
    for number, (name, row) in enumerate(zip(names, confusion, strict=True), 1):
        say(f"{number:{cell}} {name:{margin}}" + "".join(f"{count or '.':>{cell}}" for count in row))
    if tested["untested"]:
        say(f"Not tested, with one document each: {', '.join(tested['untested'])}.")
