"""Exported chats and transcripts, split by speaker. A layout is known by its shape, in any locale."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.text.syntaxes.mail_history import without_earlier_mail
from anon_lsp.text.syntaxes.mail_html import Rendering

IS_EARLIER_MAIL = "it is answered or forwarded mail"
_LISTED = 10
_MIN_STAMPED_TURNS = 3
_MIN_BARE_TURNS = 4
# With more words than this above its first turn, a chat may be only an excerpt in somebody's prose.
_MAX_PREAMBLE_WORDS = 120
_HEAD_WIDTH = 160

_TIME = r"\d{1,2}(?:[:.h]| h )\d\d"
_CLOCK = rf"{_TIME}(?:[:.,]\d++)*+(?: ?[AaPp]\.? ?[Mm]\b\.?| Uhr|Z)?"
_DAY = r"(?:\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?,?[ T]|(?:[^\W\d]++,? ){1,2}\d\d?\w{0,2},? (?:\d{4},? )?(?:at )?)"
_BARE = rf"{_DAY}?{_CLOCK}"
_BRACKETED = rf"[\[(](?=[^\])]{{0,45}}{_TIME})[^\])]{{4,60}}+[\])]"
_DASHED = rf"(?=.{{0,35}}{_TIME})\d.{{3,45}}? [-–]"
_STAMP = rf"(?:{_BRACKETED}|{_DASHED}|{_BARE})"
_NAME = r"(?P<name>[^\s:：<>\[\]][^:：<>\[\]\t]{0,49}?)"
_SAYS = r" ?(?::(?: |$)|：)"


class _Layout(NamedTuple):
    head: re.Pattern[str]
    # Prose has nothing of this shape, so whatever stands in the name's place is a name.
    is_sure: bool = False
    is_stamped: bool = True
    lines: int = 1


_LAYOUTS = (
    _Layout(re.compile(rf"{_BARE}\s++From {_NAME}(?: [Tt]o [^:]++| )?: ?"), is_sure=True),  # Zoom
    _Layout(re.compile(rf"(?=.{{0,12}}\d[./ -]++\d.{{0,30}}{_TIME}){_STAMP} {_NAME}{_SAYS}"), is_sure=True),  # WhatsApp
    _Layout(
        re.compile(rf"(?:{_STAMP}\s++)?<(?:v |[ @+%~&])?(?P<name>[^<>/=]{{1,40}})>(?!.*</(?!v>)) ?")
    ),  # IRC, WebVTT
    _Layout(re.compile(rf"{_STAMP}\s++[@+]?{_NAME}(?:{_SAYS}|\t)")),  # Signal, Teams, other logs
    _Layout(re.compile(rf"\[?{_NAME}\]?,? {_BRACKETED}:? ?")),  # Telegram, Skype, transcripts
    _Layout(re.compile(rf"{_BRACKETED} {_NAME}$")),  # Discord's exports, Teams
    _Layout(re.compile(rf"{_NAME}(?: [—–-] (?:[^\W\d]++,? ){{0,3}}|,?\s++){_BARE}$")),  # Slack, Discord, Teams
    _Layout(re.compile(rf"(?:{_BRACKETED}|{_BARE}(?: --> .*)?)\n{_NAME}$"), lines=2),
    _Layout(re.compile(rf"{_NAME}\n(?:{_BRACKETED}|(?:— )?(?:[^\W\d]++ at )?{_BARE})$"), lines=2),
    _Layout(re.compile(r"From: (?P<name>[^\n(]++).*\nType: \w++$"), is_sure=True, lines=2),  # Signal, by sigtop
    _Layout(re.compile(rf"(?:[-•] )?{_NAME}{_SAYS}"), is_stamped=False),
)
_UNSEEN = re.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]|\*\*")
_ODD_SPACE = re.compile("[\xa0\u2009\u202f]")
_NOTICE = re.compile(
    rf"(?=.{{0,12}}\d[./ -]++\d|\[){_STAMP} |{_BARE}(?:$| --> |\s++(?:\*|-!-|<?--))|{_BRACKETED}$|\d++$|\*\*\* "
    r"|(?:Sent|Received|Attachment): |\{\w++\}$|={5}"
)
_NOT_TYPED = re.compile(
    r"<[^<>]{1,80}>|^(?:this message was deleted|you deleted this message|null|\w++ omitted)\.?$|\(edited\)$"
    r"|^\S++ \(file attached\)$",
    re.IGNORECASE,
)
_PARTICLES = frozenset({"de", "van", "von", "der", "den", "da", "di", "la", "le", "al", "bin"})
# What writers put before a colon, again and again, in prose of their own.
_HEADING = re.compile(
    r"(?:(?:\w++ )?(?:note|update|edit|tip|hint|warning|example|step|question|answer|problem|solution|issue|fix|pro|con"
    r"|myth|fact|claim|comment|response|reply|point|reason|result|summary|verdict|rating|source|date|time|title|subject"
    r"|strength|weakness|suggestion|recommendation|action|status|cause|effect|before|after|good|bad|input|output|goal"
    r"|day|week|chapter|part|section|figure|table|page|line|item|rule|option|lesson|mood|music|weather|morning|evening"
    r"|afternoon|breakfast|lunch|dinner|today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|major|minor|finding"
    r"|evidence|impact|objection|definition|theorem|lemma|proof|what|why|when|where|how|from|to|cc|sent|posted)(?:e?s)?"
    r"|[qa]|[ap]\.?m\.?|p\.?p?\.?s\.?|n\.?b\.?|https?)(?: ?[\d.#]++)?",
    re.IGNORECASE,
)
_RECORD_SPEAKER = re.compile(r'"(?:from|sender(?:_?name)?|real_name|user(?:name)?|author|nickname)": ?"([^"]{1,50})"')
_COLUMNS = re.compile(
    r"(?=.*\b(?:author|sender|from|user|speaker))(?=.*\b(?:content|message|text|body))(?:[^,]{1,30},){2}"
)


class _Turn(NamedTuple):
    speaker: str
    first: int  # the number of the line that opens it
    rest: int  # and of the first line after its head
    opening: str  # the words on the head's own line


class OwnWords(NamedTuple):
    text: str
    left_out: str  # what the rest was


def speaker_key(name: str) -> str:
    return " ".join(_UNSEEN.sub("", name).lstrip("~@ \u202f").casefold().split())


def _is_name(name: str) -> bool:
    words = re.sub(r"\(.*\)", "", name).split()
    if (
        not 0 < len(words) <= 4
        or name.endswith(("!", "?", ","))
        or re.search(r"[a-z]{3}\.$|^[A-Z][a-z]?-[a-z]|^[#\"“(]", name)
    ):
        return False
    if _HEADING.fullmatch(name) or not (name.startswith("+") or any(map(str.isalpha, name))):
        return False
    return len(words) == 1 or all(not word[0].islower() or word in _PARTICLES for word in words)


def _turns(layout: _Layout, lines: Sequence[str]) -> Iterator[_Turn]:
    for number, line in enumerate(lines):
        if not line:
            continue
        last = number
        if layout.lines == 2:
            last = next((n for n in range(number + 1, min(number + 4, len(lines))) if lines[n]), number)
            if last == number or len(line) + len(lines[last]) > _HEAD_WIDTH:
                continue
            line = f"{line}\n{lines[last]}"
        if head := layout.head.match(line[: 4 * _HEAD_WIDTH]):
            name = head["name"].strip("~* ")
            if name and (layout.is_sure or _is_name(name)):
                yield _Turn(name, number, last + 1, line[head.end() :])


def _is_conversation(layout: _Layout, turns: Sequence[_Turn]) -> bool:
    """People come back; the labels of a glossary or a form do not."""
    counts = Counter(turn.speaker for turn in turns)
    returning = [count for count in counts.values() if count > 1]
    if layout.is_sure:
        names = [name for name in counts if not _HEADING.fullmatch(name)]
        return len(turns) > 1 and bool(names) and (sum(returning) >= len(turns) / 2 or all(map(_is_name, names)))
    if layout.is_stamped:
        return len(turns) >= _MIN_STAMPED_TURNS and len(counts) > 1 and sum(returning) >= len(turns) / 2
    return len(turns) >= _MIN_BARE_TURNS and len(returning) > 1 and sum(returning) >= 0.6 * len(turns)


def _words(lines: Sequence[str]) -> int:
    return sum(len(line.split()) for line in lines)


def _paragraph_end(lines: Sequence[str], turn: _Turn, limit: int) -> int:
    start = turn.rest
    while not turn.opening and start < limit and not lines[start]:
        start += 1
    return next((number for number in range(start, limit) if not lines[number]), limit)


def _said(lines: Sequence[str], turn: _Turn, limit: int) -> str:
    following = []
    for line in lines[turn.rest : limit]:
        if not _NOTICE.match(line):
            following.append(line)
        elif turn.opening or any(following):
            break
    return "\n".join(_NOT_TYPED.sub("", line) for line in [turn.opening, *following]).strip()


def _refusal(speakers: Counter[str], advice: str) -> UserError:
    names = ["".join(filter(str.isprintable, name)) for name, _ in speakers.most_common(_LISTED)]
    more = f" and {len(speakers) - _LISTED:,} more" * (len(speakers) > _LISTED)
    return UserError(f"it is a chat{' among ' * bool(names)}{', '.join(names)}{more}; {advice}")


def own_words(source: str, is_html: bool, me: frozenset[str] | None) -> OwnWords | None:
    """None for a text that holds no chat. `me` is None for other people's files, where nobody can choose."""
    as_text = "save one person's messages as plain text"
    if source.lstrip().startswith(("{", "[")) and len(speakers := Counter(_RECORD_SPEAKER.findall(source))) > 1:
        raise _refusal(speakers, as_text)
    if _COLUMNS.match(columns := source[:_HEAD_WIDTH].partition("\n")[0].lower()) and ", " not in columns:
        raise _refusal(Counter(), as_text)
    text = Rendering(source).text if is_html else source
    lines = [line.strip() for line in _ODD_SPACE.sub(" ", _UNSEEN.sub("", text)).splitlines()]
    found = [(layout, turns) for layout in _LAYOUTS if _is_conversation(layout, turns := list(_turns(layout, lines)))]
    if not found:
        return None
    # A looser layout must explain far more, since it also matches the heads and the words of a stricter one.
    most = max(len(turns) for _, turns in found)
    layout, turns = next((layout, turns) for layout, turns in found if len(turns) > 0.6 * most)
    # The headers of a thread come back as speakers do.
    if not layout.is_stamped and (last_mail := without_earlier_mail(text)) != text:
        return own_words(last_mail, False, me) or OwnWords(last_mail, IS_EARLIER_MAIL)
    limits = [*(turn.first for turn in turns[1:]), len(lines)]
    ends = [_paragraph_end(lines, turn, limit) for turn, limit in zip(turns, limits, strict=True)]
    spoken = {number for turn, end in zip(turns, ends, strict=True) for number in range(turn.first, end)}
    begins_as_chat = layout.is_stamped and _words(lines[: turns[0].first]) <= _MAX_PREAMBLE_WORDS
    if not begins_as_chat and _words([lines[number] for number in spoken]) < _words(lines) / 2:
        prose = ("" if number in spoken else line for number, line in enumerate(text.splitlines()))
        return OwnWords("\n".join(prose), "it is a conversation that the text quotes")
    speakers = Counter(turn.speaker for turn in turns)
    # A page sets forwarded and quoted messages apart by style alone.
    if is_html or me is None:
        raise _refusal(speakers, as_text)
    keys = set(map(speaker_key, me))
    mine = {name for name in speakers if speaker_key(name) in keys or len(speakers) == 1}
    if not mine:
        raise _refusal(speakers, "say which you are with --me NAME, or with the `me` setting")
    said = (_said(lines, turn, limit) for turn, limit in zip(turns, limits, strict=True) if turn.speaker in mine)
    return OwnWords("\n\n".join(said), "other people in the chat wrote it" * (len(mine) < len(speakers)))
