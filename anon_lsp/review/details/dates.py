"""Dates and times of day, and their vaguer forms."""

import re

_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_SEASONS = ("winter", "spring", "summer", "autumn")
MONTH = (
    rf"(?-i:{'|'.join(_MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?(?= \d)|(?<=\d )"
    r"(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b)"
)
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?\b"

DATE = re.compile(
    rf"(?i)\b(?P<on>on (?:the (?:morning|afternoon|evening|night) of )?)?(?:{_WEEKDAY},? )?"
    rf"(?:(?:the )?{_DAY} (?:of )?(?P<month>{MONTH})|(?P<first>{MONTH}) (?:the )?{_DAY}"
    r"|(?<![\d/.-])(?:\d\d?/\d\d?/(?:\d\d){1,2}|\d{4}-\d\d-\d\d)\b|(?<=on )the \d\d?(?:st|nd|rd|th)\b(?! [a-z]{4}))"
    r"(?:,? (?P<year>(?:19|20)\d\d)\b)?"
)
WEEKDAY = re.compile(
    rf"(?i)\b(?:(?P<last>last)|on) {_WEEKDAY}(?: (?:morning|afternoon|evening|night))?\b(?!,? (?:the )?\d|,? {MONTH})"
)
TIME = re.compile(
    r"(?i)\bat (?:about |around )?\d\d?(?:[:.]\d\d(?: ?[ap]\.?m\b)?| ?[ap]\.?m\b)(?:(?<=\.m)\.(?= [a-z]))?"
)


def vaguer(date: re.Match[str]) -> list[str]:
    """For a match of DATE. The month comes second, for writers whose seasons are the south's."""
    name = date["month"] or date["first"]
    if not date["on"]:
        return []
    if not name:
        return ["at one point"]
    number = next(i for i, month in enumerate(_MONTHS, 1) if month.startswith(name[:3]))
    year = date["year"]
    return [
        f"in the {_SEASONS[number % 12 // 3]}" + (f" of {year}" if year else ""),
        f"in {_MONTHS[number - 1]}" + (f" {year}" if year else ""),
    ]
