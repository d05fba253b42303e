"""Word's formatting, resolved through defaults, table styles, paragraph styles and character styles."""

from collections.abc import Iterable
from typing import NamedTuple

from anon_lsp.samples.formats.look import BLACK, MIN_RAISE_POINTS, WHITE, Colour, Look, colour
from anon_lsp.samples.formats.numbering import BULLET, MAX_LEVELS, Level, next_label
from anon_lsp.samples.formats.styles import MAX_ANCESTORS, Styles
from anon_lsp.samples.formats.tree import Node, number

Properties = dict[str, Node]
FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01", "none": ""}
_MARKERS = {"yellow": "FFFF00", "green": "00FF00", "cyan": "00FFFF", "magenta": "FF00FF", "blue": "0000FF"}
_MARKERS |= {"red": "FF0000", "darkBlue": "000080", "darkCyan": "008080", "darkGreen": "008000", "darkRed": "800000"}
_MARKERS |= {"darkMagenta": "800080", "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0"}
# The bits of a table's look, in older documents.
_TABLE_BITS = {"firstRow": 5, "lastRow": 6, "firstColumn": 7, "lastColumn": 8, "noHBand": 9, "noVBand": 10}


def is_on(switch: Node | None) -> bool:
    return bool(switch and switch.get("val") not in ("0", "false", "off"))


def merged(layers: Iterable[Node], tag: str) -> Properties:
    return {setting.tag: setting for layer in layers for setting in layer.child(tag)}


def shaded(shading: Node | None, behind: Colour | None) -> Colour | None:
    if not shading or shading.get("val") == "nil":
        return behind
    pattern, fill = shading.get("val"), colour(shading.get("fill"))
    share = 1 if pattern == "solid" else number(pattern.removeprefix("pct")) / 100
    if not share:
        return fill or behind
    ink = colour(shading.get("color")) or BLACK
    red, green, blue = (round(a * share + b * (1 - share)) for a, b in zip(ink, fill or WHITE, strict=True))
    return red, green, blue


def _points(value: str, default: float) -> float:
    return number(value, default) if value.endswith("pt") else number(value, 2 * default) / 2


class Setting(NamedTuple):
    """What text takes from where it stands."""

    paper: Colour | None = WHITE
    table: tuple[Node, ...] = ()  # the layers of a table's style that reach this cell
    style: str = ""  # the paragraph's
    link: Node | None = None
    locked: bool = False
    overlaid: bool = False  # a drawing may lie between the text and the paper


