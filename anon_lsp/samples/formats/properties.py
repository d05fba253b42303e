"""The properties of a .docx or .odt file."""

from collections.abc import Iterator

from anon_lsp.samples.formats.archive import Package
from anon_lsp.samples.parts import Part

_PEOPLE = {
    "creator": "Author",
    "initial-creator": "Author",
    "lastModifiedBy": "Last saved by",
    "printed-by": "Printed by",
    "Company": "Company",
    "Manager": "Manager",
}


def read_properties(package: Package, name: str) -> Iterator[Part]:
    for kind, tag, attributes, text in package.events(name):
        if kind == "text" and tag in _PEOPLE and text.strip():
            yield Part("author", f"the “{_PEOPLE[tag]}” property", text.strip())
        elif kind == "text" and text.strip():
            yield Part("other", "the document's properties", text.strip())
        elif kind == "open" and "href" in attributes:
            yield Part("other", "the path of the document's template", attributes["href"])
