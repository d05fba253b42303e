"""What a rule proposes. Rules see parsed sentences in canonical spelling, never markup or a profile."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence


class Rewrite(NamedTuple):
    """Another way to say the same thing. Offsets count in the sentence's text."""

    # What the writer would call the choice, in the plural and lower case: "contractions", "serial commas".
    habit: str
    # The words to underline; never empty.
    focus: Span
    # Disjoint and as small as the change allows, since an edit that crosses markup is dropped.
    edits: tuple[Edit, ...]
    # Says what happens where "old → new" would not: "Move the clause to the front".
    title: str = ""
    # Only safe rewrites are applied in bulk. The others say "check the sense".
    safe: bool = True
    # Rewrites that share a group are applied throughout a document or not at all: "American spelling".
    group: str = ""


Rule = Callable[[Sentence], Iterable[Rewrite]]

# For neighbours in one paragraph. Offsets count in `first.text + " " + second.text`.
PairRule = Callable[[Sentence, Sentence], Iterable[Rewrite]]
