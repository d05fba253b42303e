"""Any XML: its text with runs joined as a reader sees them, its attributes, its comments and the files in it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.parsers import expat

from anon_lsp.errors import UserError
from anon_lsp.samples.containers.binary import files_in_text, from_base64, without_files
from anon_lsp.samples.containers.budget import Budget, PastLimitError
from anon_lsp.samples.containers.pictures import is_picture
from anon_lsp.samples.formats.archive import MAX_DEPTH
from anon_lsp.samples.parts import HERE, Embedded, Part
from anon_lsp.text.dictionary import is_word

_PARAGRAPHS = frozenset({"p", "h", "si", "is", "text", "Text", "li", "td", "th", "div"})
# These hold the text on the page. That of any other element, such as a field's code, is joined with its own like.
_RUNS = _PARAGRAPHS | {"t", "span", "tspan", "textPath", "a", "b", "i", "u", "em", "strong"}
_SPACES = {"tab": " ", "s": " ", "br": "\n", "cr": "\n", "line-break": "\n", "noBreakHyphen": "-"}
_PEOPLE = frozenset(
    {"creator", "initial-creator", "printed-by", "lastModifiedBy", "Company", "Manager", "author", "pdf:Author"}
    | {"tiff:Artist", "CameraOwnerName", "OwnerName", "CaptionWriter", "cmAuthor name", "author name"}
    | {"person displayName", "userInfo name", "fileSharing userName", "header userName"}
)
_REMARKS = frozenset({"annotation", "changed-region"})  # their makers are reported with them
_FILES = frozenset({"binData", "binary-data", "binaryData"})
_FILE_STARTS = (b"PK\3\4", b"%PDF", b"\xd0\xcf\x11\xe0")
# The attributes that people fill in. In the others, a number is a measure and a plain word is a keyword.
_TYPED = re.compile(r"(?i:.*(?:descr|title|alt|author|tooltip|string|value|label| text|phone))|(?:docVar|alias) val")
_PHONE = re.compile(r"(?i).*(?:phone|mobile|fax).*|tel")
_TYPEFACE = re.compile(r"(?i)font|typeface|altName|lsdException")
_MACHINERY = re.compile(
    r"https?://(?:schemas\.[\w.]+|www\.w3\.org|purl\.org|ns\.adobe\.com|(?:docs\.)?oasis-open\.org|openoffice\.org)"
    r"[\w/.#-]*|urn:(?:schemas|oasis)[\w:.-]*|(?:uuid:|xmp\.\w+:)?\{?[\dA-Fa-f-]{6,}\}?"
    r"|\d{4}-\d\d-\d\dT[\d:.+Z-]+"
)
_ADDRESS_MARKS = re.compile(r"@|[/\\].*[/\\]")
_LETTERS = re.compile(r"[^\W\d_]{3}")
_BASE_64 = re.compile(r"(?:[A-Za-z0-9+/]{24,}+\s*+)++[A-Za-z0-9+/]*+={0,2}")


class _Reader:
    def __init__(self, budget: Budget, prose: bool) -> None:
        self.found: dict[Part | Embedded, None] = {}
        self.entities = 0
        self._budget, self._prose = budget, prose
        self._tags: list[str] = []
        self._texts: list[defaultdict[str, list[str]]] = [defaultdict(list)]  # of the open paragraphs
        self._seen: set[tuple[str, str, str]] = set()

    def opened(self, name: str, attributes: dict[str, str]) -> None:
        self._budget.elements.spend()
        if len(self._tags) >= MAX_DEPTH:
            raise PastLimitError(f"its markup is nested more than {MAX_DEPTH} deep")
        tag = _local(name)
        self._tags.append(tag)
        if tag in _PARAGRAPHS:
            self._texts.append(defaultdict(list))
        elif tag in _SPACES:
            self._texts[-1][""].append(_SPACES[tag])
        for key, value in attributes.items():
            if (tag, key, value) not in self._seen and not value.isdigit():
                self._seen.add((tag, key, value))
                self._attribute(tag, key, value)

    def text(self, text: str) -> None:
        self._budget.bytes.spend(len(text) // 2)  # entities may swell it
        tag = self._tags[-1]
        self._texts[-1]["" if tag in _RUNS else tag].append(text)

    def closed(self, _: str) -> None:
        tag = self._tags.pop()
        if tag in _PARAGRAPHS:
            for key, pieces in self._texts.pop().items():
                self._value(key or self._owner(tag), "".join(pieces), self._prose and not key)
        elif len(self._texts) == 1 or not tag.endswith("Text"):
            key = "" if tag in _RUNS and len(self._texts) == 1 else tag
            is_remark = tag == "creator" and not _REMARKS.isdisjoint(self._tags)
            self._value("" if is_remark else tag, "".join(self._texts[-1].pop(key, ())))

    def remark(self, *texts: str) -> None:
        self._value("", " ".join(texts))

    def entity(self, *details: object) -> None:
        self.entities += 1
        self.remark(*(detail for detail in details[1:] if isinstance(detail, str)))

    def _owner(self, tag: str) -> str:
        """XMP puts a property's values in a list within it."""
        return self._tags[-2] if tag == "li" and len(self._tags) > 1 else tag

    def _attribute(self, tag: str, key: str, value: str) -> None:
        name = f"{tag} {_local(key)}"
        if name in _PEOPLE or (tag == "Description" and _local(key) in _PEOPLE):
            self._value("author", value)
        elif _ADDRESS_MARKS.search(value):
            self._value("", value)
        elif not _TYPEFACE.search(name):
            is_keyword = not _LETTERS.search(value) or (value.isalpha() and is_word(value))
            if _TYPED.fullmatch(name) or not is_keyword:
                self._value("", value)

    def _value(self, tag: str, value: str, published: bool = False) -> None:
        # XMP opens with a byte-order mark in quotes.
        value = value.replace("\ufeff", "").strip()
        if value[:1].isdigit() and _PHONE.fullmatch(tag):
            value = f"phone {value}"
        if not value or (_MACHINERY.fullmatch(value) and not re.fullmatch(r"\d{1,4}(?:-\d{2,4}){2,4}", value)):
            return
        if _BASE_64.fullmatch(value) and (data := from_base64(value)):
            # XMP keeps its thumbnail in "image".
            is_file = tag in _FILES or (tag != "image" and (is_picture(data) or data.startswith(_FILE_STARTS)))
            self.found[Embedded("the encoded data", data, routine=not is_file)] = None
            if len(value) > 200:
                return
        if "data:" in value:
            self.found.update(dict.fromkeys(files_in_text(value)))
            value = without_files(value)
        self.found[Part("author" if tag in _PEOPLE else "published" if published else "other", HERE, value)] = None


def _local(name: str) -> str:
    return name if name in _PEOPLE else name.rpartition(":")[2]


def xml_contents(data: bytes, budget: Budget, prose: bool) -> Iterator[Part | Embedded] | None:
    """None unless it is well-formed. With `prose`, its paragraphs are published."""
    reader = _Reader(budget, prose)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.opened, reader.closed
    parser.CharacterDataHandler = reader.text
    parser.CommentHandler = parser.ProcessingInstructionHandler = reader.remark
    parser.EntityDeclHandler = reader.entity
    # What no handler takes, such as a document type.
    parser.DefaultHandlerExpand = lambda text: reader.remark(text.strip("\"'"))
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):
        if reader.entities:
            raise UserError("its XML entities are damaged, or swell without end") from None
        return None
    return iter(reader.found)
