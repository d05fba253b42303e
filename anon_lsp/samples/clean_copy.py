"""A copy of a .docx or .odt to send: edited, with its formatting, and without what its reader would not see."""

import io
import re
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from anon_lsp.errors import UserError
from anon_lsp.samples.formats import docx, docx_copy, odt, odt_copy
from anon_lsp.samples.formats.flow import Piece
from anon_lsp.samples.formats.tree import Node, Trees, open_trees
from anon_lsp.text.spans import Edit, apply_edits

CLEAN_SUFFIXES = frozenset({".docx", ".odt"})
_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_MAX_COMPARED_TOKENS = 1000
_NOT_WITHIN_A_RUN = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class _Change(NamedTuple):
    node: Node
    edit: Edit  # of its text


class _Layout:
    """The extracted text, and where in the document each stretch of it is held."""

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = [piece for piece in pieces if piece.text]
        self._starts = [0, *accumulate(len(piece.text) for piece in self._pieces)]
        self.text = "".join(piece.text for piece in self._pieces)

    def by_line(self, edits: Sequence[Edit]) -> Iterator[tuple[list[Edit], list[_Change] | None]]:
        """The edits of each line, with the changes that make them, or None if they cannot all be made."""
        ends = [0, *(found.end() for found in re.finditer("\n", self.text))]
        lines = defaultdict(list)
        for edit in sorted(edits):
            lines[bisect_right(ends, edit.start) - 1].append(edit)
        for line, group in lines.items():
            inside = line >= 0 and line + 1 < len(ends) and all(e.start <= e.end < ends[line + 1] for e in group)
            yield group, self._changes(group, ends[line], ends[line + 1] - 1) if inside else None

    def _changes(self, edits: list[Edit], start: int, end: int) -> list[_Change] | None:
        changes: list[_Change] = []
        for edit in edits:
            placed = [self._place(step) for step in _steps(self.text, edit)]
            if not all(placed) or _NOT_WITHIN_A_RUN.search(edit.text):
                return None
            changes += (change for group in placed for change in group)
        # Reading drops the spaces around a paragraph, so it could not confirm an edit that leaves some.
        first = bisect_right(self._starts, start) - 1
        while self._pieces[first].is_margin:
            first += 1
        own = slice(max(self._starts[first] - start, 0), None)
        line = self.text[start:end]
        before, after = line[own], apply_edits(line, (edit.shifted(-start) for edit in edits))[own]
        bared = not (before and after) or any(after[at].isspace() and not before[at].isspace() for at in (0, -1))
        return None if bared else changes

    def _place(self, edit: Edit) -> list[_Change]:
        first = bisect_right(self._starts, edit.start) - 1
        last = max(bisect_right(self._starts, edit.end - 1) - 1, first)
        if edit.start == edit.end == self._starts[first] and first and self._goes_with_last(first, edit.text):
            first = last = first - 1
        touched = self._pieces[first : last + 1]
        changes: list[_Change] = []
        for piece, start in zip(touched, self._starts[first : last + 1], strict=True):
            if piece.node is None or piece.link is not touched[0].link:
                return []
            within = max(edit.start - start, 0), min(edit.end - start, len(piece.text))
            changes.append(_Change(piece.node, Edit(*within, "" if changes else edit.text).shifted(piece.offset)))
        return changes

    def _goes_with_last(self, following: int, text: str) -> bool:
        """Whether what is inserted between two runs belongs in the earlier."""
        earlier, later = self._pieces[following - 1 : following + 1]
        if earlier.node is None or later.node is None:
            return earlier.node is not None
        if earlier.link is not later.link:
            return earlier.link is None
        return not text.endswith(" ") or earlier.text.endswith(" ")


def _steps(text: str, edit: Edit) -> Iterator[Edit]:
    """The words that an edit changes, so that the others keep their formatting."""
    old, new = _TOKEN.findall(text, edit.start, edit.end), _TOKEN.findall(edit.text)
    if max(len(old), len(new)) > _MAX_COMPARED_TOKENS:
        yield edit
        return
    starts = list(accumulate(map(len, old), initial=edit.start))
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            yield Edit(starts[a], starts[b], "".join(new[c:d]))


def _reader(trees: Trees, suffix: str) -> docx.WordReader | odt.OpenReader:
    return docx.WordReader(trees) if suffix.lower() == ".docx" else odt.OpenReader(trees)


def _text_of(data: bytes, suffix: str) -> _Layout:
    _check_suffix(suffix)
    with open_trees(data) as trees:
        return _Layout(_reader(trees, suffix).flow.pieces())


def fitting_edits(data: bytes, suffix: str, edits: Sequence[Edit]) -> list[Edit]:
    """Those that `clean_copy` can make. A paragraph's edits may rely on each other, so they stay or go together."""
    lines = _text_of(data, suffix).by_line(edits)
    return [edit for group, changes in lines if changes is not None for edit in group]


def clean_copy(data: bytes, suffix: str, edits: Sequence[Edit]) -> bytes:
    """`edits` count in the extracted text. A UserError gives the cause; the caller names the file."""
    _check_suffix(suffix)
    with open_trees(data) as trees:
        reader = _reader(trees, suffix)
        if reader.flow.in_doubt:
            raise UserError(
                "it holds text that may or may not show, by a condition or by its colour over a picture; "
                "delete that text, or make it plainly visible"
            )
        layout = _Layout(reader.flow.pieces())
        _make(layout, edits)
        files = docx_copy.files(reader) if isinstance(reader, docx.WordReader) else odt_copy.files(reader)
    copy = _zipped(files)
    if _text_of(copy, suffix).text != apply_edits(layout.text, edits):
        raise UserError("a copy would not read as it should; `anon-lsp prose` gives its text instead")
    return copy


def _check_suffix(suffix: str) -> None:
    if suffix.lower() not in CLEAN_SUFFIXES:
        raise UserError("a clean copy can be made only of a .docx or an .odt")


def _make(layout: _Layout, edits: Sequence[Edit]) -> None:
    by_node: dict[Node, list[Edit]] = defaultdict(list)
    for _, changes in layout.by_line(edits):
        if changes is None:
            raise UserError("an edit would alter a list number, a note's mark, a field, an equation or the layout")
        for node, edit in changes:
            by_node[node].append(edit)
    for node, own in by_node.items():
        for edit in reversed(own):
            node.text = node.text[: edit.start] + edit.text + node.text[edit.end :]


def _zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system = 0
            archive.writestr(entry, data, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return content.getvalue()
