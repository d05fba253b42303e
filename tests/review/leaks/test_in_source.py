import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.review.leaks.characters import MAX_LISTED
from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.samples.parts import Part
from anon_lsp.text.spans import apply_edits
from anon_lsp.text.syntaxes import SYNTAXES


def leaks(source, syntax="text", names=(), allowed=()):
    return sorted(LeakFinder((), names, allowed).in_source(source, syntax))


def found(source, *arguments, **options):
    return [(leak.sort, source[slice(*leak.span)]) for leak in leaks(source, *arguments, **options)]


def marked(sort, example):
    """The source of an example, and the leaks that «» mark in it."""
    return example.replace("«", "").replace("»", ""), [(sort, part.split("»")[0]) for part in example.split("«")[1:]]


PSEUDONYMS = ("A concerned employee", "A Plumber", "Anonymous", "Angry Parents", "The Night Shift", "Reviewer 2")
PLAIN = {
    "mail address": [
        "Write to «j.doe+tips@mail.example.org».",
        "[me](mailto:«jdoe@example.org») or <«o'doe@example.org»>",
        r"«j\_doe@example.org» and «{jdoe, jroe}@example.org»",
        "«jdoe [at] example [dot] org»",
        "https://example.org/?to=«jdoe%40example.org»",
        "«jdoe at example dot org», «jdoe (at) example.org» or «jdoe @ example.org», but look at example.org",
        r"git@example.org:a/b.git logo@2x.png left-pad@1.3.0 \make@title.x meet @example.org 3@4.50",
    ],
    "phone number": [
        "Ring «+44 20 7946 0958» or «020 7946 0958» or «07700 900123».",
        "It is «(202) 555-0143» («202-555-0143»), «202.555.0143» or «+12025550143».",
        "Call me on «555-0143». Tel: «2025550143». My number is «202 555 0143».",
        "«+1 (202) 555‑0143» or «01 99 00 12 34»",
        "Room 12 «202-555-0143» 24 hours, but 12 020 7946 0958 7 in a table",
        "From 1998-2004, on 2015-01-05, 1,200,000 units, +1 200 000, at +51.5074123 and 192.168.100.2001.",
        "ISBN 978-3-16-148410-0, invoice no. 202-555-0143, doi:10.1000/202-555-0143, 100 200 3000.",
        "The call on 2015-01-05 ran to pages 555-0143.",
        "Try «07700900461», «07700-900462», «202 555 0163», «202-555-0164»x12 or «(020) 7946-0321».",
        "«030/12345678», «0412 345 678», «98765 43210», «612 34 56 78», «0044 20 7946 0321» or «+49 (0)30 1234567»",
        "You can reach me most evenings on «2025550165». Mob.«07700 900463»",
        "Row 2025550165 has 612 345 678 units, ZIP 02138-1234, on 01.02.2015 10.30, batch 07700900461, at 0.123456789.",
    ],
    "cloud link": [
        "See «https://corp-my.sharepoint.com/:x:/g/personal/j_doe_corp_com/Ab1» or («https://1drv.ms/w/s!Ab1»).",
        "[a](«https://docs.google.com/document/d/1Ab/edit»), «www.dropbox.com/scl/fi/ab/c.pdf?rlkey=1».",
        "«https://www.icloud.com/iclouddrive/0ab» «https://corp.app.box.com/s/ab» «https://www.overleaf.com/read/ab»",
        "«https://jdoe.notion.site/Log-12» and «https://cloud.example.org/s/Ab12»",
        "https://www.dropbox.com/pricing https://www.overleaf.com/learn/latex https://xbox.com/s/a www.notion.so/help",
    ],
    "account id": [
        '"uris":["http://«zotero.org/users/1234»/items/AB"] but https://www.zotero.org/styles/apa',
        'http://www.«mendeley.com/documents/?uuid=12ab-34» <key app="EN" «db-id="a1b2c3d4e5f6a7b8c9»">',
        "https://«orcid.org/0000-0002-1825-0097» and https://«scholar.google.com/citations?hl=en&user=Ab12»",
    ],
    "sign-off": [
        "That is all.\n\nYours faithfully,\n\n«Pat Baker»\nSenior Fitter\n",
        "That is all.\r\n\r\nKind regards\r\n«Dr. Ngozi van der Oduya», Stores\r\n",
        "That is all.\n\nWith a heavy heart,\n«Mary»\n\nSent from «Mary»'s phone",
        "That is all. Many thanks, «Pat»",
        "That is all.\n\ncheers,\n«pat»\n",
        "That is all.\n\nSincerely,\n«A. B. ROE»\n\nP.S. Burn this.",
        "That is all.\n\n— «Mary Roe»\n",
        "That is all.\n\n«Mary Roe»\nStores\n",
        "That is all.\n-- \n«Oduya»\n",
        *(f"That is all.\n\nRegards,\n{nobody}\n" for nobody in PSEUDONYMS),
        "That is all.\n\nFurther Reading\n",
        "Thanks to Mary Roe, it works.\nBest Practice\n\n> It is so.\n\n— Mark Twain\n",
    ],
    "byline": [
        "The Pit\nBy «Mary Roe»\n\nBy Other Means\n\nBy March, it was over.",
        "To: Audit\nFrom: «Ngozi Oduya», Stores\nPrepared by the Audit Committee\n© 2020 «Mary Roe»",
        "The Pit\n«Mary Roe»\n\n" + "It is so. " * 70,
        "Mary Roe\nEditor\n\nDear Ms Roe,\n" + "It is so. " * 70 + "\nJohn Roe, head of stores, said so.",
        'She said, "Hello, I am Mary Roe."',
        "My name is «Pat». I, «Mary Roe», say so. I am Spartacus. I'm British.",
    ],
    "home path": [
        "See `«/home/jdoe»/notes.txt` and «/Users/j.doe».",
        r"«C:\Users\jdoe»\a.xlsx, «C:\\Users\\jdoe»\\a and «file:///home/jdoe»/a and «/mnt/c/Users/jdoe»",
        r"On «\\files.example.org\home$\jdoe»\a.docx",
        "https://example.org/home/news, /home/user/a, /home/$USER, /Users/Shared, GET /users/12, work/home/play",
    ],
    "tracking parameter": [
        "See https://example.org/a?id=3&«utm_source=list&utm_medium=mail».",
        r'<a href="https://example.org/?a=1&amp;«fbclid=2»#top"> \url{https://example.org/?«utm\_id=2»\&b=3}',
        "https://youtu.be/abc?«si=Xy12» but https://example.org/?si=1&t=2&ref=main",
    ],
    "invisible character": [
        "The le«\u200b»dger and«\u2060\u200d» the«\ufeff» pu«\xad»mp«\U000e0041»",
        "One«\u200e» way«\ufe01» and 😀«\ufe01\ufe02\ufe03» le«&#8203;»dger",
        "\ufeff👩\u200d🔬 👩🏽\u200d🚒 ❤\ufe0f\u200d🔥 🏳\ufe0f\u200d🌈 1\ufe0f\u20e3 ‼\ufe0f ↔\ufe0f 葛\U000e0100",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "می\u200cخواهم and क्\u200dष and שלום\u200f, he said",
    ],
    "look-alike character": [
        "The «pаyment» was «lοst» in «Іndia», «ｔhen» found in «а» drawer«\u2009»today.",
        "Москва, он и она, а сор, Ελλάδα, 5 μm, TNFα, NF-κB, kΩ, ρgh, naïve, Işık, 10\u202fkm, Brand™ and a café.",
    ],
    "author field": ["Report\nAuthor: «Jane Doe»\n\nText.", "Reviewer: 2\nAuthor: Anonymous"],
}


