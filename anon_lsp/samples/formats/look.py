"""How a stretch of a document looks, as far as that decides whether and how it is read."""

import re
from typing import NamedTuple

Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
MIN_POINTS = 4
MIN_RAISE_POINTS = 2
# Of 255 in each channel. The palest grey that Word offers for text differs from white by 13.
_SAME_COLOUR = 24
_HEX = re.compile(r"#?([0-9a-fA-F]{6})\b")


def colour(value: str) -> Colour | None:
    if not (found := _HEX.match(value)):
        return {"white": WHITE, "black": BLACK}.get(value.partition(" ")[0])
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


class Look(NamedTuple):
    hidden: bool = False
    struck: bool = False
    level: int = 0  # 1 raised, -1 lowered
    points: float = 12
    width: float = 100  # per cent
    ink: Colour | None = None  # None is automatic, which stands out from any paper
    paper: Colour | None = WHITE  # None is a picture, a gradient or the like
    marker: Colour | None = None  # highlighting
    symbols: bool = False  # set in the Symbol font, where an m is a μ

    @property
    def blends_in(self) -> bool:
        ink, behind = self.ink or (BLACK if self.marker else None), self.marker or self.paper
        return bool(ink and behind and all(abs(a - b) <= _SAME_COLOUR for a, b in zip(ink, behind, strict=True)))

    @property
    def blacked_out(self) -> bool:
        return not self.hidden and self.blends_in and max(self.ink or BLACK) < 128

    @property
    def unseen(self) -> bool:
        return self.hidden or self.points < MIN_POINTS or self.width < 20 or self.blends_in
