"""Text that a PDF holds and does not show: white, covered, clipped, off the page or on a hidden layer.

All of these come to one test. The page is drawn with its text and without, and looks the same where that text is.
"""

import ctypes
from collections.abc import Iterator, Sequence
from typing import Any

import pypdfium2
from PIL import Image, ImageChops
from pypdfium2 import raw

from anon_lsp.samples.formats.pdf import Box, Run, address

_MOST_PIXELS = 2000  # to a side
_FAINTEST = 16  # of 255
_SMALLEST_POINTS = 1.0
_MOST_COVERS = 200


def unseen(page: pypdfium2.PdfPage, characters: pypdfium2.PdfTextPage, runs: list[Run]) -> set[Run]:
    page.set_rotation(0)
    objects = list(_objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject))
    texts = {address(item): item for item, _ in objects if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_TEXT}
    boxes = {run: _box(characters, run) for run in runs}
    # Other text may lie in the same place, as a correction does on a white patch, and must not lend its ink.
    pale, covered = _doubtful(objects, boxes)
    left, _, _, top = page.get_bbox()
    scale = min(1.0, _MOST_PIXELS / max(*page.get_size(), 1))
    bare = _drawn(page, scale, list(texts.values()))
    hidden = set()
    for owners in (texts.keys() - pale - covered, pale, covered):
        if not owners:
            continue
        ink = ImageChops.difference(bare, _drawn(page, scale, [texts[owner] for owner in texts.keys() - owners]))
        for run, (x0, y0, x1, y1) in boxes.items():
            if run.owner in owners:
                corners = (x0 - left, top - y1, x1 - left, top - y0)
                is_tiny = any(map(str.isalnum, run.text)) and max(y1 - y0, (x1 - x0) / len(run.text)) < _SMALLEST_POINTS
                if is_tiny or not _has_ink(ink, [corner * scale for corner in corners]):
                    hidden.add(run)
    return hidden


def _objects(parent: Any, count: Any, get: Any, outermost: Any = None) -> Iterator[tuple[Any, Any]]:
    """In the order of drawing, each with the object that holds it on the page."""
    for index in range(count(parent)):
        item = get(parent, index)
        if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, outermost or item)
        else:
            yield item, outermost or item


def _box(characters: pypdfium2.PdfTextPage, run: Run) -> Box:
    indexes = {run.first, (run.first + run.last) // 2, run.last}
    lefts, bottoms, rights, tops = zip(*map(characters.get_charbox, indexes), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _doubtful(objects: list[tuple[Any, Any]], boxes: dict[Run, Box]) -> tuple[set[int], set[int]]:
    """The text objects that are pale, and those that lie under a later shape or picture."""
    middles: dict[int, list[tuple[float, float]]] = {}
    for run, (x0, y0, x1, y1) in boxes.items():
        middles.setdefault(run.owner, []).append(((x0 + x1) / 2, (y0 + y1) / 2))
    edges, colour = [ctypes.c_float() for _ in range(4)], [ctypes.c_uint() for _ in range(4)]
    covers: list[Box] = []
    pale, covered = set(), set()
    for item, outermost in reversed(objects):
        if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFPageObj_GetFillColor(item, *colour)
            is_pale = min(channel.value for channel in colour[:3]) > 255 - _FAINTEST or colour[3].value < _FAINTEST
            is_undrawn = raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            points = middles.get(address(item), ())
            if is_pale or is_undrawn:
                pale.add(address(item))
            elif any(a < x < c and b < y < d for a, b, c, d in covers for x, y in points):
                covered.add(address(item))
        elif len(covers) < _MOST_COVERS and raw.FPDFPageObj_GetBounds(outermost, *edges):
            x0, y0, x1, y1 = (edge.value for edge in edges)
            if min(x1 - x0, y1 - y0) > 4 and (x0, y0, x1, y1) not in covers:
                covers.append((x0, y0, x1, y1))
    return pale, covered


def _drawn(page: pypdfium2.PdfPage, scale: float, without: Sequence[Any]) -> Image.Image:
    for item in without:
        raw.FPDFPageObj_SetIsActive(item, False)
    picture: Image.Image = page.render(scale=scale).to_pil().convert("RGB")
    for item in without:
        raw.FPDFPageObj_SetIsActive(item, True)
    return picture


def _has_ink(ink: Image.Image, corners: list[float]) -> bool:
    x0, y0, x1, y1 = corners
    # The edges of a longer word may share a pixel with its neighbours.
    margin = 1 if x1 - x0 > 8 else -1
    box = (
        max(int(x0) + margin, 0),
        max(int(y0), 0),
        min(int(x1) + 1 - margin, ink.width),
        min(int(y1) + 1, ink.height),
    )
    return box[0] < box[2] and box[1] < box[3] and max(ink.crop(box).tobytes()) > _FAINTEST
