"""Phone numbers: figures that some country's numbering plan allows, written or introduced as a number to ring."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from anon_lsp.review.leaks.leak import TRACEABLE, Leak
from anon_lsp.text.spans import Span

# Whose numbers are known without their country code. With every country, nearly any figures would be somebody's.
_WITH_LEADING_ZERO = (
    "GB",
    "IE",
    "AU",
    "NZ",
    "ZA",
    "IN",
    "PK",
    "NG",
    "KE",
    "PH",
    "FR",
    "DE",
    "NL",
    "BE",
    "CH",
    "SE",
    "IT",
    "JP",
)
_WITHOUT = ("US", "IN", "ES", "IT", "BR", "MX", "CN")

_FIGURES = re.compile(
    r"(?:\+(?<![\d+].)|[(\d](?:(?<![\w.,/=#$£€%+-].)|(?<=[a-z][.,=-].)|(?<=--.)))(?:(?<=0)\d{2,4} ?/ ?(?=\d{3}))?"
    r"(?:[\d()+]|(?:[ .·-]| - )(?=[\d(+])){6,40}+(?:(?=(?:x|ext)\.? ?\d)|(?![\w/%]|[.,]\d))"
)
_GROUP = re.compile(r"\S+")
_DIGITS = re.compile(r"\d+")
_MAX_GROUPS = 7
_INTERNATIONAL = re.compile(r"\(?(?:\+ ?|00 ?|011[ -])(?P<rest>[1-9].*)")
# Brackets and hyphens in these places leave no doubt, even where no such exchange exists.
_NORTH_AMERICAN = re.compile(
    r"(?:1[ .-]?)?(?:\([2-9]\d\d\)[ -]?\d{3}[ .-]?|[2-9]\d\d[ -]\d{3}-|[2-9]\d\d\.\d{3}\.)\d{4}"
)
_DATE_OR_AMOUNT = re.compile(
    r"\(?(?:\d{4}[.-]\d\d[.-]\d\d|\d\d?[.-]\d\d?[.-](?:19|20)\d\d|(?:19|20)\d\d[ -](?:19|20)\d\d)(?!\d).*"
    r"|\+?(?:0|[1-9]\d*)\.\d+|\+?[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000|(?:[1-9]\d{0,2}\.)(?:\d{1,3}\.){2}\d{1,3}"
)
_CODE_WITHOUT_PLUS = re.compile(r"(?=.{13})[2-9]\d{1,2}(?:[ -]\d{1,4}){2,3}[ -]\d{4}")
_THOUSANDS = re.compile(r"\d{1,3}(?:[ .]\d{3})+")
_CUES = (
    r"\b(?:(?:tele|cell)?phone|tel|telefon|mobile?|mob|cell|landline|hotline|fax|whatsapp|sms|call|ring|dial"
    r"|(?:text|reach|contact|message) (?:me|us)|reached|(?:my|our|contact) (?:\w+ )?(?:number|line))\b"
)
_CUE_JUST_BEFORE = re.compile(
    rf"(?:{_CUES}|\bsignal|\b[tm](?=:))(?: (?:me|us|him|her|number|no|is|was|at|on)\b){{0,3}}[-.:=\"' ]{{0,4}}$",
    re.IGNORECASE,
)
_CUE_NEARBY = re.compile(rf"{_CUES}[^.!?]*$", re.IGNORECASE)
_OTHER_CUE = re.compile(
    r"\b(?:isbn|issn|doi|case|invoice|serial|order|part|permit|docket|patent|id|ref|reference|account|batch|lot"
    r"|ticket|claim|policy|contract|tracking|sample|grant|award|version|iban|vat|ean|upc|nhs)\b"
    r"(?:-1[03]| (?:number|no|is|was)\b){0,2}[.:#= ]{0,3}$",
    re.IGNORECASE,
)
_CONTEXT = 60


class _Reading(NamedTuple):
    """What figures are in one country's plan, given that they are as long as its numbers."""

    is_valid: bool
    is_mobile: bool
    is_grouped_as_usual: bool


