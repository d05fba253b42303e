"""Facts that show in the spelling: figures, names, negations and quotations."""

import re
from collections import Counter

from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.blocks import OPAQUE

_DIGITS_OF = {word: digits for digits, word in lexicon_rows("numbers.tsv")}
_FIGURE_OR_WORD = re.compile(r"\d+(?:[.,:/]\d+)*|[^\W\d_]+")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot|unable)\b|n't\b")
_INNER_CAPITAL = re.compile(r"(?<=[a-z\d,;] )[A-Z][^\W\d_]+|\b[A-Z]{2,}\b")
_QUOTED = re.compile(rf'"[^"]*"|{OPAQUE}')


def _figures(text: str) -> Counter[str]:
    found = (_DIGITS_OF.get(item, item) for item in _FIGURE_OR_WORD.findall(text.lower()))
    return Counter(re.sub(r",|\D+$", "", item) for item in found if item[0].isdigit())


def keeps_facts(revision: Revision) -> str | None:
    old, new = revision.old, revision.new
    if _figures(old) != _figures(new):
        return "changes a figure"
    if len(_NEGATION.findall(old)) != len(_NEGATION.findall(new)):
        return "changes a negation"
    if Counter(_QUOTED.findall(old)) != Counter(_QUOTED.findall(new)):
        return "changes a quotation"
    if any(old.count(name) != new.count(name) for name in _INNER_CAPITAL.findall(f"{old} {new}")):
        return "changes a name"
    return None
