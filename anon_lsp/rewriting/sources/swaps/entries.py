"""Reads the lists of swaps, and indexes them by first word."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.swaps.forms import NOUN_TAGS, VERB_TAGS
from anon_lsp.storage import LEXICONS, lexicon_rows

DEFINITION_MARKS = ("@", "$")
FIRST_WORD = re.compile(r"[a-z]+|&")
_SECTION = re.compile(r"\[(.+)\] ?(\w*)")
_TAGS = {"verb": VERB_TAGS, "noun": NOUN_TAGS}


class Entry(NamedTuple):
    lemma: str
    alternatives: tuple[str, ...]
    guard: str
    family: str
    # "verb", "noun", "adjective", "adverb", "spelling", or empty for words that are matched as written.
    kind: str


@cache
def swap_lines() -> list[str]:
    paths = sorted((LEXICONS / "swaps").glob("*.txt"))
    return [line for path in paths for (line,) in lexicon_rows(f"swaps/{path.name}")]


def read_entries() -> Iterator[Entry]:
    family = kind = ""
    for line in swap_lines():
        if section := _SECTION.fullmatch(line):
            family, kind = section.groups()
        elif not line.startswith(DEFINITION_MARKS):
            words, _, guard = line.partition(" | ")
            left, _, right = words.partition(" > ")
            targets = right.split(", ") if right else []
            equals = left.split(" = ")
            for source in equals:
                for lemma in source.split(", "):
                    yield Entry(lemma, (*(e for e in equals if e != source), *targets), guard, family, kind)


@cache
def entries_by_first_word() -> dict[str, dict[str, list[Entry]]]:
    """Each entry under every form that it takes, longest phrase first."""
    index: dict[str, dict[str, list[Entry]]] = {}
    for entry in sorted(read_entries(), key=lambda entry: -entry.lemma.count(" ")):
        for form in {inflect(entry.lemma, tag) for tag in _TAGS.get(entry.kind, ())} or (entry.lemma,):
            index.setdefault(FIRST_WORD.findall(form)[0], {}).setdefault(form, []).append(entry)
    return index
