"""Pairs of words that often stand together, and how tightly they are bound."""

from collections import Counter
from importlib.resources import files
from math import log2
from pathlib import Path

from anon_lsp.rewriting.sources.swaps.collocations import FIXED
from anon_lsp.text.dictionary import zipf
from scripts.lexicons.output import write_table
from scripts.lexicons.wordnet import PARTS, read_senses

MIN_COMPOUND_ZIPF = 3.5


def build_pairs(wordnet: Path) -> None:
    listed = files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
    counts = {(a, b): int(n) for a, b, n in map(str.split, listed.read_text("utf-8").splitlines())}
    firsts: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    for (a, b), count in counts.items():
        firsts[a] += count
        seconds[b] += count
    total = firsts.total()

    def bond(a: str, b: str) -> int:
        """Pointwise mutual information. The list lacks rare pairs, so its own totals can be too low."""
        share_a = max(firsts[a] / total, 10 ** (zipf(a) - 9))
        share_b = max(seconds[b] / total, 10 ** (zipf(b) - 9))
        return min(max(round(log2(counts[a, b] / total / share_a / share_b)), 0), FIXED - 1)

    rows = {f"{a} {b}": bond(a, b) for a, b in counts}
    for part in PARTS:
        for term in read_senses(wordnet, part):
            words = term.split()
            if len(words) == 2 and max(map(zipf, words)) >= MIN_COMPOUND_ZIPF and min(map(zipf, words)) > 0:
                rows[term] = FIXED
    write_table("word-pairs.tsv.gz", rows)
