"""The XML parts of a package as trees that can be changed and written back with their prefixes as they were."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers import expat

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.archive import BOMB, MAX_UNPACKED_BYTES, open_package, refuse_entities, unpacks_safely
from anon_lsp.text.limits import check_nesting

MAX_NODES = 1_000_000
TEXT, GONE, UNWRAPPED = "#text", "#gone", "#unwrapped"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_VALUE_ESCAPES = _ESCAPES | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d{1,9})?")


def local(name: str) -> str:
    return name.rpartition(":")[2]


def number(value: str | None, default: float = 0) -> float:
    """The figure with which a value begins, as in "12pt"."""
    return float(found[0]) if (found := _NUMBER.match(value or "")) else default


class Node:
    """An element or a text. It is looked up without its prefix, which each program chooses for itself."""

    __slots__ = ("attributes", "children", "name", "tag", "text")

    def __init__(self, name: str, attributes: dict[str, str] | None = None, text: str = "") -> None:
        self.name, self.tag, self.text = name, sys.intern(local(name)), text
        self.attributes = attributes or {}
        self.children: list[Node] = []

    def __iter__(self) -> Iterator["Node"]:
        for child in self.children:
            if child.tag == UNWRAPPED:
                yield from child
            elif child.tag != GONE:
                yield child

    def __bool__(self) -> bool:
        return self.tag != GONE

    @property
    def prefix(self) -> str:
        return self.name.rpartition(":")[0]

    def get(self, name: str, default: str = "") -> str:
        for key, value in self.attributes.items():
            if key.endswith(name) and local(key) == name:
                return value
        return default

    def replace(self, name: str, value: str) -> None:
        self.attributes = {key: value if local(key) == name else old for key, old in self.attributes.items()}

    def discard(self, *names: str) -> None:
        self.attributes = {key: value for key, value in self.attributes.items() if local(key) not in names}

    def child(self, *path: str) -> "Node":
        """Where there is none, an empty node that is false."""
        node = self
        for tag in path:
            node = next((child for child in node if child.tag == tag), None) or Node(GONE)
        return node

    def all(self, *tags: str) -> Iterator["Node"]:
        """This node and those within it, in order. What is removed on the way is not entered."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node.tag in tags if tags else node.tag not in (GONE, UNWRAPPED):
                yield node
            pending += reversed(node.children)

    def words(self) -> str:
        """All the text within, a paragraph to a line."""
        breaks = {"p": "\n", "h": "\n", "br": "\n", "line-break": "\n", "s": " ", "tab": " "}
        return "".join(breaks.get(node.tag, node.text) for node in self.all(TEXT, *breaks)).strip()

    def remove(self) -> None:
        self.tag, self.children, self.text, self.attributes = GONE, [], "", {}

    def unwrap(self) -> None:
        self.tag = UNWRAPPED

    def add(self, name: str, attributes: dict[str, str] | None = None) -> None:
        self.children.append(Node(name, attributes))


def serialised(root: Node) -> bytes:
    out = ['<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n']

    def write(node: Node, declared: dict[str, str]) -> None:
        if node.tag == TEXT:
            out.append(node.text.translate(_ESCAPES))
        elif node.tag == UNWRAPPED:
            declared = declared | {key: value for key, value in node.attributes.items() if key.startswith("xmlns")}
            for child in node.children:
                write(child, declared)
        elif node:
            values = (f' {k}="{v.translate(_VALUE_ESCAPES)}"' for k, v in (declared | node.attributes).items())
            out.append(f"<{node.name}{''.join(values)}{'>' if node.children else '/>'}")
            for child in node.children:
                write(child, {})
            if node.children:
                out.append(f"</{node.name}>")

    write(root, {})
    return "".join(out).encode()


class Trees:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._trees: dict[str, Node] = {}
        self._nodes = self._bytes = 0
        self.names = dict.fromkeys(sorted(archive.namelist()))

    def data(self, name: str) -> bytes:
        entry = self._archive.getinfo(name)
        self._bytes += entry.file_size
        if self._bytes > MAX_UNPACKED_BYTES or not unpacks_safely([entry]):
            raise UserError(BOMB)
        return self._archive.read(name)

    def optional(self, name: str) -> Node:
        return self[name] if name in self.names else Node(GONE)

    def __getitem__(self, name: str) -> Node:
        if name not in self._trees:
            self._trees[name] = self._parse(self.data(name))
        return self._trees[name]

    def _parse(self, data: bytes) -> Node:
        stack = [Node("")]

        def append(node: Node) -> Node:
            self._nodes += 1
            if self._nodes > MAX_NODES:
                raise UserError(f"it holds more than {MAX_NODES:,} pieces of markup")
            stack[-1].children.append(node)
            return node

        def opened(name: str, attributes: dict[str, str]) -> None:
            check_nesting(len(stack))
            stack.append(append(Node(name, attributes)))

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = opened
        parser.EndElementHandler = lambda _: stack.pop()
        parser.CharacterDataHandler = lambda text: append(Node(TEXT, text=text))
        parser.EntityDeclHandler = refuse_entities
        parser.Parse(data, True)
        return stack[0].children[0]


@contextmanager
def open_trees(data: bytes) -> Iterator[Trees]:
    with open_package(data), zipfile.ZipFile(io.BytesIO(data)) as archive:
        yield Trees(archive)
