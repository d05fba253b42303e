"""Reads the lists of swaps, and indexes them by first word."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from anon_lsp.rewriting.sources.swaps.forms import NOUN_TAGS, VERB_TAGS
from anon_lsp.rewriting.sources.swaps.guards import Guard, guard
from anon_lsp.storage import LEXICONS, lexicon_rows
from anon_lsp.text.inflection import inflect

CONTENT_KINDS = ("verb", "noun", "adjective", "adverb")
FIRST_WORD = re.compile(r"[a-z]+")
_SECTION = re.compile(rf"\[(.+)\](?: ({'|'.join(CONTENT_KINDS)}|spelling))?")
_PHRASE = re.compile(r"[a-z][a-z.'-]*(?: [a-z.'-]+)*")
_TAGS = {"verb": VERB_TAGS, "noun": NOUN_TAGS}


class Entry(NamedTuple):
    lemma: str
    alternatives: tuple[str, ...]
    holds: Guard
    family: str
    # One of CONTENT_KINDS, "spelling", or empty for words that are matched as written.
    kind: str

    def id(self, alternative: str) -> str:
        return f"swaps/{self.lemma}>{alternative}"


def _line_entries(line: str, family: str, kind: str) -> Iterator[Entry]:
    words, _, conditions = line.partition(" | ")
    left, _, right = words.partition(" > ")
    equals, targets = left.split(" = "), right.split(", ") if right else []
    if not family or not all(map(_PHRASE.fullmatch, re.split(", | = | > ", words))):
        raise ValueError("neither a section nor a swap within one")
    holds = guard(f"{conditions} ${kind}" if kind in CONTENT_KINDS else conditions)
    for source in equals:
        for lemma in source.split(", "):
            yield Entry(lemma, (*(e for e in equals if e != source), *targets), holds, family, kind)


def parse_entries(lines: Iterable[str]) -> Iterator[Entry]:
    """Raises ValueError at a line that is malformed, or that names what does not exist."""
    family = kind = ""
    for line in lines:
        if section := _SECTION.fullmatch(line):
            family, kind = section.groups("")
            continue
        try:
            yield from _line_entries(line, family, kind)
        except ValueError as error:
            raise ValueError(f"In the swap “{line}”: {error}") from None


def read_entries() -> Iterator[Entry]:
    for path in sorted((LEXICONS / "swaps").glob("*.txt")):
        yield from parse_entries(line for (line,) in lexicon_rows(f"swaps/{path.name}"))


@cache
def entries_by_first_word() -> dict[str, dict[str, list[Entry]]]:
    """Each entry under every form that it takes, longest phrase first."""
    index: dict[str, dict[str, list[Entry]]] = {}
    for entry in sorted(read_entries(), key=lambda entry: -entry.lemma.count(" ")):
        for form in {inflect(entry.lemma, tag) for tag in _TAGS.get(entry.kind, ())} or (entry.lemma,):
            index.setdefault(FIRST_WORD.findall(form)[0], {}).setdefault(form, []).append(entry)
    return index
