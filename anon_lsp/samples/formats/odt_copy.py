"""Writes an OpenDocument text anew, from the parts that showing it needs and no others."""

import re

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.odt import MANIFEST, OpenReader, member
from anon_lsp.samples.formats.pictures import MEDIA_TYPES, bare_picture
from anon_lsp.samples.formats.tree import TEXT, Node, local, serialised

_TYPE = "application/vnd.oasis.opendocument"
_DROPPED = re.compile(
    r"tracked-changes|change(?:-start|-end)?|annotation(?:-end)?|scripts?|event-listeners|forms|desc|soft-page-break"
    r"|(?:variable|user-field|dde-connection)-decls|(?:section|dde|table)-source|font-face-src|fieldmark\w*(?:-\w+)?"
    r"|alphabetical-index-auto-mark-file|hidden-paragraph|image-map"
)
# Fields that work from the document alone. A clean copy has only the result of any other.
_HARMLESS_FIELD = re.compile(
    r"page-(?:number|count)|chapter|sequence|(?:sequence|bookmark|reference|note)-ref|ruby(?:-base)?"
    r"|(?:bookmark|reference-mark)(?:-start|-end)?"
)
_MARK = re.compile(r"(?:bookmark|reference-mark)(?:-start|-end)?")
_DROPPED_ATTRIBUTE = re.compile(
    r"(?:paragraph-)?rsid|(?:language|country|rfc-language-tag)(?:-asian|-complex)?|protection-key[\w-]*|is-hidden"
    r"|about|property|content|datatype"
)
_KNOWN = re.compile(
    r"urn:oasis:names:tc:opendocument:|http://www\.w3\.org/|urn:org:documentfoundation:|http://openoffice\.org/2010/"
)
_WEB = re.compile(r"(?:https?|mailto|tel):|#", re.IGNORECASE)
_LOOSE_SPACES = re.compile(r"((?:^|(?<= )) +)")


