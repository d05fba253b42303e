"""Large word lists that are searched where they lie, since a dict of one costs ten times the time and memory."""

import gzip
from bisect import bisect_right
from functools import cache

from anon_lsp.storage import LEXICONS

_BLOCK_BYTES = 1024


class SortedTable:
    """Lines of `key TAB value`, sorted by their bytes."""

    def __init__(self, content: bytes) -> None:
        self._content = data = b"\n" + content
        self._starts = [data.rfind(b"\n", 0, end) for end in range(1, len(data), _BLOCK_BYTES)]
        self._keys = [data[start : data.index(b"\t", start) + 1] for start in self._starts]
        self._starts.append(len(data))

    def get(self, key: str) -> str | None:
        wanted = f"\n{key}\t".encode(errors="replace")
        block = max(bisect_right(self._keys, wanted) - 1, 0)
        start = self._content.find(wanted, self._starts[block], self._starts[block + 1])
        if start < 0:
            return None
        return self._content[start + len(wanted) : self._content.index(b"\n", start + 1)].decode()


@cache
def sorted_table(name: str) -> SortedTable:
    return SortedTable(gzip.decompress((LEXICONS / name).read_bytes()))
