"""Sign-offs and bylines: a name that is known for the writer's by where it stands."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from anon_lsp.features.habits import function_words
from anon_lsp.review.leaks.fields import names_somebody
from anon_lsp.review.leaks.leak import Leak
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.dictionary import zipf
from anon_lsp.text.spans import Span
from anon_lsp.text.tables import sorted_table

_LINE_START = r"(?<![^\r\n])[ \t]{0,80}+"
_CLOSING = re.compile(
    rf"(?:{_LINE_START}|(?<=[.!?] )|(?<=[.!?]  ))(?i:"
    r"(?:(?:with|very|most|my|all|the|kind(?:est)?|warm(?:est)?|best|many|good|much|yours?|thanks and|thanks &) ){0,4}+"
    r"(?:regards|rgds|wishes|sincerely|faithfully|truly|respectfully|cordially|gratefully|warmly|kindly|cheers"
    r"|love|thanks|thank you|gratitude|appreciation|respect|greetings|blessings|take care"
    r"|in solidarity|in confidence|signed)"
    r"(?: (?:yours|submitted|again|in advance|so much|very much|for (?:your \w+|reading|listening)))?"
    r"|(?:all (?:the |my )?)?(?:very )?best|yours(?: ever| etc\.?)?|br"
    r")(?:[,.:!;]?[ \t]*+(?P<break>[\r\n]\s{0,200}+)|[,:][ \t]++| from )(?:[-–—~]{1,2} ?|/s/ ?)?"
)
# A mail's signature mark, or a dash before a name.
_DASH = re.compile(rf"{_LINE_START}(?:-- ?\r?\n\s{{0,20}}+|(?:--?|[–—~]) ?)|(?<=[.!?] )(?:--|[–—]) ?")
_BYLINE = re.compile(
    rf"{_LINE_START}(?:#{{1,6}} )?(?i:(?P<label>(?:(?:written|prepared|reviewed|submitted|posted|compiled|reported"
    r"|authored|signed|filed|drafted|words|story) by:?|(?:from|name|writer|complainant|referee|signature|signed):|/s/))"
    r"|(?:(?:posted|published|written|updated) [^\r\n]{1,40}? )?by:?"
    r"|(?:copyright|©|\(c\))(?: ©| \(c\))?(?: \d{4},?)?(?: by)?)[ \t]++"
)
_INTRODUCTION = re.compile(r"\b(?:(?P<label>[Mm]y (?:full |real )?name(?: is|['’]s))|I(?:,| am|['’]m)) ")
_DEVICE = re.compile(r"(?<=Sent from )(?:[A-Z]\w{1,20} )?[A-Z]\w{1,20}(?=['’]s )")
_LINE = re.compile(_LINE_START)
_TITLE = r"(?i:dr|mrs?|ms|mx|miss|prof|professor|rev|sir|sgt|capt|lt)\b\.? "
_WORD = r"[^\W\d_a-z][^\W\d_]{0,30}+(?:['’-][^\W\d_]{1,30}+){0,2}+(?:(?<!\w\w)\.)?"
_PARTICLE = r"(?:v[ao]n|de[rnl]?|d[aiu]|dos|l[ae]|bin|ibn|al|el|te[rn])"
_NAME = re.compile(
    rf"(?P<title>(?:{_TITLE}){{1,2}})?{_WORD}(?:(?: {{1,2}}|(?<=\.))(?:{_PARTICLE} ){{0,2}}{_WORD}){{0,4}}+"
)
_LOWER_CASE_NAME = re.compile(r"(?P<title>)[a-z]{2,20}(?: [a-z]{1,20})?(?=[ \t]*+(?:[\r\n]|\Z))")
# The line's end, or a job, a date or an address.
_LINE_END = r"[ \t]*+(?![^\r\n])"
_MORE = r"(?:,|[ \t]++(?:[(<|/·•–—-]|on (?=[A-Z\d])|(?=[+\d])))[^\r\n]"
_AFTER_NAME = re.compile(rf"(?:\.|{_MORE}{{0,90}}+)?{_LINE_END}| (?:and|&) [A-Z]")
# Running text that opens with a name goes on in small letters.
_AFTER_LONE_NAME = re.compile(rf"(?:(?!, [a-z]+ [a-z]){_MORE}{{1,50}}+(?<![.,:?!]))?{_LINE_END}")
_OPEN_QUOTATION = re.compile(r'(?:“|(?<!\S)"(?=\S))[^"“”]*+\Z')
_GREETING = re.compile(r"\b(?:Dear|Hello|Hi|To:|Attn:?)\s[^\r\n,:]{1,60}")
_SIGNATURE_WITHIN = 300
_RARE_ZIPF = 3.0
_LISTED = "personal-names.tsv"


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(word for name, words in lexicon_rows(_LISTED) if name == kind for word in words.split())


def is_given_name(word: str) -> bool:
    return word.istitle() and word.lower() in _listed("given")


def signatures(text: str) -> Iterator[Leak]:
    """A weaker cue asks for more of the name."""
    bylines = (*_after_labels(text), *_introduced(text), *_alone_at_the_head(text))
    sign_offs = (*_after_closings(text), *_alone_at_the_end(text), *_DEVICE.finditer(text))
    found = {name.span(): sort for sort, names in (("byline", bylines), ("sign-off", sign_offs)) for name in names}
    message = "This reads as the name of whoever wrote the text. Remove it, or allow it if it is your pseudonym."
    yield from (Leak(Span(*span), sort, message) for span, sort in found.items())


def _after_closings(text: str) -> Iterator[re.Match[str]]:
    ending = len(text.rstrip()) - _SIGNATURE_WITHIN
    for cue in _CLOSING.finditer(text):
        name = _name_at(text, cue.end())
        if not name and cue["break"] and "," in cue[0]:
            name = _LOWER_CASE_NAME.match(text, cue.end())
        # A sentence such as "Thanks." may be followed by a heading, and "Thanks, Pat" may be said to Pat.
        is_clear = cue.end() >= ending or (cue["break"] and "." not in cue[0] and "!" not in cue[0])
        if name and (_could_be_a_name(name) if is_clear else _is_a_full_name(name)):
            yield name


def _alone_at_the_end(text: str) -> Iterator[re.Match[str]]:
    ending = max(len(text.rstrip()) - _SIGNATURE_WITHIN, 0)
    for cue in (*_DASH.finditer(text, ending), *_LINE.finditer(text, ending)):
        if not (name := _name_at(text, cue.end(), _AFTER_LONE_NAME)):
            continue
        if "\n" in cue[0]:
            is_signature = _could_be_a_name(name)
        else:
            is_signature = (is_given_name(name[0]) or _is_a_full_name(name)) and _ends_own_words(text[: cue.start()])
        if is_signature:
            yield name


def _ends_own_words(text: str) -> bool:
    """After a quotation a name is its source, and after a list's item it is another item."""
    line = text.rstrip().rpartition("\n")[2].lstrip()
    return line.endswith((".", "!", "?", ",")) and not line.startswith((">", "- "))


