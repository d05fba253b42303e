"""`prose`: what is analysed."""

import argparse
from pathlib import Path

from anon_lsp.cli import options
from anon_lsp.cli.terminal import as_json, note, print_draft
from anon_lsp.errors import UserError
from anon_lsp.storage import write_atomically

EXAMPLES = """
    anon-lsp prose paper.tex                         your own words, without markup, code or quotations
    anon-lsp prose letter.docx --output letter.txt   a document's whole text, without its hidden properties
"""


def add_to(subparsers: options.Subparsers) -> None:
    parser = options.add_command(subparsers, "prose", "show the text that is analysed", EXAMPLES)
    parser.add_argument("file", type=Path, metavar="FILE", help="a draft, or - for standard input")
    options.add_format(parser)
    options.add_syntax(parser)
    parser.add_argument("--output", type=Path, metavar="FILE", help="write it there, as UTF-8")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from anon_lsp.session.files import check_output, open_draft, prose_of

    file = open_draft(args.file, args.syntax)
    spans, text = prose_of(args.file, file)
    if args.format == "json":
        text = as_json({"spans": spans, **({} if file.decoded else {"text": file.source})}) + "\n"
    if args.output:
        check_output(args.output, args.file)
        if args.output.suffix.lower() in (".docx", ".odt", ".rtf", ".pdf"):
            raise UserError("`prose` writes plain text, so name a .txt file. `fix --output` makes a clean document.")
        write_atomically(args.output, text.encode(errors="replace"))
    else:
        print_draft(text, text.encode(errors="replace"))
    if any(part.kind == "concealed" for part in file.parts):
        note(f"{args.file} also holds text that is, or may be, hidden. It was left out; `anon-lsp check` shows it.")
    return 0
