"""Whose profile is in use, and among whom the writer hides."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from anon_lsp.text.phrasing import counted

if TYPE_CHECKING:
    from anon_lsp.profile.profile import Profile


@dataclass(frozen=True)
class Overview:
    writer: str
    lineup: str
    others: int
    path: Path | None  # None where nothing is stored
    learned: datetime | None
    has_previous: bool


def overview_of(profile: "Profile", path: Path | None) -> Overview:
    from anon_lsp.profile.store import previous_of

    learned = datetime.fromtimestamp(path.stat().st_mtime) if path and path.exists() else None
    writer = f"{counted(profile.words, 'word')} by {' or '.join(sorted(profile.names)) or 'you'}"
    when = f", learned on {learned.day} {learned:%B %Y at %H:%M}" if learned else ""
    has_previous = bool(path and previous_of(path).is_file())
    return Overview(f"{writer}{when}.", _lineup(profile), len(profile.others), path, learned, has_previous)


def _lineup(profile: "Profile") -> str:
    from anon_lsp.attribution.verdict.lineup import STANDARD

    others = len(profile.others)
    if not others:
        return f"You and {STANDARD - 1} strangers from the built-in crowd."
    if not profile.others_sorted:
        return f"You and {STANDARD - 1} others, going by {counted(others, 'text')} of your colleagues."
    if (strangers := STANDARD - 1 - others) > 0:
        return f"You, {counted(others, 'colleague')} and {counted(strangers, 'stranger')} from the built-in crowd."
    return f"You and {counted(others, 'colleague')}."
