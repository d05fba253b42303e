"""How tightly two words are bound, in bits of mutual information."""

from anon_lsp.text.tables import sorted_table

# A dictionary's own entries, such as "hard drive", get the highest.
FIXED = 20
TIGHT = 6


def bond(first: str, second: str) -> int | None:
    """None for a pair that is not in common use."""
    found = sorted_table("word-pairs.tsv.gz").get(f"{first} {second}")
    return None if found is None else int(found)
