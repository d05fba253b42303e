"""A profile as named sections of JSON, each with a version of its own."""

import json
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from anon_lsp.features.pieces import Piece
from anon_lsp.profile.profile import Profile

_COUNTS, _OTHERS_TYPOGRAPHY = "counts/", "others-typography"
# Sections whose meaning has changed since version 1. Each entry needs a migration in `from_sections`.
_REVISED: dict[str, int] = {}

_Count = Annotated[int, Field(strict=True, ge=0, lt=2**31)]


class _PieceSize(TypedDict):
    words: _Count
    sentences: _Count
    document: _Count


class _Authors(TypedDict):
    writer: Annotated[list[_PieceSize], Field(min_length=1)]
    others: list[Annotated[list[_PieceSize], Field(min_length=1)]]
    others_sorted: bool


def known_version(section: str) -> int:
    return _REVISED.get(section, 1)


def other_name(number: int) -> str:
    """Others go by number, since their folders are named after real people."""
    return f"Other {number + 1}"


def to_sections(profile: Profile) -> dict[str, bytes]:
    """Keys are sorted, so nothing in a section tells in which order the words came."""
    authors = [profile.pieces, *profile.others.values()]
    sizes = [[{"words": p.words, "sentences": p.sentences, "document": p.document} for p in a] for a in authors]
    pieces = [piece for author in authors for piece in author]
    sections: dict[str, object] = {
        "authors": {"writer": sizes[0], "others": sizes[1:], "others_sorted": profile.others_sorted},
        "typography": profile.typography,
        "names": sorted(profile.names),
    }
    if profile.others_typography:
        sections[_OTHERS_TYPOGRAPHY] = profile.others_typography
    for family in sorted({family for piece in pieces for family in piece.counts}):
        sections[_COUNTS + family] = [piece.counts.get(family, {}) for piece in pieces]
    return {
        name: json.dumps(section, sort_keys=True, separators=(",", ":")).encode() for name, section in sections.items()
    }


def from_sections(sections: Mapping[str, bytes]) -> Profile:
    """Raises KeyError or ValueError unless the sections fit together."""
    authors = TypeAdapter(_Authors).validate_json(sections["authors"])
    tables = TypeAdapter(list[dict[str, _Count]])
    families = {
        name.removeprefix(_COUNTS): tables.validate_json(section)
        for name, section in sections.items()
        if name.startswith(_COUNTS)
    }
    groups = [authors["writer"], *authors["others"]]
    if {len(family) for family in families.values()} != {sum(map(len, groups))}:
        raise ValueError("the counts do not match the pieces")
    counts = (dict(zip(families, row, strict=True)) for row in zip(*families.values(), strict=True))
    writer, *others = [tuple(Piece(next(counts), **size) for size in group) for group in groups]
    return Profile(
        pieces=writer,
        others={other_name(number): pieces for number, pieces in enumerate(others)},
        others_sorted=authors["others_sorted"],
        typography=TypeAdapter(dict[str, _Count]).validate_json(sections["typography"]),
        names=TypeAdapter(frozenset[str]).validate_json(sections["names"]),
        others_typography=TypeAdapter(dict[str, dict[str, _Count]]).validate_json(
            sections.get(_OTHERS_TYPOGRAPHY, b"{}")
        ),
    )
