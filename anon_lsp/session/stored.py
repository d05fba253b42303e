"""What the tool keeps on the disk, and makes for it. The engine is imported only when it is needed."""

from pathlib import Path
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.settings import load_settings
from anon_lsp.text.parser import Parser, Progress

# The lists in the user's own settings that hold for every draft, and what each says of an entry.
LISTS = {
    "allowed": "Allowed",
    "ignored_words": "Ignored word",
    "ignored_habits": "Ignored habit",
    "never_suggest": "Never suggested",
    "published": "Already published",
}


class Entry(NamedTuple):
    key: str
    label: str
    text: str


def listed() -> list[Entry]:
    settings = load_settings(None)
    return [Entry(key, label, text) for key, label in LISTS.items() for text in sorted(getattr(settings, key))]


def senders_to_choose_from(error: UserError) -> list[str]:
    """Empty unless learning failed for want of knowing which sender is the writer."""
    from anon_lsp.samples.senders import WhichSenderError

    return error.addresses if isinstance(error, WhichSenderError) else []


def stored_files() -> list[Path]:
    from anon_lsp.profile import store

    return store.stored_files()


def forget_all() -> list[Path]:
    from anon_lsp.profile import store

    return store.forget()


def train_model(crowd: Path, output: Path, progress: Progress) -> None:
    from anon_lsp.analysis.training import train

    train(crowd, output, Parser(), progress)
