"""Where a mail holds earlier mail, known by the shape of the lines that bring it in.

The shapes are the same in every language. Only English could be the writer's own list or sentence, so only English
must also use a mail program's words.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anon_lsp.text.dictionary import is_word
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes.masks import blanked

_MAX_WIDTH = 250
_MAX_FIELDS = 12
_WRAPPED_WIDTH = 35
_TITLE_WORDS = 10

_LINE = re.compile(r"^(?P<marks>(?:[ \t]*+>)*+)[^\S\n]*+(?P<text>[^\n]*+)", re.MULTILINE)
_UNSEEN = re.compile(r"[*\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_ADDRESS = re.compile(r"\w@\w")
_MAILBOX = re.compile(r"[<\[(] ?[^\s<>\[\]()@]++@[^<>\[\]]++[>\])]*+")
_NUMERIC_DATE = re.compile(r"(?<!\d)\d{1,4}[./-] ?\d{1,2}[./-] ?\d{2,4}(?![\d:])")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_TIME = re.compile(r"(?<!\d)\d{1,2}(?:[:.h]| h )\d\d(?!\d)")
_ENDS_IN_TIME = re.compile(r"\d[:.]\d\d(?: ?[AP]M)?(?: [A-Z]{2,4})?$")
_NOTES_NAME = re.compile(r"\w/[A-Z][\w ]*+[/@]|\w@\w")
_WORD = re.compile(r"[^\W\d_]++")
_ENGLISH = re.compile(
    r"\b(?:the|this|that|these|and|with|you|was|were|are|is|from|my|our|have|has|to|as|it|we)\b(?![.@/])"
    r"|\b(?:The|This|That|These|You|It|We|I) [a-z]"
)
_WROTE = re.compile(r"\b(?:wrote|writes)\b")

# Notes may set the sender and the time in a column to the left of the fields.
_FIELD = re.compile(
    r"(?:[^\s:].{0,50}?\s{3,})??(?P<label>[^\W\d_][^\s:：\d]{0,20}+(?:\s[^\s:：\d]{1,15}+){0,2})\s*+[:：](?!//)"
)
_RULE = re.compile(r"[-_=—]{5,}+")
_BANNER = re.compile(r"[-_=—]{2,}+.*[-_=—]{2}|.* >>>")
_NAMED_BANNER = re.compile(
    r"(?i:-{2,}+ ?(?:original (?:message|appointment)|forwarded (?:message|by)|reply message)|begin forwarded message:)"
)


class _Line(NamedTuple):
    span: Span
    text: str  # without quote marks and emphasis
    quoted: bool
    after_gap: bool


class History(NamedTuple):
    spans: list[Span]
    # The earlier mail has no quote marks, so nothing shows where it ends.
    is_open: bool


def _lines(body: str) -> Iterator[_Line]:
    after_gap = True
    for line in _LINE.finditer(body):
        if text := _UNSEEN.sub("", line["text"][: _MAX_WIDTH + 1]).strip():
            is_banner = line["marks"] == ">>>" and text.endswith(">>>")  # GroupWise
            yield _Line(Span(*line.span()), text, bool(line["marks"]) and not is_banner, after_gap)
        after_gap = not text


def _has_date(text: str) -> bool:
    return bool(_NUMERIC_DATE.search(text) or _YEAR.search(text))


def _has_time(text: str) -> bool:
    return bool(_TIME.search(_NUMERIC_DATE.sub("", text)))


def _has_stamp(text: str) -> bool:
    return _has_date(text) and _has_time(text)


def _clues(text: str) -> int:
    return _has_date(text) + _has_time(text) + bool(_ADDRESS.search(text))


def is_foreign(text: str) -> bool:
    """Whether a word that cannot be a name is not English."""
    words = _WORD.findall(re.sub(r"\S*+", lambda word: "" if "@" in word[0] else word[0], text))
    unknown = (word for word in words if not word[0].isupper() and (len(word) > 2 or not word.isascii()))
    return not _ENGLISH.search(text) and not all(map(is_word, unknown))


def _is_attribution(text: str, before_quote: bool) -> bool:
    """As in "On 3 May 2024 at 10:00, A. Clerk wrote:"."""
    if len(text) > _MAX_WIDTH or not text.endswith((":", "：")):
        return False
    words, clues = text[:-1].rstrip(), _clues(text)
    has_day = _has_date(text) and len(re.findall(r"\d++", text)) > 1
    if _WROTE.search(words[-7:]):
        is_exact = _has_time(text) or _ADDRESS.search(text) or _NUMERIC_DATE.search(text)
        has_form = text.lstrip("- ").startswith(("On ", "At ", "In a message")) or _MAILBOX.search(text)
        return before_quote or bool(is_exact and has_form) or bool((is_exact or has_day) and not _ENGLISH.search(text))
    if not (clues > 1 or has_day or (before_quote and (clues or len(words.split()) <= 6))):
        return False
    names_sender = _MAILBOX.search(words) or (clues and _WROTE.search(words))
    return bool(names_sender and not _ENGLISH.search(words)) or is_foreign(words)


def _attribution_end(lines: Sequence[_Line], first: int) -> int | None:
    def is_one(start: int, end: int) -> bool:
        before_quote = end < len(lines) and lines[end].quoted
        return _is_attribution(" ".join(line.text for line in lines[start:end]), before_quote)

    for end in range(first + 1, min(first + 3, len(lines)) + 1):
        last = lines[end - 1]
        if end > first + 1 and (last.after_gap or last.quoted != lines[first].quoted):
            break
        if last.text.endswith((":", "：")):
            # A whole attribution does not take in the writer's line above it.
            stands_alone = end > first + 1 and _has_stamp(last.text) and is_one(end - 1, end)
            return (
                end
                if not stands_alone and (end == first + 1 or _clues(lines[first].text)) and is_one(first, end)
                else None
            )
        if len(last.text) < _WRAPPED_WIDTH or re.search(r"[a-z]{5}[.!?]$", last.text[-6:]):
            break
    return None


def _fields(lines: Sequence[_Line], first: int) -> tuple[list[str], int]:
    """The labels of the "Label: value" lines that begin here, and the line after them."""
    labels: list[str] = []
    end = first
    for number in range(first, min(first + 3 * _MAX_FIELDS, len(lines))):
        line = lines[number]
        is_spaced = len(labels) > 1 and lines[first + 1].after_gap
        if line.quoted != lines[first].quoted or (len(labels) > 1 and line.after_gap != is_spaced):
            break
        if field := _FIELD.match(line.text):
            labels.append(field["label"])
            end = number + 1
        elif not labels or line.after_gap or number > end + 3:  # a list of recipients may be wrapped
            break
    return labels, end


def _is_run_together(text: str) -> bool:
    """A block of headers that has lost its line ends."""
    return len(re.findall(r"[^\W\d] ?: ", text)) > 2 and bool(_MAILBOX.search(text[:100])) and _has_stamp(text)


def _header_end(lines: Sequence[_Line], first: int, announced: bool) -> int | None:
    """`announced`: a rule, a banner or a line with the time stands above."""
    labels, end = _fields(lines, first)
    if labels and _is_run_together(lines[first].text):
        return first + 1
    if len(labels) < 2:
        return None
    texts = [line.text for line in lines[first:end]]
    dates = sum(map(_has_date, texts))
    has_address, has_stamp = any(map(_ADDRESS.search, texts)), any(map(_has_stamp, texts))
    names = {label.lower() for label in labels}
    if labels[0].lower() in ("from", "sender", "date", "subject", "to", "sent by"):
        if "from" in names and (names & {"sent", "subject"} or (names & {"to", "date"} and (has_address or has_stamp))):
            return end
        if "to" in names and names & {"cc", "subject"} and (announced or has_stamp):
            return end
    words = [word for label in labels for word in _WORD.findall(label)]
    foreign = sum(not (word.isascii() and (len(word) < 4 or word.isupper() or is_word(word))) for word in words)
    opens_with_sender = len(labels) > 2 and bool(_MAILBOX.search(texts[0]))
    if not foreign:
        return end if opens_with_sender and has_stamp else None
    # Only the time of sending and the subject hold a date; a rota has one on every line.
    if dates >= min(3, len(labels)):
        return None
    clues = has_address + bool(dates) + has_stamp + announced + opens_with_sender + (len(labels) > 2)
    is_full = len(labels) > 3 and foreign > 1 and bool(dates)
    return end if is_full or (clues >= 3 and (has_address or has_stamp)) else None


def _notes_end(lines: Sequence[_Line], first: int) -> int | None:
    """Notes gives the sender and the time without labels, and in a table its other labels have no colon."""
    for last in range(first, min(first + 2, len(lines))):
        text = lines[last].text
        if not (_ENDS_IN_TIME.search(text[-20:]) and _has_stamp(text)):
            continue
        sender = " ".join(line.text for line in lines[first : last + 1])
        if len(sender) > 120 or _ENGLISH.search(sender) or lines[first].text.endswith((".", ",", "!", "?")):
            return None
        if last > first and (lines[last].after_gap or not text[0].isdigit()):
            return None
        for start in range(last + 1, min(last + 4, len(lines))):
            if end := _header_end(lines, start, announced=True):
                return end
        labels = [line.text.lower() for line in lines[last + 1 : last + _MAX_FIELDS] if line.text.isalpha()]
        is_table = len(labels) > 2 and (_NOTES_NAME.search(sender) or {"to", "cc"} <= set(labels))
        return last + 1 if is_table else None
    return None


def _opening_end(lines: Sequence[_Line], first: int) -> int | None:
    """If the lines from here on bring in an earlier mail: the line after them."""
    text = lines[first].text
    is_named, is_banner = _NAMED_BANNER.match(text), _BANNER.fullmatch(text)
    is_caption = text.endswith((":", "：")) and len(text.split()) <= 6 and not _ENGLISH.search(text)
    if (is_named or is_banner or is_caption) and first + 1 < len(lines):
        end = _header_end(lines, first + 1, announced=not is_caption or is_foreign(text))
        if not is_caption:
            end = end or _attribution_end(lines, first + 1) or _notes_end(lines, first + 1)
        if end:
            return end
    if is_banner and not _RULE.fullmatch(text):
        is_translated = text.startswith("----") and " " in text.strip("- ") and is_foreign(text.lower())
        if is_translated or (
            _has_stamp(text) and (_NOTES_NAME.search(text) or _WROTE.search(text) or is_foreign(text))
        ):
            return first + 1
    if is_named:
        return first + 1
    return _header_end(lines, first, announced=False) or _attribution_end(lines, first) or _notes_end(lines, first)


def earlier_mail(body: str) -> History:
    """Forwarded text and the mail being answered. Quoted lines that nothing brings in are block quotes."""
    lines = list(_lines(body))
    spans: list[Span] = []
    number = 0
    while number < len(lines):
        line = lines[number]
        end = None if spans and line.quoted else _opening_end(lines, number)
        if end and not line.quoted and not (end < len(lines) and lines[end].quoted):
            return History([*spans, Span(line.span.start, len(body))], is_open=True)
        if end or (spans and line.quoted):
            spans.append(Span(line.span.start, lines[end - 1 if end else number].span.end))
        number = end or number + 1
    return History(spans, is_open=False)


def without_earlier_mail(text: str) -> str:
    """For a thread that was saved as plain text. Headers at the very top are the text's own, as in a memo."""
    spans = earlier_mail(text).spans
    if spans and spans[0].end == len(text) and len(text[: spans[0].start].split()) < _TITLE_WORDS:
        lines = [line for line in _lines(text) if line.span.start >= spans[0].start]
        if (end := _header_end(lines, 0, announced=False)) and not text[: spans[0].start].rstrip().endswith("."):
            start = lines[end - 1].span.end
            spans = [span.shifted(start) for span in earlier_mail(text[start:]).spans]
    return blanked(text, spans)
