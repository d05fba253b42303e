"""Hostile files are read in a process with a cap on its memory and its time."""

import subprocess
import sys
import zipfile
import zlib

import pytest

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
