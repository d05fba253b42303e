"""Runs `fix` as a writer would, who gives the product their known files and nothing else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.fixing import Fixer
from anon_lsp.features.typography import count_typography
from anon_lsp.profile.profile import Profile
from anon_lsp.settings import Settings
from bench.corpora import document, read_text, sample_pieces, stored_parser


def analyser_for(known: Sequence[Path], others: Mapping[str, Sequence[Path]] | None = None) -> Analyser:
    typography = sum((count_typography(document(path)) for path in known), Counter())
    theirs = {name: tuple(sample_pieces(paths)) for name, paths in (others or {}).items()}
    return Analyser(Profile(tuple(sample_pieces(known)), theirs, bool(others), typography), Settings(), stored_parser())


def fixed(analyser: Analyser, draft: Path, limit: int | None = None) -> Fixer:
    """Its `document.source` is the fixed text, and its `steps` are the edits one by one."""
    fixer = analyser.fixer(read_text(draft), "text")
    fixer.run(limit=limit)
    return fixer
