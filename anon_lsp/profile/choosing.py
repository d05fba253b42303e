"""The profile that a command or the server was asked to use."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from anon_lsp.profile import store
from anon_lsp.profile.profile import Profile
from anon_lsp.samples.drafts import DraftFile
from anon_lsp.samples.sample import skipped_lines
from anon_lsp.settings import Settings
from anon_lsp.storage import default_profile
from anon_lsp.text.parser import Parser, Progress, no_progress


def choose_profile(
    profile: Path | None,
    samples: Sequence[Path],
    others: Path | None,
    *,
    settings: Settings,
    parser: Parser,
    exclude: Sequence[Path | DraftFile] = (),
    progress: Progress = no_progress,
    warn: Callable[[str], None] = lambda line: None,
) -> Profile | None:
    """None where nothing is named and nothing is stored. `others` replaces a stored profile's others.

    `warn` hears of what was skipped: a verdict that rests on less than the writer thinks must say so.
    """
    stored = None
    if not samples:
        if profile is None and not default_profile().exists():
            return None
        stored = store.load(Path(os.path.expanduser(profile)) if profile else default_profile())
        if others is None:
            return stored
    # A stored profile is the usual case, and must not wait for the readers to be imported.
    from anon_lsp.profile.learning import learn
    from anon_lsp.profile.others import learn_others

    if stored and others:
        crowd = learn_others(
            others, settings=settings, parser=parser, writer=stored.pieces, exclude=exclude, progress=progress
        )
        chosen, lines = crowd.added_to(stored), skipped_lines(crowd.skipped)
    else:
        learned = learn(samples, others=others, settings=settings, parser=parser, exclude=exclude, progress=progress)
        chosen, lines = learned.profile, [*skipped_lines(learned.skipped), *learned.warnings]
    for line in lines:
        warn(line)
    return chosen
