"""The drafts of a fold after `fix` or `rewrite`. Results are kept on disk, by the code and data that made them."""

import hashlib
import pickle
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import anon_lsp
from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Fix
from anon_lsp.storage import MODELS
from bench.corpora import CACHE, digest, read_text
from bench.fixed_drafts import analyser_for, fixes_of, with_fixes
from bench.rewritten_drafts import Rewritten, rewritten

T = TypeVar("T")
Fold = Mapping[str, Any]


@cache
def _version(*without: str) -> str:
    package = Path(anon_lsp.__file__).parent
    files = [path for part in ("rewriting", "objective", "features") for path in (package / part).rglob("*.py")]
    files += [MODELS / "style.npz", *(MODELS / "lexicons").rglob("*.t*")]
    kept = (path for path in sorted(files) if not any(name in path.as_posix() for name in without))
    return hashlib.sha256(b"".join(path.read_bytes() for path in kept)).hexdigest()


@cache
def _analyser(known: tuple[Path, ...]) -> Analyser:
    return analyser_for(known)


def _kept(version: str, known: Sequence[Path], source: str, work: Callable[[Analyser], T]) -> T:
    path = CACHE / "treated" / digest([version, list(map(str, known)), source])
    if not path.exists():
        if _analyser.cache_info().currsize > 3:
            _analyser.cache_clear()
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(pickle.dumps(work(_analyser(tuple(known)))))
    return pickle.loads(path.read_bytes())


def planned_fixes(known: Sequence[Path], source: str) -> list[Fix]:
    version = _version("/details-", "/drift/", "/neural/", "rewriting/sentences.py")
    return _kept(version, known, source, lambda analyser: fixes_of(analyser, source))


def planned_rewrites(known: Sequence[Path], draft: Path) -> Rewritten:
    return _kept(_version("/details-"), known, read_text(draft), lambda analyser: rewritten(analyser, draft))


def _each(folds: Sequence[Fold], treat: Callable[[Sequence[Path], Path], str]) -> list[dict[Path, str]]:
    return [{path: treat(fold["known"][path.parent.name], path) for path in fold["drafts"]} for fold in folds]


def fixed_texts(folds: Sequence[Fold], limit: int | None = None) -> list[dict[Path, str]]:
    return _each(folds, lambda known, path: with_fixes(read_text(path), planned_fixes(known, read_text(path)), limit))


def rewritten_texts(folds: Sequence[Fold], then_fix: bool = True) -> list[dict[Path, str]]:
    def treat(known: Sequence[Path], path: Path) -> str:
        text = planned_rewrites(known, path).text
        return with_fixes(text, planned_fixes(known, text)) if then_fix else text

    return _each(folds, treat)


def with_drafts(fold: Fold, drafts: Sequence[Path]) -> Fold:
    lineups = [{**lineup, "drafts": [p for p in lineup["drafts"] if p in drafts]} for lineup in fold["lineups"]]
    return {**fold, "drafts": drafts, "lineups": lineups}


def essays_of(fold: Fold, every: int = 1) -> Fold:
    return with_drafts(fold, [path for path in fold["drafts"] if path.name.startswith("essay")][::every])
