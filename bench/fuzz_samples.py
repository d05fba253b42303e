"""Fuzzes the readers of documents, mail and profiles, and the leak finder. Needs `pip install atheris`.

    python -m bench.fuzz_samples TARGET -max_total_time=60

Any error but a UserError is a finding, and so is an input that takes ten seconds.
"""

import random
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["anon_lsp.samples", "anon_lsp.review.leaks", "anon_lsp.profile", "email"]):
    from anon_lsp.errors import UserError
    from anon_lsp.profile import store
    from anon_lsp.review.leaks.finder import LeakFinder
    from anon_lsp.samples import documents
    from anon_lsp.samples.containers.walk import parts_of_document, parts_within_text
    from anon_lsp.samples.formats import docx, odt, pdf_objects, rtf
    from anon_lsp.samples.parts import Embedded, Extracted
    from anon_lsp.text.syntaxes import SYNTAXES
    from tests.profile.test_store import PROFILE
    from tests.review.leaks.test_in_source import PLAIN
    from tests.samples import writing
    from tests.samples.containers.packing import PLANTERS, WRAPPERS
    from tests.samples.test_documents import SAVED
    from tests.samples.test_mail import MESSAGES

FINDER = LeakFinder((), ["Zoë Doe"], ["night owl"])


def fuzz(name: str, scratch: Path) -> None:
    def read_mail(data: bytes) -> None:
        writing.gather(writing.write(scratch, {"a.mbox": data}) / "a.mbox")

    def load_profile(data: bytes) -> None:
        store.load(writing.write(scratch, {"profile": data}) / "profile")

    def find_leaks(data: bytes) -> None:
        source = data.decode(errors="ignore")
        for leak in FINDER.in_source(source, SYNTAXES[len(data) % len(SYNTAXES)]):
            assert 0 <= leak.span.start < leak.span.end <= len(source)

    def walk(data: bytes) -> None:
        parts_of_document(b"", Extracted("", embedded=(Embedded("a file", data, "text"),)))

    def planted(*suffixes: str) -> list[bytes]:
        planters = (plant for name, plant in PLANTERS.items() if name.endswith(suffixes))
        return [plant("to a@example.org", random.Random(0)) for plant in planters]

    # The fuzzer sees only this process.
    documents.read_isolated = lambda reader, data: (rtf if reader == "rtf" else pdf_objects).read(data)
    store.save(PROFILE, scratch / "profile")
    # Mutations seldom get past a zip's checksums, so the XML within has targets of its own.
    word = '<w:ins w:author="a"/><w:r><w:vanish/><w:tab/></w:r>' + writing.word_paragraph("Text.", "Quote")
    open_text = '<p style-name="a"><note><p>b<s c="2"/></p></note><annotation><creator>c</creator></annotation></p>'
    targets: dict[str, tuple[Callable[[bytes], object], list[bytes]]] = {
        "zip": (docx.read, [SAVED["A.DOCX"], writing.zipped({"word/document.xml": "<a/>"}, zipfile.ZIP_STORED)]),
        "docx": (lambda data: docx.read(writing.docx(data.decode(errors="ignore"))), [word.encode()]),
        "odt": (lambda data: odt.read(writing.odt(data.decode(errors="ignore"))), [open_text.encode()]),
        "rtf": (rtf.read, [SAVED["a.rtf"].encode(), rb"{\rtf1{\info{\author a}}\uc1\u233?{\deleted b}\cell}"]),
        "pdf": (pdf_objects.read, [SAVED["gaps.pdf"], *planted(".pdf")]),
        "walk": (
            walk,
            [*planted(".docx", ".png", ".jpg", ".gif", ".doc"), *(w(word.encode()) for w in WRAPPERS.values())],
        ),
        "xml": (walk, [f"<a>{word}{open_text}<!-- d --></a>".encode(), b'<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>']),
        "mime": (lambda data: parts_within_text(data.decode(errors="ignore"), "mail"), planted(".eml")),
        "mail": (read_mail, [writing.mbox([mail]) for mail in MESSAGES.values()]),
        "profile": (load_profile, [(scratch / "profile").read_bytes()]),
        "leaks": (find_leaks, [example.encode() for examples in PLAIN.values() for example in examples]),
    }
    read, seeds = targets[name]

    def one_input(data: bytes) -> None:
        with suppress(UserError):
            read(data)

    corpus = writing.write(scratch / "seeds", {str(number): seed for number, seed in enumerate(seeds)})
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=10", *sys.argv[2:]], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fuzz(sys.argv[1], Path(folder))
