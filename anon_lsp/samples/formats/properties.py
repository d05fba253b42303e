"""The properties of a document that name a person or their employer."""

from collections.abc import Iterator

from anon_lsp.samples.formats.tree import TEXT, Node
from anon_lsp.samples.parts import Part

# As .docx, .odt and RTF call them.
PEOPLE = {
    "creator": "Author",
    "initial-creator": "Author",
    "author": "Author",
    "lastmodifiedby": "Last saved by",
    "operator": "Last saved by",
    "printed-by": "Printed by",
    "company": "Company",
    "manager": "Manager",
}


def person(key: str, name: str) -> Part:
    return Part("author", f"the “{PEOPLE[key]}” property", name)


def read_properties(root: Node) -> Iterator[Part]:
    for node in root.all():
        text = "".join(child.text for child in node if child.tag == TEXT).strip()
        key = node.get("name", node.tag).lower()
        if text:
            yield person(key, text) if key in PEOPLE else Part("other", "the document's properties", text)
