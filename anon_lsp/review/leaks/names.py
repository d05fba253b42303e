"""The writer's own names: whole, in part, and run together as in an account's name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.dictionary import zipf
from anon_lsp.text.spans import Span

_MARKS = "[\u0300-\u036f]"
_PART = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_TITLE = re.compile(r"\b(?:Dr|Mrs?|Ms|Miss|Prof|Professor)\.?[\s~]+$")
# A capitalised neighbour that does not open the sentence makes it another name: "New York", "Mark Twain".
_NAME_BEFORE = re.compile(r"[a-z,] [A-Z][a-z]+ $")
_NAME_AFTER = re.compile(r" [A-Z][a-z]")
_MID_SENTENCE = re.compile(r"(?:[a-z,;]\s+|\()$")
_CITED = re.compile(r" et al| ?\(\d{4}|, \d{4}")
_CALENDAR = frozenset({"april", "may", "june", "july", "august", "march", "friday", "sunday", "monday"})
_PARTICLES = frozenset({"van", "von", "der", "den", "del", "bin", "the", "and"})
# "Will", "Brown" and "Mark" are as frequent as this, and open sentences as ordinary words.
_ORDINARY_ZIPF = 4.0
_LONGEST_NAME = 100
# Where words meet in "JaneDoeLetter".
_HUMP = "(?-i:(?<=[a-z])(?=[A-Z]))"


def _unaccented(text: str) -> str:
    return re.sub(_MARKS, "", unicodedata.normalize("NFD", text))


def _spelled(part: str) -> str:
    """A pattern for the part with its accents composed, decomposed or left off."""
    letters = (
        "['’]" if c in "'’" else f"[{re.escape(c + _unaccented(c))}]{_MARKS}*" if not c.isascii() else re.escape(c)
        for c in part
    )
    return "".join(letters)


def _whole_forms(parts: list[str]) -> Iterator[str]:
    first, last = _spelled(parts[0]), _spelled(parts[-1])
    middle = "".join(rf"(?:{_spelled(part)}\.?[\s~._-]{{0,20}})?" for part in parts[1:-1])
    initial = _spelled(parts[0][0])
    yield rf"{first}[\s~._+-]{{0,20}}{middle}(?:\w\.?[\s~])?{last}"
    yield rf"{last},\s{{1,20}}(?:{first}|{initial}\.)"
    yield rf"{last}[._-]?{first}"
    yield rf"{initial}\.[\s~]?(?:\w\.[\s~]?)?{last}"
    if len(parts[-1]) > 2 and not zipf(parts[0][0] + parts[-1]):
        yield initial + last


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        split = [_PART.findall(unicodedata.normalize("NFC", name[:_LONGEST_NAME])) for name in sorted(names)]
        wholes = [form for parts in split if len(parts) > 1 for form in _whole_forms(parts)]
        singles = [
            _spelled(part)
            for parts in split
            for part in parts
            if len(parts) == 1 or (len(part) > 2 and part.lower() not in _PARTICLES)
        ]
        forms = f"(?P<whole>{'|'.join(wholes) or '(?!)'})|{'|'.join(singles)}"
        pattern = rf"(?:(?<![^\W\d_])|{_HUMP})(?:{forms})(?:(?![^\W\d_]|['’]t\b)|{_HUMP})"
        self._pattern = re.compile(pattern, re.IGNORECASE) if singles or wholes else None

    def find(self, source: str) -> Iterator[Leak]:
        for match in self._pattern.finditer(source) if self._pattern else ():
            if match[0] and (_is_whole_name(match) if match["whole"] else _is_name(match)):
                message = "This is your name, or part of it. Remove it, or allow it if it means someone else."
                yield Leak(Span(*match.span()), "own name", message)


def _is_whole_name(match: re.Match[str]) -> bool:
    """For somebody called Will Page, not "they will page you"; for anybody, not across a full stop."""
    words = match[0].split()
    is_ordinary = len(words) > 1 and all(zipf(word.strip(",.")) >= _ORDINARY_ZIPF for word in words)
    return not is_ordinary or not any(word.islower() for word in (words[0], words[-1]))


def _is_name(match: re.Match[str]) -> bool:
    word, before = match[0], match.string[max(match.start() - 30, 0) : match.start()]
    frequency = zipf(_unaccented(word))
    if before[-1:].isalpha() or match.string[match.end() : match.end() + 1].isalpha():
        return len(word) > 4 and frequency < _ORDINARY_ZIPF - 1 and not before.endswith(("Mc", "Mac"))
    if not word[0].isupper():
        return frequency < _ORDINARY_ZIPF - 1
    if _TITLE.search(before):
        return True
    if word.lower() in _CALENDAR or _NAME_BEFORE.search(before):
        return False
    if _CITED.match(match.string, match.end()) or frequency < _ORDINARY_ZIPF - 1:
        return True
    if _NAME_AFTER.match(match.string, match.end()):
        return False
    stands_alone = not match.string[match.end() : match.end() + 1].strip("\r\n")
    return frequency < _ORDINARY_ZIPF or stands_alone or bool(_MID_SENTENCE.search(before))
