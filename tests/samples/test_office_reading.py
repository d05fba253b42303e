import pytest

from anon_lsp.samples.formats import docx, odt, rtf
from tests.samples.office import (
    OPEN_LIST,
    WORD_LIST,
    field,
    open_note,
    open_style,
    open_text,
    para,
    rich,
    run,
    span,
    word,
    word_item,
)

READERS = {"docx": docx.read, "odt": odt.read, "rtf": rtf.read}
SECRET = "ask kim@example.org"
SEEN, OPEN_SEEN = para(run("Seen.")), "<text:p>Seen.</text:p>"
WHITE = '<w:color w:val="FFFFFF"/>'


def read(name, data):
    return READERS[name.split()[0]](data)


def values(extracted, *kinds):
    return "\n".join(part.value for part in extracted.parts if part.kind in kinds)


def word_style(name, content, kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{name}">{content}</w:style>'


def word_table(content, properties="", row=""):
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tr><w:trPr>{row}</w:trPr><w:tc>{content}</w:tc></w:tr></w:tbl>"


def word_run_with(properties):
    return word(para(run("Seen.") + run(SECRET[:7], properties) + run(SECRET[7:], properties)))


def open_span_with(properties):
    styles = open_style("A", properties) + open_style("B", "", parent="A")
    return open_text(f"<text:p>Seen.{span(SECRET[:7], 'A')}{span(SECRET[7:], 'B')}</text:p>", styles)


VANISHING = "<w:rPr><w:vanish/></w:rPr>"
HIDDEN = {
    "docx direct": word_run_with("<w:vanish/>"),
    "docx white": word_run_with('<w:color w:val="FEFEFE"/>'),
    "docx shaded alike": word_run_with('<w:color w:val="FFFF00"/><w:shd w:val="clear" w:fill="FFFF00"/>'),
    "docx tiny": word_run_with('<w:sz w:val="2"/>'),
    "docx narrow": word_run_with('<w:w w:val="1"/>'),
    "docx unfilled": word_run_with("<w14:textFill><w14:noFill/></w14:textFill>"),
    "docx character style": word(
        SEEN + para(run(SECRET, '<w:rStyle w:val="B"/>')),
        styles=word_style("A", VANISHING, "character") + word_style("B", '<w:basedOn w:val="A"/>', "character"),
    ),
    "docx paragraph style": word(SEEN + para(run(SECRET), '<w:pStyle w:val="A"/>'), styles=word_style("A", VANISHING)),
    "docx table style": word(
        SEEN + word_table(para(run(SECRET)), '<w:tblStyle w:val="A"/>'), styles=word_style("A", VANISHING, "table")
    ),
    "docx default": word(
        para(run("Seen.", '<w:vanish w:val="0"/>') + run(SECRET)),
        styles=f"<w:docDefaults><w:rPrDefault>{VANISHING}</w:rPrDefault></w:docDefaults>",
    ),
    "docx row": word(SEEN + word_table(para(run(SECRET)), row="<w:hidden/>")),
    "docx box": word(
        SEEN
        + para(
            f'<w:r><w:pict><v:shape style="visibility:hidden"><v:textbox><w:txbxContent>{para(run(SECRET))}'
            "</w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
        )
    ),
    "docx stray note": word(SEEN, footnotes=f'<w:footnote w:id="2">{para(run(SECRET))}</w:footnote>'),
    "docx unused header": word(
        SEEN + '<w:sectPr><w:headerReference w:type="first" r:id="header"/></w:sectPr>', header=para(run(SECRET))
    ),
    "odt direct": open_span_with('text:display="none"'),
    "odt white": open_span_with('fo:color="#ffffff"'),
    "odt shaded alike": open_span_with('fo:color="#ffff00" fo:background-color="#ffff00"'),
    "odt tiny": open_span_with('fo:font-size="1pt"'),
    "odt tiny by share": open_span_with('fo:font-size="5%"'),
    "odt paragraph style": open_text(
        f'{OPEN_SEEN}<text:p text:style-name="B">{SECRET}</text:p>',
        open_style("A", 'text:display="none"', "paragraph") + open_style("B", "", "paragraph", "A"),
    ),
    "odt default": open_text(
        f"<text:p>{span('Seen.', 'A')}{SECRET}</text:p>",
        '<style:default-style style:family="paragraph"><style:text-properties fo:color="#ffffff"/>'
        "</style:default-style>" + open_style("A", 'style:use-window-font-color="true"'),
    ),
    "odt section": open_text(f'{OPEN_SEEN}<text:section text:display="none"><text:p>{SECRET}</text:p></text:section>'),
    "odt paragraph": open_text(f'{OPEN_SEEN}<text:p><text:hidden-paragraph text:is-hidden="true"/>{SECRET}</text:p>'),
    "odt field": open_text(
        f'<text:p>Seen.<text:hidden-text text:condition="ooow:1" text:string-value="{SECRET}"/></text:p>'
    ),
    "odt condition": open_text(
        f'<text:p><text:conditional-text text:string-value-if-true="{SECRET}" text:string-value-if-false="Seen.">'
        "Seen.</text:conditional-text></text:p>"
    ),
    "odt unused header": open_text(
        OPEN_SEEN,
        pages='<style:master-page style:name="Standard"/><style:master-page style:name="Old">'
        f"<style:header><text:p>{SECRET}</text:p></style:header></style:master-page>",
    ),
    "rtf direct": rich(r"Seen.{\v ask kim}{\v\'40example\u46?org}"),
    "rtf switched": rich(rf"\v {SECRET}\v0 Seen."),
    "rtf white": rich(rf"{{\cf1 {SECRET}}}Seen."),
    "rtf tiny": rich(rf"\fs2 {SECRET}\plain Seen."),
    "rtf style": rich(rf"{{\stylesheet{{\*\cs1\v A;}}{{\*\cs2\sbasedon1 B;}}}}Seen.{{\cs2 {SECRET}}}"),
    "rtf after the end": rich("Seen.") + SECRET.encode(),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_hidden_text_is_reported_whole_and_stays_out_of_the_text(name):
    extracted = read(name, HIDDEN[name])
    assert extracted.text == "Seen.\n"
    assert SECRET in values(extracted, "concealed")


SHOWN = {
    "docx dark paragraph": word(para(run("Seen.", WHITE), '<w:shd w:val="clear" w:fill="000080"/>')),
    "docx heading row": word(
        word_table(SEEN, '<w:tblStyle w:val="A"/><w:tblLook w:firstRow="1"/>'),
        styles=word_style(
            "A",
            f'<w:tblStylePr w:type="firstRow"><w:rPr>{WHITE}</w:rPr>'
            '<w:tcPr><w:shd w:fill="000080"/></w:tcPr></w:tblStylePr>',
            "table",
        ),
    ),
    "docx pale space": word(para(run(" ", WHITE) + run("Seen."))),
    "odt dark cell": open_text(
        f'<table:table-cell table:style-name="C"><text:p>{span("Seen.", "A")}</text:p></table:table-cell>',
        open_style("A", 'fo:color="#ffffff"')
        + open_style("C", 'fo:background-color="#000080"', "table-cell", group="table-cell"),
    ),
    "odt automatic": open_text(
        '<text:p text:style-name="A">Seen.</text:p>',
        open_style("A", 'style:use-window-font-color="true" style:opacity="0%"', "paragraph"),
    ),
    "rtf dark cell": rich(r"\trowd\cellx10\clcbpat3\cellx20\intbl\cell\cf1 Seen.\cell\row"),
}


@pytest.mark.parametrize("name", SHOWN)
def test_white_on_dark_is_not_hidden(name):
    extracted = read(name, SHOWN[name])
    assert (extracted.text, values(extracted, "concealed")) == ("Seen.\n", "")


BLACKED_OUT = {
    "docx": word(
        para(
            run("I told ")
            + run("Kim ", '<w:highlight w:val="black"/>')
            + run("Lee", '<w:highlight w:val="black"/>')
            + run(".")
        )
    ),
    "odt": open_text(
        f"<text:p>I told {span('Kim Lee', 'A')}.</text:p>",
        open_style("A", 'fo:color="#000000" fo:background-color="#000000"'),
    ),
    "rtf": rich(r"I told {\highlight2 Kim Lee}."),
}


@pytest.mark.parametrize("name", BLACKED_OUT)
def test_words_that_are_blacked_out_leave_a_bar(name):
    extracted = read(name, BLACKED_OUT[name])
    assert (extracted.text, values(extracted, "concealed")) == ("I told ███.\n", "Kim Lee")


RAISED = '<w:vertAlign w:val="superscript"/>'
FIGURES = {
    "docx": word(
        para(
            run("On the 2")
            + run("nd", RAISED)
            + run(" it was 10")
            + run("-6", RAISED)
            + run(", at ")
            + run("£40", "<w:strike/>")
            + run("£90 in 2021")
            + '<w:r><w:footnoteReference w:id="7"/></w:r>'
            + run(".")
        )
        + word_item(run("Stop."))
        + word_item(run("Wait."), 1)
        + word_item(run("Go.")),
        numbering=WORD_LIST,
        footnotes=f'<w:footnote w:id="7">{para("<w:r><w:footnoteRef/></w:r>" + run(" A note."))}</w:footnote>',
    ),
    "odt": open_text(
        f"<text:p>On the 2{span('nd', 'R')} it was 10{span('-6', 'R')}, at {span('£40', 'S')}£90 in 2021"
        f'{open_note("A note.")}.</text:p><text:list text:style-name="L"><text:list-item><text:p>Stop.</text:p>'
        "<text:list><text:list-item><text:p>Wait.</text:p></text:list-item></text:list></text:list-item></text:list>"
        '<text:list text:style-name="L" text:continue-numbering="true"><text:list-item><text:p>Go.</text:p>'
        "</text:list-item></text:list>",
        OPEN_LIST
        + open_style("R", 'style:text-position="super 58%"')
        + open_style("S", 'style:text-line-through-style="solid"'),
    ),
    "rtf": rich(
        r"On the 2{\super nd} it was 10\super -6\nosupersub , at {\strike \'a340}\'a390 in 2021"
        r"{\super\chftn{\*\footnote\chftn\pard\plain  A note.}}.\par"
        r"{\listtext 1.\tab}Stop.\par{\listtext (a)\tab}Wait.\par{\pntext 2.\tab}Go.\par"
    ),
}


@pytest.mark.parametrize("name", FIGURES)
def test_figures_stay_apart_and_samples_gain_no_marks(name):
    extracted = read(name, FIGURES[name])
    assert (
        extracted.text
        == "On the 2nd it was 10⁻⁶, at £90 in 2021[1].\n\n1. Stop.\n\n(a) Wait.\n\n2. Go.\n\n[1] A note.\n"
    )
    assert extracted.sample == "On the 2nd it was 10, at £90 in 2021.\n\nStop.\n\nWait.\n\nGo.\n\nA note.\n"
    assert values(extracted, "published") == "£40"


SECTION = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>'
PUBLISHED = {
    "docx header": word(SEEN + SECTION, header=para(run(SECRET))),
    "docx watermark": word(SEEN + SECTION, header=para(f'<w:r><w:pict><v:textpath string="{SECRET}"/></w:pict></w:r>')),
    "odt footer": open_text(
        OPEN_SEEN,
        pages=f"<style:master-page><style:footer><text:p>{SECRET}</text:p></style:footer></style:master-page>",
    ),
    "rtf header": rich(rf"{{\headerf {SECRET}\par}}Seen."),
    "rtf watermark": rich(rf"{{\shp{{\*\shpinst{{\sp{{\sn gtextUNICODE}}{{\sv {SECRET}}}}}}}}}Seen."),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_what_shows_outside_the_text_is_published(name):
    extracted = read(name, PUBLISHED[name])
    assert (extracted.text, values(extracted, "published")) == ("Seen.\n", SECRET)


def test_a_field_code_is_searched_whole_and_its_result_read():
    extracted = docx.read(word(para(field(f"ADDIN {SECRET}", "Seen."))))
    assert extracted.text == "Seen.\n" and SECRET in values(extracted, "other")


def test_an_equation_is_kept_on_one_line():
    x, two, n = (f"<m:r><m:t>{text}</m:t></m:r>" for text in ("x", "2", "n+1"))
    power = f"<m:sSup><m:e>{x}</m:e><m:sup>{two}</m:sup></m:sSup>"
    formula = f"<m:oMath><m:f><m:num>{power}</m:num><m:den>{n}</m:den></m:f></m:oMath>"
    assert docx.read(word(para(run("Take ") + formula))).text == "Take (x^2)/(n+1)\n"


@pytest.mark.parametrize(
    "spelling", [SECRET, r"ask kim\'40example.org", r"ask {\b kim}\uc2\u64\'3f?exam" + "\nple.org"]
)
@pytest.mark.parametrize(
    "place",
    [
        r"{\*\nobodyknows %s}", r"{\*\outer{\*\inner %s}}", r"{\info{\doccomm %s}}", r"{\*\annotation %s}",
        r"{\*\userprops{\propname A}{\staticval %s}}", r"{\deleted %s}", r"{\xe %s}", r"{\fonttbl{\f0 %s;}}",
        r"{\pict{\*\picprop{\sp{\sn wzName}{\sv %s}}}\pngblip 00}", r"{\field{\*\fldinst ADDIN %s}{\fldrslt}}",
    ],
)  # fmt: skip
def test_every_destination_of_rich_text_is_searched(place, spelling):
    extracted = rtf.read(rich("Seen." + place % spelling))
    assert extracted.text == "Seen.\n" and SECRET in values(extracted, "other")


def test_rich_text_hands_on_its_pictures_and_objects():
    extracted = rtf.read(rich("{\\pict\\pngblip 89\n50}{\\object{\\*\\objdata\\bin3 }{\\}}Seen."))
    assert extracted.text == "Seen.\n"
    assert [(item.data, item.routine) for item in extracted.embedded] == [(b"\x89P", False), (b"}{\\", False)]


def test_a_microgram_stays_one_in_the_symbol_font():
    in_word = word(para(run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g")))
    fonts = r"{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}}"
    spellings = (r"{\f1 m}", r"{\f1\u-3987?}", r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}')
    assert {docx.read(in_word).text, *(rtf.read(rich(f"{fonts}5 {m}g")).text for m in spellings)} == {"5 μg\n"}


def test_rich_text_is_decoded_by_its_fonts():
    fonts = r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}{\f2\fcharset128 C;}}"
    assert rtf.read(rich(fonts + r"\f0\'e9{\f1\'e9}{\f2\'93\'fa}\'e9")).text == "éй日é\n"


@pytest.mark.parametrize(
    ("program", "layout", "shown"),
    [("LibreOffice/7.4", "", False), ("LibreOffice/7.4", r"\cols2", True), ("Riched20", "", True)],
)
def test_a_section_that_libreoffice_may_have_hidden_is_judged_but_not_printed(program, layout, shown):
    page, section = r"\sectd\sbknone\pgndec ", rf"\sectd{layout}\ltrsect\sbknone "
    source = rf"{{\rtf1{{\*\generator {program}}}{page}Before.\par\sect{section}Aside.\par\sect{page}After.\par}}"
    extracted = rtf.read(source.encode())
    assert extracted.text.split() == (["Before.", "Aside.", "After."] if shown else ["Before.", "After."])
    assert {part.kind for part in extracted.parts if "Aside" in part.value} == (
        set() if shown else {"concealed", "published"}
    )
