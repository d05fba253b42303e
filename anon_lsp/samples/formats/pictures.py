"""A picture with nothing but its pixels."""

import io
import posixpath
import warnings
from typing import Any

from anon_lsp.errors import UserError

_ORIENTATION = 0x0112
MEDIA_TYPES = {".png": "image/png", ".jpeg": "image/jpeg", ".svg": "image/svg+xml"}
MEDIA_TYPES |= {".emf": "image/x-emf", ".wmf": "image/x-wmf", ".svm": "application/x-openoffice-gdimetafile"}


def bare_picture(name: str, data: bytes) -> tuple[str, bytes]:
    """Returns a suffix too. A vector drawing stays as it is, for the check of the copy to name."""
    from PIL import Image, UnidentifiedImageError

    suffix = ".svm" if data.startswith(b"VCLMTF") else posixpath.splitext(name)[1].lower()
    content = io.BytesIO()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"))
            options: dict[str, Any] = {"format": "PNG"}
            if picture.format in ("JPEG", "MPO"):
                options = {"format": "JPEG", "quality": "keep" if picture.format == "JPEG" else 95}
                if (turn := picture.getexif().get(_ORIENTATION, 1)) != 1:
                    options["exif"] = Image.Exif()
                    options["exif"][_ORIENTATION] = turn
            picture.load()
            bare = picture.convert("RGB") if picture.mode == "CMYK" and options["format"] == "PNG" else picture
            bare.info = {key: value for key, value in bare.info.items() if key == "transparency"}
            bare.save(content, **options)
    except UnidentifiedImageError:
        if suffix in (".svg", ".emf", ".wmf", ".svm"):
            return suffix, data
        raise UserError("it holds a picture in a format that cannot be cleaned; use PNG or JPEG") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise UserError("it holds a picture that is damaged or far too large") from None
    return f".{options['format'].lower()}", content.getvalue()
