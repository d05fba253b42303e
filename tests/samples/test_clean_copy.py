import io
import random
import re
import zipfile

import docx as python_docx
import pytest
from PIL import Image, PngImagePlugin

from anon_lsp.errors import UserError
from anon_lsp.samples.clean_copy import clean_copy, fitting_edits
from anon_lsp.samples.formats import docx, odt
from anon_lsp.text.spans import Edit, apply_edits
from tests.samples.office import (
    OPEN_LIST,
    WORD_LIST,
    field,
    open_note,
    open_style,
    open_text,
    para,
    run,
    span,
    word,
    word_item,
)
from tests.samples.test_office_reading import BLACKED_OUT, FIGURES, HIDDEN, PUBLISHED, SECRET, SHOWN

READERS = {".docx": docx.read, ".odt": odt.read}
WORDS = ["the", "pump", "café", "was", "old,", "x&amp;y", "never", "10", "😀", "so."]


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything(data):
    return b"\n".join(name.encode() + content for name, content in members(data).items())


def replacing(text, old, new):
    return Edit(text.index(old), text.index(old) + len(old), new)


def picture(kind):
    content, exif, notes = io.BytesIO(), Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x013B] = "kim lee"
    notes.add_text("Author", "kim")
    Image.new("RGB", (8, 8), "red").save(content, kind, exif=exif, pnginfo=notes, comment="kim")
    return content.getvalue()


def random_text(chance):
    text = "".join(chance.choice(WORDS) + chance.choice([" ", " ", " ", "  "]) for _ in range(chance.randint(1, 5)))
    return chance.choice(["", " "]) + (text.rstrip() if chance.random() < 0.4 else text)


def random_word(chance):
    looks = ["", "", "", "<w:b/>", "<w:vanish/>", "<w:strike/>", '<w:vertAlign w:val="superscript"/>']
    looks += ['<w:highlight w:val="black"/>']
    wraps = ["%s"] * 5 + ['<w:ins w:author="kim">%s</w:ins>', '<w:del w:author="kim">%s</w:del>']
    wraps += ['<w:hyperlink r:id="web">%s</w:hyperlink>', "<w:sdt><w:sdtContent>%s</w:sdtContent></w:sdt>"]
    wraps += ["%s<w:r><w:br/></w:r>", "%s<w:r><w:tab/></w:r>", "%s" + field("ADDIN kim", "(Lee 2020)")]
    wraps += ['%s<w:r><w:footnoteReference w:id="2"/></w:r>']

    def runs():
        return "".join(chance.choice(wraps) % run(random_text(chance), chance.choice(looks)) for _ in range(5))

    blocks = [
        para,
        word_item,
        lambda c: para(c, '<w:pStyle w:val="Quote"/>'),
        lambda c: para(c, "<w:rPr><w:del/></w:rPr>"),
    ]
    blocks += [lambda c: f"<w:tbl><w:tr><w:tc>{para(c)}</w:tc></w:tr></w:tbl>"]
    return word(
        "".join(chance.choice(blocks)(runs()) for _ in range(5)),
        [("web", "hyperlink", "https://example.org/")],
        numbering=WORD_LIST,
        footnotes=f'<w:footnote w:id="2">{para(run(random_text(chance)))}</w:footnote>',
    )


