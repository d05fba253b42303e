import io
import textwrap
import unicodedata

import docx as python_docx
import pytest

from anon_lsp.errors import UserError
from anon_lsp.samples.drafts import read_draft
from anon_lsp.samples.parts import Part
from tests.samples.writing import (
    ESSAY,
    ESSAY_TEXT,
    docx,
    gathered_sentences,
    message,
    odt,
    pdf,
    sentences_in,
    typeset,
    word_paragraph,
    write,
    zipped,
)


def from_word(paragraphs):
    document, content = python_docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(content)
    return content.getvalue()


def wrapped(width, indent=""):
    return [textwrap.wrap(paragraph, width, initial_indent=indent, break_on_hyphens=False) for paragraph in ESSAY]


WRAPPED_TEXT = "\n\n".join("\n".join(lines) for lines in wrapped(64))
SAVED = {
    "a.docx": from_word(ESSAY),
    "A.DOCX": docx("".join(map(word_paragraph, ESSAY))),
    "a.odt": odt("".join(f"<text:p>{p}</text:p>\n" for p in ESSAY)),
    "a.rtf": r"{\rtf1\ansi " + r"\par ".join(ESSAY).replace("é", r"\'e9") + "}",
    "gaps.pdf": pdf([typeset([line for lines in wrapped(70) for line in (*lines, "")])]),
    "indents.pdf": pdf([typeset([line for lines in wrapped(70, "    ") for line in lines])]),
    "a.md": f"---\ntitle: Hours\n---\n{ESSAY_TEXT}\n```\ncode is not prose\n```\n",
    "a.tex": f"\\documentclass{{article}}\\begin{{document}}\n{ESSAY_TEXT}\\end{{document}}",
    "a.org": f"#+OPTIONS: toc:nil\n{ESSAY_TEXT}",
    "a.html": "".join(f"<p>{p}</p>" for p in ESSAY),
    "a.eml": bytes(message(f"{ESSAY_TEXT}\nOn Monday, the desk wrote:\n> What happened to the hours?\n")),
    "utf16.eml": str(message(ESSAY_TEXT, cte="quoted-printable")).encode("utf-16"),
    "bom.TXT": ESSAY_TEXT.encode("utf-8-sig"),
    "utf16.txt": ESSAY_TEXT.encode("utf-16"),
    "cp1252.txt": ESSAY_TEXT.replace("'", "’").encode("cp1252"),
    "decomposed.txt": unicodedata.normalize("NFD", ESSAY_TEXT),
    "wrapped.txt": WRAPPED_TEXT.replace("\n", "\r\n"),
    "no-extension": ESSAY_TEXT,
}


@pytest.mark.parametrize("name", SAVED)
def test_an_essay_gives_the_same_sentences_however_it_was_saved(tmp_path, name):
    assert gathered_sentences(write(tmp_path, {name: SAVED[name]})) == sentences_in(ESSAY_TEXT)


@pytest.fixture
def read(tmp_path):
    return lambda name, content: read_draft(write(tmp_path, {name: content}) / name)


def test_word_reads_as_if_changes_were_accepted(read):
    draft = read(
        "a.docx",
        docx(
            '<w:p><w:pPr><w:rPr><w:del w:author="Editor"/></w:rPr></w:pPr><w:r><w:t>The pump was </w:t></w:r></w:p>'
            '<w:p><w:del w:author="Editor"><w:r><w:delText>new</w:delText></w:r></w:del>'
            '<w:moveFrom w:author="Editor"><w:r><w:t>moved</w:t></w:r></w:moveFrom>'
            '<w:ins w:author="Editor"><w:r><w:t>o</w:t></w:r></w:ins><w:r><w:t>ld.</w:t></w:r>'
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Do not send.</w:t></w:r></w:p>"
        ),
    )
    assert (draft.source, draft.decoded) == ("The pump was old.\n", None)
    assert {(item.kind, item.value) for item in draft.parts} >= {
        ("change", "Editor"),
        ("other", "new"),
        ("concealed", "Do not send."),
    }


def test_word_cells_notes_and_text_boxes_are_paragraphs_of_their_own(read):
    box = f"<mc:Choice>{word_paragraph('In a box')}</mc:Choice><mc:Fallback>{word_paragraph('In a box')}</mc:Fallback>"
    box = f"<mc:AlternateContent>{box}</mc:AlternateContent>"
    body = (
        f"<w:p><w:r><w:t>Before</w:t></w:r><w:r>{box}</w:r><w:r><w:t> and after.</w:t>"
        '<w:footnoteReference w:id="2"/></w:r></w:p>'
        f"<w:tbl><w:tr><w:tc>{word_paragraph('left cell')}</w:tc>"
        f"<w:tc>{word_paragraph('right cell')}</w:tc></w:tr></w:tbl>"
    )
    notes = f"<w:footnotes><w:footnote w:id='2'>{word_paragraph('A note.')}</w:footnote></w:footnotes>"
    draft = read("a.docx", docx(body, {"word/footnotes.xml": notes}))
    assert sentences_in(draft.sample) == ["Before and after.", "In a box", "left cell", "right cell", "A note."]


def test_quote_styles_are_not_the_writers_even_when_renamed_or_derived(read):
    styles = (
        '<w:styles><w:style w:styleId="Cita"><w:name w:val="Quote"/></w:style>'
        '<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Cita"/></w:style></w:styles>'
    )
    body = word_paragraph("Theirs.", "Cita") + word_paragraph("Theirs too.", "Mine") + word_paragraph("Ours.")
    draft = read("a.docx", docx(body, {"word/styles.xml": styles}))
    assert "Theirs too." in draft.source
    assert sentences_in(draft.source) == ["Ours."]


