"""Classes of words that behave alike in a sentence."""

from functools import cache

from anon_lsp.storage import lexicon_rows


@cache
def _classes() -> dict[str, frozenset[str]]:
    classes: dict[str, frozenset[str]] = {}
    for name, words in lexicon_rows("syntax-classes.tsv"):
        classes[name] = classes.get(name, frozenset()) | {word.replace("_", " ") for word in words.split()}
    return classes


def listed(name: str) -> frozenset[str]:
    return _classes()[name]
