import io
import textwrap

import pikepdf
import pytest

from anon_lsp.samples.formats.pdf_objects import read
from tests.samples.containers.packing import BODY, edited_pdf, leaks_of, revised
from tests.samples.writing import ESSAY, pdf, typeset


def at(x, y, text, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


SECRET = at(72, 600, "private aside")
HIDDEN = {
    "undrawn": f"3 Tr {SECRET}",
    "white": f"1 g {SECRET}",
    "nearly white": f"0.98 g {SECRET}",
    "white under other text": f"1 g {at(72, 720.5, 'private aside')}",
    "black on black": f"60 590 200 30 re f {SECRET}",
    "covered": f"{SECRET} 60 590 200 30 re f",
    "patched": f"{SECRET} 1 g 60 590 200 30 re f 0 g {at(72, 600, 'Shown in its place.')}",
    "clipped": f"0 0 9 9 re W n {SECRET}",
    "off the page": at(700, 600, "private aside"),
    "tiny": at(72, 600, "private aside", 0.5),
}


def concealed(extracted):
    return " ".join(part.value for part in extracted.parts if part.kind == "concealed")


@pytest.mark.parametrize("how", HIDDEN)
def test_text_that_a_page_does_not_show_is_a_leak_and_is_left_out(how):
    extracted = read(pdf([typeset([BODY]) + b" " + HIDDEN[how].encode()]))
    assert concealed(extracted) == "private aside"
    assert BODY in extracted.text and "private" not in extracted.text


def test_a_hidden_layer_is_hidden_text():
    def edit(document):
        layer = document.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name="Notes"))
        document.Root.OCProperties = pikepdf.Dictionary(OCGs=[layer], D=pikepdf.Dictionary(OFF=[layer]))
        document.pages[0].Resources.Properties = pikepdf.Dictionary(L=layer)
        document.pages[0].contents_add(f" /OC /L BDC {SECRET} EMC".encode())

    extracted = read(edited_pdf(edit))
    assert (extracted.text, concealed(extracted)) == (f"{BODY}\n", "private aside")


@pytest.mark.parametrize(
    "drawing",
    [
        f"60 590 200 30 re f 1 g {SECRET}",
        f"0.8 g {SECRET}",
        f"{SECRET} 20 20 570 750 re S",
        at(72, 600, "private aside", 4),
    ],
    ids=["white on black", "grey", "framed", "small"],
)
@pytest.mark.parametrize("entries", ["", "/Rotate 90", "/CropBox[50 300 500 780]"])
def test_text_that_can_be_seen_is_read(drawing, entries):
    extracted = read(pdf([drawing.encode()], page_entries=entries))
    assert (extracted.text, concealed(extracted)) == ("private aside\n", "")


def test_a_page_as_it_was_before_is_hidden_text():
    data = edited_pdf(lambda document: None)
    with pikepdf.open(io.BytesIO(data)) as document:
        number = document.pages[0].Contents.objgen[0]
    extracted = read(revised(data, number, b"<</Length %d>>stream\n%b\nendstream" % (len(SECRET), SECRET.encode())))
    assert (extracted.text, concealed(extracted)) == ("private aside\n", BODY)


def test_an_included_figure_brings_its_author_and_path(tmp_path):
    def edit(document):
        entries = {"/PTEX.FileName": "/home/aquill/a.pdf", "/PTEX.InfoDict": {"/Author": "Ada Quill"}}
        figure = document.make_stream(b"", pikepdf.Dictionary({"/Subtype": pikepdf.Name.Form, **entries}))
        document.pages[0].Resources.XObject = pikepdf.Dictionary(X=figure)

    assert {leak.value for leak in leaks_of(tmp_path, "a.pdf", edited_pdf(edit))} == {"Ada Quill", "/home/aquill"}


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize("drop", [0, 5])
def test_columns_written_across_are_read_down(columns, drop):
    lines = textwrap.wrap(ESSAY[0], 26, break_on_hyphens=False)
    height = -(-len(lines) // columns)
    cells = sorted((n % height, n // height, line) for n, line in enumerate(lines))
    page = at(72, 750, "A heading that is set right across all of the columns")
    page += "".join(at(40 + 180 * column, 700 - 12 * row - drop * (column % 2), line) for row, column, line in cells)
    assert " ".join(read(pdf([page.encode()])).text.split()).endswith(f"columns {ESSAY[0]}")


def test_a_table_is_read_across():
    rows = [("Monday", "nine hours"), ("Tuesday", "ten hours"), ("Friday", "six hours"), ("Sunday", "no hours")]
    page = "".join(at(72, 700 - 12 * n, day) + at(200, 700 - 12 * n, hours) for n, (day, hours) in enumerate(rows))
    assert "Tuesday ten hours" in read(pdf([page.encode()])).text


@pytest.mark.parametrize(
    "drawing",
    [b"9 0 0 9 72 72 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI", b"72 72 m 80 90 l 85 72 l f " * 40],
    ids=["inline picture", "outlines"],
)
def test_what_is_drawn_and_not_written_is_named(tmp_path, drawing):
    [leak] = leaks_of(tmp_path, "a.pdf", pdf([typeset([BODY]), drawing]))
    assert leak.sort == "not examined" and "page 2" in leak.message


def test_the_mark_that_opens_xmp_is_no_leak(tmp_path):
    packet = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><a/>'.encode()
    data = edited_pdf(lambda document: document.Root.__setitem__("/Metadata", document.make_stream(packet)))
    assert not leaks_of(tmp_path, "a.pdf", data)