def test_word_gives_up_its_hidden_parts(read):
    parts = {
        "docProps/core.xml": "<cp:core><dc:creator>Jane Doe</dc:creator></cp:core>",
        "word/comments.xml": '<w:comments><w:comment w:author="Editor">Cut.</w:comment></w:comments>',
        "word/header1.xml": f"<w:hdr>{word_paragraph('Draft 2')}</w:hdr>",
        "word/_rels/settings.xml.rels": '<R><R Target="file:///C:/Users/jdoe/a.dotx" TargetMode="External"/></R>',
    }
    draft = read("a.docx", docx(word_paragraph("Text."), parts))
    assert draft.source == "Text.\n"
    assert {(item.kind, item.value.strip()) for item in draft.parts} >= {
        ("author", "Jane Doe"),
        ("comment", "Editor"),
        ("other", "Cut."),
        ("concealed", "Draft 2"),
        ("other", "file:///C:/Users/jdoe/a.dotx"),
    }


def test_opendocument_notes_comments_changes_and_styles(read):
    draft = read(
        "a.odt",
        odt(
            '<style:style style:name="P1" style:parent-style-name="Quotations"/>'
            "<text:changed-region><dc:creator>Editor</dc:creator><text:p>Deleted.</text:p></text:changed-region>"
            "<text:p>The pump<text:note><text:note-citation>1</text:note-citation><text:p>A note.</text:p></text:note>"
            "<office:annotation><dc:creator>Reader</dc:creator><text:p>Why?</text:p></office:annotation>"
            '<text:s text:c="999999999"/>was <text:span>old</text:span>.</text:p>'
            '<text:p text:style-name="P1">Theirs.</text:p>'
            '<text:p text:style-name="Preformatted_20_Text">x = f(y);</text:p>'
            '<text:p text:style-name="Preformatted_20_Text">This was opened as a plain text.</text:p>',
            {"meta.xml": "<m><meta:initial-creator>Jane Doe</meta:initial-creator></m>"},
        ),
    )
    assert sentences_in(draft.sample) == ["The pump was old.", "This was opened as a plain text.", "A note."]
    assert {(item.kind, item.value) for item in draft.parts if item.kind != "other"} >= {
        ("author", "Jane Doe"),
        ("change", "Editor"),
        ("comment", "Reader"),
    }


def test_rich_text_keeps_links_deletions_and_properties_out_of_the_prose(read):
    draft = read(
        "a.rtf",
        r"{\rtf1\ansi{\info{\author Jane Doe}}See {\deleted not }"
        r'{\field{\*\fldinst{HYPERLINK "https://example.org/"}}{\fldrslt{this}}} \u-10179?\u-8704?.\par}',
    )
    assert draft.source == "See this 😀.\n"
    assert {item.value for item in draft.parts} >= {"Jane Doe", "https://example.org/", "not"}


def test_pdf_paragraphs_run_over_pages_and_broken_words_are_mended(read):
    first = [
        "Annual report",
        "",
        "Only one of the books was shown to the inspec-",
        "tors, and it was kept in a remarkably well-",
        "built cupboard behind the door of the room",
        "",
        "1",
    ]
    second = ["Annual report", "", "where the drivers ate.3", "", "", "", "2"]
    note = "/Annots[<</Subtype/Text/Rect[0 0 9 9]/T(Editor)>>]"
    draft = read(
        "a.pdf",
        pdf([typeset(first), typeset(second)], "/Info 9 0 R", note).replace(
            b"trailer", b"9 0 obj\n<</Author(Jane Doe)>>\nendobj\ntrailer"
        ),
    )
    assert draft.source == (
        "Only one of the books was shown to the inspectors, and it was kept in a remarkably well-built "
        "cupboard behind the door of the room where the drivers ate.\n"
    )
    assert Part("author", "the “Author” property", "Jane Doe") in draft.parts
    assert Part("comment", "the margin", "Editor") in draft.parts


LOCKED_PDF = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        ("a.docx", SAVED["a.docx"][:-200], "damaged"),
        ("a.docx", zipped({"other.xml": "<a/>"}), "damaged"),
        ("a.docx", docx("<w:p>"), "damaged"),
        ("a.odt", odt("", {"META-INF/manifest.xml": "<m><manifest:encryption-data/></m>"}), "encrypted"),
        ("a.odt", odt('<text:p><text:s text:c="many"/></text:p>'), "damaged"),
        ("a.pdf", pdf([typeset(["Text."])], LOCKED_PDF), "encrypted"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.pdf", pdf([b""]), "scan"),
        ("a.rtf", b"plain", "damaged"),
        ("a.rtf", rb"{\rtf1\uc}", "damaged, or is not"),
        ("a.pdf", b"", "empty"),
        ("a.txt", bytes(range(256)), "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_draft_names_the_cause(read, name, content, cause):
    with pytest.raises(UserError, match=cause):
        read(name, content)


def test_a_missing_draft_and_a_folder_name_the_cause(tmp_path):
    with pytest.raises(UserError, match="no such file"):
        read_draft(tmp_path / "absent.md")
    with pytest.raises(UserError, match="folder"):
        read_draft(tmp_path)
