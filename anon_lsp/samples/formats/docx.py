"""Word documents, as they read with every tracked change accepted.

Reading takes out of the trees whatever is not shown, which is where a clean copy starts from.
"""

import posixpath
import re
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from anon_lsp.samples.formats.docx_styles import FORMS, Setting, WordStyles, is_on, merged, shaded
from anon_lsp.samples.formats.equations import equation
from anon_lsp.samples.formats.flow import Flow, Paragraph, Piece, symbol, text_of
from anon_lsp.samples.formats.look import WHITE, Colour, Look, colour
from anon_lsp.samples.formats.numbering import numeral
from anon_lsp.samples.formats.properties import read_properties
from anon_lsp.samples.formats.tree import TEXT, Node, Trees, number, open_trees
from anon_lsp.samples.parts import Extracted, Part
from anon_lsp.text.limits import check_nesting

_MAIN = re.compile(r"word/document\d*\.xml")
_MARGINS = re.compile(r"word/(header|footer)\d*\.xml")
_FIGURES = re.compile(r"word/(?:charts/chart|diagrams/data)[^/]*\.xml")
_REFORMATTING = re.compile(r"\w*(?:Pr|PrEx|Grid|numbering)Change|cellIns|cellMerge")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object")
_LINE_ENDS = str.maketrans("\r\n", "  ")
# Fields that work from the document alone. A clean copy has only the result of any other.
_HARMLESS_FIELD = re.compile(
    r"\s*(?:(?:PAGE|NUMPAGES|SECTION|SECTIONPAGES|PAGEREF|NOTEREF|REF|SEQ|TOC|STYLEREF|SYMBOL|EQ|LISTNUM|AUTONUM\w*"
    r'|FORMCHECKBOX)\b|HYPERLINK\s+(?:\\l|"?(?:https?|mailto):))',
    re.IGNORECASE,
)


class Relation(NamedTuple):
    kind: str
    target: str  # a part's name, or an address
    external: bool
    address: str  # of the kind


