"""What the writer has decided about one draft. It follows the text as that changes, and is never stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from anon_lsp.analysis.results import Fix
from anon_lsp.errors import UserError
from anon_lsp.rewriting.wishes import Wishes
from anon_lsp.settings import change_list, rule_token
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import Edit, Span, apply_edits

# In the order of the queue. A "sentence" is one to rework by hand.
Kind = Literal["leak", "detail", "wording", "rewrite", "typography", "edit", "sentence"]
_NOWHERE = Span(0, 0)


@dataclass(frozen=True)
class Item:
    """One thing to decide."""

    kind: Kind
    span: Span  # empty for what lies outside the text
    context: Span  # the sentence to show, which the writer's own version replaces
    message: str
    options: tuple[Fix, ...] = ()  # the best first
    text: str = ""  # for what can be allowed, or marked as meant


@dataclass(frozen=True)
class _Decision:
    kind: Kind | None = None  # of the item that it settles
    places: tuple[Span, ...] = ()  # where that item is not to come up again
    text: str = ""  # what stands for the place of an item that has none
    reworked: tuple[Span, ...] = ()  # no automatic edit may touch these
    refused: str = ""  # the id of a fix that is not wanted at `places`, or with none, anywhere
    made: tuple[tuple[Span, str, str], ...] = ()  # each change, with what stood there and what was put
    listed: tuple[tuple[str, str], ...] = ()  # what it added to the settings
    by_hand: bool = False  # the editor's own undo takes that back

    def after(self, edits: Sequence[Edit]) -> "_Decision":
        return replace(
            self,
            places=tuple(_moved(span, edits) for span in self.places),
            reworked=tuple(_moved(span, edits) for span in self.reworked),
            made=tuple((_moved(span, edits), was, now) for span, was, now in self.made),
        )


def _moved(span: Span, edits: Sequence[Edit]) -> Span:
    """It grows to take in an edit that overlaps it. `edits` are in order."""
    start, end = span
    for edit in reversed(edits):
        growth = len(edit.text) - (edit.end - edit.start)
        if edit.end <= start and (edit.start < start or start < end):
            start, end = start + growth, end + growth
        elif edit.start < end or edit.span == (start, end):
            start, end = min(start, edit.start), max(end, edit.end) + growth
    return Span(start, end)


class Decisions:
    """A method that changes the text returns the edits. They count as made when `follow` is given their result."""

    def __init__(self, source: str) -> None:
        self.source = source
        # The small edits still to offer. They are planned once, since every plan spends a whole budget of fluency.
        self.planned: list[Fix] | None = None
        self._advised: Sequence[Span] = ()
        self._made: list[_Decision] = []
        self._awaited: tuple[str, list[_Decision], list[Fix] | None] | None = None

    def wishes(self, within: Span | None = None, family: str | None = None) -> Wishes:
        settled = (span for made in self._made if made.kind == "edit" for span in made.places)
        return Wishes(
            within,
            family,
            leave=(*settled, *self.reworked),
            refused=tuple((made.refused, span) for made in self._made if made.refused for span in made.places),
            never=frozenset(made.refused for made in self._made if made.refused and not made.places),
        )

    @property
    def reworked(self) -> list[Span]:
        return [span for made in self._made for span in made.reworked]

    def settled(self, *kinds: Kind) -> list[Span]:
        return [span for made in self._made if made.kind in kinds for span in made.places]

    def is_settled(self, item: Item) -> bool:
        if item.span == _NOWHERE:
            return any(made.text == item.text for made in self._made if made.kind == item.kind)
        return any(map(item.span.overlaps, self.settled(item.kind)))

    @property
    def can_undo(self) -> bool:
        return any(not made.by_hand for made in self._made)

    def note_advice(self, source: str, sentences: Iterable[Span]) -> None:
        """A writer who changes one of these sentences has reworked it."""
        if source == self.source:
            self._advised = list(sentences)

    def follow(self, source: str) -> None:
        """Call it with every new text, whoever changed it."""
        if source == self.source:
            return
        if self._awaited and source == self._awaited[0]:
            (self.source, self._made, self.planned), self._awaited, self._advised = self._awaited, None, ()
            return
        edits = edits_between(self.source, source)
        # One who only types on at the end of a sentence is still writing it.
        changed = [span for span in self._advised if any(span.start <= e.start and e.end < span.end for e in edits)]
        self._advised = [_moved(span, edits) for span in self._advised if span not in changed]
        if changed:
            self._made.append(_Decision(reworked=tuple(changed), by_hand=True))
        self.source, self._made, self.planned = source, [made.after(edits) for made in self._made], None

    def accept(self, item: Item, option: int = 0) -> list[Edit]:
        if not 0 <= option < len(item.options):
            raise UserError("There is no such option.")
        fix = item.options[option]
        reworked = (item.span,) if item.kind == "rewrite" else ()
        return self._change(_Decision(item.kind, _places(item, [fix]), reworked=reworked), fix.edits)

    def accept_all(self, fixes: Sequence[Fix]) -> list[Edit]:
        """Small edits of one plan, as one decision."""
        edits = [edit for fix in fixes for edit in fix.edits]
        worded = (edit.span for fix in fixes if kind_of(fix) == "edit" for edit in fix.edits)
        return self._change(_Decision("edit", tuple(worded)), edits)

    def write(self, item: Item, text: str) -> list[Edit]:
        """The writer's own version of the item's context. A leak or a detail that it still holds comes up again."""
        if item.context == _NOWHERE:
            raise UserError("This lies outside the text, so it cannot be reworded.")
        old = self.source[item.context.start : item.context.end]
        if text == old:
            self.refuse(item)
            return []
        edits = [edit.shifted(item.context.start) for edit in edits_between(old, text)]
        return self._change(_Decision(reworked=(item.context,)), edits)

    def refuse(self, item: Item) -> None:
        self._decide(self._refusal(item))

    def refuse_fix(self, fix: Fix) -> None:
        """One that was offered outside the queue. Others may still be offered at its place."""
        self._decide(_Decision(places=tuple(edit.span for edit in fix.edits), refused=fix.id))

    def never(self, item: Item, option: int = 0) -> None:
        """Refuses it, and stores that its rule is never to be suggested, in any draft."""
        if item.kind not in ("typography", "edit") or not 0 <= option < len(item.options):
            raise UserError("Only a small edit can be ruled out for good.")
        rule = item.options[option].id
        self._decide(replace(self._refusal(item), listed=_list("never_suggest", rule_token(rule))))
        self.planned = self.planned and [fix for fix in self.planned if fix.id != rule]

    def allow(self, item: Item) -> None:
        """Stores that a leak or a detail is meant, in any draft."""
        if not item.text:
            raise UserError("Only a leak or a detail can be marked as meant.")
        self._decide(replace(self._refusal(item), listed=_list("allowed", item.text)))

    def undo(self) -> list[Edit]:
        """Takes back the last decision. Words that the writer has changed since then stay."""
        if not self.can_undo:
            raise UserError("There is nothing to undo.")
        last = next(made for made in reversed(self._made) if not made.by_hand)
        rest = [made for made in self._made if made is not last]
        edits = [Edit(*span, was) for span, was, now in last.made if self.source[span.start : span.end] == now]
        for key, entry in last.listed:
            change_list(key, entry, remove=True)
        # Half of a change could break its sentence.
        if edits and len(edits) == len(last.made):
            self._awaited = apply_edits(self.source, edits), [made.after(edits) for made in rest], None
            return edits
        self._made, self.planned, self._awaited = rest, None, None
        return []

    def _refusal(self, item: Item) -> _Decision:
        if item.kind == "typography":
            return _Decision(refused=item.options[0].id)
        return _Decision(item.kind, _places(item, item.options[:1]), item.text if item.span == _NOWHERE else "")

    def _decide(self, decision: _Decision) -> None:
        self._made.append(decision)
        self._awaited = None

    def _change(self, decision: _Decision, edits: Iterable[Edit]) -> list[Edit]:
        edits, made, shift = sorted(edits), [], 0
        for start, end, text in edits:
            made.append((Span(start + shift, start + shift + len(text)), self.source[start:end], text))
            shift += len(text) - (end - start)
        decisions = [
            *(earlier.after(edits) for earlier in self._made),
            replace(decision.after(edits), made=tuple(made)),
        ]
        planned = self.planned and [
            replace(fix, edits=tuple(Edit(*_moved(own.span, edits), own.text) for own in fix.edits))
            for fix in self.planned
            if not any(own == edit or own.span.overlaps(edit.span) for own in fix.edits for edit in edits)
        ]
        self._awaited = apply_edits(self.source, edits), decisions, planned
        return edits


def kind_of(fix: Fix) -> Kind:
    """Of a change in a plan."""
    return "typography" if fix.id.startswith("typography/") else "edit"


def _places(item: Item, fixes: Sequence[Fix]) -> tuple[Span, ...]:
    if item.kind == "edit":
        return tuple(edit.span for fix in fixes for edit in fix.edits)
    return () if item.kind == "typography" or item.span == _NOWHERE else (item.span,)


def _list(key: str, entry: str) -> tuple[tuple[str, str], ...]:
    return ((key, entry),) if change_list(key, entry) else ()
