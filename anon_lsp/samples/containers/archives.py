"""Zip packages, which is what office documents are, and tar, gzip, bzip2 and xz files."""

import bz2
import gzip
import io
import lzma
import re
import struct
import tarfile
import zipfile
from collections.abc import Iterator
from typing import IO

from anon_lsp.samples.containers.binary import strings, unexamined
from anon_lsp.samples.containers.budget import Budget, PastLimitError
from anon_lsp.samples.formats.archive import BOMB, DAMAGE, HARMLESS_BYTES, MAX_PACKING_RATIO, unpacks_safely
from anon_lsp.samples.parts import Embedded, Part
from anon_lsp.text.syntaxes import choose_syntax

_OFFICE = frozenset({"[Content_Types].xml", "word/document.xml", "content.xml", "mimetype"})
_ROUTINE = re.compile(
    r"docProps/thumbnail\.\w+|Thumbnails/thumbnail\.png|layout-cache|\w+/printerSettings/printerSettings\d*\.bin"
    r"|word/fonts/[^/]+\.odttf|ppt/fonts/[^/]+\.fntdata"
)
_PROSE = re.compile(r"ppt/(?:notesS|s)lides/[^/]+\.xml|xl/sharedStrings\.xml|content\.xml|.*\.(?:x?html?|txt)")
_PLACES = {
    r"word/document\d*\.xml|content\.xml": "the document's body, or a picture, box or field there",
    r"docProps/\w+\.xml|meta\.xml": "the document's properties",
    r"word/header\d*\.xml": "a header or watermark",
    r"word/footer\d*\.xml": "a footer",
    r"word/comments\w*\.xml": "a comment",
    r"(?:word/)?settings\.xml": "the document's settings",
    r"customXml/[^/]+\.xml": "the data that SharePoint or an add-in keeps in the document",
    r".*\.rels": "a link, or the path of a template or linked file",
}


def _member(name: str, data: bytes, in_office_file: bool) -> Embedded:
    if not in_office_file:
        return Embedded(f"the file “{name}”", data, choose_syntax(name))
    if re.search(r"(?:/media|^Pictures)/[^/]+$", name):
        return Embedded(f"the picture “{name.rpartition('/')[2]}”", data)
    place = next((place for pattern, place in _PLACES.items() if re.fullmatch(pattern, name)), f"the part “{name}”")
    return Embedded(
        place, data, choose_syntax(name) if _PROSE.fullmatch(name) else None, bool(_ROUTINE.fullmatch(name))
    )


def zip_contents(data: bytes, budget: Budget, body_is_read: bool = False) -> Iterator[Part | Embedded]:
    """With `body_is_read`, the format's own reader has already told the document's prose from the rest."""
    # Counted before zipfile builds its list of them.
    listed = data.count(b"PK\1\2")
    budget.parts.spend(listed)
    budget.parts.spend(-listed)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        usual = [member for member in members if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)]
        if not unpacks_safely(usual) or sum(member.file_size for member in usual) > budget.bytes.left:
            raise PastLimitError(BOMB)
        in_office_file = not _OFFICE.isdisjoint(archive.namelist())
        # Some programs write before the archive, or after it.
        start = min((member.header_offset for member in members), default=0)
        outside = strings(data[:start] + b"\0" + data[data.rfind(b"PK\5\6") + 22 + len(archive.comment) :])
        yield Part("other", "the archive's comment", f"{archive.comment.decode(errors='replace')}\n{outside}")
        readable = set(usual)
        for member in members:
            yield Part("other", "the name of a file inside", member.filename)
            yield Part("other", "the archive's comment", member.comment.decode(errors="replace"))
            yield Part("other", "the archive's comment", strings(member.extra))
            try:
                content = archive.read(member) if member in readable else None
            except DAMAGE:
                content = None
            if content is None:
                why = "It is encrypted, damaged or packed in an unusual way."
                yield unexamined(f"the file “{member.filename}”", why, b"%d %d" % (member.CRC, member.file_size))
            else:
                file = _member(member.filename, content, in_office_file)
                yield file._replace(syntax=None) if body_is_read and member.filename == "content.xml" else file
        if leftovers := _leftovers(data, members, archive.start_dir):
            yield unexamined("a deleted file left in the archive", "It is unlisted, but can be recovered.", leftovers)


def _leftovers(data: bytes, members: list[zipfile.ZipInfo], end: int) -> bytes:
    """What lies between the members, if another starts there."""
    gaps, position = [], 0
    for member in sorted(members, key=lambda member: member.header_offset):
        gaps.append(data[position : member.header_offset])
        lengths = struct.unpack_from("<HH", data, member.header_offset + 26)
        position = max(position, member.header_offset + 30 + sum(lengths) + member.compress_size)
    return b"".join(gap for gap in (*gaps, data[position:end]) if b"PK\3\4" in gap)


def tar_contents(data: bytes, budget: Budget) -> Iterator[Part | Embedded]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as archive:
        for member in archive:
            if member.size > budget.bytes.left:  # a sparse file may claim any size
                raise PastLimitError(BOMB)
            yield Part("other", "the name of a file inside", f"{member.name}\n{member.linkname}")
            yield Part("other", "the archive's comment", "\n".join(member.pax_headers.values()))
            yield from (Part("author", "a file's owner", name) for name in {member.uname, member.gname} - {"root"})
            content = archive.extractfile(member) if member.isfile() else None
            yield _member(member.name, content.read() if content else b"", False)


def packed_contents(data: bytes, budget: Budget) -> Iterator[Part | Embedded]:
    file = io.BytesIO(data)
    stream: gzip.GzipFile | IO[bytes]
    if data.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=file)
        yield Part("other", "the name of a file inside", strings(data[10:1024]))
    else:
        stream = bz2.BZ2File(file) if data.startswith(b"BZh") else lzma.LZMAFile(file)  # noqa: SIM115
    limit = min(max(HARMLESS_BYTES, MAX_PACKING_RATIO * len(data)), budget.bytes.left)
    with stream:
        content = stream.read(limit + 1)
    if len(content) > limit:
        raise PastLimitError(BOMB)
    yield Embedded("the packed file", content, "text")
