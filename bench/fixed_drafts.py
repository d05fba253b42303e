"""Runs `fix` as a writer would, who gives the product their known files and nothing else."""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Fix
from anon_lsp.features.typography import count_typography
from anon_lsp.language_models.fluency import JUDGE
from anon_lsp.profile.profile import Profile
from anon_lsp.rewriting.vetting.fluency import shipped_judge
from anon_lsp.settings import Settings
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.spans import apply_edits
from bench.corpora import CACHE, document, sample_pieces, stored_parser


@cache
def _scores() -> sqlite3.Connection:
    built = (JUDGE / "weights.bin").stat().st_mtime_ns
    store = sqlite3.connect(CACHE / f"fluency-{built}.sqlite", timeout=120)
    store.execute("pragma journal_mode=wal")
    store.execute("pragma synchronous=off")
    store.execute("create table if not exists scores (old text, new text, score real, primary key (old, new))")
    return store


def stored_judge(original: str, variants: Sequence[str]) -> list[float]:
    """Never for a timed run."""
    known = dict(_scores().execute("select new, score from scores where old = ?", (original,)))
    if missing := [variant for variant in variants if variant not in known]:
        known.update(zip(missing, shipped_judge(original, missing), strict=True))
        with _scores() as store:
            store.executemany(
                "insert or ignore into scores values (?, ?, ?)", [(original, v, known[v]) for v in missing]
            )
    return [known[variant] for variant in variants]


def analyser_for(known: Sequence[Path], others: Mapping[str, Sequence[Path]] | None = None) -> Analyser:
    typography = sum((count_typography(document(path)) for path in known), Counter())
    theirs = {name: tuple(sample_pieces(paths)) for name, paths in (others or {}).items()}
    profile = Profile(tuple(sample_pieces(known)), theirs, bool(others), typography)
    return Analyser(profile, Settings(), stored_parser(), fluency=stored_judge)


class Fixed(NamedTuple):
    original: Document
    fixes: tuple[Fix, ...]

    @property
    def wording(self) -> list[Fix]:
        """The best first."""
        return [fix for fix in self.fixes if not fix.id.startswith(("typography/", "leaks/"))]

    @property
    def text(self) -> str:
        return apply_edits(self.original.source, [edit for fix in self.fixes for edit in fix.edits])

    @property
    def document(self) -> Document:
        return read_document(self.text, "text", stored_parser())


def fixed(analyser: Analyser, draft: Path, limit: int | None = None) -> Fixed:
    """`limit` counts changes of wording."""
    original = document(draft)
    return Fixed(original, analyser.fixer(original).run(limit))
