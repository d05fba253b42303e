"""The classes of words in vetting-words.tsv."""

from functools import cache

from anon_lsp.storage import lexicon_rows


@cache
def words_of_class(name: str) -> frozenset[str]:
    rows = lexicon_rows("vetting-words.tsv")
    return frozenset(word for listed, words in rows if listed == name for word in words.split())


@cache
def words_alike(word: str) -> frozenset[str]:
    rows = (words.split() for listed, words in lexicon_rows("vetting-words.tsv") if listed == "alike")
    return frozenset(other for row in rows if word in row for other in row)
