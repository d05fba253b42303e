"""Options that several commands share."""

import argparse
import textwrap
from pathlib import Path
from typing import TypeAlias

from anon_lsp.text.syntaxes import SYNTAXES

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(subparsers: Subparsers, name: str, summary: str, examples: str) -> argparse.ArgumentParser:
    return subparsers.add_parser(
        name,
        help=summary,
        description=textwrap.fill(f"{summary[0].upper()}{summary[1:]}.", 78),
        epilog="examples:\n" + textwrap.indent(textwrap.dedent(examples).strip(), "  "),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )


def add_who(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("whose style (default: the profile that `learn` stored)")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--profile", type=Path, metavar="FILE", help="a profile that `learn` made")
    source.add_argument(
        "--samples",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a file or folder of your earlier writing; may be repeated; nothing is stored",
    )
    add_others(group)
    add_me(group)


def add_others(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--others",
        type=Path,
        metavar="DIR",
        help="writing by the people among whom you hide: a folder for each, or one folder of texts",
    )


def add_me(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--me",
        action="append",
        default=[],
        metavar="WHO",
        help="your address in a mailbox, or your name in an exported chat; may be repeated",
    )


def add_syntax(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--syntax",
        choices=SYNTAXES,
        metavar="NAME",
        help=f"{', '.join(SYNTAXES)} (default: by the file's extension)",
    )


def add_format(parser: argparse.ArgumentParser, *others: str) -> None:
    parser.add_argument("--format", choices=["text", "json", *others], default="text", help="(default: text)")