def random_open_text(chance):
    looks = {
        "B": 'fo:font-weight="bold" officeooo:rsid="kim"',
        "H": 'text:display="none"',
        "R": 'style:text-position="super"',
    }
    looks |= {"S": 'style:text-line-through-style="solid"', "K": 'fo:color="#000000" fo:background-color="#000000"'}
    wraps = (
        ["%s"] * 5 + [span("%s", name) for name in looks] + ["%s<text:s/>", "%s<text:line-break/>", "%s\n <text:tab/>"]
    )
    wraps += ['<text:a xlink:href="https://example.org/">%s</text:a>', open_note("%s"), "<text:title>%s</text:title>"]
    wraps += ["<office:annotation><dc:creator>kim</dc:creator><text:p>%s</text:p></office:annotation>"]
    wraps += [
        '<text:reference-mark-start text:name="ZOTERO_ITEM kim"/>%s'
        '<text:reference-mark-end text:name="ZOTERO_ITEM kim"/>'
    ]
    wraps += ["<draw:frame><draw:text-box><text:p>%s</text:p></draw:text-box></draw:frame>"]
    blocks = ["<text:p>%s</text:p>", '<text:p text:style-name="Quotations">%s</text:p>']
    blocks += ['<text:list text:style-name="L"><text:list-item><text:p>%s</text:p></text:list-item></text:list>']
    body = (
        chance.choice(blocks) % "".join(chance.choice(wraps) % random_text(chance) for _ in range(6)) for _ in range(5)
    )
    return open_text("".join(body), OPEN_LIST + "".join(open_style(*look) for look in looks.items()))


def random_edits(chance, text):
    cuts = sorted(chance.sample(range(len(text)), min(6, len(text))))
    for start, limit in zip(cuts, [*cuts[1:], len(text)], strict=False):
        end = min(start + chance.choice([0, 1, 4, 12]), limit)
        yield Edit(start, end, chance.choice(["", " ", "a", "  new <words> ", ", & ", text[start:end].upper()]))


def check_random_copy(suffix, seed):
    """Returns how many edits were made."""
    chance = random.Random(seed)
    data = (random_word if suffix == ".docx" else random_open_text)(chance)
    text = READERS[suffix](data).text
    edits = fitting_edits(data, suffix, list(random_edits(chance, text)))
    copy = clean_copy(data, suffix, edits)
    extracted = READERS[suffix](copy)
    assert extracted.text == apply_edits(text, edits)
    assert not [part for part in extracted.parts if part.kind in ("concealed", "change", "comment", "author")]
    assert b"kim" not in everything(copy)
    return len(edits)


@pytest.mark.parametrize("suffix", READERS)
def test_a_copy_reads_as_the_edited_text(suffix):
    assert sum(check_random_copy(suffix, seed) for seed in range(60)) > 60


CASES = {
    f"{name} {number}": data
    for number, cases in enumerate((HIDDEN, SHOWN, BLACKED_OUT, FIGURES, PUBLISHED))
    for name, data in cases.items()
    if not name.startswith("rtf")
}


@pytest.mark.parametrize("name", CASES)
def test_a_copy_has_all_that_shows_and_nothing_that_is_hidden(name):
    suffix = f".{name.split()[0]}"
    copy = clean_copy(CASES[name], suffix, [])
    before, after = READERS[suffix](CASES[name]), READERS[suffix](copy)
    assert after.text == before.text
    assert after.parts == tuple(part for part in before.parts if part.kind == "published")
    assert (b"example.org" in everything(copy)) == any(SECRET in part.value for part in after.parts)
    assert b"Kim" not in everything(copy)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_word_copy_keeps_its_formatting_and_loses_its_history(kind):
    document, content = python_docx.Document(), io.BytesIO()
    document.core_properties.author = "kim"
    document.styles.add_style("kim's own", 1)
    document.sections[0].header.paragraphs[0].text = "Complaint"
    paragraph = document.add_paragraph("We waited whi", "List Number")
    paragraph.add_run("lst the ")
    paragraph.add_run("pump").bold = True
    document.add_comment(paragraph.add_run(" was running."), "Ask kim", author="kim")
    document.add_table(1, 1, "Light List Accent 1").cell(0, 0).text = "Hours"
    document.add_picture(io.BytesIO(picture(kind)))._inline.docPr.set("name", "kim.png")
    document.save(content)
    data = content.getvalue()
    edits = [replacing(docx.read(data).text, "whilst the pump was running", "while the pump ran")]

    copy = clean_copy(data, ".docx", edits)
    opened = python_docx.Document(io.BytesIO(copy))
    first = opened.paragraphs[0]
    assert (first.text, first.style.name) == ("We waited while the pump ran.", "List Number")
    assert [run.text for run in first.runs if run.bold] == ["pump"]
    assert (opened.tables[0].cell(0, 0).text, len(opened.inline_shapes)) == ("Hours", 1)
    assert opened.sections[0].header.paragraphs[0].text == "Complaint"
    assert not re.search(rb"kim|rsid|nsid|docId|paraId|docProps|customXml|thumbnail|omment", everything(copy))
    assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(copy)).infolist()} == {1980}
    assert copy == clean_copy(data, ".docx", edits)


