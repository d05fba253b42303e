"""OpenDocument text, as it reads with every tracked change accepted.

Reading takes out of the trees whatever is not shown, which is where a clean copy starts from.
"""

import posixpath
import re
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.equations import equation
from anon_lsp.samples.formats.flow import Flow, Paragraph, Piece, text_of
from anon_lsp.samples.formats.look import WHITE, Look
from anon_lsp.samples.formats.numbering import MAX_LEVELS, next_label
from anon_lsp.samples.formats.odt_styles import OpenStyles, filled
from anon_lsp.samples.formats.properties import read_properties
from anon_lsp.samples.formats.tree import TEXT, Node, Trees, number, open_trees
from anon_lsp.samples.parts import ENCRYPTED, Extracted

MANIFEST = "META-INF/manifest.xml"
_CHARACTERS = {"tab": " ", "line-break": "\n"}
_MAX_SPACES = 4
_LAYOUT = re.compile(r"[ \t\r\n]+")
_SHAPE = re.compile(r"frame|g|rect|line|poly(?:line|gon)|path|circle|ellipse|connector|caption|measure|custom-shape")
_CITATION = re.compile(r"ZOTERO_|CSL_|Mendeley|JR_cite", re.IGNORECASE)
_ALWAYS = re.compile(r"(?:\w+:)?\s*(?:1|true|1\s*==\s*1)?\s*", re.IGNORECASE)
_MARGIN = re.compile(r"(header|footer)(?:-left|-first)?")
_SHADED = ("table", "table-row", "table-cell", "section")


def member(address: str) -> str:
    """The name in the package of what a link points to."""
    return posixpath.normpath(unquote(address))


@dataclass
class _List:
    style: str
    counts: dict[int, int] = field(default_factory=dict)


class _Setting(NamedTuple):
    """What text takes from where it stands."""

    look: Look = Look()
    numbered: _List | None = None
    depth: int = -1
    link: Node | None = None
    locked: bool = False
    generated: bool = False  # within a table of contents or the like


