"""`prose`: what is analysed."""

import argparse
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import print_draft, print_json
from anon_lsp.text.spans import Span

EXAMPLES = """
    anon-lsp prose paper.tex                   your own words, without markup, code or quotations
    anon-lsp prose letter.docx > letter.txt    a document's whole text, without its hidden properties
"""
_LINE_END = re.compile(r"\r\n?|\n")


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "prose", "show the text that is analysed", EXAMPLES)
    parser.add_argument("file", type=Path, metavar="FILE", help="a draft, or - for standard input")
    options.add_format(parser)
    options.add_syntax(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.cli.paths import open_draft
    from anon_lsp.settings import load_settings
    from anon_lsp.text.prose import prose_spans

    draft = open_draft(args.file, args.syntax)
    spans = prose_spans(draft.source, draft.syntax, load_settings(args.file.parent).quotes_are_mine)
    extracted = draft.decoded is None
    if args.format == "json":
        print_json({"spans": spans, **({"text": draft.source} if extracted else {})})
    else:
        # This is how a document is made clean to send, so its quotations must stay.
        text = (draft.source if extracted else _joined(draft.source, spans)).rstrip() + "\n"
        print_draft(text, text.encode(errors="replace"))
    return 0


def _joined(source: str, spans: Sequence[Span]) -> str:
    parts = [source[slice(*span)] for span in spans[:1]]
    for previous, span in pairwise(spans):
        gap = source[previous.end : span.start]
        parts += "\n" * min(len(_LINE_END.findall(gap)), 2) or " " * (" " in gap), source[slice(*span)]
    return _LINE_END.sub("\n", "".join(parts))
