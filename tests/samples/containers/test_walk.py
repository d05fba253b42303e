import io
import random
import string
import zipfile

import docx as python_docx
import pytest
from matplotlib.figure import Figure

from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.review.leaks.leak import NOT_EXAMINED
from anon_lsp.review.leaks.properties import leaks_in_parts
from anon_lsp.samples.drafts import parts_of_text, read_draft
from tests.samples.containers.packing import (
    BODY,
    DRAFTS,
    PLANTERS,
    WRAPPERS,
    attachment,
    b64,
    leaks_of,
    mail,
    picture,
    with_exif,
    word,
)
from tests.samples.writing import ESSAY, pdf, typeset, word_paragraph, write, zipped


@pytest.mark.parametrize("planter", PLANTERS)
def test_an_address_is_found_in_any_part_in_any_encoding_at_any_depth(tmp_path, planter):
    chance = random.Random(planter)
    for trial in range(12):
        marker = f"{''.join(chance.choices(string.ascii_lowercase, k=7))}@depot.example.net"
        name, data = planter, PLANTERS[planter](f"write to {marker} soon", chance)
        layers = []
        while len(layers) < trial % 4 or not name.endswith(DRAFTS):
            name = chance.choice(list(WRAPPERS))
            data = WRAPPERS[name](data)
            layers.append(name)
        assert any(marker in leak.value for leak in leaks_of(tmp_path, name, data)), (trial, layers)


@pytest.mark.parametrize("wrapper", [name for name in WRAPPERS if name.endswith(DRAFTS)])
def test_a_container_alone_is_no_leak_and_what_cannot_be_searched_is_named(tmp_path, wrapper):
    assert not leaks_of(tmp_path, wrapper, WRAPPERS[wrapper](b"Nothing more."))
    locked = bytearray(zipped({"a": "text"}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    for data in (picture(), picture()[:40], bytes(range(256)), b"%PDF-1.4 cut", bytes(locked), b"\x1f\x8b\x08 cut"):
        assert [leak.sort for leak in leaks_of(tmp_path, wrapper, WRAPPERS[wrapper](data))] == [NOT_EXAMINED]


def test_allowing_a_picture_allows_no_other(tmp_path):
    red, blue = (word({"word/media/image1.png": picture(colour=colour)}) for colour in ("red", "blue"))
    [leak] = leaks_of(tmp_path, "a.docx", red)
    assert "image1.png" in leak.message and f"allow “{leak.value}”" in leak.message
    assert not leaks_of(tmp_path, "a.docx", red, allowed=[leak.value])
    assert leaks_of(tmp_path, "a.docx", blue, allowed=[leak.value])


def test_a_photograph_tells_who_took_it_and_where(tmp_path):
    photograph = with_exif({0x013B: "Ada Quill", 0x8825: {1: "N", 2: (51.0, 30.0, 0.0), 3: "W", 4: (0.0, 15.0, 0.0)}})
    found = {leak.value for leak in leaks_of(tmp_path, "a.eml", mail(attachment(photograph)))}
    assert found > {"Ada Quill", "GPS position 51.5000N 0.2500W"}


def test_the_machinery_of_ordinary_files_raises_no_alarm(tmp_path):
    document, figure = python_docx.Document(), Figure()
    document.add_paragraph(ESSAY[0], "List Bullet")
    document.add_table(2, 2, "Light Shading")
    figure.subplots().set_title("Hours lost, by week")
    for name, save in (("a.docx", document.save), ("a.pdf", lambda file: figure.savefig(file, format="pdf"))):
        save(content := io.BytesIO())
        assert not leaks_of(tmp_path, name, content.getvalue(), names=["Roman Strong"])


@pytest.mark.parametrize(
    ("header", "found"),
    [
        ("X-Originating-IP: [203.0.113.7]", {"203.0.113.7"}),
        ("X-Odd: via 2001:db8::7", {"2001:db8::7"}),
        ("Received: from desk-7 ([192.0.2.4])\n by mx.example.org; 5 Jan 2015 10:00:00", {"desk-7", "192.0.2.4"}),
        ("Message-ID: <1@laptop.depot.example>", {"laptop.depot.example"}),
        ("Message-ID: <1@mail.gmail.com>", set()),
        ("In-Reply-To: <1@laptop.paper.example>", set()),
        ("Cc: =?utf-8?q?Desk?= <other@example.org>", set()),
        ("User-Agent: Mailer 2.0.0.24", set()),
    ],
)
def test_headers_may_name_the_senders_computer(header, found):
    parts = parts_of_text(mail(headers=f"{header}\n").decode(), "mail", None)
    assert {leak.value for leak in LeakFinder((), (), ()).in_properties(parts)} == found


def test_the_prose_of_attachments_is_published():
    attached = attachment(word(body=word_paragraph(ESSAY[0]))), attachment(b"<p>More.</p>", "text/html")
    published = [part for part in parts_of_text(mail(*attached).decode(), "mail", None) if part.kind == "published"]
    assert any(ESSAY[0] in part.value for part in published)
    assert ("<p>More.</p>", "html") in [(part.value, part.syntax) for part in published]


@pytest.mark.parametrize("name", ["Jane_Doe.md", "notes-jane-doe.txt", "reviewJaneDoe2.md", "Doe, Jane.docx"])
def test_the_files_name_is_searched(tmp_path, name):
    leaks = leaks_of(tmp_path, name, word() if name.endswith(".docx") else BODY, names=["Jane Doe"])
    assert [leak.sort for leak in leaks] == ["own name"] and "Rename" in leaks[0].message


def test_a_thing_is_reported_once(tmp_path):
    address = "ada@depot.example.net"
    assert len(leaks_of(tmp_path, "a.docx", word(body=word_paragraph(f"Ask {address} today.")))) == 1
    parts = parts_of_text(mail(*(attachment(f"{n} {address}".encode()) for n in "ab")).decode(), "mail", None)
    scan = LeakFinder((), (), ()).in_source
    assert len(list(leaks_in_parts(parts, scan))) == 1
    assert not list(leaks_in_parts(parts, scan, [address]))


def test_a_member_that_was_only_struck_from_the_list_is_named(tmp_path):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("old", "text")
        archive.filelist.clear()
        archive.writestr("new", "text")
    [leak] = leaks_of(tmp_path, "a.eml", mail(attachment(content.getvalue())))
    assert "deleted file" in leak.message


@pytest.mark.parametrize("content", [word(), pdf([typeset([BODY])])], ids=["docx", "pdf"])
def test_a_document_is_known_by_its_content(tmp_path, content):
    assert read_draft(write(tmp_path, {"a.txt": content}) / "a.txt").source == f"{BODY}\n"


def test_a_sample_is_not_walked(tmp_path):
    data = b"text"
    for _ in range(30):
        data = zipped({"a": data})
    draft = read_draft(write(tmp_path, {"a.docx": word({"a": data})}) / "a.docx", searched=False)
    assert (draft.source, draft.parts) == (f"{BODY}\n", ())


def test_a_picture_in_bare_base64_is_named(tmp_path):
    notebook = f'{{"image/png": "{"".join(b64(picture()).split())}"}}'
    assert NOT_EXAMINED in [leak.sort for leak in leaks_of(tmp_path, "a.txt", notebook)]


def test_bare_digits_are_a_phone_number_where_the_markup_says_so(tmp_path):
    item = "<a><WorkPhone>02079460958</WorkPhone><id>02079460111</id><at>2014-03-01T10:15:09.944969205</at></a>"
    data = word({"customXml/item1.xml": item})
    assert [leak.value for leak in leaks_of(tmp_path, "a.docx", data)] == ["02079460958"]
