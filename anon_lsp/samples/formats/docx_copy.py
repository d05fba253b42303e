"""Writes a Word document anew, from the parts that showing it needs and no others."""

import posixpath
import re
from collections import Counter

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.docx import Relation, WordReader, relations, relations_of
from anon_lsp.samples.formats.pictures import MEDIA_TYPES, bare_picture
from anon_lsp.samples.formats.tree import TEXT, Node, local, serialised

_SCHEMAS = "http://schemas.openxmlformats.org"
_OFFICE = "application/vnd.openxmlformats-officedocument"
# By the kind of relation that leads to it: a part's name in the copy, and its content type.
_PARTS = {
    "officeDocument": ("word/document.xml", "wordprocessingml.document.main"),
    **{k: (f"word/{k}.xml", f"wordprocessingml.{k}") for k in ("styles", "numbering", "settings")},
    **{k: (f"word/{k}.xml", f"wordprocessingml.{k}") for k in ("footnotes", "endnotes")},
    **{k: (f"word/{k}{{}}.xml", f"wordprocessingml.{k}") for k in ("header", "footer")},
    "theme": ("word/theme/theme{}.xml", "theme"),
    "chart": ("word/charts/chart{}.xml", "drawingml.chart"),
    "chartUserShapes": ("word/drawings/drawing{}.xml", "drawingml.chartshapes"),
    "diagramData": ("word/diagrams/data{}.xml", "drawingml.diagramData"),
    "diagramLayout": ("word/diagrams/layout{}.xml", "drawingml.diagramLayout"),
    "diagramQuickStyle": ("word/diagrams/quickStyle{}.xml", "drawingml.diagramStyle"),
    "diagramColors": ("word/diagrams/colors{}.xml", "drawingml.diagramColors"),
    "diagramDrawing": ("word/diagrams/drawing{}.xml", "application/vnd.ms-office.drawingml.diagramDrawing"),
}
_STORIES = ("officeDocument", "header", "footer", "footnotes", "endnotes")
_SETTINGS = {"defaultTabStop", "evenAndOddHeaders", "mirrorMargins", "gutterAtTop", "autoHyphenation", "compat"}
_SETTINGS |= {"displayBackgroundShape", "footnotePr", "endnotePr", "mathPr", "clrSchemeMapping"}
_DROPPED = re.compile(
    r"comment(?:Range\w+|Reference)|(?:move|customXml)\w+Range\w+|perm(?:Start|End)|proofErr|lastRenderedPageBreak"
    r"|rsids?|nsid|tmpl|lang|latentStyles|(?:sdt|sdtEnd|smartTag|customXml)Pr|printerSettings|divId|fldData|extLst"
    r"|OLEObject|objectEmbed|objectLink|control|externalData|tblCaption|tblDescription|helpText|statusText"
    r"|(?:entry|exit)Macro|aliases|signatureline|pivotSource|hlinkHover"
)
_UNWRAPPED = ("sdt", "sdtContent", "smartTag", "customXml")
_DROPPED_ATTRIBUTE = re.compile(
    r"rsid\w*|descr|title|alt|tooltip|gfxdata|href|althref|durableId|anchorId|editId|tplc|docLocation"
)
_NAMED = ("docPr", "cNvPr", "theme", "clrScheme", "fontScheme", "fmtScheme")
_STYLE_LINKS = ("pStyle", "rStyle", "tblStyle", "numStyleLink", "styleLink", "basedOn", "link", "next")
_WEB = re.compile(r"(?:https?|mailto|tel):", re.IGNORECASE)
# The markup that lays a page out. Extensions that a program may ignore, where ids and the like are kept, are not in it.
_KNOWN = re.compile(
    r"http://(?:schemas\.openxmlformats\.org|purl\.oclc\.org/ooxml)/|urn:schemas-microsoft-com:"
    r"|http://schemas\.microsoft\.com/office/(?:word/2010/wordprocessing(?:Shape|Group|Canvas|Drawing)"
    r"|drawing/2008/diagram|drawing/2014/chartex|drawing/2007/8/2/chart)$"
)


