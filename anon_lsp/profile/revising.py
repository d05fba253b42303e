"""Changes to the stored profile. Each keeps what it was not asked to change, and can be taken back."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.profile import store
from anon_lsp.profile.learning import learn
from anon_lsp.profile.others import Others, kept_others, learn_others
from anon_lsp.profile.profile import Profile
from anon_lsp.samples.sample import skipped_lines
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser, Progress


class Revision(NamedTuple):
    lines: list[str]  # the account of what was read
    replaced: bool  # another profile was there, and can be brought back


def revise(
    path: Path,
    samples: Sequence[Path],
    others: Path | None,
    *,
    keep_others: bool,
    settings: Settings,
    parser: Parser,
    exclude: Sequence[Path],
    progress: Progress,
) -> Revision:
    """With no samples, the writer's part stays as it is."""
    store.check_replaceable(path)
    if samples:
        learned = learn(samples, others=others, settings=settings, parser=parser, exclude=exclude, progress=progress)
        profile, lines = learned.profile, learned.summary()
        if keep_others and not others and (earlier := _readable(path)) and earlier.others:
            kept = kept_others(earlier, profile.pieces)
            profile = kept.added_to(profile)
            lines += [kept.summary("Kept")] if kept.authors else []
            if len(kept.authors) < len(earlier.others):
                lines.append("Writing that is now among your own was taken out of the others'.")
    elif others:
        profile = store.load(path)
        read = learn_others(
            others, settings=settings, parser=parser, writer=profile.pieces, exclude=exclude, progress=progress
        )
        profile, lines = read.added_to(profile), [read.summary(), *skipped_lines(read.skipped)]
    elif keep_others:
        raise UserError("Name a folder of your earlier writing.")
    else:
        profile, lines = Others().added_to(store.load(path)), ["Your profile now holds nobody else's writing."]
    return Revision(lines, store.replace(profile, path))


def _readable(path: Path) -> Profile | None:
    with suppress(UserError):
        return store.load(path)
    return None
