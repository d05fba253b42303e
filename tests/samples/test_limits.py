"""Hostile files are read in a process with a cap on its memory and its time."""

import gzip
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.samples.containers.packing import attachment, mail, packed_zeros, pdf_attaching, picture, word
from tests.samples.writing import ESSAY_TEXT, ME, docx, odt, pdf, write, zipped

MEMORY_BYTES = 400 * 2**20
CPU_SECONDS = 20
GATHER = f"""
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_BYTES}, {MEMORY_BYTES}))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
from tests.samples.writing import gather
gathered = gather(Path(sys.argv[1]))
print([Path(sample.name).name for sample in gathered.samples], gathered.skipped)
"""
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def deflated_twice(megabytes):
    packer = zlib.compressobj()
    first, later = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return zlib.compress(first + later * megabytes)


def nested_mail(depth):
    levels = (f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth))
    return f"From: {ME}\n{''.join(levels)}\nText."


HOSTILE = {
    "bomb.docx": (lambda: docx(" " * 30_000_000), "unpacks to far more"),
    "bzip2.docx": (lambda: zipped({"word/document.xml": " " * 10**6}, zipfile.ZIP_BZIP2), "unpacks to far more"),
    "deep.docx": (lambda: docx("<a>" * 100_000 + "</a>" * 100_000), "nested"),
    "deep.odt": (lambda: odt("<text:p>" * 100_000), "nested"),
    "parts.docx": (lambda: zipped({str(n): "" for n in range(10_001)}, zipfile.ZIP_STORED), "parts"),
    "entities.odt": (
        lambda: zipped({"content.xml": f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a>&e9;</a>'}),
        "entities",
    ),
    "bomb.pdf": (lambda: pdf([(b"/Filter[/FlateDecode/FlateDecode]", deflated_twice(4000))]), "unpacks to far more"),
    "deep.rtf": (lambda: r"{\rtf1" + "{" * 1_000_000, "nested"),
    "deep.eml": (lambda: nested_mail(5000), "absurd"),
    "digest.eml": (lambda: f"From: {ME}\n" + "Content-Type: message/rfc822\n\n" * 5000, "absurd"),
    "parameters.eml": (lambda: f'From: {ME}\nContent-Type: text/plain; a="{";" * 500_000}\n\nText.', "damaged"),
    "comments.eml": (lambda: f"From: {'(' * 20_000}\n\nText.", "damaged"),
    "tags.eml": (lambda: f"From: {ME}\nContent-Type: text/html\n\n{'<blockquote><!--<a ' * 50_000}", "no prose"),
    "long.txt": (lambda: "word " * 700_000, "words"),
}


def gathered_under_caps(folder):
    write(folder, {"good.txt": ESSAY_TEXT})
    run = subprocess.run([sys.executable, "-c", GATHER, folder], capture_output=True, text=True, check=True)
    assert run.stdout.startswith("['good.txt']")
    return run.stdout.replace(str(folder), "")


pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_refused_by_name_and_the_run_goes_on(tmp_path, name):
    make, cause = HOSTILE[name]
    output = gathered_under_caps(write(tmp_path, {name: make()}))
    assert name in output and cause in output


@pytest.mark.parametrize(("name", "limit"), [("a.mbox", "2 GB"), ("a.pdf", "200 MB"), ("a.txt", "MB")])
def test_a_file_past_its_limit_is_refused_unread(tmp_path, name, limit):
    with (tmp_path / name).open("wb") as file:
        file.write(f"From x Mon Jan  5 10:00:00 2015\nFrom: {ME}\n\n".encode() * (name == "a.mbox"))
        file.truncate(3 * 2**30)
    output = gathered_under_caps(tmp_path)
    assert "larger than" in output and limit in output


def test_a_mailbox_larger_than_memory_is_streamed(tmp_path):
    with (tmp_path / "a.mbox").open("wb") as file:
        file.write(f"From x Mon Jan  5 10:00:00 2015\nFrom: {ME}\n\n".encode())
        file.seek(MEMORY_BYTES + 2**27)
        file.write(f"\nFrom x Mon Jan  5 10:00:00 2015\nFrom: {ME}\nAuto-Submitted: yes\n\nAway.".encode())
    assert "sent automatically" in gathered_under_caps(tmp_path)


READ_DRAFT = f"""
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_BYTES}, {MEMORY_BYTES}))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from anon_lsp.errors import UserError
from anon_lsp.samples.drafts import read_draft
try:
    print([part.value for part in read_draft(Path(sys.argv[1])).parts if part.kind == "unexamined"])
except UserError as error:
    print(error)
"""


def nested_zip(depth):
    return zipped({"a": nested_zip(depth - 1)}) if depth else b"text"


def png_bomb():
    chunk = b"Comment\0\0" + packed_zeros(2000)
    return picture()[:33] + struct.pack(">I4s", len(chunk), b"zTXt") + chunk + bytes(4)


def many_small_bombs():
    font = b"OTTO" + bytes(7 * 2**20)
    return word({f"a{n}": zipped({"a": font + b"%d" % n}) for n in range(40)})


HOSTILE_DRAFTS = {
    "nested.docx": (lambda: word({"a": nested_zip(40)}), "nested more than 16"),
    "nested.eml": (lambda: nested_mail(5000), "nested"),
    "forwarded.eml": (lambda: "Content-Type: message/rfc822\n\n" * 50, "nested more than 16"),
    "parts.eml": (lambda: mail(*["\nx"] * 200_000), "10,000 parts"),
    "header.eml": (HOSTILE["parameters.eml"][0], "header far longer"),
    "gzip.eml": (lambda: mail(attachment(gzip.compress(bytes(2**20)) * 4000)), "unpacks to"),
    "member.docx": (lambda: word({"a.bin": bytes(30 * 2**20)}), "unpacks to"),
    "shared.docx": (many_small_bombs, "unpacks to"),
    "png.docx": (lambda: word({"a.png": png_bomb()}), "characters"),
    "entities.docx": (lambda: word({"a": f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a>&e9;</a>'}), "entities"),
    "attached.pdf": (lambda: pdf_attaching(nested_zip(40)), "nested more than 16"),
    "pdf.eml": (lambda: mail(attachment(HOSTILE["bomb.pdf"][0]())), "unpacks to"),
}


@pytest.mark.parametrize("name", HOSTILE_DRAFTS)
def test_a_draft_with_hostile_parts_never_passes(tmp_path, name):
    make, cause = HOSTILE_DRAFTS[name]
    command = [sys.executable, "-c", READ_DRAFT, write(tmp_path, {name: make()}) / name]
    assert cause in subprocess.run(command, capture_output=True, text=True, check=True).stdout
