"""Facts that show in the words: figures, names, negations, quotations, quantities, times, duties and hedges."""

import re
from collections import Counter

from anon_lsp.rewriting.vetting.markers import FACTS, markers_in
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.blocks import OPAQUE

_DIGITS_OF = {word: digits for digits, word in lexicon_rows("numbers.tsv")}
_FIGURE_OR_WORD = re.compile(r"\d+(?:[.,:/]\d+)*|[^\W\d_]+")
_NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot|unable|hardly|barely|scarcely)\b"
    r"|n't\b|\b(?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca|wo)nt\b"
)
_INNER_CAPITAL = re.compile(r"(?<=[a-z\d,;] )[A-Z][^\W\d_]+|\b[A-Z]{2,}\b")
_QUOTED = re.compile(rf'"[^"]*"|{OPAQUE}')


def _figures(text: str) -> Counter[str]:
    found = (_DIGITS_OF.get(item, item) for item in _FIGURE_OR_WORD.findall(text.lower()))
    return Counter(re.sub(r",|\D+$", "", item) for item in found if item[0].isdigit())


def keeps_literals(revision: Revision) -> str | None:
    old, new = revision.old, revision.new
    if _figures(old) != _figures(new):
        return "changes a figure"
    if len(_NEGATION.findall(old)) != len(_NEGATION.findall(new)):
        return "changes a negation"
    if Counter(_QUOTED.findall(old)) != Counter(_QUOTED.findall(new)):
        return "changes a quotation"
    names = [] if old.isupper() or old.istitle() else _INNER_CAPITAL.findall(f"{old}\n{new}")
    return "changes a name" if any(old.count(name) != new.count(name) for name in names) else None


def keeps_strength(revision: Revision) -> str | None:
    """Every marker that goes must be answered by one of the same strength that comes, and the reverse."""
    old, new = (Counter(m for m, _ in markers_in(FACTS, side)) for side in (revision.old_tokens, revision.new_tokens))
    gone, come = (sorted(side.elements(), key=lambda marker: marker.doubtful) for side in (old - new, new - old))
    for marker in gone:
        if answer := next((other for other in come if other.rows & marker.rows), None):
            come.remove(answer)
        elif not marker.doubtful:
            return f"changes a {marker.kind}"
    return next((f"changes a {marker.kind}" for marker in come if not marker.doubtful), None)
