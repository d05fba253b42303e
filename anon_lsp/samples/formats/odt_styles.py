"""OpenDocument's formatting, resolved through defaults, parent styles and the elements around a text."""

from anon_lsp.samples.formats.look import Colour, Look, colour
from anon_lsp.samples.formats.numbering import BULLET, MAX_LEVELS, Level
from anon_lsp.samples.formats.styles import MAX_ANCESTORS, Styles
from anon_lsp.samples.formats.tree import TEXT, Node, local, number

_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pc": 12, "px": 0.75}
_MIN_RAISE_PERCENT = 15


def filled(found: dict[str, str], behind: Colour | None) -> Colour | None:
    fill = found.get("fill", "")
    if fill == "solid":
        return colour(found.get("fill-color", ""))
    if fill in ("gradient", "bitmap", "hatch"):
        return None
    return colour(found.get("background-color", "")) or behind


class OpenStyles(Styles):
    def __init__(self, *roots: Node) -> None:
        """Later roots override earlier ones."""
        super().__init__()
        self._styles: dict[tuple[str, str], Node] = {}
        self._lists: dict[str, Node] = {}
        self._resolved: dict[tuple[str, str, str], dict[str, str]] = {}
        for root in roots:
            for node in root.all("style", "default-style", "list-style", "outline-style"):
                name = node.get("name")
                if node.tag in ("list-style", "outline-style"):
                    self._lists[name if node.tag == "list-style" else ""] = node
                    continue
                family = node.get("family", "paragraph")
                self._styles[family, name] = node
                if family == "paragraph" and name:
                    self.parents[name] = node.get("parent-style-name")

    def _layers(self, family: str, name: str) -> list[Node]:
        chain: list[Node] = []
        while name and (family, name) in self._styles and len(chain) < MAX_ANCESTORS:
            chain.insert(0, self._styles[family, name])
            name = chain[0].get("parent-style-name")
        return [self._styles.get((family, ""), Node("")), *chain]

    def of(self, family: str, name: str, group: str) -> dict[str, str]:
        """A group of properties, such as "text"; or with no group, the style's own attributes."""
        if (family, name, group) not in self._resolved:
            found: dict[str, str] = {}
            for layer in self._layers(family, name):
                node = layer.child(f"{group}-properties") if group else layer
                own = {local(key): value for key, value in node.attributes.items()}
                if own.get("font-size", "").endswith("%") and (base := found.get("font-size")):
                    own["font-size"] = f"{number(base) * number(own['font-size']) / 100:f}{base.lstrip('0123456789.')}"
                if "color" in own:
                    own = {"use-window-font-color": "false", "opacity": "100%"} | own
                found |= own
            self._resolved[family, name, group] = found
        return self._resolved[family, name, group]

    def look(self, family: str, name: str, look: Look) -> Look:
        found = self.of(family, name, "text")
        if "display" in found:
            look = look._replace(hidden=found["display"] != "true")
        # LibreOffice gives automatic colour an opacity of 0, and shows it.
        if found.get("use-window-font-color") == "false" and number(found.get("opacity"), 100) <= 10:
            look = look._replace(hidden=True)
        if strike := found.get("text-line-through-style") or found.get("text-line-through-type"):
            look = look._replace(struck=strike != "none")
        if size := found.get("font-size"):
            scale = look.points / 100 if size.endswith("%") else _POINTS.get(size[-2:], 1)
            look = look._replace(points=number(size, 12) * scale)
        if position := found.get("text-position"):
            where, _, height = position.partition(" ")
            shift = {"super": 33, "sub": -33}.get(where) or number(where)
            level = (shift >= _MIN_RAISE_PERCENT) - (shift <= -_MIN_RAISE_PERCENT)
            level = -1 if shift < 0 and number(height, 100) < 100 else level
            look = look._replace(level=level, width=min(look.width, number(height, 100)))
        if "text-scale" in found:
            look = look._replace(width=number(found["text-scale"], 100))
        if "use-window-font-color" in found:
            automatic = found["use-window-font-color"] == "true"
            look = look._replace(ink=None if automatic else colour(found.get("color", "")))
        if "background-color" in found:
            look = look._replace(paper=colour(found["background-color"]) or look.paper)
        return look

    def levels(self, name: str) -> dict[int, Level]:
        """Of a list style, or with no name, of the headings."""
        levels = {}
        for node in self._lists.get(name, ()):
            if node.tag == TEXT:
                continue
            depth = min(int(number(node.get("level"), 1)), MAX_LEVELS)
            if node.tag.endswith(("bullet", "image")):
                levels[depth - 1] = Level(BULLET)
                continue
            shown = range(max(depth - int(number(node.get("display-levels"), 1)), 0) + 1, depth + 1)
            counts = ".".join(f"%{at}" for at in shown) if node.get("num-format") else ""
            pattern = node.get("num-prefix") + counts + node.get("num-suffix")
            levels[depth - 1] = Level(pattern, node.get("num-format"), int(number(node.get("start-value"), 1)))
        return levels
