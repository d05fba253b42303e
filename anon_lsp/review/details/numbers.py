"""Small numbers, in figures or in words."""

import re

_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: i for i, word in enumerate([*_UNITS, *_TEENS], 1)} | {w: 10 * i for i, w in enumerate(_TENS, 2)}

# A pattern for 1 to 99.
NUMBER = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS)}))?|{'|'.join(_TEENS + _UNITS)}|(?<![\d.,$£€])\d\d?)"
    r"(?![^\W\d]{4}|\d|[.,:]\d)"
)
DECADES = rf"(?:{'|'.join(word[:-1] + 'ies' for word in _TENS)}|teens|[2-9]0'?s)"


def value_of(number: str) -> int:
    return int(number) if number.isdigit() else sum(_VALUES[word] for word in re.split("[- ]", number.casefold()))


def decade_of(age: int) -> str:
    return "teens" if age < 20 else _TENS[age // 10 - 2][:-1] + "ies"
