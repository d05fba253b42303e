"""The CMCC protocols. Everyone wrote on the same subjects, so no attacker can win by reading the subject."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from bench.corpora import authors, read_text

# Nothing is ever tuned on these, and no rule is mended from their edits.
TEST_WRITERS = tuple(f"w{number}" for number in range(11, 21))
ROTATIONS = (("church", "discrimination"), ("iraq", "marijuana"), ("marriage", "privacy"))
# The genres that are known, and those of the drafts.
PROTOCOLS = {
    "new-subject": (("mail", "essay", "blog"), ("mail", "essay", "blog")),
    "from-essays": (("essay",), ("mail", "blog")),
    "to-essays": (("mail", "chat"), ("essay",)),
}
MIN_DRAFT_WORDS = 150


def _chosen(paths: list[Path], genres: Collection[str], subjects: Collection[str], on_them: bool) -> list[Path]:
    named = ((path, *path.stem.split("-")) for path in paths)
    return [path for path, genre, subject in named if genre in genres and (subject in subjects) == on_them]


def cmcc_folds(corpora: Path, test: bool, protocol: str = "new-subject") -> list[dict[str, Any]]:
    """A fold per rotation, shaped as `ebg_folds` are. The development writers are nine, so chance is 11% there."""
    everyone, (known_genres, draft_genres) = authors(corpora / "cmcc"), PROTOCOLS[protocol]
    writers = {name: paths for name, paths in everyone.items() if (name in TEST_WRITERS) == test}
    folds, changes = [], known_genres != draft_genres
    for subjects in ROTATIONS:
        long_enough = [
            path
            for paths in everyone.values()
            for path in _chosen(paths, draft_genres, subjects, True)
            if len(read_text(path).split()) >= MIN_DRAFT_WORDS
        ]
        drafts = [path for path in long_enough if path.parent.name in writers]
        strangers = [path for path in long_enough if path.parent.name not in (*writers, *TEST_WRITERS)]
        folds.append(
            {
                "known": {name: _chosen(paths, known_genres, subjects, False) for name, paths in writers.items()},
                # What the writers have in the drafts' genres, where that is not what is known of them.
                "alike": {
                    name: _chosen(own, draft_genres, subjects, False) for name, own in writers.items() if changes
                },
                "drafts": drafts,
                "lineups": [{"authors": list(writers), "drafts": drafts}],
                "strangers": strangers,
                # Texts of the drafts' kind, by no test writer, for an attacker to learn what is usual.
                "usual": strangers if test else drafts,
            }
        )
    return folds
