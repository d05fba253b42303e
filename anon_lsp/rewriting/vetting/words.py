"""The classes of words in vetting-words.tsv."""

from functools import cache

from anon_lsp.storage import lexicon_rows


@cache
def words_of_class(name: str) -> frozenset[str]:
    rows = lexicon_rows("vetting-words.tsv")
    return frozenset(word for listed, words in rows if listed == name for word in words.split())
