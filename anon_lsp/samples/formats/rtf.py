"""Rich Text Format."""

import re
from itertools import accumulate

from striprtf.striprtf import rtf_to_text

from anon_lsp.errors import UserError
from anon_lsp.samples.parts import DAMAGED, Extracted, Part, plain_text
from anon_lsp.text.limits import check_nesting

_PEOPLE = {"author": "Author", "operator": "Last saved by", "company": "Company", "manager": "Manager"}
_PROPERTY = re.compile(rf"\\({'|'.join(_PEOPLE)}) ([^{{}}]*)\}}")
_COMMENT = re.compile(r"\\atnauthor ([^{}]*)\}")
_CHANGE = re.compile(r"\\(?:revised|deleted)\b")
_LINK = re.compile(r'HYPERLINK\s+"([^"\n]{1,2000})"')
_BRACE = re.compile(r"\\[\\{}]|[{}]")
_DEPTH = {"{": 1, "}": -1}
_PLAIN_GROUP = re.compile(r"\{[^{}]*\}")
_PICTURE_DATA = re.compile(r"(?:[0-9a-fA-F]{64,}+\s*)++")


def _text(rtf: str) -> str:
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, OverflowError, TypeError, ValueError):
        raise UserError(DAMAGED) from None
    # RTF spells an emoji as the two halves of its UTF-16 pair.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read(data: bytes) -> Extracted:
    if not data.lstrip().startswith(rb"{\rtf"):
        raise UserError(DAMAGED)
    rtf = _PICTURE_DATA.sub("", data.decode("cp1252", "replace"))
    check_nesting(max(accumulate(_DEPTH.get(mark, 0) for mark in _BRACE.findall(rtf))))
    hidden = [
        *(Part("author", f"the “{_PEOPLE[key]}” property", _text(v)) for key, v in _PROPERTY.findall(rtf)),
        *(Part("comment", "the margin", _text(author)) for author in _COMMENT.findall(rtf)),
        *(Part("change", "the text", "") for _ in _CHANGE.findall(rtf)),
        *(Part("other", "a link", target) for target in _LINK.findall(rtf)),
    ]
    # striprtf would print link targets and deleted text, and run a row's cells together.
    rtf = _PLAIN_GROUP.sub(lambda group: "" if r"\deleted" in group[0] else group[0], _LINK.sub("", rtf))
    rtf = re.sub(r"\\cell\b", r"\\par", rtf)
    return Extracted(plain_text([(line, False) for line in _text(rtf).split("\n")]), tuple(hidden))