def test_an_opendocument_copy_keeps_pictures_and_web_links_only():
    data = open_text(
        '<text:p><text:a xlink:href="https://example.org/">Here</text:a> and <text:a xlink:href="../kim/a.odt">there'
        '</text:a><draw:frame draw:name="kim"><draw:image xlink:href="Pictures/kim.png"/><svg:title>kim</svg:title>'
        "</draw:frame></text:p>",
        files={"Pictures/kim.png": picture("PNG"), "meta.xml": "<a>kim</a>", "unheard-of": "kim"},
    )
    copy = clean_copy(data, ".odt", [])
    assert list(members(copy)) == [
        "mimetype",
        "Pictures/image1.png",
        "content.xml",
        "styles.xml",
        "META-INF/manifest.xml",
    ]
    assert b"https://example.org/" in everything(copy) and b"kim" not in everything(copy)


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize(("old", "new"), [("(a)", "a."), ("[1]", ""), ("⁻⁶", "6"), (".\n\n1.", ";")])
def test_what_the_writer_did_not_type_is_never_altered(suffix, old, new):
    data = FIGURES[suffix[1:]]
    text = READERS[suffix](data).text
    wrong, right = replacing(text, old, new), replacing(text, "Go", "Leave")
    assert fitting_edits(data, suffix, [wrong, right]) == [right]
    with pytest.raises(UserError, match="would alter"):
        clean_copy(data, suffix, [wrong])


def test_an_opendocument_copy_keeps_a_formula():
    data = open_text(
        '<text:p>Take <draw:frame><draw:object xlink:href="./kim"/><draw:image xlink:href="a"/></draw:frame></text:p>',
        files={"kim/content.xml": "<math><msup><mi>x</mi><mn>2</mn></msup></math>", "kim/meta.xml": "<a>kim</a>"},
    )
    copy = clean_copy(data, ".odt", [Edit(0, 4, "Use")])
    assert odt.read(copy).text == "Use x^2\n" and b"kim" not in everything(copy)


def test_an_edit_may_reach_over_a_citation_that_it_leaves_alone():
    data = word(para(run("It was shown ") + field("ADDIN kim", "(Lee 2020)") + run(" that it leaks.")))
    text = docx.read(data).text
    copy = clean_copy(data, ".docx", [replacing(text, "was shown (Lee 2020) that it", "is known (Lee 2020): it")])
    assert docx.read(copy).text == "It is known (Lee 2020): it leaks.\n"
    assert fitting_edits(data, ".docx", [replacing(text, "Lee", "Li")]) == []


@pytest.mark.parametrize(
    ("suffix", "data", "cause"),
    [
        (".docx", word('<w:altChunk r:id="a"/>'), "another file"),
        (
            ".docx",
            word(para('<w:r><w:pict><v:imagedata r:id="a"/></w:pict></w:r>'), [("a", "image", "file:///a.png")]),
            "linked",
        ),
        (".odt", open_text('<text:p><draw:frame><draw:image xlink:href="../a.png"/></draw:frame></text:p>'), "linked"),
        (".odt", open_text('<text:p><text:hidden-paragraph text:condition="a==2"/>Text.</text:p>'), "may or may not"),
        (".rtf", b"", "only of"),
        (".docx", b"PK", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_copy_that_might_lack_what_shows_is_refused(suffix, data, cause):
    with pytest.raises(UserError, match=cause):
        clean_copy(data, suffix, [])
