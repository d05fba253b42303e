"""A card is one question to the writer, with its answers. Every plug-in draws it, and knows no more than that."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, NamedTuple

from anon_lsp.analysis.results import Fix
from anon_lsp.errors import UserError
from anon_lsp.lsp.snapshot import Snapshot
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import Edit, Span, apply_edits
from anon_lsp.views.wording import printable

# So much is shown on either side of a change in a list, and of so many of its places.
CONTEXT_CHARACTERS = 35
MOST_PLACES = 3
_BREAK = re.compile(r"[ \t]*[\r\n]\s*")
_SPACES = re.compile(r"[ \t]{2,}|^[ \t]$")
_ids = count(1)

Piece = tuple[str, Literal["", "here", "removed", "added"]]


class Answer(NamedTuple):
    card: int
    choice: str
    given: str = ""
    without: frozenset[int] = frozenset()  # the changes that were unticked

    @classmethod
    def read(cls, sent: object) -> "Answer":
        match sent:
            case {"card": int(card), "choice": str(choice), **rest}:
                given, without = rest.get("given") or "", rest.get("without") or []
                if isinstance(given, str) and isinstance(without, list) and all(type(n) is int for n in without):
                    return cls(card, choice, given, frozenset(without))
        raise UserError("The answer is malformed.")


class Choice(NamedTuple):
    name: str
    key: str
    title: str
    act: Callable[[Answer], Awaitable[object]]
    pieces: Sequence[Piece] = ()  # the sentence as it would then be
    needs: Literal["", "text", "path", "model"] = ""  # what the plug-in must get first
    given: str = ""  # the text or path to begin from


@dataclass
class Card:
    standing: str
    heading: str
    sentence: Sequence[Piece] = ()
    span: Span | None = None
    lines: Sequence[str] = ()
    choices: Sequence[Choice] = ()
    changes: Sequence[tuple[Sequence[Piece], Span]] = ()  # each can be unticked
    busy: str = ""
    id: int = field(default_factory=_ids.__next__)

    def as_json(self, shown_in: Snapshot | None) -> Mapping[str, Any]:
        def placed(span: Span | None) -> object:
            return shown_in.ranges([span])[0] if shown_in and span and span.end else None

        return {
            "id": self.id,
            "standing": self.standing,
            "heading": self.heading,
            "sentence": self.sentence,
            "range": placed(self.span),
            "lines": [shown(line) for line in self.lines if line],
            "busy": self.busy,
            "choices": [
                {key: value for key, value in choice._asdict().items() if key != "act"} | {"title": shown(choice.title)}
                for choice in self.choices
            ],
            "changes": [{"pieces": pieces, "range": placed(span)} for pieces, span in self.changes],
        }


def flat(text: str) -> str:
    return _BREAK.sub(" ", text)


def shown(text: str) -> str:
    return printable(flat(text))


def marked(source: str, context: Span, span: Span) -> list[Piece]:
    before, after = source[context.start : span.start], source[span.end : context.end]
    within: Piece = (source[span.start : span.end], "" if span == context else "here")
    return _tidied([(before, ""), within, (after, "")])


def changed(source: str, context: Span, edits: Sequence[Edit]) -> list[Piece]:
    """The context, with the words that would go and come."""
    context = _widened(context, edits)
    old = source[context.start : context.end]
    new = apply_edits(old, [edit.shifted(-context.start) for edit in edits if context.contains(edit.span)])
    pieces: list[Piece] = []
    position = 0
    for start, end, text in edits_between(old, new):
        pieces += (old[position:start], ""), (old[start:end], "removed"), (text, "added")
        position = end
    return _tidied([*pieces, (old[position:], "")])


def in_brief(source: str, fix: Fix) -> list[Piece]:
    """A change with a few words on either side of its first places."""
    windows: list[Span] = []
    for edit in fix.edits:
        before = source[max(edit.start - CONTEXT_CHARACTERS, 0) : edit.start]
        after = source[edit.end : edit.end + CONTEXT_CHARACTERS]
        window = Span(edit.start - len(before) + before.find(" ") + 1, edit.end + max(after.rfind(" "), 0))
        joins = windows and windows[-1].end >= window.start
        windows.append(Span(windows.pop().start, window.end) if joins else window)
    pieces: list[Piece] = [("…", "")]
    for window in windows[:MOST_PLACES]:
        pieces += *changed(source, window, fix.edits), ("…", "")
    if more := len(windows[MOST_PLACES:]):
        pieces.append((f" and the same in {more} more", ""))
    return pieces


def _widened(context: Span, edits: Sequence[Edit]) -> Span:
    met = [context, *(edit.span for edit in edits if edit.span.overlaps(context))]
    return Span(min(span.start for span in met), max(span.end for span in met))


def _tidied(pieces: Sequence[Piece]) -> list[Piece]:
    """Spaces that are themselves the point are made visible."""

    def visible(text: str) -> str:
        return _SPACES.sub(lambda spaces: "␣" * len(spaces[0]), flat(text))

    return [(shown(visible(text) if mark else text), mark) for text, mark in pieces if text]
