"""Runs `rewrite` as a writer would who takes every first option. It needs `anon-lsp models add`."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Rewrite
from anon_lsp.analysis.rewrites import RewritePlanner
from anon_lsp.language_models import rewriter
from anon_lsp.language_models.rewriter import Ask, Rewriter
from anon_lsp.text.spans import apply_edits
from bench.corpora import CACHE, digest, read_text


class StoredRewriter(Rewriter):
    """Never for a timed run."""

    def __init__(self) -> None:
        super().__init__(threads=1)
        self._version = digest(read_text(Path(rewriter.__file__)))
        self._store = sqlite3.connect(CACHE / "rewrites.sqlite", timeout=120)
        self._store.execute("pragma journal_mode=wal")
        self._store.execute("create table if not exists answers (question text primary key, answer text)")

    def _kept(self, question: object, work: Callable[[], object]) -> object:
        if row := self._store.execute("select answer from answers where question = ?", (digest(question),)).fetchone():
            return json.loads(row[0])
        answer = work()
        with self._store:
            self._store.execute("insert or ignore into answers values (?, ?)", (digest(question), json.dumps(answer)))
        return answer

    def replies(self, ask: Ask, meanwhile: Callable[[], None]) -> Iterator[str]:
        return iter(self._kept([self._version, ask], lambda: list(Rewriter.replies(self, ask, meanwhile))))

    def entailment(self, first: str, second: str, floor: float) -> float:
        return self._kept([first, second, floor], lambda: Rewriter.entailment(self, first, second, floor))


@cache
def stored_rewriter() -> StoredRewriter:
    return StoredRewriter()


class Rewritten(NamedTuple):
    source: str
    rewrites: list[Rewrite]

    @property
    def text(self) -> str:
        return apply_edits(self.source, [edit for rewrite in self.rewrites for edit in rewrite.options[0].edits])

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each sentence, and its first option."""
        pairs = []
        for rewrite in self.rewrites:
            (start, end), edits = rewrite.span, rewrite.options[0].edits
            pairs.append(
                (self.source[start:end], apply_edits(self.source[start:end], [e.shifted(-start) for e in edits]))
            )
        return pairs


def rewritten(analyser: Analyser, draft: Path) -> Rewritten:
    source = read_text(draft)
    planner = RewritePlanner(analyser, source, "text", analyser.judge(source, "text"), stored_rewriter())
    return Rewritten(source, list(planner.plan()))