def phone_numbers(source: str) -> Iterator[Leak]:
    for figures in _FIGURES.finditer(source):
        groups = [Span(*group.span()) for group in _GROUP.finditer(source, *figures.span())]
        reported = 0
        for first, group in enumerate(groups):
            for last in reversed(groups[first : first + _MAX_GROUPS]) if group.start >= reported else ():
                span = _unbracketed(source, group.start, last.end)
                number = source[span.start : span.end]
                # Among other figures, as in a table, only its punctuation can mark a number out.
                stands_out = (group, last) == (groups[0], groups[-1]) or re.search(r"[(+]|\d-\d", number)
                if stands_out and _is_phone(number, source[max(span.start - _CONTEXT, 0) : span.start]):
                    reported = last.end
                    yield Leak(span, "phone number", f"A phone number {TRACEABLE}")
                    break


def _unbracketed(source: str, start: int, end: int) -> Span:
    """Without the brackets around a number, but with those around its area code."""
    number = source[start:end].rstrip("()")
    return Span(start + (number.count("(") > number.count(")") and number[0] == "("), start + len(number))


def _is_phone(number: str, before: str) -> bool:
    groups = tuple(_DIGITS.findall(number))
    digits = "".join(groups)
    if not 7 <= len(digits) <= 17 or not number[-1].isdigit() or number[0] in "-/" or _DATE_OR_AMOUNT.fullmatch(number):
        return False
    before = " ".join(before.split())
    if _OTHER_CUE.search(before) and not number.startswith("+"):
        return False
    if _NORTH_AMERICAN.fullmatch(number) or (len(digits) <= 15 and _CUE_JUST_BEFORE.search(before)):
        return True
    if abroad := _INTERNATIONAL.fullmatch(number):
        return _is_international(abroad["rest"], "+" in number or len(groups) > 2)
    return 9 <= len(digits) <= 12 and _is_national(number, groups, before)


def _is_national(number: str, groups: tuple[str, ...], before: str) -> bool:
    digits = "".join(groups)
    if _CUE_NEARBY.search(before) and any(reading.is_valid for reading in _readings(groups)):
        return True
    if digits[0] != "0":
        if _CODE_WITHOUT_PLUS.fullmatch(number) and _is_international(number, is_marked=False):
            return True
        is_grouped = len(groups) > 1 and not _THOUSANDS.fullmatch(number)
        return is_grouped and any(reading.is_valid and reading.is_grouped_as_usual for reading in _readings(groups))
    if len(groups) == 1:
        return digits[1] != "0" and (len(digits) == 11 or any(reading.is_mobile for reading in _readings(groups)))
    if min(map(len, groups)) < 2 or (len(groups), len(digits)) == (2, 9):  # a ZIP code
        return False
    # No amount opens with a zero, so less is asked.
    return any(reading.is_grouped_as_usual or (reading.is_valid and len(digits) > 9) for reading in _readings(groups))


def _is_international(number: str, is_marked: bool) -> bool:
    import phonenumbers  # slow to import, and most drafts have no such figures

    try:
        parsed = phonenumbers.parse(f"+{number}")
    except phonenumbers.NumberParseException:
        return False
    if not is_marked:
        return phonenumbers.is_valid_number(parsed)
    # A number that has gone out of use, or lacks a digit, still tells.
    return phonenumbers.is_possible_number(parsed) or 10 <= sum(map(str.isdigit, number)) <= 12


@lru_cache(maxsize=1024)
def _readings(groups: tuple[str, ...]) -> list[_Reading]:
    import phonenumbers

    digits, readings = "".join(groups), []
    if len(digits) == 11 and groups[0] == "1":
        return _readings(groups[1:])
    for region in _WITH_LEADING_ZERO if digits[0] == "0" else _WITHOUT:
        code = phonenumbers.country_code_for_region(region)
        number = phonenumbers.PhoneNumber(code, int(digits), italian_leading_zero=(region, digits[0]) == ("IT", "0"))
        if phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE:
            usual = _DIGITS.findall(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL))
            sort = phonenumbers.number_type(number)
            is_usual = [group.lstrip("0") for group in usual] == [group.lstrip("0") for group in groups]
            kinds = phonenumbers.PhoneNumberType
            readings.append(_Reading(sort != kinds.UNKNOWN, sort == kinds.MOBILE, is_usual))
    return readings
