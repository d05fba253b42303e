"""How numbers, dates and times are written. Their values never change."""

import re
from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.guards import Site, guard
from anon_lsp.rewriting.sources.swaps.sites import is_plain_prose
from anon_lsp.rewriting.sources.wording import Casing, casing, replacement
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence

NUMBERS, DATES = "number formats", "date formats"
_MONTH = "(?P<month>January|February|March|April|May|June|July|August|September|October|November|December)"
_DAY = r"(?P<day>[12]\d|3[01]|[1-9])(?P<ordinal>st|nd|rd|th)?"
_BEFORE_DATE = r"\b(?i:on|by|until|since|before|after|from|dated|as of) "
# A date that names an event, as in "the March 3, 2020 memo", keeps its form.
_YEAR = r"(?P<year>[12]\d{3})(?=[,.;:)]?(?: |$))"
_MONTH_FIRST = re.compile(rf"{_BEFORE_DATE}(?P<date>{_MONTH} {_DAY}, {_YEAR})")
_DAY_FIRST = re.compile(rf"{_BEFORE_DATE}(?P<date>{_DAY} {_MONTH},? {_YEAR})(?=[,.;:)]|$)")
_ORDINAL_DAY = re.compile(rf"\b[Oo]n {_MONTH} {_DAY}\b(?! (?:of|and|or|to|through)\b|[-–/])")
_FIGURE = r"(?<![\w.,%/$:–-])\d+(?:\.\d+)?"
_CLOCK = r"\b(?:at|by|until) \d\d?(?::\d\d)?"
# Per notation: what to find, with the part that changes as `old`; what that becomes; and its group.
_NOTATIONS = [
    (re.compile(rf"{_FIGURE}(?P<old>%)(?=[,.;:)]?(?: |$))"), " percent", "the word “percent”"),
    (re.compile(rf"{_FIGURE}(?P<old> per ?cent)\b(?!-)"), "%", "percent signs"),
    (re.compile(r"\b[12]\d\d0(?P<old>'s)(?=[,.;)])"), "s", "decades without an apostrophe"),
    (re.compile(r"\d (?P<old>a\.m\.)(?=,| [a-z])"), "am", "“am” and “pm”"),
    (re.compile(r"\d (?P<old>p\.m\.)(?=,| [a-z])"), "pm", "“am” and “pm”"),
    (re.compile(rf"{_CLOCK}(?P<old> ?am)(?=,| [a-z])"), " a.m.", "“a.m.” and “p.m.”"),
    (re.compile(rf"{_CLOCK}(?P<old> ?pm)(?=,| [a-z])"), " p.m.", "“a.m.” and “p.m.”"),
]
_DIGIT = re.compile(r"\d")
_GROUPED_THOUSAND = re.compile(r"[1-9],\d{3}")
# Round, and no year.
_PLAIN_THOUSAND = re.compile(r"(?:[3-9]\d|2[1-9]|1[0-4])00")
_WORDS = {row[0]: row[1] for row in lexicon_rows("numbers.tsv")}
_DIGITS = {word: digits for digits, word in _WORDS.items()}


def spell_numbers(sentence: Sentence) -> Iterator[Proposal]:
    """Writes a small count or a century in words or in digits, and 3,000 as 3000 or the reverse."""
    figures = [token for token in sentence.tokens if token.tag == "CD"]
    # Beside another figure, one alone would be left in another style.
    for token in sentence.tokens if len(figures) < 2 else ():
        if token.tag not in ("CD", "JJ"):
            continue
        new = _WORDS.get(token.lower) or _DIGITS.get(token.lower)
        if _GROUPED_THOUSAND.fullmatch(token.text):
            new = token.text.replace(",", "")
        elif _PLAIN_THOUSAND.fullmatch(token.text):
            new = f"{int(token.text):,}"
        site = Site(sentence, token, token)
        if not new or not guard("$count/$century")(site) or not is_plain_prose(site):
            continue
        if edits := replacement(*site, new):
            yield Proposal(NUMBERS, token.span, edits)


def change_notation(sentence: Sentence) -> Iterator[Proposal]:
    """Swaps "5%" and "5 percent", or "3 pm" and "3 p.m.", throughout a document."""
    if not _DIGIT.search(sentence.text):
        return
    for pattern, new, group in _NOTATIONS:
        for match in pattern.finditer(sentence.text):
            edit = Edit(*match.span("old"), new.upper() if casing(sentence) is Casing.UPPER else new)
            yield Proposal(NUMBERS, Span(*match.span()), (edit,), group=group)


def reorder_dates(sentence: Sentence) -> Iterator[Proposal]:
    """Swaps "March 3, 2020" and "3 March 2020" throughout a document, and drops the "rd" of "March 3rd"."""
    if not _DIGIT.search(sentence.text):
        return
    for pattern, layout, group in (
        (_MONTH_FIRST, "{day} {month} {year}", "day-first dates"),
        (_DAY_FIRST, "{month} {day}, {year}", "month-first dates"),
    ):
        for match in pattern.finditer(sentence.text):
            edit = Edit(*match.span("date"), layout.format_map(match.groupdict()))
            yield Proposal(DATES, edit.span, (edit,), group=group)
    for match in _ORDINAL_DAY.finditer(sentence.text):
        if match["ordinal"]:
            yield Proposal(DATES, Span(match.start("month"), match.end()), (Edit(*match.span("ordinal"), ""),))
