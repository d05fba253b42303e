"""Writes the lists, byte for byte the same from the same sources."""

import gzip
from collections.abc import Iterable, Mapping

from anon_lsp.storage import LEXICONS


def write_table(name: str, rows: Mapping[str, object]) -> None:
    lines = sorted(f"{key}\t{value}\n".encode() for key, value in rows.items())
    (LEXICONS / name).write_bytes(gzip.compress(b"".join(lines), mtime=0))


def write_rows(name: str, heading: str, rows: Iterable[tuple[str, str]]) -> None:
    lines = [f"# {heading} Built by scripts/lexicons.", *map("\t".join, sorted(rows))]
    (LEXICONS / name).write_bytes("".join(f"{line}\n" for line in lines).encode())
