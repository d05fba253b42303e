"""Markup that is not closed yet never hides the prose after it."""

import pytest

from tests.text.reading import analysed

PROSE = "Nobody had checked the pump since the spring."
HALF_TYPED = {
    "typst": ["#f(", "#emph[", "/*", "`", "```", "$x", "#let a = (", "#"],
    "asciidoc": ["----", "////", "[source]\n----\nls", "`", "footnote:[", "|==="],
    "mdx": ["{", "{a.map(", "<Note", "<Note a={", "{/*", "<Code>"],
    "text": ['"', "“He said", "'", "`", "("],
    "markdown": [
        *(
            "```",
            "```sh\nls -l",
            "~~~",
            "- ```",
            "`",
            "$",
            "$x",
            "$$",
            "\\[",
            "\\begin{align}",
            "[",
            "[a](",
            "![",
            "**",
        ),
        *("<!--", "<pre>", "<script>", "<style", "<?", "<![CDATA[", "<div", '<a href="', "<code>", "<blockquote>"),
        *("---\ntitle: x", "+++", "{{", "{%", "{% highlight sh %}", "[^", '"'),
    ],
    "latex": [
        *(
            "{",
            "}",
            "$",
            "$x",
            "$$",
            "\\[",
            "\\(",
            "\\label{",
            "\\cite{a",
            "\\cite[",
            "\\footnote{",
            "\\section{",
            "\\verb|",
        ),
        *(
            "\\begin{equation}",
            "\\begin{verbatim}",
            "\\begin{quote}",
            "\\begin{",
            "\\iffalse",
            "\\newcommand{\\a}{",
            "``",
        ),
    ],
    "org": [
        "#+begin_src sh\nls -l",
        "#+begin_quote",
        "#+begin_comment",
        ":PROPERTIES:",
        "[[",
        "[[a][",
        "=",
        "~a",
        "$",
        "\\[",
        "[fn::",
    ],
    "rst": ["``", "`a <", "*", ":math:`", "|", "Run::", ".. code::", "..", "+--", "=== ===", ".. note::"],
    "html": [
        "<!--",
        "<script>",
        "<style>",
        "<pre>",
        "<code>",
        "<blockquote>",
        "<title>",
        "<p",
        '<a href="',
        "<",
        "&",
        "<![CDATA[",
        "<?",
    ],
    "mail": ["From: a@example.org\nSubject:", "> ", '"', "Content-Type: multipart/mixed; boundary=a\n"],
    "gitcommit": ["```", "#", "`"],
}
# What the writer typed earlier, further down: it must not be taken for the missing end.
LATER = {
    "markdown": "```py\nx = 1\n```\n\n```\ny = 2\n```\n\n$$z$$ and $x$ <!-- a --> `b` <code>c</code> [d](e)",
    "latex": "\\begin{equation}x\\end{equation} $y$ \\[z\\] \\emph{a} "
    "\\begin{verbatim}b\\end{verbatim} \\begin{quote}c\\end{quote}",
    "org": "#+begin_src sh\nls\n#+end_src\n#+begin_quote\na\n#+end_quote\n:PROPERTIES:\n:END:\n=b= [[c]]",
    "html": '<!-- a --><script>b</script><pre>c</pre><code>d</code><blockquote>e</blockquote><a href="f">g</a>',
}


@pytest.mark.parametrize(("syntax", "opening"), [(syntax, row) for syntax, rows in HALF_TYPED.items() for row in rows])
def test_the_prose_after_it_is_still_read(syntax, opening):
    for later in ("", LATER.get(syntax, "")):
        source = f"{opening}\n\n{PROSE}\n\n{later}\n"
        start = source.index(PROSE)
        assert all(analysed(source, syntax)[start : start + len(PROSE)]), later


@pytest.mark.parametrize(
    ("syntax", "opening"),
    [
        *(("markdown", opening) for opening in ("`", "$x", "<!--", "[a](", "<code>", "```\n")),
        *(("latex", opening) for opening in ("$x", "\\[", "\\cite{a", "\\emph{", "\\begin{equation}\n")),
        *(("html", opening) for opening in ("<!--", '<a href="x', "<code>")),
        *(("org", opening) for opening in ("=a", "[[a", "#+begin_src\n")),
        ("rst", "``a"),
    ],
)
def test_nor_is_the_rest_of_its_own_paragraph_hidden(syntax, opening):
    source = f"{opening} {PROSE} So $y$ holds."
    start = source.index(PROSE)
    assert all(analysed(source, syntax)[start : start + len(PROSE)])


def test_one_missing_fence_does_not_turn_later_code_into_prose():
    source = f"```\nx = 1\n\n{PROSE}\n\n```\nvery = 2\n```\n\nThe end is here.\n"
    flags = analysed(source, "markdown")
    assert flags[source.index("Nobody")] and flags[source.index("The end")]
    assert not flags[source.index("very")] and not flags[source.index("x =")]
