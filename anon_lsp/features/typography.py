"""Typing habits. They are kept out of the score, since saving a file can change them, but analysts see them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from anon_lsp.text.document import Document
from anon_lsp.text.paragraph import Paragraph
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import UNKNOWN

# Each choice that a typist makes, and its variants by name.
CHOICES = {
    "sentence gaps": ("single spaces after sentences", "double spaces after sentences"),
    "apostrophes": ("straight apostrophes", "curly apostrophes"),
    "dashes": (
        "closed em dashes",
        "spaced em dashes",
        "spaced en dashes",
        "double hyphens",
        "hyphens as dashes",
    ),
    "ellipses": ("ellipses as three dots", "one-character ellipses", "spaced ellipses", "long rows of dots"),
    "paragraph starts": ("flush paragraphs", "indented paragraphs"),
    "paragraph ends": ("trimmed paragraphs", "spaces at the end of paragraphs"),
    "commas": ("commas set close", "spaces before punctuation"),
    "word gaps": ("single spaces between words", "extra spaces between words"),
    "exclamations": ("single ! and ?", "repeated ! and ?"),
}
CHOICE_OF = {variant: choice for choice, variants in CHOICES.items() for variant in variants}
# The share of its chances from which a variant is a habit. Slips are habits long before they are the rule.
_HABITUAL_SHARE = {"extra spaces between words": 0.002, "spaces before punctuation": 0.02}
_USUAL_HABITUAL_SHARE = 0.25
MIN_USES = 3
PLAIN = ("text", UNKNOWN)

_SITES = re.compile(
    r"(?P<dash> — )|(?P<dots>\.{3,})|(?P<bang>[!?]+)|(?P<apostrophe>(?<=\w)'(?=\w))"
    r"|(?P<loose>(?<=\w) (?=[,;:!?.](?: |$)))|(?P<comma>(?<=\w),)|(?P<gap>(?:(?<=[.!?])|(?<=[.!?][\"')])) (?!—))"
)
_EXTRA_SPACES = re.compile(r"(?<=[\w,;:])[ \t\u00a0]{2,}(?=\w)")
_PADDING = " \t\u00a0"


class Mark(NamedTuple):
    variant: str
    span: Span  # in the source
    editable: bool


def _dash(typed: str) -> str:
    if "--" in typed:
        return "double hyphens"
    if "—" in typed:
        return "closed em dashes" if typed == typed.strip() else "spaced em dashes"
    return "spaced en dashes" if "–" in typed else "hyphens as dashes"


def _variant(site: str | None, typed: str) -> str | None:
    match site:
        case "dash" if set(typed.strip()) <= set("-–—"):
            return _dash(typed)
        case "dots" if typed[0] in ".…":
            exact = {"...": "ellipses as three dots", "…": "one-character ellipses"}
            return exact.get(typed, "spaced ellipses" if " " in typed else "long rows of dots")
        case "bang":
            return CHOICES["exclamations"][len(typed) > 1]
        case "apostrophe" if typed in "'’":
            return CHOICES["apostrophes"][typed == "’"]
        case "loose" if not typed.strip(_PADDING):
            return "spaces before punctuation"
        case "comma":
            return "commas set close"
        case "gap" if not typed.strip(_PADDING):
            return CHOICES["sentence gaps"][len(typed) > 1]
    return None


def _inner_marks(source: str, origin: int, paragraph: Paragraph, syntax: str) -> Iterator[Mark]:
    for site in _SITES.finditer(paragraph.text):
        span = paragraph.source_span(Span(*site.span())).shifted(origin)
        # These are typeset, so a reader never sees how they were typed.
        if syntax in ("latex", "typst", "html") and (
            site.lastgroup == "gap" or any(paragraph.locked[site.start() : site.end()])
        ):
            continue
        variant = _variant(site.lastgroup, source[span.start : span.end])
        if variant and not (variant == "double hyphens" and syntax in ("typst", "asciidoc")):
            yield Mark(variant, span, paragraph.editable(Span(*site.span())))


def _layout_marks(source: str, origin: int, paragraph: Paragraph) -> Iterator[Mark]:
    """Only in plain text: elsewhere, spacing is markup."""
    start, end = paragraph.source_span(Span(0, len(paragraph.text))).shifted(origin)
    before = source[max(start - 40, 0) : start]
    indent = len(before) - len(before.rstrip(_PADDING))
    if paragraph.kind == "paragraph" and before.rstrip(_PADDING)[-1:] in "\r\n":
        yield Mark(CHOICES["paragraph starts"][indent > 0], Span(start - indent, start), True)
    after = source[end : end + 40]
    trail = len(after) - len(after.lstrip(_PADDING))
    if after.lstrip(_PADDING)[:1] in "\r\n":
        yield Mark(CHOICES["paragraph ends"][trail > 0], Span(end, end + trail), True)
    spaces = {origin + paragraph.starts[m.start()]: m.start() for m in re.finditer(" ", paragraph.text)}
    for extra in _EXTRA_SPACES.finditer(source, start, end):
        if (at := spaces.get(extra.start())) is not None:
            yield Mark("extra spaces between words", Span(*extra.span()), paragraph.editable(Span(at, at + 1)))


def find_marks(document: Document) -> Iterator[Mark]:
    for origin, paragraph in document.paragraphs():
        yield from _inner_marks(document.source, origin, paragraph, document.syntax)
        if document.syntax in PLAIN:
            yield from _layout_marks(document.source, origin, paragraph)


def count_typography(document: Document) -> Counter[str]:
    counts = Counter(mark.variant for mark in find_marks(document))
    counts["single spaces between words"] = document.words
    return counts


def habitual(counts: Mapping[str, int]) -> set[str]:
    """The variants that this much writing shows to be habits."""
    chances = {choice: sum(counts.get(variant, 0) for variant in variants) for choice, variants in CHOICES.items()}
    return {
        variant
        for variant, choice in CHOICE_OF.items()
        if counts.get(variant, 0)
        >= max(chances[choice] * _HABITUAL_SHARE.get(variant, _USUAL_HABITUAL_SHARE), MIN_USES)
    }


def shared_habits(others: Sequence[Mapping[str, int]]) -> frozenset[str]:
    """Those of most of the others. To drop one would set a writer apart from them."""
    users = Counter(variant for counts in others for variant in habitual(counts))
    return frozenset(variant for variant, count in users.items() if 2 * count > len(others) and count > 1)


def crowd_shares(crowd: list[Counter[str]]) -> dict[str, float]:
    """Per variant, the share of the authors with any habit in its choice who have this one."""
    habits = [habitual(counts) for counts in crowd]
    return {
        variant: round(
            sum(variant in own for own in habits) / max(sum(not own.isdisjoint(CHOICES[choice]) for own in habits), 1),
            3,
        )
        for variant, choice in CHOICE_OF.items()
    }
