"""Opens whatever a file holds, by its content and not by its name. What cannot be searched is named."""

import re
import tarfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256

from anon_lsp.errors import UserError
from anon_lsp.samples.containers.archives import packed_contents, tar_contents, zip_contents
from anon_lsp.samples.containers.binary import files_in_text, is_machinery, strings, unexamined, without_files
from anon_lsp.samples.containers.budget import Budget, PastLimitError, check_level
from anon_lsp.samples.containers.mail import is_mail, mail_contents
from anon_lsp.samples.containers.markup import xml_contents
from anon_lsp.samples.containers.pictures import is_picture, picture_contents
from anon_lsp.samples.documents import document_format, extract
from anon_lsp.samples.formats.archive import DAMAGE
from anon_lsp.samples.parts import DAMAGED, HERE, PICTURE, Embedded, Extracted, Part
from anon_lsp.text.encoding import decode

_PACKED = re.compile(rb"\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*+<")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")

# An editor sends a mail again at each keystroke, with the same attachments.
_extract_once = lru_cache(maxsize=4)(extract)

Contents = Iterator[Part | Embedded]


def parts_of_document(data: bytes, extracted: Extracted) -> tuple[Part, ...]:
    """All that a document holds besides its extracted text."""
    walk = _Walk(extracted.text)
    try:
        return tuple(walk.through(walk.around_text(data, extracted), ""))
    except DAMAGE:
        raise UserError(DAMAGED) from None


def parts_within_text(source: str, syntax: str) -> tuple[Part, ...]:
    """What a text holds in encoded form."""
    walk = _Walk(source)
    data = source.encode(errors="replace")
    if syntax == "mail" or is_mail(data):
        try:
            return tuple(walk.through(mail_contents(data, walk.budget, is_draft=True), ""))
        except (*DAMAGE, TypeError):
            raise UserError(DAMAGED) from None
    is_xml = source.startswith(("<?xml", "<svg")) and syntax != "html"
    contents = xml_contents(data, walk.budget, prose=False) if is_xml else None
    return tuple(walk.through(contents or files_in_text(source), ""))


class _Walk:
    def __init__(self, shown: str) -> None:
        self.budget = Budget()
        self._shown = {" ".join(line.removeprefix("> ").split()) for line in shown.splitlines()}
        self._opened: set[tuple[bytes, str | None, bool]] = set()

    def through(self, contents: Iterable[Part | Embedded], within: str, level: int = 0) -> Iterator[Part]:
        check_level(level)
        for item in contents:
            place = " of ".join(filter(None, (item.place, within)))
            if isinstance(item, Embedded):
                yield from self._open(item, place, level)
            elif item.kind != "other" or not self._is_shown(item.value):
                self.budget.characters.spend(len(item.value))
                yield item._replace(place=place or "the markup")

    def around_text(self, data: bytes, extracted: Extracted) -> Contents:
        for part in extracted.parts:
            lacks_fingerprint = part.kind == "unexamined" and not part.fingerprint
            yield unexamined(part.place, part.value, data + part.place.encode()) if lacks_fingerprint else part
        yield from extracted.embedded
        if data.startswith(b"PK"):
            yield from zip_contents(data, self.budget, body_is_read=True)

    def _is_shown(self, value: str) -> bool:
        """The draft's own lines are searched where they stand."""
        return all(not line.strip() or " ".join(line.split()) in self._shown for line in value.splitlines())

    def _open(self, file: Embedded, place: str, level: int) -> Iterator[Part]:
        if not file.data.strip():
            return
        self.budget.parts.spend()
        self.budget.bytes.spend(len(file.data))
        if (identity := (sha256(file.data).digest(), file.syntax, file.routine)) not in self._opened:
            self._opened.add(identity)
            for part in self.through(self._contents_or_why_not(file), place, level + 1):
                if not (file.routine and part.kind == "unexamined"):
                    yield part

    def _contents_or_why_not(self, file: Embedded) -> Contents:
        try:
            yield from self._contents(file)
        except PastLimitError:
            raise
        except (UserError, tarfile.TarError, TypeError, *DAMAGE) as error:
            cause = str(error) if isinstance(error, UserError) else "it is damaged"
            yield Part("other", HERE, strings(file.data))
            yield unexamined(HERE, f"{cause[0].upper()}{cause[1:]}.", file.data)

    def _contents(self, file: Embedded) -> Contents:
        data = file.data
        if kind := document_format(data):
            self.budget.documents.spend()
            extracted = _extract_once(data, kind)
            yield Part("published", HERE, extracted.text)
            yield from self.around_text(data, extracted)
            if kind == "pdf" and not extracted.text:
                yield unexamined(HERE, "It shows no text, and may be a scan or a drawing.", data)
        elif data.startswith((b"PK\3\4", b"PK\5\6")):
            yield from zip_contents(data, self.budget)
        elif _PACKED.match(data):
            yield from packed_contents(data, self.budget)
        elif data[257:262] == b"ustar":
            yield from tar_contents(data, self.budget)
        elif is_picture(data):
            yield from picture_contents(data, self.budget)
            yield unexamined(HERE, PICTURE, data)
        elif is_mail(data) or file.syntax == "mail":
            yield from mail_contents(data, self.budget)
        elif not is_machinery(data):
            is_xml = file.syntax != "html" and _MARKUP.match(data)
            contents = xml_contents(data, self.budget, prose=file.syntax is not None) if is_xml else None
            yield from contents or _text(file)


def _text(file: Embedded) -> Contents:
    try:
        # Almost any few bytes are text in some encoding, so none is guessed for what no person wrote.
        text = file.data.decode() if file.routine else decode(file.data).text
    except (UserError, UnicodeError):
        text = "\1"
    if _CONTROLS.search(text):
        raise UserError("it is of a kind that cannot be searched in full")
    yield from files_in_text(text)
    yield Part("published" if file.syntax else "other", HERE, without_files(text), file.syntax or "text")