class OpenReader:
    def __init__(self, trees: Trees) -> None:
        if any(trees.optional(MANIFEST).all("encryption-data")):
            raise UserError(ENCRYPTED)
        self.trees, self.flow = trees, Flow()
        self.texts: list[Node] = []  # those whose spaces all count, as they no longer would in the file
        self.fields: list[Node] = []
        self._lists: dict[tuple[str, str], _List] = {}
        self._headings: dict[int, int] = {}
        self._item: tuple[_Setting, int | None] | None = None  # waits for its first paragraph
        self._boxes: list[Paragraph] = []
        self._citations: set[str] = set()
        self._after_space = True
        content, common = trees["content.xml"], trees.optional("styles.xml")
        self.flow.parts += read_properties(trees.optional("meta.xml"))
        named = {node.get("master-page-name") for root in (content, common) for node in root.all()}
        pages = _pages_shown(common, named)
        layouts = {layout.get("name"): layout for layout in common.all("page-layout")}
        page = layouts.get(pages[0].get("page-layout-name") if pages else "", Node("")).child("page-layout-properties")
        paper = filled({key: page.get(key) for key in ("fill", "fill-color", "background-color")}, WHITE)
        self._page = _Setting(Look(paper=paper))
        self._overlaid = any(node.get("run-through") == "background" for node in content.all("graphic-properties"))
        self._styles = OpenStyles(common.child("styles"), content)
        self.flow.body = self._blocks(content, self._page)
        self._styles = OpenStyles(common)
        self._read_margins(common, pages)

    def _read_margins(self, common: Node, pages: list[Node]) -> None:
        shown = {id(margin) for page in pages for margin in page}
        for node in common.all():
            if margin := _MARGIN.fullmatch(node.tag):
                text = text_of(self._blocks(node, self._page))
                if node.get("display") == "false" or (pages and id(node) not in shown):
                    self.flow.conceal("" if text.strip().isdigit() else text, f"a {margin[1]} that no page shows")
                    node.remove()
                else:
                    self.flow.publish(f"a {margin[1]}", text)

    def _is_unshown(self, node: Node) -> bool:
        """Takes out a comment, a change or something hidden."""
        tag = node.tag
        if tag in ("annotation", "changed-region"):
            author = next(node.all("creator"), Node("")).words()
            text = "\n".join(paragraph.words() for paragraph in node.all("p", "h"))
            self.flow.remark("comment" if tag == "annotation" else "change", author, text)
        elif self._is_hidden(node):
            self.flow.conceal(node.words() or node.get("string-value") or "a drawing" * bool(_SHAPE.fullmatch(tag)))
        else:
            return False
        node.remove()
        return True

    def _is_hidden(self, node: Node) -> bool:
        if node.tag in ("p", "h"):
            return any(self._holds(switch) for switch in _own(node, "hidden-paragraph"))
        if node.tag == "hidden-text" or node.get("display") == "condition":
            return self._holds(node)
        if node.tag == "table":
            return self._styles.of("table", node.get("style-name"), "table").get("display") == "false"
        return node.get("display") == "none" or node.get("visibility") in ("collapse", "filter")

    def _holds(self, switch: Node) -> bool:
        """Conditions are not worked out: one whose outcome is not recorded is taken to hide."""
        self.flow.in_doubt |= not switch.get("is-hidden") and not _ALWAYS.fullmatch(switch.get("condition"))
        return switch.get("is-hidden") != "false"

    def _blocks(self, parent: Node, setting: _Setting) -> list[Paragraph]:
        paragraphs: list[Paragraph] = []
        for node in parent:
            tag, inside = node.tag, setting
            if tag in (TEXT, "math") or tag.endswith(("-source", "-styles")) or self._is_unshown(node):
                continue
            if tag in ("p", "h"):
                paragraphs += self._paragraph(node, setting)
                continue
            if _SHAPE.fullmatch(tag):
                paragraphs += self._shape(node, setting, Paragraph())
                continue
            if tag == "list":
                inside = setting._replace(numbered=self._list(node, setting), depth=setting.depth + 1)
            elif tag == "list-item":
                self._item = setting, int(number(node.get("start-value"))) if node.get("start-value") else None
            elif tag == "list-header":
                self._item = None
            elif tag == "index-body":
                inside = setting._replace(generated=True)
            elif tag in _SHADED:
                paper = filled(self._styles.of(tag, node.get("style-name"), tag), setting.look.paper)
                inside = setting._replace(look=setting.look._replace(paper=paper))
                inside = inside._replace(locked=setting.locked or bool(_CITATION.match(node.get("name").strip())))
            elif tag == "form":
                for control in node.all():
                    for key in ("label", "current-value", "value"):
                        self.flow.publish("a form", control.get(key))
            paragraphs += self._blocks(node, inside)
        return paragraphs

    def _list(self, node: Node, setting: _Setting) -> _List:
        if setting.numbered:
            return _List(node.get("style-name") or setting.numbered.style, setting.numbered.counts)
        style = node.get("style-name")
        if not style and (first := next(node.all("p", "h"), None)):
            style = self._styles.of("paragraph", first.get("style-name"), "").get("list-style-name", "")
        earlier = self._lists.get(("id", node.get("continue-list"))) if node.get("continue-list") else None
        if not earlier and node.get("continue-numbering") == "true":
            earlier = self._lists.get(("style", style))
        found = _List(style, earlier.counts if earlier else {})
        self._lists["style", style] = self._lists["id", node.get("id")] = found
        return found

    def _label(self, node: Node, setting: _Setting) -> str:
        item, self._item = self._item, None
        if item and (numbered := item[0].numbered) and numbered.style:
            depth = min(item[0].depth, MAX_LEVELS - 1)
            return next_label(self._styles.levels(numbered.style), numbered.counts, depth, item[1])
        unlisted = self._styles.of("paragraph", node.get("style-name"), "").get("list-style-name") == ""
        if node.tag != "h" or setting.numbered or unlisted or node.get("is-list-header") == "true":
            return ""
        depth = min(int(number(node.get("outline-level"), 1)), MAX_LEVELS) - 1
        restart = int(number(node.get("start-value"), 1)) if node.get("restart-numbering") == "true" else None
        return next_label(self._styles.levels(""), self._headings, depth, restart)

    def _paragraph(self, node: Node, setting: _Setting) -> list[Paragraph]:
        """The paragraph, and then those of its text boxes."""
        style, styles = node.get("style-name"), self._styles
        paper = filled(styles.of("paragraph", style, "paragraph"), setting.look.paper)
        paper = filled(styles.of("paragraph", style, "graphic"), paper)
        look = styles.look("paragraph", style, Look(paper=paper))
        paragraph = Paragraph(quoted=styles.is_quote(style))
        if not look.hidden:
            paragraph.label = self._label(node, setting)
        outer = self._boxes, self._after_space
        self._boxes, self._after_space = [], True
        self._inline(node, paragraph, setting._replace(look=look))
        boxes = self._boxes
        self._boxes, self._after_space = outer
        paragraph.is_prose = not setting.generated and styles.is_prose(style, paragraph.text)
        if look.hidden and not (paragraph.pieces or boxes or node.words()):
            node.remove()
        return [paragraph, *boxes]

    def _inline(self, parent: Node, paragraph: Paragraph, setting: _Setting) -> None:
        for node in parent:
            tag, look = node.tag, setting.look
            if tag == TEXT:
                text = _LAYOUT.sub(" ", node.text)
                text = text.removeprefix(" ") if self._after_space else text
                self._after_space = text.endswith(" ") if text else self._after_space
                self._text(node, text, paragraph, setting)
            elif tag == "s" and (count := int(node.get("c", "1"))) <= _MAX_SPACES:
                node.tag, self._after_space = TEXT, False
                self._text(node, " " * count, paragraph, setting)
            elif tag == "s" or tag in _CHARACTERS:
                self._after_space = False
                if not self.flow.add(paragraph, Piece(_CHARACTERS.get(tag, " " * _MAX_SPACES)), look):
                    node.remove()
            elif self._is_unshown(node):
                continue
            elif tag in ("span", "a") and not any(_SHAPE.fullmatch(child.tag) for child in node if tag == "a"):
                self.flow.search("a link", node.get("href"))
                look = self._styles.look("text", node.get("style-name"), look) if node.get("style-name") else look
                self._inline(node, paragraph, setting._replace(look=look, link=node if tag == "a" else setting.link))
                if all(child.tag == TEXT and not child.text for child in node):
                    node.remove()
            elif tag in ("note", "a") or _SHAPE.fullmatch(tag):
                self._anchored(node, paragraph, setting)
            elif tag == "number":
                node.remove()
            else:
                self._field(node, paragraph, setting)

    def _text(self, node: Node, text: str, paragraph: Paragraph, setting: _Setting) -> None:
        editable = not (setting.locked or self._citations)
        self.flow.in_doubt |= (
            self._overlaid and setting.look.blends_in and not setting.look.marker and bool(text.strip())
        )
        node.text = self.flow.add(paragraph, Piece(text, node if editable else None, link=setting.link), setting.look)
        self.texts.append(node)

    def _field(self, node: Node, paragraph: Paragraph, setting: _Setting) -> None:
        tag, name = node.tag, node.get("name")
        if tag == "fieldmark-start":  # a field that came from Word
            self._citations.add(tag)
        elif tag == "fieldmark-end":
            self._citations.discard("fieldmark-start")
        elif tag.endswith("mark-start") and _CITATION.match(name):
            self._citations.add(name)
            self.flow.search("a field", name)
        elif tag.endswith("mark-end"):
            self._citations.discard(name)
        elif tag == "conditional-text":
            for branch in (node.get("string-value-if-true"), node.get("string-value-if-false")):
                self.flow.conceal("" if branch.strip() == node.words() else branch)
        elif tag == "hidden-text" and node.get("string-value").strip() != node.words():
            self.flow.conceal(node.get("string-value"))
        elif tag in ("script", "event-listeners", "ruby-text"):
            self.flow.search("a field", node.words())
            return
        self.fields.append(node)
        self._inline(node, paragraph, setting._replace(locked=setting.locked or tag not in ("meta", "content-control")))

    def _anchored(self, node: Node, paragraph: Paragraph, setting: _Setting) -> None:
        self._after_space = False
        if setting.look.hidden:
            self.flow.conceal(node.words() or "a drawing")
            node.remove()
        elif node.tag == "note":
            mark = " ".join(node.child("note-citation").words().split())
            paragraph.add_mark(mark)
            self.flow.add_note(mark, self._blocks(node, self._page))
        else:
            self._boxes += self._shape(node, setting, paragraph)

    def _shape(self, node: Node, setting: _Setting, anchor: Paragraph) -> list[Paragraph]:
        found = self._styles.of("graphic", node.get("style-name"), "graphic")
        paper = filled(found if node.tag == "frame" else {"fill": "solid"} | found, setting.look.paper)
        for child in node:
            self.flow.search("a link", child.get("href") if ":" in child.get("href") else "")
            if child.tag in ("title", "desc"):
                self.flow.search("a picture's description", child.words())
            elif child.tag == "object":
                inner = child.child("math") or self.trees.optional(f"{member(child.get('href'))}/content.xml")
                if inner.tag == "math":
                    anchor.pieces.append(equation(inner))
                elif inner.child("body", "chart"):
                    self.flow.publish("a chart", inner.words())
        return self._blocks(node, _Setting(Look(paper=paper)))


def _own(parent: Node, tag: str) -> list[Node]:
    """Not those of a note or a frame within."""
    within = (found for node in parent if node.tag in ("span", "a") for found in _own(node, tag))
    return [*(node for node in parent if node.tag == tag), *within]


def _pages_shown(common: Node, named: set[str]) -> list[Node]:
    pages = list(common.all("master-page"))
    named = named | {page.get("next-style-name") for page in pages}
    return [page for page in pages if page is pages[0] or page.get("name") in {"Standard", *named}]


def read(data: bytes) -> Extracted:
    with open_trees(data) as trees:
        return OpenReader(trees).flow.extracted()
