"""What a source proposes. Sources see parsed sentences in canonical spelling, never markup or a profile."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence


class Proposal(NamedTuple):
    """Another way to say the same thing. Offsets count in the sentence's text."""

    # What the writer would call this sort of change, in the plural and lower case: "contractions", "serial commas".
    family: str
    # The words to underline; never empty.
    focus: Span
    # Disjoint and as small as the change allows, since an edit that crosses markup is dropped.
    edits: tuple[Edit, ...]
    # Says what happens where "old → new" would not: "Move the clause to the front".
    title: str = ""
    # Only safe proposals are applied in bulk. The others say "check the sense".
    safe: bool = True
    # Proposals that share a group are applied throughout a document or not at all: "American spelling".
    group: str = ""
    # Leads to the rule or the line of data, as in "syntax/serial_comma" or "swap/whilst>while". Settings store it, so
    # it must not change, and it holds no word of the draft that the lists lack.
    id: str = ""


Rule = Callable[[Sentence], Iterable[Proposal]]

# For neighbours in one paragraph. Offsets count in `first.text + " " + second.text`.
PairRule = Callable[[Sentence, Sentence], Iterable[Proposal]]


def signed(source: str, rule: Callable[..., object], proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Gives a rule's proposals its id: the name of its function, wherever that is kept."""
    rule_id = f"{source}/{rule.__name__}"
    return (proposal if proposal.id else proposal._replace(id=rule_id) for proposal in proposals)
