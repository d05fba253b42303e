"""What is published but not edited, what is hidden, and what a source includes."""

import pytest

from anon_lsp.samples.inputs import included_parts, is_included
from anon_lsp.text.casing import in_sentence_case
from anon_lsp.text.document import read_document
from anon_lsp.text.hidden import hidden_spans
from anon_lsp.text.language import is_english
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import UNKNOWN, why_read_only

SAID = "It wasn't the pump & it was late."


@pytest.mark.parametrize(
    ("syntax", "source"),
    [
        ("markdown", f"---\nslug: a-b\nabstract: >\n  {SAID}\ntags: [a, b]\n---\nOwn."),
        ("markdown", "Own.\n\n```\nfor x in xs:\n    f(x, y=1)\n\n# It wasn't the pump\n# & it was late.\n```"),
        ("html", '<p>Own.<img src="a.png" alt="It wasn&#39;t the pump &amp; it was late." width="3">'),
        ("latex", "\\newcommand{\\a}{It wasn't the \\emph{pump} \\& it was late.}\n\\begin{document}Own."),
        ("html", '<script>a = ["It wasn\\u0027t the\\npump ",\n  "& it was late."]</script>'),
        ("text", f"Own.\r\n\r\n> {SAID}"),
    ],
)
def test_published_sentences_come_without_their_markup_and_locked(syntax, source):
    (place,) = read_document(source, syntax, None).published
    assert place.sentence.text == SAID
    assert source[place.span.start : place.span.end].endswith("was late.")
    assert not place.editable(Span(0, 2))


def test_an_unknown_syntax_is_read_as_text_and_never_editable():
    (unknown,), (text,) = (read_document(SAID, syntax, None).located for syntax in (UNKNOWN, "text"))
    assert unknown.sentence.text == text.sentence.text
    assert text.editable(Span(0, 2)) and not unknown.editable(Span(0, 2))
    assert "--syntax text" in why_read_only(SAID, UNKNOWN)
    assert not why_read_only(SAID, "text")


@pytest.mark.parametrize(
    ("syntax", "source", "expected"),
    [
        ("markdown", "a %%b%% `%%c%%`\r\n## d {#e} {# f #}", ["%%b%%", "{# f #}"]),
        (
            "mdx",
            "a {/* b */} {c} <p style={{display: 'none'}}>d</p>",
            ["{/* b */}", "<p style={{display: 'none'}}>d</p>"],
        ),
        ("latex", "% \\iffalse\n\\iffalse a \\else b \\fi $a \\iff b$", ["\\iffalse a \\else"]),
        ("typst", 'a // b\n#f("//", /* c */) #hide[d] https://e.example', ["// b", "/* c */", "#hide[d]"]),
        ("asciidoc", "// a\n----\n// b\n----\n\n[comment]\nc", ["// a", "c"]),
        ("html", "<style>@media print{.a{display:none}}</style><p class=a>b<i hidden>c</p>", ["<i hidden>c"]),
    ],
)
def test_hidden_text_is_found(syntax, source, expected):
    assert [source[start:end] for (start, end), _ in hidden_spans(source, syntax)] == expected


@pytest.mark.parametrize(
    ("syntax", "name", "source"),
    [
        ("latex", "in/a.tex", "\\input{in/a} % \\input{gone}\n\\iffalse\\input{gone}\\fi"),
        ("latex", "in/a.tex", "\\subimport{in}{a.tex}"),
        ("org", "a.org", '#+INCLUDE: "a.org::*Part" :minlevel 2'),
        ("rst", "a.rst", ".. include:: a.rst\n.. include:: <isonum.txt>"),
        ("asciidoc", "in/a.adoc", ":dir: in\n\ninclude::{dir}/a.adoc[leveloffset=+1]"),
        ("typst", "a.typ", '#import "@preview/x:1.0.0": *\n#include "a.typ"'),
        ("markdown", "A note.md", "![[A note#Part]] ![[a.png]] `![[gone]]`"),
        ("markdown", "_a.qmd", "{{< include _a.qmd >}}"),
        ("mdx", "a.mdx", "import A from './a.mdx'"),
        ("html", "_includes/a.html", "{% include a.html %}"),
    ],
)
def test_an_included_file_is_read_or_named(tmp_path, syntax, name, source):
    (missing,) = included_parts(source, syntax, tmp_path / "draft")
    assert (missing.kind, missing.value) == ("unexamined", "it was not found")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(SAID)
    (part,) = included_parts(source, syntax, tmp_path / "draft")
    assert (is_included(part), part.value, part.syntax) == (True, SAID, syntax)
    assert [part.kind for part in included_parts(source, syntax, None)] == ["unexamined"]


def test_includes_are_followed_once_each_and_what_is_not_text_is_named(tmp_path):
    (tmp_path / "main.tex").write_text("\\input{a}")
    (tmp_path / "a.tex").write_text("\\input{main}\\input{a}\\input{b}\\lstinputlisting{c.py}")
    (tmp_path / "b.tex").write_bytes(b"\0\1")
    (tmp_path / "c.py").write_text("x = 1")
    parts = included_parts("\\input{a}", "latex", tmp_path / "main.tex")
    assert [(part.kind, is_included(part)) for part in parts] == [
        ("published", True),
        ("unexamined", False),
        ("published", False),
    ]


@pytest.mark.parametrize("recase", [str, str.upper, str.lower, str.title])
def test_ordinary_case_is_restored(recase):
    sentence = "Nobody knew, and I didn't think that they would."
    assert in_sentence_case(recase(sentence)) == sentence


def test_terse_english_and_lists_of_names_are_english_but_nonsense_is_not():
    assert is_english(
        "Valve seized. Belt worn, badly frayed. Motor runs hot. Filter missing. Nobody signed off repairs."
    )
    assert is_english(f"{SAID} " * 3 + "Giulia Rossi/Milano, Søren Holm/Aarhus, Xu Wei/Beijing, " * 20)
    assert not is_english("xqzt vbnrk wplmd kjhgf " * 30)
    assert not is_english("DIE PUMPE WURDE SEIT DEM FRÜHJAHR VON NIEMANDEM MEHR GEPRÜFT. " * 5)
