"""Reading the corpora, with their parses kept between runs."""

import argparse
import hashlib
import json
import marshal
import sqlite3
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from anon_lsp.features.pieces import Piece, count_piece, cut_pieces
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.parser import Parser
from anon_lsp.text.tokens import Annotation

CACHE = platformdirs.user_cache_path("anon-lsp-bench", ensure_exists=True)


class StoredParser(Parser):
    """Never for a timed run."""

    def __init__(self) -> None:
        super().__init__()
        self._store = sqlite3.connect(CACHE / "parses.sqlite", timeout=120)
        self._store.execute("pragma journal_mode=wal")
        self._store.execute("pragma synchronous=off")
        self._store.execute("create table if not exists parses (text text primary key, parse blob)")

    def annotate(self, texts: Sequence[str]) -> list[list[Annotation]]:
        query = f"select text, parse from parses where text in ({','.join('?' * len(texts))})"
        found = {text: marshal.loads(parse) for text, parse in self._store.execute(query, texts)}
        if missing := [text for text in texts if text not in found]:
            found.update(zip(missing, super().annotate(missing), strict=True))
            with self._store:
                rows = [(text, marshal.dumps(found[text])) for text in missing]
                self._store.executemany("insert or ignore into parses values (?, ?)", rows)
        return [found[text] for text in texts]


@cache
def stored_parser() -> StoredParser:
    return StoredParser()


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="the folder that holds crowd/, ebg/ and the rest")
    return parser


def read_text(path: Path) -> str:
    return path.read_bytes().decode("utf-8-sig")


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def document(path: Path) -> Document:
    return read_document(read_text(path), "text", stored_parser())


def draft_piece(path: Path) -> Piece:
    return count_piece(document(path).sentences, thinned=False)


def sample_pieces(paths: Sequence[Path]) -> list[Piece]:
    return cut_pieces(document(path).sentences for path in paths)


def authors(folder: Path) -> dict[str, list[Path]]:
    return {author.name: sorted(author.glob("*.txt")) for author in sorted(folder.iterdir()) if author.is_dir()}


def by_author(paths: Sequence[Path]) -> dict[str, list[Path]]:
    grouped: dict[str, list[Path]] = {}
    for path in paths:
        grouped.setdefault(path.parent.name, []).append(path)
    return grouped


def ebg_folds(corpora: Path) -> list[dict[str, Any]]:
    """Per fold: `known` (paths by author), `drafts`, and `lineups` with their `authors` and `drafts`."""
    ebg = corpora / "ebg"
    return [
        {
            "known": by_author([ebg / name for name in fold["known"]]),
            "drafts": [ebg / name for name in fold["drafts"]],
            "lineups": [
                {"authors": lineup["authors"], "drafts": [ebg / name for name in lineup["drafts"]]}
                for lineup in fold["lineups"]
            ],
        }
        for fold in json.loads(read_text(ebg / "folds.json"))
    ]
