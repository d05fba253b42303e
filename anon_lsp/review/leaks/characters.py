"""Invisible and look-alike characters. Each recipient's copy of a document may be marked with its own."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.dictionary import is_word, zipf
from anon_lsp.text.spans import Edit, Span

MAX_LISTED = 20
_INVISIBLE_SORT = "invisible character"
_LOOK_ALIKE_SORT = "look-alike character"
_WATERMARK = "It may be a watermark that tells whose copy this came from."
_DIRECTION = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_INVISIBLE = re.compile(
    f"[\xad\u034f\u115f\u1160\u180e\u200b-\u200d\u2060-\u2064\u206a-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0{_DIRECTION}"
    "\U000e0000-\U000e007f\U000e0100-\U000e01ef]+"
)
_ENTITY = re.compile(r"&(?:#\d{3,7}|#[xX][0-9a-fA-F]{2,6}|zwn?j|ZeroWidthSpace|NoBreak);")
_DIRECTION_MARKS = re.compile(f"[{_DIRECTION}]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_AFTER_SYMBOL = re.compile("[\ufe00-\ufe0f]?\u200d?")
_FLAG_TAGS = re.compile("[\U000e0061-\U000e007a]{4,6}\U000e007f")
_WITHIN_SCRIPT = re.compile("[\u180e\u200b-\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ODD_SPACE = re.compile("[\u2000-\u200a\u202f\u205f](?<=[a-z].)(?=[a-z])")
_GREEK_QUESTION_MARK = re.compile("\u037e(?<=[a-z].)")

# Letters beyond the accented Latin ones.
_EXOTIC = (
    "\u0250-\u02af\u0370-\u058f\u13a0-\u13ff\u1d00-\u1d7f\u2100-\u217f\ua4d0-\ua4ff\uff21-\uff5a\U0001d400-\U0001d6a3"
)
_EXOTIC_LETTER = re.compile(f"[{_EXOTIC}]")
_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[\u0400-\u052f]")
_NEARBY = 40
_COMMON_ZIPF = 4.0


def gathered(leaks: list[Leak]) -> list[Leak]:
    """A text may have a mark after every word. Past the first few, one leak stands for all of a sort."""
    for sort in (_INVISIBLE_SORT, _LOOK_ALIKE_SORT):
        rest = sorted(leak for leak in leaks if leak.sort == sort)[MAX_LISTED:]
        if len(rest) > 1:
            summary = rest[0]._replace(
                message=f"{rest[0].message} There are {len(rest) - 1:,} more {sort}s after this one.",
                edits=tuple(edit for leak in rest for edit in leak.edits),
                title=f"Clear this and the later {sort}s",
            )
            leaks = [*(leak for leak in leaks if leak.sort != sort or leak < rest[0]), summary]
    return leaks


def invisible_characters(source: str) -> Iterator[Leak]:
    for match in _INVISIBLE.finditer(source):
        if not _has_a_use(match[0], source, *match.span()):
            yield _invisible(match, match[0])
    for match in _ENTITY.finditer(source):
        marks = html.unescape(match[0])
        if _INVISIBLE.fullmatch(marks) and source[match.start() - 1 : match.start()].isalnum():
            yield _invisible(match, marks)


def _invisible(match: re.Match[str], marks: str) -> Leak:
    return Leak(
        Span(*match.span()),
        _INVISIBLE_SORT,
        f"An invisible character stands here ({_described(marks[0])}). {_WATERMARK} "
        "Delete it, or type the words around it again.",
        (Edit(*match.span(), ""),),
        "Remove the invisible character",
        _code(marks[0]),
    )


def _has_a_use(marks: str, source: str, start: int, end: int) -> bool:
    """Emoji and many scripts cannot be written without such marks."""
    before, after = source[start - 1] if start else " ", source[end : end + 1] or " "
    if marks == "\ufeff":
        return start == 0
    if _DIRECTION_MARKS.fullmatch(marks):
        return bool(_RIGHT_TO_LEFT.search(source, max(start - _NEARBY, 0), end + _NEARBY))
    if (before == "🏴" and _FLAG_TAGS.fullmatch(marks)) or (marks, after) == ("\ufe0f", "\u20e3"):
        return True
    if _is_symbol(before) and _AFTER_SYMBOL.fullmatch(marks):
        return not marks.endswith("\u200d") or _is_symbol(after)
    joins = before > "\u058f" and unicodedata.category(before)[0] in "LM"
    return joins and bool(_WITHIN_SCRIPT.fullmatch(marks))


def _is_symbol(character: str) -> bool:
    # Emoji newer than Python's tables have no category yet.
    return not character.isascii() and (
        unicodedata.category(character) in ("So", "Sm", "Sk", "Cn") or character in "‼⁉ℹ〰〽"
    )


def look_alikes(source: str) -> Iterator[Leak]:
    if source.isascii():
        return
    for pattern, plain, name in ((_ODD_SPACE, " ", "space"), (_GREEK_QUESTION_MARK, ";", "semicolon")):
        for match in pattern.finditer(source):
            yield _look_alike(match, match[0], plain, f"an ordinary {name}")
    if _EXOTIC_LETTER.search(source):
        for word in _WORD.finditer(source):
            if (exotic := _EXOTIC_LETTER.search(word[0])) and (meant := _disguised_word(word)):
                yield _look_alike(word, exotic[0], meant, f"“{meant}”")


def _look_alike(match: re.Match[str], character: str, plain: str, shown: str) -> Leak:
    return Leak(
        Span(*match.span()),
        _LOOK_ALIKE_SORT,
        f"This only looks like {shown}: it holds {_described(character)}. {_WATERMARK} Type it again.",
        (Edit(*match.span(), plain),),
        f"Replace with {shown}",
        _code(character),
    )


def _disguised_word(word: re.Match[str]) -> str | None:
    twins = [_latin_twin(letter) if _EXOTIC_LETTER.match(letter) else letter for letter in word[0]]
    if not all(twins):
        return None
    plain = "".join(twins)
    exotic = "".join(_EXOTIC_LETTER.findall(word[0]))
    is_cyrillic = all(map(_CYRILLIC.match, exotic))
    if len(exotic) < len(plain):
        # Science writes TNFα and ρgh, but has no use for a Cyrillic letter or an omicron in a Latin word.
        is_word_like = len(plain) > 2 and is_word(plain) and not plain[:-1].isupper()
        return plain if is_cyrillic or is_word_like or set(exotic) <= set("οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ") else None
    before = word.string[max(word.start() - _NEARBY, 0) : word.start()]
    after = word.string[word.end() : word.end() + _NEARBY]
    in_english = re.search(r"(?:^|[A-Za-z.,]\s+)$", before) and re.match(r"\s[A-Za-z]", after)
    is_foreign = not all(map(_latin_twin, _CYRILLIC.findall(before + after)))
    is_common = zipf(plain) >= _COMMON_ZIPF and (len(plain) > 1 or plain in "aAI")
    return plain if is_cyrillic and in_english and is_common and not is_foreign else None


@cache
def _latin_twin(letter: str) -> str:
    """The ASCII letter that this one passes for, by Unicode's list of confusables; else the empty string."""
    from confusable_homoglyphs.confusables import confusables_data  # a megabyte of JSON, seldom needed

    twins = [unicodedata.normalize("NFKC", letter), *(twin["c"] for twin in confusables_data.get(letter, ()))]
    twin: str = next((twin for twin in twins if len(twin) == 1 and twin.isascii() and twin.isalpha()), "")
    # The list files every upright stroke under "l".
    return "I" if twin == "l" and letter.isupper() else twin


def _code(character: str) -> str:
    return f"U+{ord(character):04X}"


def _described(character: str) -> str:
    return f"{_code(character)} {unicodedata.name(character, '').lower()}".strip()
