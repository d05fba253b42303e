"""RTF's syntax: nested groups of control words and text, with the escapes undone."""

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.flow import symbol
from anon_lsp.samples.parts import DAMAGED
from anon_lsp.text.limits import check_nesting

MAX_TOKENS = 5_000_000
_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}]++)",
    re.DOTALL,
)
_SYMBOLS = {b"~": "\xa0", b"_": "-", b"-": "", b"\\": "\\", b"{": "{", b"}": "}"}
_CHARACTERS = {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_CHARACTERS |= {"bullet": "•", "tab": " ", "emspace": " ", "enspace": " ", "qmspace": " ", "line": "\n"}
_CHARACTERS |= {"zwj": "\u200d", "zwnj": "\u200c", "ltrmark": "\u200e", "rtlmark": "\u200f"}
_CODE_PAGES = {77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_SYMBOL_PAGE = 42
_DOCUMENT_PAGES = {"mac": 10000, "pc": 437, "pca": 850}


class Word(NamedTuple):
    name: str
    value: int | None = None


class Group:
    __slots__ = ("items", "optional")

    def __init__(self) -> None:
        self.items: list[Group | Word | str] = []
        self.optional = False  # marked \*, so that a program that does not know it shows nothing

    @property
    def name(self) -> str:
        first = self.items[0] if self.items else None
        return first.name if isinstance(first, Word) else ""

    @property
    def groups(self) -> list["Group"]:
        return [item for item in self.items if isinstance(item, Group)]

    @property
    def words(self) -> dict[str, int | None]:
        return {item.name: item.value for item in self.items if isinstance(item, Word)}

    def child(self, name: str) -> "Group":
        return next((group for group in self.groups if group.name == name), Group())

    def text(self, without: Callable[["Group"], bool] = lambda _: False) -> str:
        """With that of the groups within. Runs are joined, and paragraphs and destinations kept apart."""
        pieces = []
        for item in self.items:
            if isinstance(item, Group):
                inner = "\n" if without(item) else item.text(without)
                pieces.append(f"\n{inner}\n" if item.optional else inner)
            else:
                pieces.append(item if isinstance(item, str) else "\n" * (item.name in ("par", "cell")))
        return "".join(pieces)


def _decoded(data: bytes, page: int) -> str:
    if page == _SYMBOL_PAGE:
        return "".join(map(symbol, data))
    try:
        name = codecs.lookup("mac-roman" if page == 10000 else f"cp{page}").name
    except LookupError:
        name = "cp1252"
    return data.decode(name, "replace")


def parse(data: bytes) -> Group:
    """What follows the document's own group comes after it in the group returned."""
    stack, states = [Group()], []
    font, stand_ins, to_skip, usual_page, usual_font = 0, 1, 0, 1252, 0
    pages: dict[int, int] = {}
    raw, texts = bytearray(), list[str]()

    def decode() -> None:
        if raw:
            texts.append(_decoded(bytes(raw), pages.get(font, usual_page)))
            raw.clear()

    def flush() -> None:
        decode()
        if texts:
            # An emoji is spelt as the two halves of its UTF-16 pair.
            stack[-1].items.append("".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
            texts.clear()

    position = count = 0
    while token := _TOKEN.match(data, position):
        position, count = token.end(), count + 1
        if count > MAX_TOKENS:
            raise UserError(f"it holds more than {MAX_TOKENS:,} pieces of markup")
        letters, digits, escaped, sign, brace, plain = token.groups()
        if brace:
            flush()
            to_skip = 0
            if brace == b"{":
                check_nesting(len(stack))
                states.append((font, stand_ins))
                stack[-1].items.append(group := Group())
                stack.append(group)
            elif states:
                font, stand_ins = states.pop()
                stack.pop()
        elif plain or escaped:
            chunk = plain.translate(None, b"\r\n\0") if plain else bytes([int(escaped, 16)])
            raw += chunk[to_skip:]
            if chunk.strip() == b"Symbol;" and any(group.name == "fonttbl" for group in stack[-2:]):
                decode()
                pages[font] = _SYMBOL_PAGE
            to_skip = max(to_skip - len(chunk), 0)
        elif sign in _SYMBOLS:
            if to_skip:
                to_skip -= 1
            elif sign in b"\\{}":
                raw += sign  # may be the second byte of a character
            else:
                decode()
                texts.append(_SYMBOLS[sign])
        elif sign == b"*":
            stack[-1].optional |= not (stack[-1].items or raw or texts)
        else:
            name = letters.decode() if letters else "par" * (sign in b"\r\n")
            value, to_skip = int(digits) if digits else None, 0
            decode()
            if name in ("u", "uc", "bin") and (value is None or (value < 0 and name != "u")):
                raise UserError(DAMAGED)
            if name == "u":
                code = value if value and 0xFFFF < value <= 0x10FFFF else (value or 0) % 0x10000
                texts.append(symbol(code) if code >> 8 == 0xF0 and pages.get(font) == _SYMBOL_PAGE else chr(code))
                to_skip = stand_ins
            elif name == "uc":
                stand_ins = value or 0
            elif name == "bin":
                texts.append(data[position : (position := position + (value or 0))].hex())
            elif name in _CHARACTERS:
                texts.append(_CHARACTERS[name])
            else:
                flush()
                stack[-1].items.append(Word(name, value))
                if name in ("f", "plain"):
                    font = usual_font if value is None else value
                elif name == "deff":
                    font = usual_font = value or 0
                elif name == "fcharset" and value in _CODE_PAGES:
                    pages[font] = _CODE_PAGES[value]
                elif name == "ansicpg" or name in _DOCUMENT_PAGES:
                    usual_page = value or _DOCUMENT_PAGES.get(name, usual_page)
    flush()
    return stack[0]