@pytest.mark.parametrize(("sort", "example"), [(sort, e) for sort, examples in PLAIN.items() for e in examples])
def test_leaks_of_any_syntax(sort, example):
    source, expected = marked(sort, example)
    assert found(source) == expected


@pytest.mark.parametrize(
    ("syntax", "sort", "example"),
    [
        ("markdown", "author field", '---\r\ntitle: A\r\nauthor: "«Jane Doe»"\r\n---\r\nauthor: is prose here'),
        ("markdown", "author field", "---\nauthors:\n  - «Jane Doe\n  - John Roe»\ndate: 2015\n---\n"),
        ("markdown", "author field", "+++\nauthor = ['«Jane Doe»']\n+++\n"),
        ("markdown", "author field", "% Title\n% «Jane Doe»\n"),
        ("markdown", "author field", "---\nauthor: anonymous\nauthority: Water Board\nemail:\n---\n"),
        ("latex", "author field", r"\author[1]{«Jane Doe\inst{1}»} \hypersetup{pdfauthor={«Doe»}}"),
        ("latex", "author field", r"\author{Anonymous Author(s) \\ Paper ID 12} \author{}"),
        ("org", "author field", "#+AUTHOR: «Jane Doe»\n#+author:\n"),
        ("rst", "author field", ":Author: «Jane Doe»\n"),
        ("html", "author field", '<meta content="«Jane Doe»" name="author"><meta name="viewport" content="wide">'),
        ("mail", "author field", "To: desk@example.org\nFrom: «Jane Doe»\n\nFrom: the start"),
        ("gitcommit", "author field", "Fix\n\nSigned-off-by: «Jane Doe»\n# Author: <jdoe@example.org>\n"),
        ("typst", "author field", '#set document(title: "A", author: ("«Jane Doe»",))\nThe author: a fitter.'),
        (
            "typst",
            "author field",
            '#show: paper.with(authors: (\n  (name: "«Jane Doe»"),\n))\n#let author = "Anonymous"',
        ),
        ("asciidoc", "author field", "= Title\n«Jane Doe»\n:author: «John Roe»\n:toc:\n"),
        ("mdx", "author field", "export const meta = { author: '«Jane Doe»' }\n"),
        ("html", "author field", '<a rel="author" href="/a">«Jane Doe»</a>'),
        ("markdown", "comment", "It is so. «%%ask legal%%» And 5% of 6%."),
        ("mdx", "comment", "It is so.\n\n«{/* ask legal */}»\n\n{/* prettier-ignore */}\n"),
        ("typst", "comment", "It is so. «// ask legal»\n«/* why */» https://example.org/a"),
        ("asciidoc", "comment", "It is so.\n\n«// ask legal»\n"),
        ("latex", "comment", "It is so.\n«\\if 0\nask legal\n\\fi»\n"),
        ("html", "comment", "«<!-- Mary -->»<script>u = 'https://a.b/c d e' «// ask legal first»\n</script>"),
        ("markdown", "comment", "«[note]: <> (ask legal)»\n[top]: #top\n"),
        ("latex", "author field", r"\hypersetup{pdfauthor=«Jane Doe», pdftitle=A}"),
        ("markdown", "hidden text", "«::: {.hidden}\nask legal\n:::»\n\n::: note\nShown.\n:::\n«[why]{.hidden}»"),
        ("typst", "hidden text", "«#text(fill: white)[ask legal]» «#if false [why]» #text(fill: red)[shown]"),
        ("asciidoc", "hidden text", "«ifdef::never[]\nask legal\nendif::[]»\nifdef::backend-pdf[Shown.]"),
        ("rst", "hidden text", "«.. only:: never\n\n   ask legal»\n\nShown."),
        ("latex", "hidden text", r"It was «\censor{the fitter}»."),
        ("latex", "hidden text", "«\\phantom{ask legal}»\\phantom{000}\n«\\end{document}\nask legal»\n"),
        ("latex", "hidden text", "«\\textcolor[rgb]{1,1,1}{ask legal}»\n\\end{document}\n"),
        ("latex", "comment", r"\excludecomment{aside} «\begin{aside}why\end{aside}»"),
        ("html", "hidden text", '«<input type="hidden" value="ask legal">»<input value="Shown">'),
        ("html", "hidden text", '<p>So «<span style="display:none">ask legal</span>»<i hidden></i></p>'),
        ("markdown", "comment", "A «<!-- ask legal -->» b `<!-- shown -->`\n```\n<!-- shown -->\n```\n<!-- more -->"),
        ("markdown", "comment", "«[//]: # (ask legal)»\n\n«{>>why<<}» <!-- prettier-ignore -->"),
        ("markdown", "tracked change", "It was «{--not--}» «{++very++}» «{~~old~>new~~}»."),
        ("html", "comment", "<!-- header -->«<!-- ask legal first -->»"),
        ("latex", "comment", "% !TEX root = a.tex\n\n5\\% of us\\\\«% ask legal\n% first»\n\\url{a%20b c}%\nb"),
        ("latex", "comment", "«\\todo{ask legal}» «\\iffalse my boss \\fi»\n%\\usepackage{times}\n%%%%%"),
        ("latex", "tracked change", r"It was «\deleted[id=a]{not}» old."),
        ("org", "comment", "«# ask legal»\n#+begin_src sh\n# code\n#+end_src\n#+TITLE: A"),
        ("rst", "comment", "«.. ask legal\n   first»\n\n.. note:: Shown.\n\n.. _target:\n\n... and so on"),
    ],
)
def test_leaks_in_markup(syntax, sort, example):
    source, expected = marked(sort, example)
    assert found(source, syntax) == expected


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("Jane Doe", "«Jane Doe», «JANE\nDOE», «Doe, J.», «J. Doe», «jane_doe»84, @«jdoe» and «Jane Q. Doe»"),
        ("Jane Doe", "I told «Jane», and Dr. «Doe» read «Doe» et al. A doe does not know Jane Austen."),
        ("Jane Doe", "my«JaneDoe»Letter.docx, «jane-doe».pdf, «Doe_Jane».odt, but not McDoe or DoeSkin"),
        ("Zoë Doe", "«Zoe\u0308 Doe» or «Zoe Doe»"),
        ("Will Page", "Will you come? They will page you. Page one is by «Will Page». Ask «Will» about it."),
        ("May Doe", "It was in May that Ms «May» left."),
        ("Don Doe", "I said Don't."),
        ("nightowl", "«NightOwl» and «nightowl»7 but not nightowls"),
    ],
)
def test_own_names(name, example):
    source, expected = marked("own name", example)
    assert found(source, names=[name]) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The pаy\u200b in Іndia", "The pay in India"),
        ("word\u200b " * 100, "word " * 100),
    ],
)
def test_mechanical_removal(before, after):
    assert apply_edits(before, [edit for leak in leaks(before) for edit in leak.edits]) == after


