"""Karlgren and Eriksson's marks: which sentences have many clauses or adverbials, and in what order."""

from collections.abc import Iterator, Sequence

from anon_lsp.text.tokens import Sentence, per_sentence

WINDOWS = range(1, 6)
MARKS = ("CLAUSE", "ADV")

_CLAUSES = frozenset({"ROOT", "ccomp", "advcl", "relcl", "conj", "csubj", "csubjpass", "parataxis", "pcomp"})
_ADVERBIALS = frozenset({"advmod", "npadvmod", "prep", "advcl"})
_VERBS = ("VERB", "AUX")


@per_sentence
def rhythm_marks(sentence: Sentence) -> tuple[bool, bool]:
    """More than two clauses; more than one adverbial."""
    clauses = sum(token.dep in _CLAUSES and token.pos in _VERBS for token in sentence.tokens)
    adverbials = sum(token.dep in _ADVERBIALS and token.head.pos in _VERBS for token in sentence.tokens)
    return clauses > 2, adverbials > 1


def rhythm_patterns(sentences: Sequence[Sentence]) -> Iterator[str]:
    """Every window of marks, as `CLAUSE 010`."""
    marks = [rhythm_marks(sentence) for sentence in sentences]
    for column, name in enumerate(MARKS):
        row = "".join("01"[mark[column]] for mark in marks)
        for window in WINDOWS:
            yield from (f"{name} {row[i : i + window]}" for i in range(len(row) - window + 1))
