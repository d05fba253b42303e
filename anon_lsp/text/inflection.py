"""A word's forms: by rule, and from a table where the rules fail."""

import re
from functools import cache

from anon_lsp.storage import lexicon_rows

_TAKES_ES = re.compile(r"(?:[sxz]|[cs]h)$")
_ENDS_IN_VOWEL_Y = re.compile(r"[^aeiou]y$")
_SILENT_E = re.compile(r"[^eoy]e$")
_SUFFIXES = {"VBD": "ed", "VBN": "ed", "JJR": "er", "JJS": "est"}


def regular_form(lemma: str, tag: str) -> str:
    if tag in ("NNS", "VBZ"):
        if _ENDS_IN_VOWEL_Y.search(lemma):
            return lemma[:-1] + "ies"
        return lemma + ("es" if _TAKES_ES.search(lemma) else "s")
    if tag == "VBG":
        return (lemma[:-1] if _SILENT_E.search(lemma) else lemma) + "ing"
    if tag in _SUFFIXES:
        stem = lemma[:-1] + "i" if _ENDS_IN_VOWEL_Y.search(lemma) else lemma.removesuffix("e")
        return stem + _SUFFIXES[tag]
    return lemma


@cache
def _irregular_forms() -> dict[str, str]:
    return {row[0]: row[1] for row in lexicon_rows("irregular-forms.tsv")}


def inflect(lemma: str, tag: str) -> str:
    """The form that a Penn tag asks for. Of a phrase, a verb's first word changes and a noun's last.

    "be" gives its third person singular: agreement is the caller's business.
    """
    if " " not in lemma:
        return _irregular_forms().get(f"{lemma} {tag}") or regular_form(lemma, tag)
    words = lemma.split(" ")
    head = 0 if tag.startswith("V") else words.index("of") - 1 if "of" in words[1:] else -1
    words[head] = inflect(words[head], tag)
    return " ".join(words)