class WordStyles(Styles):
    def __init__(self, root: Node, numbering: Node) -> None:
        super().__init__()
        self._styles = {style.get("styleId"): style for style in root.all("style")}
        self._defaults = merged([root.child("docDefaults", "rPrDefault")], "rPr")
        self._usual = {s.get("type"): key for key, s in self._styles.items() if s.get("default") in ("1", "true", "on")}
        self._merged: dict[tuple[str, str], Properties] = {}
        for key, style in self._styles.items():
            self.names[key] = style.child("name").get("val", key)
            self.parents[key] = style.child("basedOn").get("val")
        self._lists = {item.get("numId"): item for item in numbering.all("num")}
        self._plans = {plan.get("abstractNumId"): plan for plan in numbering.all("abstractNum")}
        self._planned: dict[str, tuple[str, dict[int, Node]]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._restarted: set[tuple[str, int]] = set()

    def chosen(self, style: str, kind: str) -> str:
        return style if style in self._styles else self._usual.get(kind, style)

    def layers(self, style: str) -> list[Node]:
        chain: list[Node] = []
        while style in self._styles and len(chain) < MAX_ANCESTORS:
            chain.insert(0, self._styles[style])
            style = self.parents[style]
        return chain

    def of(self, style: str, tag: str) -> Properties:
        if (style, tag) not in self._merged:
            self._merged[style, tag] = merged(self.layers(style), tag)
        return self._merged[style, tag]

    def look(self, direct: Node, setting: Setting) -> Look:
        own = {item.tag: item for item in direct}
        character = self.chosen(direct.child("rStyle").get("val"), "character")
        styles = merged(setting.table, "rPr"), self.of(setting.style, "rPr"), self.of(character, "rPr")
        found = self._defaults | styles[0] | styles[1] | styles[2] | own

        def value(tag: str) -> str:
            return found[tag].get("val") if tag in found else ""

        def toggled(tag: str) -> bool:
            """Each kind of style turns such a property over."""
            if tag in own or tag not in found or is_on(self._defaults.get(tag)):
                return is_on(found.get(tag))
            return sum(is_on(style.get(tag)) for style in styles) % 2 == 1

        shift = _points(value("position"), 0)
        fill = found.get("textFill")
        clear = fill and (fill.child("noFill") or any(number(a.get("val")) >= 90_000 for a in fill.all("alpha")))
        outline = found.get("textOutline")
        return Look(
            hidden=toggled("vanish") or bool(clear and not (outline and outline.child("solidFill"))),
            struck=toggled("strike") or is_on(found.get("dstrike")),
            level={"superscript": 1, "subscript": -1}.get(value("vertAlign"))
            or (shift >= MIN_RAISE_POINTS) - (shift <= -MIN_RAISE_POINTS),
            points=_points(value("sz"), 10),
            width=number(value("w"), 100) or 100,
            ink=colour(value("color")) or (WHITE if _is_background(found.get("color")) else None),
            paper=shaded(found.get("shd"), setting.paper),
            marker=colour(_MARKERS.get(value("highlight"), value("highlight"))),
            symbols="rFonts" in found and found["rFonts"].get("ascii") == "Symbol",
        )

    def in_cell(self, table: Node, cell: Node, row: tuple[int, int], column: tuple[int, int], at: Setting) -> Setting:
        """`table` holds the table's properties. The row and the column each come with how many there are."""
        look = table.child("tblLook")
        bits = int(look.get("val", "04A0"), 16)
        on = {key: look.get(key, str(bits >> bit & 1)) in ("1", "true", "on") for key, bit in _TABLE_BITS.items()}
        top, bottom = on["firstRow"] and row[0] == 0, on["lastRow"] and row[0] == row[1] - 1
        left, right = on["firstColumn"] and column[0] == 0, on["lastColumn"] and column[0] == column[1] - 1
        regions = {
            "wholeTable": True,
            f"band{(column[0] - on['firstColumn']) % 2 + 1}Vert": not on["noVBand"],
            f"band{(row[0] - on['firstRow']) % 2 + 1}Horz": not on["noHBand"],
            **{"firstCol": left, "lastCol": right, "firstRow": top, "lastRow": bottom},
            **{"nwCell": top and left, "neCell": top and right, "swCell": bottom and left, "seCell": bottom and right},
        }
        layers = self.layers(self.chosen(table.child("tblStyle").get("val"), "table"))
        special = [part for layer in layers for part in layer if part.tag == "tblStylePr"]
        layers += [part for name in regions if regions[name] for part in special if part.get("type") == name]
        paper = shaded(table.child("shd") or merged(layers, "tblPr").get("shd"), at.paper)
        return at._replace(paper=shaded(merged([*layers, cell], "tcPr").get("shd"), paper), table=tuple(layers))

    def label(self, paragraph: Node, style: str) -> str:
        """Counts the paragraph in its list."""
        place = merged([layer.child("pPr") for layer in (*self.layers(style), paragraph)], "numPr")
        key = place["numId"].get("val") if "numId" in place else ""
        if key not in self._lists:
            return ""
        plan, found = self._levels(key)
        by_style = next((at for at, level in found.items() if level.child("pStyle").get("val") == style != ""), 0)
        depth = min(int(number(place["ilvl"].get("val"))) if "ilvl" in place else by_style, MAX_LEVELS - 1)
        restart, depth = None, max(depth, 0)
        if (key, depth) not in self._restarted:
            self._restarted.add((key, depth))
            for override in self._lists[key].all("lvlOverride"):
                if override.get("ilvl") == str(depth) and (start := override.child("startOverride")):
                    restart = int(number(start.get("val")))
        levels = {at: _level(level) for at, level in found.items()}
        if depth in found and found[depth].child("isLgl"):
            levels = {at: level._replace(form="1") for at, level in levels.items()}
        return next_label(levels, self._counts.setdefault(plan, {}), depth, restart)

    def _levels(self, key: str) -> tuple[str, dict[int, Node]]:
        """With the id of the plan, which lists that count on from each other share."""
        if key not in self._planned:
            plan = self._plan(key)
            if linked := self.of(plan.child("numStyleLink").get("val"), "pPr").get("numPr"):
                plan = self._plan(linked.child("numId").get("val"))
            levels = (*plan.all("lvl"), *self._lists[key].all("lvl"))
            by_depth = {int(number(level.get("ilvl"))) % MAX_LEVELS: level for level in levels}
            self._planned[key] = plan.get("abstractNumId"), by_depth
        return self._planned[key]

    def _plan(self, key: str) -> Node:
        return self._plans.get(self._lists.get(key, Node("")).child("abstractNumId").get("val"), Node(""))


def _is_background(ink: Node | None) -> bool:
    return bool(ink and ink.get("themeColor") in ("background1", "light1") and not ink.get("themeShade"))


def _level(level: Node) -> Level:
    form = level.child("numFmt").get("val")
    pattern = BULLET if form == "bullet" else level.child("lvlText").get("val")
    return Level(pattern, FORMS.get(form, "1"), int(number(level.child("start").get("val"), 1)))