def _alone_at_the_head(text: str) -> Iterator[re.Match[str]]:
    """Under a title or above an address, but not the person whom a letter greets."""
    for cue in _LINE.finditer(text, 0, _SIGNATURE_WITHIN) if len(text) > 2 * _SIGNATURE_WITHIN else ():
        name = _name_at(text, cue.end(), _AFTER_LONE_NAME)
        if name and _words(name)[0] in _listed("given") and _is_a_full_name(name):
            greeting = _GREETING.search(text, 0, 3 * _SIGNATURE_WITHIN)
            if not greeting or not any(word in greeting[0].split() for word in name[0].split()):
                yield name


def _after_labels(text: str) -> Iterator[re.Match[str]]:
    for cue in _BYLINE.finditer(text):
        if (name := _name_at(text, cue.end())) and _is_a_full_name(name, is_labelled=bool(cue["label"])):
            yield name


def _introduced(text: str) -> Iterator[re.Match[str]]:
    for cue in _INTRODUCTION.finditer(text):
        before = text[max(cue.start() - _SIGNATURE_WITHIN, 0) : cue.start()]
        name = None if _OPEN_QUOTATION.search(before) else _NAME.match(text, cue.end())
        is_set_off = name and ("," not in cue[0] or text.startswith(",", name.end()))
        if name and is_set_off and (_could_be_a_name(name) if cue["label"] else _is_a_full_name(name)):
            yield name


def _name_at(text: str, start: int, sequel: re.Pattern[str] = _AFTER_NAME) -> re.Match[str] | None:
    name = _NAME.match(text, start)
    return name if name and sequel.match(text, name.end()) else None


def _words(name: re.Match[str]) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name[0].removeprefix(name["title"] or "")))
    return re.findall(r"[^\W\d_]+(?:['’]\w+)?\.?", unaccented.lower()) or [""]


def _is_noun(word: str, *classes: str) -> bool:
    table = sorted_table("noun-classes.tsv.gz")
    found = table.get(word) or table.get(word.removesuffix("s"))
    return found is not None and (not classes or found in classes) and word not in _listed("family")


def _could_be_a_name(name: re.Match[str]) -> bool:
    """False for "A Concerned Employee", "Worried Parents" and "The Night Shift"."""
    words = _words(name)
    if not names_somebody(name[0]) or not _listed("nobody").isdisjoint(words):
        return False
    if name["title"] or words[0] in _listed("given") or words[0].endswith("."):
        return True
    if words[0] in ("a", "an"):
        return len(words) > 1 and not any(map(_is_noun, words[1:]))
    if words[0] in function_words():
        return False
    return zipf(words[0]) < _RARE_ZIPF or not _is_noun(words[-1], "person", "group")


def _is_a_full_name(name: re.Match[str], is_labelled: bool = False) -> bool:
    """False also for what may be a heading: "Further Reading", "By Other Means"."""
    words = _words(name)
    if not _could_be_a_name(name):
        return False
    if name["title"] or (is_labelled and words[0] in _listed("given")):
        return True
    if len(words) < 2 or (words[-1] in function_words() and words[-1] not in _listed("family")):
        return False
    if words[0] in _listed("given"):
        return True
    if words[0].endswith("."):
        return not words[-1].endswith(".") and not _is_noun(words[-1])
    is_unusual = zipf(words[0]) < _RARE_ZIPF + 1 and any(zipf(word) < _RARE_ZIPF for word in words)
    return (is_labelled or is_unusual) and not any(_is_noun(word) or word in function_words() for word in words)