class _Copy:
    def __init__(self, reader: OpenReader) -> None:
        self._trees = reader.trees
        self.files = {"mimetype": f"{_TYPE}.text".encode()}
        self._types = {"/": f"{_TYPE}.text"}
        self._names: dict[str, str] = {}
        self._labels: dict[tuple[str, str], str] = {}
        roots = {name: self._trees[name] for name in ("content.xml", "styles.xml") if name in self._trees.names}
        links = [node for root in roots.values() for node in root.all()]
        self._targets = {node.get("ref-name") for node in links}
        self._targets |= {
            member(node.get("href")[1:]).partition("|")[0] for node in links if node.get("href")[:1] == "#"
        }
        for field in reader.fields:
            if not _HARMLESS_FIELD.fullmatch(field.tag):
                field.unwrap()
        for node in reader.texts:
            _spell_spaces(node)
        for name, root in roots.items():
            self._write(name, root)
        manifest = Node("manifest:manifest", {"xmlns:manifest": "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"})
        version = {"manifest:version": roots["content.xml"].get("version", "1.2")}
        manifest.attributes |= version
        for path, media_type in self._types.items():
            entry = {"manifest:full-path": path, "manifest:media-type": media_type}
            manifest.add("manifest:file-entry", entry | (version if path == "/" else {}))
        self.files[MANIFEST] = serialised(manifest)

    def _write(self, name: str, root: Node, folder: str = "") -> None:
        spaces = {local(k): v for node in root.all() for k, v in node.attributes.items() if k.startswith("xmlns:")}
        foreign = {prefix for prefix, address in spaces.items() if not _KNOWN.match(address)}
        _drop_unused_styles(root)
        for node in root.all():
            if node.tag == "control":
                raise UserError("it holds form controls; replace them with text")
            idle = _MARK.fullmatch(node.tag) and node.get("name") not in self._targets
            if idle or _DROPPED.fullmatch(node.tag) or (node.tag == "title" and node.prefix != "chart"):
                node.remove()
            elif node.prefix in foreign:
                node.unwrap()
            elif node.tag == "frame":
                self._choose_picture(node, folder)
            node.attributes = {
                key: value
                for key, value in node.attributes.items()
                if key.startswith("xmlns")
                or not (key.rpartition(":")[0] in foreign or _DROPPED_ATTRIBUTE.fullmatch(local(key)))
            }
            self._relabel(node)
            if node.tag == "binary-data":
                raise UserError("it holds a picture within its markup; save it once in LibreOffice")
            if node.get("href"):
                self._follow(node, folder)
        self.files[name], self._types[name] = serialised(root), "text/xml"

    def _relabel(self, node: Node) -> None:
        """The names of pictures and sections come from files and programs, and ids are drawn at random."""
        named = node.tag in ("section", "a") or (node.prefix == "draw" and bool(node.get("anchor-type")))
        keys = ["name", "chain-next-name"] if named or node.tag in ("frame", "text-box") else []
        keys += ["id", "continue-list"] if node.tag in ("list", "note") else []
        for key in keys:
            if (old := node.get(key)) and old not in self._targets:
                kind = "name" if "name" in key else "id"
                node.replace(key, self._labels.setdefault((kind, old), f"{kind}{len(self._labels) + 1}"))
        if node.tag == "section":
            node.discard("condition", "display")
        elif node.tag == "a":
            node.discard("title")

    def _kind_of(self, node: Node, folder: str) -> str:
        inner = self._trees.optional(member(f"{folder}{node.get('href')}/content.xml"))
        return "formula" if inner.tag == "math" else "chart" if inner.child("body", "chart") else ""

    def _choose_picture(self, frame: Node, folder: str) -> None:
        """A frame holds alternatives. An embedded file gives way to the picture of it."""
        pictures = [node for node in frame if node.tag == "image"]
        for node in frame:
            if node.tag == "object" and (node.child("math") or self._kind_of(node, folder)):
                for picture in pictures:
                    picture.remove()
            elif node.tag in ("object", "object-ole", "plugin", "applet", "floating-frame") and pictures:
                node.remove()
        for picture in pictures[:-1]:
            picture.remove()

    def _follow(self, node: Node, folder: str) -> None:
        address = node.get("href")
        source = member(folder + address)
        if _WEB.match(address) or node.tag == "chart":
            return
        if node.tag == "a":
            node.unwrap()
            return
        if source in self._names:
            pass
        elif node.tag == "object" and (kind := self._kind_of(node, folder)):
            name = self._names[source] = f"Object{len(self._names) + 1}"
            self._types[f"{name}/"] = f"{_TYPE}.{kind}"
            for part in ("content.xml", "styles.xml"):
                if root := self._trees.optional(f"{source}/{part}"):
                    if kind == "formula":  # its annotation is its source, and no comment
                        self.files[f"{name}/{part}"], self._types[f"{name}/{part}"] = serialised(root), "text/xml"
                    else:
                        self._write(f"{name}/{part}", root, f"{source}/")
        elif "image" in node.tag and source in self._trees.names:
            suffix, data = bare_picture(source, self._trees.data(source))
            name = self._names[source] = f"Pictures/image{len(self._names) + 1}{suffix}"
            self.files[name], self._types[name] = data, MEDIA_TYPES[suffix]
        else:
            raise UserError(
                "it shows something that cannot be copied, such as a linked picture; remove or replace that"
            )
        node.replace("href", "../" * bool(folder) + self._names[source])
        node.discard("mime-type")


def _drop_unused_styles(root: Node) -> None:
    """Those that the program made for text that is now gone."""
    used = {value for node in root.all() for key, value in node.attributes.items() if local(key) != "name"}
    for style in root.child("automatic-styles"):
        if style.tag == "style" and style.get("name") not in used:
            style.remove()


def _spell_spaces(node: Node) -> None:
    """A space that opens a text or follows another would not count."""
    pieces = _LOOSE_SPACES.split(node.text)
    if node.tag == TEXT and len(pieces) > 1:
        node.unwrap()
        node.text, node.children = "", []
        for i, piece in enumerate(pieces):
            node.children += [Node("text:s") for _ in piece] if i % 2 else [Node(TEXT, text=piece)]


def files(reader: OpenReader) -> dict[str, bytes]:
    return _Copy(reader).files