class _Copy:
    def __init__(self, reader: WordReader) -> None:
        self._trees, self._reader = reader.trees, reader
        self.files: dict[str, bytes] = {}
        self._names: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._types = Node("Types", {"xmlns": f"{_SCHEMAS}/package/2006/content-types"})
        relationships = "application/vnd.openxmlformats-package.relationships+xml"
        self._types.add("Default", {"Extension": "rels", "ContentType": relationships})
        self._styles_used: set[str] = set()
        stories = [self._trees[n] for n in self._trees.names if re.fullmatch(r"word/[^/]+\.xml", n) or n == reader.main]
        nodes = [node for root in stories for node in root.all("hyperlink", "fldSimple", "instrText")]
        self._targets = set(
            re.findall(r'[^\s"]+', " ".join(n.get("anchor") + n.get("instr") + n.words() for n in nodes))
        )
        self._bookmarks = {
            n.get("id") for r in stories for n in r.all("bookmarkStart") if n.get("name") in self._targets
        }
        self._relate("", {"rId1": _relation("officeDocument", reader.main)})
        self.files = {"[Content_Types].xml": serialised(self._types), **dict(sorted(self.files.items()))}

    def _relate(self, name: str, kept: dict[str, Relation]) -> None:
        root = Node("Relationships", {"xmlns": f"{_SCHEMAS}/package/2006/relationships"})
        for key, relation in kept.items():
            if relation.external:
                target = {"Target": relation.target, "TargetMode": "External"}
            else:
                target = {"Target": posixpath.relpath(f"/{self._part(relation)}", f"/{posixpath.dirname(name)}")}
            root.add("Relationship", {"Id": key, "Type": relation.address, **target})
        if kept:
            self.files[relations_of(name)] = serialised(root)

    def _part(self, relation: Relation) -> str:
        kind, source = relation.kind, relation.target
        if source in self._names:
            return self._names[source]
        self._counts[kind] += 1
        if kind == "image":
            suffix, data = bare_picture(source, self._trees.data(source))
            name, content_type = f"word/media/image{self._counts[kind]}{suffix}", MEDIA_TYPES[suffix]
            self._names[source], self.files[name] = name, data
        else:
            name, content_type = _PARTS[kind]
            name = self._names[source] = name.format(self._counts[kind])
            content_type = f"{content_type}+xml" if "/" in content_type else f"{_OFFICE}.{content_type}+xml"
            self._write(kind, source, name)
        self._types.add("Override", {"PartName": f"/{name}", "ContentType": content_type})
        return name

    def _write(self, kind: str, source: str, name: str) -> None:
        root, known = self._trees[source], relations(self._trees, source)
        if kind == "settings":
            root.children = [child for child in root if child.tag in _SETTINGS]
        elif kind == "styles":
            self._drop_unused_styles(root)
        kept = self._scrub(root, known)
        if kind in _STORIES:
            _repair(root)
        self._styles_used |= {node.get("val") for node in root.all(*_STYLE_LINKS)}
        self.files[name] = serialised(root)
        if kind == "officeDocument":
            kept |= {key: relation for key, relation in known.items() if relation.kind == "diagramDrawing"}
            # Styles come last, when it is known which are used.
            for implied in ("footnotes", "endnotes", "numbering", "settings", "theme", "styles"):
                if (target := self._reader.name_of(implied)) in self._trees.names:
                    key = next((k for k, r in known.items() if r.kind == implied), f"rId{implied}")
                    kept[key] = known.get(key, _relation(implied, target))
        self._relate(name, kept)

    def _drop_unused_styles(self, root: Node) -> None:
        styles = {style.get("styleId"): style for style in root.all("style")}
        wanted = [key for key, style in styles.items() if key in self._styles_used or style.get("default")]
        while wanted:
            if style := styles.pop(wanted.pop(), None):
                wanted += (link.get("val") for link in style.all(*_STYLE_LINKS))
        for style in styles.values():
            style.remove()

    def _scrub(self, root: Node, known: dict[str, Relation]) -> dict[str, Relation]:
        """Returns the relations that what is left relies on."""
        spaces = {local(k): v for node in root.all() for k, v in node.attributes.items() if k.startswith("xmlns:")}
        foreign = {prefix for prefix, address in spaces.items() if not _KNOWN.match(address)} - {root.prefix}
        pointing = {prefix for prefix, address in spaces.items() if address.endswith("/relationships")}
        kept = {}
        for node in root.all():
            tag = node.tag
            if tag in ("altChunk", "subDoc", "contentPart"):
                raise UserError("it holds ink or text from another file; remove that, or paste it in as text")
            if node.prefix in foreign and (node.words() or node.attributes.keys() & {f"{p}:id" for p in pointing}):
                node.unwrap()
            elif node.prefix in foreign or (_DROPPED.fullmatch(tag) and not node.child("ext", "dataModelExt")):
                node.remove()
            elif tag in _UNWRAPPED:
                node.unwrap()
            elif tag.startswith("bookmark") and node.get("id") not in self._bookmarks:
                node.remove()
            node.attributes = {
                key: value
                for key, value in node.attributes.items()
                if key.startswith("xmlns")
                or not (key.rpartition(":")[0] in foreign or _DROPPED_ATTRIBUTE.fullmatch(local(key)))
            }
            if tag in _NAMED:
                node.replace("name", "")
                if tag == "docPr":
                    self._counts[tag] += 1
                    node.replace("id", str(self._counts[tag]))
                    node.replace("name", f"Object {self._counts[tag]}")
            elif tag == "ffData":
                node.child("name").remove()
            for key, value in list(node.attributes.items()):
                points = value and (key.rpartition(":")[0] in pointing or local(key) == "relid")
                if points and (relation := _followed(node, key, known.get(value))):
                    kept[value] = relation
        return kept


def _followed(node: Node, key: str, relation: Relation | None) -> Relation | None:
    if relation and (_WEB.match(relation.target) if relation.external else relation.kind in (*_PARTS, "image")):
        return relation
    if relation and relation.kind != "hyperlink" and not (local(key) == "link" and node.get("embed")):
        raise UserError("it shows something that cannot be copied, such as a linked picture; remove or replace that")
    node.attributes.pop(key, None)
    if node.tag == "hyperlink":
        node.unwrap()
    return None


def _relation(kind: str, target: str) -> Relation:
    return Relation(kind, target, False, f"{_SCHEMAS}/officeDocument/2006/relationships/{kind}")


def _repair(root: Node) -> None:
    """Word refuses a table without rows or a cell without a paragraph, and an empty run shows where text was."""
    for node in root.all("t", "instrText"):
        if node.prefix == root.prefix:
            node.attributes["xml:space"] = "preserve"
    for node in reversed(
        list(root.all("t", "r", "tr", "tbl", "tc", "txbxContent", "hdr", "ftr", "footnote", "endnote"))
    ):
        tags = [child.tag for child in node if child.tag != TEXT and not child.tag.startswith("bookmark")]
        if node.prefix != root.prefix:
            continue
        if node.tag in ("t", "r", "tr", "tbl"):
            if not any(child.text for child in node if node.tag == "t") and all(
                tag.endswith(("Pr", "PrEx", "Grid")) for tag in tags
            ):
                node.remove()
        elif tags[-1:] != ["p"]:
            node.add(f"{node.prefix}:p")


def files(reader: WordReader) -> dict[str, bytes]:
    return _Copy(reader).files
