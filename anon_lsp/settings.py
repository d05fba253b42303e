"""One typed set of settings, for the command line and the editor."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    quotes_are_mine: bool = False
    ignored_habits: frozenset[str] = frozenset()
    ignored_words: frozenset[str] = frozenset()
    allowed: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    me: frozenset[str] = frozenset()
    debounce_ms: int = 150