def test_a_flood_of_marks_is_summed_up():
    flood = leaks("word\u200b " * 100)
    assert len(flood) == MAX_LISTED + 1 and "79 more" in flood[-1].message


@pytest.mark.parametrize(
    ("source", "allowed"),
    [
        ("Write to Tips@Example.org.", "tips@example.org"),
        ("Ring (202) 555-0143.", "202-555-0143"),
        ("In /home/shop/a.", "shop"),
        ("Ask Jane Doe, or just Jane.", "jane doe"),
        ("It is on Doe\nstreet, as is Doe street.", "Doe Street"),
        ("a\u200bb", "U+200B"),
        ("Author: Night Owl", "Night Owl"),
    ],
)
def test_what_is_allowed_is_silent(source, allowed):
    assert found(source, names=["Jane Doe"])
    assert not found(source, names=["Jane Doe"], allowed=[allowed])


def test_allowing_a_word_does_not_silence_an_address_that_holds_it():
    assert found("jane@example.org", names=["Jane"], allowed=["jane", "example.org"]) == [
        ("mail address", "jane@example.org")
    ]


def test_leaks_in_properties_can_be_allowed():
    hidden = [
        Part("author", "the “Author” property", "Jane Doe"),
        Part("author", "the “Last saved by” property", "Microsoft Office User"),
        *[Part("change", "the text", "Editor")] * 3,
        Part("other", "a link", "file:///C:/Users/jdoe/a.dotx"),
        Part("other", "a header", "Page 1"),
    ]
    reported = LeakFinder((), (), ()).in_properties(hidden)
    assert [leak.sort for leak in reported] == ["tracked change", "author field", "home path"]
    assert not LeakFinder((), (), [leak.value for leak in reported]).in_properties(hidden)


FRAGMENTS = [
    *[
        "@",
        "a.b",
        ".",
        "-",
        "+",
        "(",
        ")",
        "202",
        "555-0143",
        "/home/",
        "x",
        "https://",
        "?utm_a=",
        "&",
        "<!--",
        "-->",
        "%",
        "\\",
        "\\author{",
        "}",
        "{++",
        "`",
        "---",
        "author:",
        "Doe",
        "а",
        "\u200b",
        "\u200d",
        "😀",
    ],
    *" \n\r\ud800",
]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.sampled_from(SYNTAXES))
def test_spans_are_in_bounds_and_each_edit_applies(source, syntax):
    for leak in leaks(source, syntax, names=["Jane Doe", "", "(*"]):
        assert 0 <= leak.span.start < leak.span.end <= len(source)
        assert not leak.edits or apply_edits(source, leak.edits) != source
