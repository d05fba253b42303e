"""Evens out the typing habits that a writer has and the crowd has not."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from anon_lsp.features.habits import is_ignored
from anon_lsp.features.typography import MIN_USES, PLAIN, count_typography, find_marks, habitual
from anon_lsp.rewriting.sources.quotation_marks import quotation_marks, reshaped
from anon_lsp.text.document import Document
from anon_lsp.text.spans import Edit
from anon_lsp.text.syntaxes import UNKNOWN, escape

# A habit is rare when less than this share of the crowd has it. Commoner ones are evened out too, since attackers
# use them, but they hold back no verdict.
RARE_SHARE = 0.2

# What takes the place of each habit, and the fix's title.
_EVEN = {
    "double spaces after sentences": (" ", "Use one space"),
    "extra spaces between words": (" ", "Use one space"),
    "spaces before punctuation": ("", "Remove the space"),
    "indented paragraphs": ("", "Remove the indent"),
    "spaces at the end of paragraphs": ("", "Remove the spaces"),
    "spaced em dashes": ("—", "Use a closed em dash"),
    "spaced en dashes": ("—", "Use a closed em dash"),
    "double hyphens": ("—", "Use a closed em dash"),
    "hyphens as dashes": ("—", "Use a closed em dash"),
    "spaced ellipses": ("...", "Use three dots"),
    "one-character ellipses": ("...", "Use three dots"),
    "long rows of dots": ("...", "Use three dots"),
    "repeated ! and ?": (None, "Use one mark"),
}
SHAPES = {
    "curly apostrophes": "Use straight quotation marks and apostrophes throughout",
    "straight apostrophes": "Use curly quotation marks and apostrophes throughout",
}
_ONE_SHAPE_RATIO = 9
# In these, straight marks are how curly ones are typed.
_TYPESET = ("latex", "typst")
_ALSO_CHANGES = {"repeated ! and ?": ("exclamation marks", "question marks")}


class Tell(NamedTuple):
    """One place where the draft shows such a habit."""

    habit: str
    edit: Edit
    title: str
    rare: bool

    @property
    def id(self) -> str:
        return f"typography/{self.habit}"

    def is_ignored(self, ignored: Collection[str]) -> bool:
        return any(is_ignored(habit, ignored) for habit in (self.habit, *_ALSO_CHANGES.get(self.habit, ())))


def _between_figures(source: str, start: int, end: int) -> bool:
    """There a spaced hyphen is a range or a minus, and a space before a mark may keep two numbers apart."""
    return source[start - 1 : start].isdigit() and source[end : end + 2].lstrip("$£€.,:")[:1].isdigit()


def _hiding_shape(syntax: str, writer: Mapping[str, int], shared: Collection[str]) -> bool | None:
    """Whether it is curly. A writer who types both shapes has none to hide, and a renderer may curl markup anyway."""
    curly, straight = (writer.get(habit, 0) for habit in SHAPES)
    if len(theirs := SHAPES.keys() & shared) == 1 and (syntax in PLAIN or "straight apostrophes" in theirs):
        return "curly apostrophes" in theirs
    if curly >= max(MIN_USES, straight * _ONE_SHAPE_RATIO):
        return False
    return True if straight >= max(MIN_USES, curly * _ONE_SHAPE_RATIO) and syntax in PLAIN else None


def apostrophe_for(syntax: str, writer: Mapping[str, int] | None, shared: Collection[str] = ()) -> str:
    return "’" if writer and _hiding_shape(syntax, writer, shared) else "'"


def _shape_tells(document: Document, writer: Mapping[str, int], shared: Collection[str]) -> list[Tell]:
    """Where the writer's habit decides nothing, a draft that mixes both shapes takes its commoner one."""
    if document.syntax in (*_TYPESET, UNKNOWN):
        return []
    marks = list(quotation_marks(document))
    curly = _hiding_shape(document.syntax, writer, shared)
    if curly is None:
        curly = sum(mark.is_curly for mark in marks) * 2 > len(marks)
    habit = "straight apostrophes" if curly else "curly apostrophes"
    return [Tell(habit, edit, SHAPES[habit], False) for edit in reshaped(marks, curly)]


def find_tells(
    document: Document, writer: Mapping[str, int] | None, crowd: Mapping[str, float], shared: Collection[str] = ()
) -> list[Tell]:
    """With no writer, the draft's own habits stand in. Habits that are `shared` by the writer's others stay."""
    rare = {habit for habit in _EVEN if crowd[habit] < RARE_SHARE}
    habits = habitual(count_typography(document)) & rare if writer is None else habitual(writer) & _EVEN.keys()
    # A rare variant links two texts long before it is the rule in either. It then holds back no verdict.
    traces = {habit for habit in rare - habits if writer and writer.get(habit, 0) >= MIN_USES}
    habits, rare = (habits | traces).difference(shared), rare - traces
    tells = []
    for variant, span, editable in find_marks(document) if habits else ():
        if variant in habits and editable and not _between_figures(document.source, *span):
            text, title = _EVEN[variant]
            if text is None:
                text = "?" if "?" in document.source[span.start : span.end] else "!"
            if not {"\n", "\r"} & set(document.source[span.start : span.end]):
                tells.append(Tell(variant, Edit(*span, escape(text, document.syntax)), title, variant in rare))
    return [*tells, *_shape_tells(document, writer, shared)] if writer else tells


def rare_habits(tells: Iterable[Tell]) -> set[str]:
    """What holds back a verdict. One stray mark is a finding, but no habit."""
    return {habit for habit, uses in Counter(tell.habit for tell in tells if tell.rare).items() if uses > 1}