def relations_of(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def relations(trees: Trees, name: str) -> dict[str, Relation]:
    found = {}
    for node in trees.optional(relations_of(name)):
        target, external = node.get("Target"), node.get("TargetMode") == "External"
        if not external:
            target = posixpath.normpath(posixpath.join("/", posixpath.dirname(name), unquote(target))).lstrip("/")
        found[node.get("Id")] = Relation(node.get("Type").rpartition("/")[2], target, external, node.get("Type"))
    return found


@dataclass
class _Field:
    code: list[str] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    shows_result: bool = False
    is_link: bool = False
    is_harmless: bool = True


class WordReader:
    def __init__(self, trees: Trees) -> None:
        self.trees, self.flow = trees, Flow()
        named = (relation.target for relation in relations(trees, "").values() if relation.kind == "officeDocument")
        self.main = next(named, None) or next(filter(_MAIN.fullmatch, trees.names), "word/document.xml")
        self._relations = relations(trees, self.main)
        self._styles = WordStyles(self._part("styles"), self._part("numbering"))
        self._fields: list[_Field] = []
        self._cited: list[tuple[str, str, str]] = []  # the kind, id and mark of each note
        self._note_counts = {"footnote": 0, "endnote": 0}
        self._boxes: list[Paragraph] = []
        document = trees[self.main]
        self._page = Setting(colour(document.child("background").get("color")) or WHITE)
        self._last_section = document.child("body", "sectPr")
        self.flow.body = self._story(document)
        self._read_notes()
        self._read_margins(document)
        self._read_the_rest()

    def name_of(self, kind: str) -> str:
        return next((r.target for r in self._relations.values() if r.kind == kind), f"word/{kind}.xml")

    def _part(self, kind: str) -> Node:
        return self.trees.optional(self.name_of(kind))

    def _story(self, root: Node) -> list[Paragraph]:
        self._accept_changes(root)
        behind = any(node.get("behindDoc") == "1" or "z-index:-" in node.get("style") for node in root.all())
        paragraphs = self._blocks(root, self._page._replace(overlaid=behind))
        while self._fields:
            self._fields[-1].is_harmless = False
            self._end_field()
        return paragraphs

    def _read_notes(self) -> None:
        notes = {(kind, note.get("id")): note for kind in self._note_counts for note in self._part(f"{kind}s")}
        for kind, key, mark in sorted(self._cited, key=lambda cited: cited[0] == "endnote"):
            if note := notes.pop((kind, key), None):
                self.flow.add_note(mark, self._story(note))
        for note in notes.values():
            if note.get("type", "normal") == "normal":
                self.flow.conceal(note.words(), "a note that nothing refers to")
                note.remove()
            else:
                self.flow.publish("the line above the notes", text_of(self._story(note)))

    def _read_margins(self, document: Node) -> None:
        sections = list(document.all("sectPr"))
        shown = {
            "first": any(is_on(section.child("titlePg")) for section in sections),
            "even": is_on(self._part("settings").child("evenAndOddHeaders")),
        }
        margins = {name: found[1] for name in self.trees.names if (found := _MARGINS.fullmatch(name))}
        margins |= {r.target: r.kind for r in self._relations.values() if r.kind in ("header", "footer")}
        used = set()
        for reference in document.all("headerReference", "footerReference"):
            if shown.get(reference.get("type"), True) and reference.get("id") in self._relations:
                used.add(self._relations[reference.get("id")].target)
            else:
                reference.remove()
        for name, kind in margins.items():
            text = text_of(self._story(self.trees.optional(name)))
            if name in used:
                self.flow.publish(f"a {kind}", text)
            elif not text.strip().isdigit():
                self.flow.conceal(text, f"a {kind} that no page shows")

    def _read_the_rest(self) -> None:
        for comment in self._part("comments").all("comment"):
            self.flow.remark("comment", comment.get("author"), comment.words())
        for person in self._part("people").all("person"):
            self.flow.parts.append(Part("author", "the list of reviewers", person.get("author")))
        for kind in ("styles", "numbering"):
            self._accept_changes(self._part(kind))
        for name in self.trees.names:
            if name.startswith("docProps/") and name.endswith(".xml"):
                self.flow.parts += read_properties(self.trees[name])
            elif _FIGURES.fullmatch(name):
                self.flow.publish("a chart or diagram", "\n\n".join(p.words() for p in self.trees[name].all("p")))
            elif name.endswith(".rels"):
                for node in self.trees[name]:
                    if node.get("TargetMode") == "External":
                        self.flow.search("a link or the path of a template", node.get("Target"))

    def _accept_changes(self, root: Node) -> None:
        for node in root.all():
            if node.tag in ("ins", "del", "moveFrom", "moveTo", "cellDel") or _REFORMATTING.fullmatch(node.tag):
                self.flow.remark("change", node.get("author"))
        for node in root.all():
            self._join_paragraphs(node)
            if node.tag in ("del", "moveFrom", "delText") or node.child("trPr", "del") or node.child("tcPr", "cellDel"):
                self.flow.search("deleted text", node.words())
                node.remove()
            elif node.tag in ("ins", "moveTo"):
                node.unwrap()
            elif _REFORMATTING.fullmatch(node.tag):
                node.remove()
            elif node.tag == "AlternateContent":
                _keep_one_branch(node)

    def _join_paragraphs(self, parent: Node) -> None:
        """One whose mark was deleted runs on into the next."""
        carried: list[Node] = []
        for node in parent:
            if node.tag in ("tbl", "sdt"):
                carried = []
            elif node.tag == "p":
                mark = node.child("pPr", "rPr")
                if mark.child("del") or mark.child("moveFrom"):
                    carried.append(node)
                elif carried:
                    content = [child for p in (*carried, node) for child in p if child.tag != "pPr"]
                    node.children = [node.child("pPr"), *content]
                    while carried:
                        carried.pop().remove()

    def _blocks(self, parent: Node, setting: Setting) -> list[Paragraph]:
        paragraphs: list[Paragraph] = []
        for node in parent:
            if node.tag == "p":
                paragraphs += self._paragraph(node, setting)
            elif node.tag == "tbl":
                paragraphs += self._table(node, setting)
            elif node.tag == "altChunk":
                why = "Word merges it in when the document is opened, so save the document once in Word."
                self.flow.parts.append(Part("unexamined", "text imported from another file", why))
            elif node.tag == "r":
                stray = Node("p")
                stray.children = [node]
                paragraphs += self._paragraph(stray, setting)
            else:
                paragraphs += self._blocks(node, setting)
        return paragraphs

    def _table(self, table: Node, setting: Setting) -> list[Paragraph]:
        paragraphs, rows = [], _nearest(table, "tr")
        for y, row in enumerate(rows):
            height = row.child("trPr", "trHeight")
            flat = height.get("hRule") == "exact" and 0 < number(height.get("val")) < 60
            if is_on(row.child("trPr", "hidden")) or (flat and row.words()):
                self.flow.conceal(row.words())
                row.remove()
            cells = _nearest(row, "tc")
            for x, cell in enumerate(cells):
                inside = self._styles.in_cell(table.child("tblPr"), cell, (y, len(rows)), (x, len(cells)), setting)
                paragraphs += self._blocks(cell, inside)
        return paragraphs

    def _paragraph(self, node: Node, setting: Setting) -> list[Paragraph]:
        """The paragraph, and then those of its text boxes."""
        style = self._styles.chosen(node.child("pPr", "pStyle").get("val"), "paragraph")
        found = merged(setting.table, "pPr") | self._styles.of(style, "pPr") | merged([node], "pPr")
        setting = setting._replace(style=style, paper=shaded(found.get("shd"), setting.paper))
        paragraph, outer_boxes, self._boxes = Paragraph(quoted=self._styles.is_quote(style)), self._boxes, []
        self._inline(node, paragraph, setting)
        boxes, self._boxes = self._boxes, outer_boxes
        paragraph.is_prose = self._styles.is_prose(style, paragraph.text)
        if paragraph.pieces or not self._styles.look(node.child("pPr", "rPr"), setting).hidden:
            paragraph.label = self._styles.label(node, style)
        elif not node.words() and not any(node.all("sectPr", "fldChar", "bookmarkStart", *_DRAWINGS)):
            node.remove()
        return [paragraph, *boxes]

    def _inline(self, parent: Node, paragraph: Paragraph, setting: Setting, look: Look | None = None) -> None:
        """`look` is that of the run that we are in."""
        for node in parent:
            tag = node.tag
            if tag == "r":
                self._inline(node, paragraph, setting, self._styles.look(node.child("rPr"), setting))
            elif tag == "hyperlink":
                self._inline(node, paragraph, setting._replace(link=node), look)
            elif tag == "fldSimple":
                self.flow.search("a field", node.get("instr"))
                self._inline(node, paragraph, setting._replace(locked=True), look)
                if not _HARMLESS_FIELD.match(node.get("instr")):
                    node.unwrap()
            elif tag == "oMath":
                self._equation(node, paragraph, setting)
            elif tag == "p":
                self._boxes += self._paragraph(node, setting)
            elif not tag.endswith("Pr") and not (look and self._in_run(node, paragraph, setting, look)):
                self._inline(node, paragraph, setting, look)

    def _equation(self, node: Node, paragraph: Paragraph, setting: Setting) -> None:
        for run in node.all("r"):
            if any(self._styles.look(part, setting).unseen for part in run if part.tag == "rPr"):
                self.flow.conceal(run.words())
                run.remove()
        if node.words():
            paragraph.pieces.append(equation(node))

    def _in_run(self, node: Node, paragraph: Paragraph, setting: Setting, look: Look) -> bool:
        """Reads a part of a run, if it is of a known kind."""
        tag, coding = node.tag, next((f for f in reversed(self._fields) if not f.shows_result), None)
        if tag == "fldChar":
            self._field_mark(node, paragraph, look)
        elif tag == "instrText" or (coding and tag == "t"):
            code = "".join(text.text for text in node)
            if coding:
                coding.code.append(code)
                coding.nodes.append(node)
            else:
                self.flow.search("a field", code)
                node.remove()
        elif tag == "t":
            locked = setting.locked or not all(f.is_link for f in self._fields)
            link = setting.link or (self._fields[-1].nodes[0] if self._fields else None)
            self.flow.in_doubt |= setting.overlaid and look.blends_in and not look.marker and bool(node.words())
            for text in node.all(TEXT):
                piece = Piece(text.text.translate(_LINE_ENDS), None if locked else text, link=link)
                if look.symbols:
                    piece = Piece("".join(c if 0xFF < ord(c) < 0xF000 else symbol(ord(c)) for c in piece.text))
                if (kept := self.flow.add(paragraph, piece, look)) != piece.text or piece.node:
                    text.text = kept
        elif tag in _CHARACTERS or tag == "sym":
            character = _CHARACTERS.get(tag) or _symbol(node)
            if self.flow.add(paragraph, Piece(character), look._replace(ink=None, marker=None)) != character:
                node.remove()
        elif tag in ("footnoteReference", "endnoteReference"):
            self._cite(node, paragraph, look)
        elif tag in _DRAWINGS:
            self._drawing(node, setting, look.hidden)
        else:
            return False
        return True

    def _field_mark(self, node: Node, paragraph: Paragraph, look: Look) -> None:
        kind = node.get("fldCharType")
        if kind == "begin":
            if self._fields and not self._fields[-1].shows_result:
                self._fields[-1].is_harmless = False
            self._fields.append(_Field(is_harmless=not look.hidden and all(f.shows_result for f in self._fields)))
            check_nesting(len(self._fields))
            if choices := node.child("ffData", "ddList"):
                entries = [entry.get("val") for entry in choices.all("listEntry")]
                chosen = int(number(choices.child("result").get("val")))
                _become_text(node, self.flow.add(paragraph, Piece("".join(entries[chosen : chosen + 1])), look))
                node = Node("")
        if not self._fields:
            node.remove()
            return
        current = self._fields[-1]
        current.nodes.append(node)
        if kind == "separate":
            current.shows_result, current.is_link = True, "".join(current.code).lstrip().startswith("HYPERLINK")
        elif kind == "end":
            self._end_field()

    def _end_field(self) -> None:
        ended = self._fields.pop()
        code = "".join(ended.code)
        self.flow.search("a field", code)
        if not (ended.is_harmless and _HARMLESS_FIELD.match(code)):
            for node in ended.nodes:
                node.remove()

    def _cite(self, node: Node, paragraph: Paragraph, look: Look) -> None:
        kind, mark = node.tag.removesuffix("Reference"), ""
        if look.hidden:
            node.remove()
            return
        if node.get("customMarkFollows") not in ("1", "true", "on"):
            rules = self._last_section.child(f"{kind}Pr")
            form = FORMS.get(rules.child("numFmt").get("val", "lowerRoman" if kind == "endnote" else ""), "1")
            mark = numeral(int(number(rules.child("numStart").get("val"), 1)) + self._note_counts[kind], form)
            self._note_counts[kind] += 1
            paragraph.add_mark(mark)
        self._cited.append((kind, node.get("id"), mark))

    def _drawing(self, node: Node, setting: Setting, hidden: bool = False) -> None:
        facts = node.child("docPr") or node.child("nvPicPr", "cNvPr") or node.child("cNvPr")
        if hidden or facts.get("hidden") in ("1", "true") or "visibility:hidden" in node.get("style").replace(" ", ""):
            self.flow.conceal(node.words() or "a drawing", "a hidden drawing")
            node.remove()
        elif node.tag == "txbxContent":
            fields, self._fields = self._fields, []
            self._boxes += self._blocks(node, Setting(setting.paper, overlaid=setting.overlaid))
            self._fields = fields + self._fields
        elif node.tag == "txBody":
            self.flow.publish("a drawing", node.words())
        else:
            self.flow.search("a picture's description", node.get("descr"))
            self.flow.publish("a watermark or WordArt", node.get("string"))
            if node.child("txbx") or node.child("textbox"):
                setting = setting._replace(paper=_fill(node, setting.paper))
            for child in node:
                self._drawing(child, setting._replace(overlaid=True) if node.tag in ("wgp", "group") else setting)


def _nearest(parent: Node, tag: str) -> list[Node]:
    return [found for node in parent for found in ([node] if node.tag == tag else _nearest(node, tag))]


def _keep_one_branch(node: Node) -> None:
    """Each holds the same thing, for programs of different ages."""
    choice, fallback = node.child("Choice"), node.child("Fallback")
    kept = fallback if fallback and (not choice or any(choice.all("symEx", "contentPart", "model3d"))) else choice
    node.children = [kept]
    if kept is fallback:
        kept.unwrap()
        node.unwrap()


def _become_text(node: Node, text: str) -> None:
    node.name, node.tag, node.attributes, node.children = f"{node.prefix}:t", "t", {}, [Node(TEXT, text=text)]


def _symbol(node: Node) -> str:
    code = int(node.get("char", "20"), 16) & 0xFFFF
    if node.get("font") == "Symbol":
        return symbol(code)
    return chr(code) if 0x100 <= code < 0xD800 else "▪"


def _fill(shape: Node, behind: Colour | None) -> Colour | None:
    drawn = shape.child("spPr")
    if not drawn:
        return behind if shape.get("filled") in ("f", "false") else colour(shape.get("fillcolor", "white"))
    if solid := drawn.child("solidFill"):
        scheme = solid.child("schemeClr")
        plain = scheme.get("val") in ("bg1", "lt1") and not scheme.children
        return WHITE if plain else colour(solid.child("srgbClr").get("val"))
    patterned = any(drawn.all("gradFill", "blipFill", "pattFill", "grpFill"))
    by_style = not drawn.child("noFill") and shape.child("style", "fillRef").get("idx", "0") != "0"
    return None if patterned or by_style else behind


def read(data: bytes) -> Extracted:
    with open_trees(data) as trees:
        return WordReader(trees).flow.extracted()
