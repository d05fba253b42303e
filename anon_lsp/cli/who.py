"""Turns the options of `add_who` into settings, a profile and an analyser."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.cli.terminal import note, progress_bar
from anon_lsp.errors import UserError
from anon_lsp.profile.choosing import choose_profile
from anon_lsp.profile.profile import Profile
from anon_lsp.samples.drafts import DraftFile
from anon_lsp.settings import Settings, load_settings
from anon_lsp.text.parser import Parser


def settings_for(args: argparse.Namespace, draft: Path | None = None) -> Settings:
    return load_settings(draft.parent if draft else Path(), {"me": args.me})


def profile_for(
    args: argparse.Namespace, settings: Settings, parser: Parser, drafts: Sequence[Path | DraftFile] = ()
) -> Profile | None:
    """None where nothing is named and nothing is stored. `drafts` are left out of the samples."""
    warnings: list[str] = []
    with progress_bar("Learning") as progress:
        profile = choose_profile(
            args.profile,
            args.samples,
            args.others,
            settings=settings,
            parser=parser,
            exclude=drafts,
            progress=progress,
            warn=warnings.append,
        )
    for warning in warnings:
        note(warning)
    return profile


def analyser_for(args: argparse.Namespace, draft: DraftFile) -> Analyser:
    """For the commands that mean nothing without a writer to compare with."""
    settings, parser = settings_for(args, args.file), Parser()
    profile = profile_for(args, settings, parser, [args.file, draft])
    if profile is None:
        raise UserError("There is no profile yet. Run `anon-lsp learn FOLDER` on your earlier writing.")
    return Analyser(profile, settings, parser)
