"""Runs `fix` as a writer would, who gives the product their known files and nothing else."""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Fix
from anon_lsp.features.typography import count_typography
from anon_lsp.language_models.fluency import JUDGE
from anon_lsp.profile.profile import Profile
from anon_lsp.rewriting.vetting.fluency import shipped_judge
from anon_lsp.settings import Settings
from anon_lsp.text.document import read_document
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


def stored_judge(texts: Sequence[tuple[str, Sequence[str]]]) -> list[list[float]]:
    """Never for a timed run."""
    return [_stored_changes(original, variants) for original, variants in texts]


def _stored_changes(original: str, variants: Sequence[str]) -> list[float]:
    known = dict(_scores().execute("select new, score from scores where old = ?", (original,)))
    if missing := [variant for variant in variants if variant not in known]:
        known.update(zip(missing, *shipped_judge([(original, missing)]), strict=True))
        with _scores() as store:
            store.executemany(
                "insert or ignore into scores values (?, ?, ?)", [(original, v, known[v]) for v in missing]
            )
    return [known[variant] for variant in variants]


def _typography(paths: Sequence[Path]) -> Counter[str]:
    return sum((count_typography(document(path)) for path in paths), Counter())


def analyser_for(known: Sequence[Path], others: Mapping[str, Sequence[Path]] | None = None) -> Analyser:
    theirs = {name: tuple(sample_pieces(paths)) for name, paths in (others or {}).items()}
    typed = {name: _typography(paths) for name, paths in (others or {}).items()}
    profile = Profile(tuple(sample_pieces(known)), theirs, bool(others), _typography(known), others_typography=typed)
    return Analyser(profile, Settings(), stored_parser(), fluency=stored_judge)


def fixes_of(analyser: Analyser, source: str) -> list[Fix]:
    return list(analyser.fixer(read_document(source, "text", stored_parser())).run())


def is_wording(fix: Fix) -> bool:
    return not fix.id.startswith(("typography/", "leaks/"))


def with_fixes(source: str, fixes: Sequence[Fix], limit: int | None = None) -> str:
    """`limit` counts changes of wording, of which the best come first."""
    taken = [*(fix for fix in fixes if not is_wording(fix)), *list(filter(is_wording, fixes))[:limit]]
    return apply_edits(source, [edit for fix in taken for edit in fix.edits])
