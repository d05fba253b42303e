"""Turns the options of `add_who` into a session."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from anon_lsp.cli.processes import ParserAside, cores
from anon_lsp.cli.terminal import note, progress_bar
from anon_lsp.errors import UserError
from anon_lsp.session.session import Session, Who

if TYPE_CHECKING:
    from anon_lsp.session.files import DraftFile


def who_of(args: argparse.Namespace) -> Who:
    return Who(args.profile, tuple(args.samples), args.others, tuple(args.me))


def start_session(
    args: argparse.Namespace, folder: Path, drafts: Sequence["Path | DraftFile"], every_core: bool = True
) -> Session:
    """`drafts` are left out of the samples. A session on `every_core` cannot be shared with other processes."""
    threads = cores() if every_core else 1
    parser = ParserAside() if threads > 1 and "spacy" not in sys.modules else None
    session = Session(who_of(args), folder, parser=parser, threads=threads)
    session.settings_for(None)  # a fault in them is told at once
    with progress_bar("Learning") as progress:
        warnings = session.load(drafts, progress)
    for warning in warnings:
        note(warning)
    if parser:
        session.prepare()
    return session


def session_with_profile(args: argparse.Namespace, files: dict[Path, "DraftFile"]) -> Session:
    """For the commands that mean nothing without a writer to compare with."""
    session = start_session(args, next(iter(files)).parent, [*files, *files.values()])
    if not session.has_profile:
        raise UserError("There is no profile yet. Run `anon-lsp learn FOLDER` on your earlier writing.")
    return session
