"""What a picture says of itself. Its pixels are never unpacked."""

import io
import re
import struct
import warnings
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from anon_lsp.samples.containers.budget import Budget
from anon_lsp.samples.parts import Embedded, Part

_PLACE = "the properties"
_PNG = b"\x89PNG\r\n\x1a\n"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP", re.DOTALL)
_FORMATS = ("JPEG", "GIF", "TIFF", "WEBP")
_EXIF_DETAILS, _GPS = 0x8769, 0x8825
_PEOPLE = frozenset({0x013B, 0x9C9D, 0xA430})  # artist, Windows' author, the camera's owner
_SERIAL_NUMBER = 0xA431
_WINDOWS_TAGS = range(0x9C9B, 0x9CA0)


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def picture_contents(data: bytes, budget: Budget) -> Iterator[Part | Embedded]:
    from PIL import Image

    # Pillow warns of odd pictures on stderr, and may quote them.
    with warnings.catch_warnings(action="ignore"):
        try:
            if data.startswith(_PNG):
                return iter(list(_png(data, budget)))
            with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
                blocks = [block for _, block in getattr(picture, "applist", ()) if not block.startswith(b"ICC_")]
                blocks = [block.removeprefix(b"http://ns.adobe.com/xap/1.0/\0") for block in blocks]
                blocks += [picture.info.get(key) for key in ("comment", "xmp")]
                files = [Embedded(_PLACE, block, routine=True) for block in blocks if isinstance(block, bytes)]
                return iter([*_exif(picture.getexif()), *files])
        except (Image.DecompressionBombError, SyntaxError, TypeError, ArithmeticError) as error:
            raise ValueError from error


def _png(data: bytes, budget: Budget) -> Iterator[Part | Embedded]:
    """Pillow would unpack the pixels to reach the text that follows them."""
    from PIL import Image

    position = len(_PNG)
    while position + 8 <= len(data):
        budget.elements.spend()
        length, kind = struct.unpack_from(">I4s", data, position)
        chunk = data[position + 8 : position + 8 + length]
        position += length + 12
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            key, _, text = chunk.partition(b"\0")
            packed = kind == b"zTXt" or (kind == b"iTXt" and text.startswith(b"\1"))
            text = text[2:].split(b"\0", 2)[-1] if kind == b"iTXt" else text[packed:]
            if packed:
                text = zlib.decompressobj().decompress(text, budget.characters.left + 1)
                budget.characters.spend(len(text))
            value = text.decode("utf-8" if kind == b"iTXt" else "latin-1", "replace")
            if key in (b"Author", b"Artist"):
                yield Part("author", _PLACE, value)
            yield Embedded(_PLACE, value.encode(), routine=True)
        elif kind == b"eXIf":
            exif = Image.Exif()
            exif.load(chunk)
            yield from _exif(exif)
        elif kind == b"IEND":
            yield Embedded("the data after the end", data[position:], routine=True)
            return
        elif kind not in (b"IDAT", b"fdAT", b"iCCP", b"PLTE") and length > 32:
            yield Embedded(_PLACE, chunk, routine=True)


def _exif(exif: Any) -> Iterator[Part | Embedded]:
    tags: Mapping[int, object] = {**exif, **exif.get_ifd(_EXIF_DETAILS)}
    for tag, value in tags.items():
        if tag in _WINDOWS_TAGS and isinstance(value, bytes | tuple):
            value = bytes(value).decode("utf-16-le", "replace")
        if isinstance(value, bytes):
            yield Embedded(_PLACE, value, routine=True)
        elif isinstance(value, str) and (text := value.strip("\0 ")):
            if tag == _SERIAL_NUMBER:
                yield Part("author", _PLACE, f"camera number {text}")
            yield Part("author" if tag in _PEOPLE else "other", _PLACE, text)
    if (gps := exif.get_ifd(_GPS)).keys() >= {2, 4}:
        latitude, longitude = (sum(float(x) / 60**i for i, x in enumerate(gps[tag][:3])) for tag in (2, 4))
        yield Part("author", _PLACE, f"GPS position {latitude:.4f}{gps.get(1, '')} {longitude:.4f}{gps.get(3, '')}")
