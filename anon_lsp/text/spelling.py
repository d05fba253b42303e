"""One canonical spelling of a block's prose, whatever its syntax and however its file was saved."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable

from anon_lsp.text.blocks import OPAQUE, Run

DASH = " — "

Replacement = tuple[int, int, str]

_STRAIGHT = str.maketrans("‘’‚‛ʼ`´“”„‟«»‐‑", "'''''''\"\"\"\"\"\"--")
_LATIN = str.maketrans(
    "аеорсухіјѕԁһӏԛԝАВЕКМНОРСТХУІЈЅοανιρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡ",
    "aeopcyxijsdhlqwABEKMHOPCTXYIJSoavipuABEZHIKMNOPTYXg",
)
_HIDDEN = (
    r"\x00-\x08\x0e-\x1b\x7f\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0d\ufeff"
    r"\U000e0000-\U000e01ef"
)
_INVISIBLE = re.compile(rf"(?:\x1b\[[\d;]{{0,20}}m|[{_HIDDEN}])+")  # with a terminal's colour codes
_NON_LATIN = re.compile(r"[\u0261\u0370-\u052f]")
_LETTERS = re.compile(r"[^\W\d_]+")
_CODE_OR_ADDRESS = re.compile(
    r"""(?<![\w`])`[^`'’\s][^`'’]{0,200}`(?![\w`])"""
    r"""|(?:\b(?:[a-z]{3,6}://|www\.|mailto:|doi:|[A-Z]:\\)|(?<![^\s(])(?:~|\.\.?)?/(?=[\w.-]++/)"""
    r"""|(?<![\w.-])(?:[a-z\d-]++\.)++[a-z]{2,4}/)"""
    rf"""(?:[^\s<>"“”—{OPAQUE}]*[^\s<>"“”—{OPAQUE}.,;:!?)\]'’])?"""
    r"""|(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+"""
    # A command's flag, and the bare one before a file. Before a small word, two hyphens are a dash typed askew.
    r"""|(?<![^\s(\["'“‘])--(?!(?:and|but|or|so|which|who|that|the|an?|it|we|he|she|they|you|not|is)(?![\w=-]))"""
    r"""[a-z][a-z\d]*+(?:[-_.]\w++)*+(?:=[^\s"“”]*[\w/*])?(?!\w|--)"""
    r"""|(?<=\s)--\s(?:[\w/-]++\.[a-z]{2,4}\b|\.(?!\S))"""
    r"""|\{\{[^{}]{1,300}+\}\}|\{%[^{}%]{1,300}+%\}|<%[^<%]{1,300}+%>|\$\{[^{}]{1,300}+\}"""  # a template's code
)
_MAY_HOLD_CODE_OR_ADDRESS = re.compile(r"[`/@\\{]|www\.|doi:|--|<%")
_DAY_OR_MONTH = "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_IRREGULAR = re.compile(
    r"(?=[^!#-&(-,/-~])(?:"  # passes over letters quickly
    rf"(?P<range>(?<=\d)--(?=\d)|(?<=\b(?:{_DAY_OR_MONTH}))--(?={_DAY_OR_MONTH}))"
    r"|(?P<dash>(?<!\s)(?:\s*+(?:[—―]|(?<!-)-{2,3}(?!-))\s*|\s++[-–]\s+))"
    r"|(?P<dots>…|\.(?:\s++\.(?!\w)){2,})"
    r"|(?P<quote>(?<!')''(?!'))"
    r"|(?P<wrapped_at_hyphen>(?<=\w)-[\r\n]\s*+(?=\w)(?!(?:and|or)\s))"
    r"|(?P<space>\s{2,}|[^\S ])"
    r"|(?P<surrogate>[\ud800-\udfff]))"
)
_CANONICAL = {
    "range": "–",
    "dash": DASH,
    "dots": "...",
    "quote": '"',
    "wrapped_at_hyphen": "-",
    "space": " ",
    "surrogate": "\ufffd",
}
_DECOMPOSED = re.compile(r"\w[\u0300-\u036f]+|[\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a]")
# UTF-8 that was once read as cp1252: quotation marks and dashes, accented letters, signs.
_MOJIBAKE = re.compile(r"â€[˜™œ\x9d“”¦]|[ÂÃ][\xa0-\xbf]")


class Spelling:
    """A text that remembers, for each character, the source that it stands for and whether it is locked."""

    __slots__ = ("ends", "locked", "starts", "text")

    def __init__(self, source: str, runs: tuple[Run, ...]) -> None:
        self.starts, self.ends, self.locked = array("i"), array("i"), bytearray()
        origin, parts = runs[0].start, []
        for start, end, reads_as in runs:
            part = source[start:end] if reads_as is None else reads_as
            parts.append(part)
            if len(part) == end - start:
                places = array("i", range(start - origin, end - origin + 1))
                self.starts += places[:-1]
                self.ends += places[1:]
            else:
                self.starts.extend([start - origin] * len(part))
                self.ends.extend([end - origin] * len(part))
            # An apostrophe belongs to its word even when spelled as an entity, so "don&rsquo;t" can change.
            self.locked += bytes([reads_as not in (None, "'", "’")]) * len(part)
        self.text = "".join(parts)

    def replace(self, replacements: Iterable[Replacement]) -> None:
        """Replacements are ordered and disjoint. One that covers markup or anything locked is locked."""
        parts: list[str] = []
        starts, ends, locked = array("i"), array("i"), bytearray()
        position = 0
        for start, end, new in replacements:
            parts += self.text[position:start], new
            crosses_markup = any(self.starts[i + 1] > self.ends[i] for i in range(start, end - 1))
            lock = new == OPAQUE or crosses_markup or any(self.locked[start:end])
            starts += self.starts[position:start] + self.starts[start : start + 1] * len(new)
            ends += self.ends[position:start] + self.ends[end - 1 : end] * len(new)
            locked += self.locked[position:start] + bytes([lock]) * len(new)
            position = end
        if parts:
            self.text = "".join([*parts, self.text[position:]])
            self.starts, self.ends = starts + self.starts[position:], ends + self.ends[position:]
            self.locked = locked + self.locked[position:]

    def substitute(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> None:
        self.replace((*match.span(), new(match)) for match in pattern.finditer(self.text))


def _without_invisibles(text: str) -> Iterable[Replacement]:
    """Folds them into a neighbour, so that the words around stay editable. An emoji keeps its joiners."""
    position = 0
    for match in _INVISIBLE.finditer(text):
        start, end = match.span()
        after = text[end : end + 1]
        if start > position and text[start - 1].isascii() and not after.isspace():
            start, position, new = start - 1, end, text[start - 1]
        elif after.isspace() or after.isascii():
            position, new = end + len(after), after
        elif match[0] == "\u200d" and unicodedata.category(after) == "So":
            continue
        else:
            position, new = end, ""
        yield start, position, new


def _without_look_alikes(text: str) -> str:
    """Greek and Cyrillic letters that pose as Latin ones. Real Greek and Cyrillic words stay."""
    no_real_cyrillic = not re.search(r"[\u0400-\u052f]", text.translate(_LATIN))

    def latin(word: re.Match[str]) -> str:
        plain = word[0].translate(_LATIN)
        posing = min(word[0]).isascii() or (no_real_cyrillic and min(word[0]) >= "\u0400")
        return plain if posing and plain.isascii() else word[0]

    return _LETTERS.sub(latin, text)


def _repaired(mojibake: re.Match[str]) -> str:
    return "”" if "\x9d" in mojibake[0] else mojibake[0].encode("cp1252").decode()


def spell(source: str, runs: tuple[Run, ...]) -> Spelling:
    """Straight quotes, single spaces, composed accents, Latin letters and one kind of dash."""
    spelling = Spelling(source, runs)
    if not spelling.text.isascii():
        spelling.substitute(_MOJIBAKE, _repaired)
    spelling.replace(_without_invisibles(spelling.text))
    if not spelling.text.isascii():
        if _NON_LATIN.search(spelling.text):
            spelling.text = _without_look_alikes(spelling.text)
        spelling.substitute(_DECOMPOSED, lambda match: unicodedata.normalize("NFKC", match[0]))
    if _MAY_HOLD_CODE_OR_ADDRESS.search(spelling.text):
        spelling.substitute(_CODE_OR_ADDRESS, lambda match: OPAQUE)
    spelling.text = spelling.text.translate(_STRAIGHT)
    spelling.substitute(_IRREGULAR, lambda match: _CANONICAL[match.lastgroup or ""])
    return spelling
