"""Each syntax's constructs, and what is left of them as prose."""

import base64
import quopri

import pytest

from anon_lsp.text.syntaxes import read_blocks
from tests.text.reading import blocks, editable

TEXT = [
    (
        "Introduction\nThe pump was old, and nobody had checked it.",
        "Introduction | The pump was old, and nobody had checked it.",
    ),
    ("Dear Editor,\nThank you.", "Dear Editor, | Thank you."),
    (
        "Title\n=====\nWe saw:\n- one pump\n- two tanks,\n  both empty\n1. Go",
        "Title | We saw: | one pump | two tanks, both empty | Go",
    ),
    ("He wrote:\n> It is\n> fine.\nIt was not.", "He wrote: | > It is fine. | It was not."),
    ("    An indented paragraph.\n\tAnd another.", "An indented paragraph. | And another."),
    ("See /home/clerk/very.txt, C:\\very\\old or example.org/very and/or `very`.", "See X, X or X and/or X."),
]
MARKDOWN = [
    ("Date: we met on Monday, and it went badly.", "Date: we met on Monday, and it went badly."),
    ("Half `typed, with prose here. Then `very` and `old`.", "Half typed, with prose here. Then X and X."),
    ("So <b and more prose is here. And a > b.", "So <b and more prose is here. And a > b."),
    ("+++\ntitle = 'x'\n+++\nHello there.", "Hello there."),
    ("---\ntitle: x\ntags:\n  - a\n\ndraft: true\n---\nHello.", "Hello."),
    ("---\n\nThis is prose between rules.\n\n---\n\nMore.", "This is prose between rules. | More."),
    ("Title: x\nAuthor: y\n\nHello.", "Hello."),
    ("# One {#id}\nText\n- a b\n- c\n\nSetext\n---", "One | Text | a b | c | Setext"),
    ("| Pump | Cost |\n|---|---|\n| very old | $5 |\n| new | $6 |", "Pump | Cost | very old | new"),
    ("Old[^1] pump[^none].\n\n[^1]: A note.", "Old pump. | A note."),
    ("Old^[A note.] pump [@key, p. 2].", "Old pump. | A note."),
    ("It cost $5 and then $10, or $5-$10, or US$3 and US$4.", "It cost $5 and then $10, or $5-$10, or US$3 and US$4."),
    ("Let $x$ be $2^n$, \\(y\\) and $a_1 * b_2 * c$.", "Let X be X, X and X."),
    ("So\n$$\nx\n$$\nholds.\n\n\\begin{align}\nvery &= 1\n\\end{align}", "So X holds."),
    (
        "Text.\n\n    This paragraph is *indented*, and\n    it reads as sentences.\n\n    x = f(y)",
        "Text. | This paragraph is indented, and it reads as sentences.",
    ),
    ("Text.\n\n    # Tell the user that it is done.\n    echo done", "Text."),
    ("A <b>bold</b> <code>very</code> step<br>on <!-- very --> it.", "A bold X step on it."),
    ("<div class='very'>\nInside it.\n</div>\n\n<pre>\nvery\n\nold\n</pre>", "Inside it."),
    ("<blockquote>\n\nTheirs.\n\n</blockquote>\n\nMine.", "> Theirs. | Mine."),
    ("> [!NOTE]\n> Mine.\n\n> Theirs\n> too.", "Mine. | > Theirs too."),
    ("a \\* b \\_c\\_ &amp; d&mdash;e 1\\. x", "a * b _c_ & d — e 1. x"),
    ("See [this][missing], [[Page]] and [[Page|that one]].", "See this, X and that one."),
    ('::: note\nHello {{ site.name }}.\n:::\n\n{{< figure src="very" >}}', "Hello X."),
    ("{% highlight sh %}\necho very\n{% endhighlight %}\n\nDone.", "Done."),
    ("- [ ] One\n  two\n- [x] Three ~~Four~~", "One two | Three"),
    ("If a < b and c > d, go.", "If a < b and c > d, go."),
    ("Run:\n\n```\nx = 1\n\nThis output is a sentence.\n```\n\nDone.", "Run: | Done."),
]
LATEX = [
    ("\\section {One}\\label {a}\\parindent=0pt\\vskip 3pt\\newcommand{\\a}\n{very old} Go \\cite {b}.", "One | Go."),
    ("\\begin{frame}{The title}It failed.~\\cite{a} So. \\cite{b} do.\\end{frame}", "The title | It failed. So. X do."),
    (
        "\\title{A pump}\n\\author{Clerk}\n\\def\\x{very}\n\\begin{document}\n\\maketitle\nHi.\n\\end{document}\nnotes",
        "A pump | Hi.",
    ),
    ("\\section*{One}\\label{a} Text.\n\\begin{itemize}\\item a b \\item[x] c\\end{itemize}", "One | Text. | a b | c"),
    (
        "``Yes,'' he said---50\\% of R\\&D, pp.~3--5 \\ldots{} caf\\'e na\\\"{\\i}ve.",
        '"Yes," he said — 50% of R&D, pp. 3–5 ... café naïve.',
    ),
    ("One % very\n  two%\n three.\n% all\nFour.\n\nFive.", "One twothree. Four. | Five."),
    ("It cost \\$5 and \\$10; $x$, $$y$$ and \\[z\\] do not.", "It cost $5 and $10; X, X and X do not."),
    ("It cost $5 and then $10 more, so $x$ is high.", "It cost $5 and then $10 more, so X is high."),
    ("So\n\\begin{equation*}\nx = 1.\n\\end{equation*}\nNext.", "So X. Next."),
    ("\\begin{verbatim}\nvery { %\n\\end{verbatim}\nUse \\verb|very {| or \\texttt{very old}.", "Use X or X."),
    ("\\begin{quote}Theirs.\\end{quote}Mine \\enquote{too}.", '> Theirs. | Mine "too".'),
    ("\\begin{tabular}{lp{3cm}}\\hline one & \\multicolumn{2}{c}{two} \\\\ three\\end{tabular}", "one | two | three"),
    ("\\begin{figure}[ht]\\centering\\includegraphics[width=3cm]{very}\\caption{A pump.}\\end{figure}", "A pump."),
    ("As \\citet{a} and \\cite{b} show, it fails~\\citep{c}.", "As X and X show, it fails."),
    ("Our \\method{} and \\mine{some real words} beat \\other{grey}.", "Our X and some real words beat X."),
    ("See \\href{https://example.org/a%20b}{the memo} and \\url{example.org/%}.", "See the memo and X."),
    ("\\newcommand\\a[1]{very old}\\def\\b#1{very old}\\iffalse very old \\fi {\\bf Go} on.", "Go on."),
    ("A\\footnote{B\\footnote{C} D\n\nE} F.", "A F. | B D | C | E"),
]
ORG = [
    ("See https://example.org/very/old/ now.", "See X now."),
    (
        "#+TITLE: A pump\n#+AUTHOR: Clerk\n* DONE [#A] Old [1/2] :a:b:\nDEADLINE: <2020-01-01>\n** NASA said so",
        "A pump | Old | NASA said so",
    ),
    ("#+TODO: DRAFT | SENT\n* DRAFT Memo", "Memo"),
    (
        "Some *bold /and\nitalic/* text, and/or a_b, 2+2 = 4 or =a=b=.",
        "Some bold and italic text, and/or a_b, 2+2 = 4 or X.",
    ),
    ("- [X] one\n  two\n- term :: sense\n1. three\nAfter.", "one two | term | sense | three | After."),
    ("| a b | c |\n|---+---|\n| d | e |", "a b | c | d | e"),
    (
        "Old[fn:1] pump[fn:: A [[x][note]].] here [cite:@a].\n\n[fn:1] Other\nnote.",
        "Old pump here. | A note. | Other note.",
    ),
    ("#+begin_quote\nTheirs.\n#+end_quote\n#+BEGIN_CENTER\nMine.\n#+END_CENTER", "> Theirs. | Mine."),
    (
        "It cost $5 and $10; $x$ and \\(y\\) do not.\n\n\\begin{equation}\nvery\n\\end{equation}",
        "It cost $5 and $10; X and X do not.",
    ),
    ("See [[https://example.org][the old\nlist]] or [[very]].\n:LOGBOOK:\n- very\n:END:", "See the old list or X."),
    ("  An indented\n    paragraph.", "An indented paragraph."),
]
RST = [
    (
        ":Author: Clerk\n\n=====\n Top\n=====\n\nSub\n---\nText\nhere.\n\n----\n\nMore.",
        "Top | Sub | Text here. | More.",
    ),
    (
        "Some *em*, **strong**, ``very``, :math:`x`, `y`, |z| and 2 * 3 \\* 4.",
        "Some em, strong, X, X, X, X and 2 * 3 * 4.",
    ),
    (
        "See `the memo <https://example.org>`_, `old list`_, Python_ [1]_.\n\n.. _old list: x\n.. [1] A\n   note.",
        "See the memo, old list, Python. | A note.",
    ),
    ("Run this::\n\n  very old\n\n  more\n\nThen ::\n\n  x\n\n>>> very\nold\n\nDone.", "Run this: | Then | Done."),
    (
        ".. note:: Mine\n   too.\n\n   And this.\n\n.. code-block:: sh\n   :linenos:\n\n   It is code.\n\n"
        ".. a comment\n   here\n\nEnd.",
        "Mine too. | And this. | End.",
    ),
    (".. figure:: very.png\n   :width: 3cm\n\n   A pump.", "A pump."),
    (
        "He wrote:\n\n   Theirs.\n\n.. epigraph::\n\n   Also.\n\nterm\n   Mine.",
        "He wrote: | > Theirs. | > Also. | term | Mine.",
    ),
    ("- one\n  two\n\n  three\n\n  - four\n- five\n\n#. six", "one two | three | four | five | six"),
    ("A. Clerk wrote\nthis down.", "A. Clerk wrote this down."),
    ("+-----+---+\n| a b | c |\n| d   |   |\n+-----+---+\n\n===  ===\ne f  g\n===  ===", "a b d | c | e f | g"),
]
HTML = [
    ('<p @click="a<b"\n title="<b>very</b>">Go.', "Go."),
    (
        "<!DOCTYPE html><html><head><title>T</title><style>p{}</style></head><body><h1>One</h1>Two<p>Three<p>Four",
        "One | Two | Three | Four",
    ),
    ("<p title='very > old'>It&rsquo;s <em>R&amp;D</em>&nbsp;&#8212; AT&T\n   too.</p>", "It's R&D — AT&T too."),
    ("<ul><li>a<li><p>b</p></ul><table><tr><td>c<td>d</table>", "a | b | c | d"),
    ("<script>if (a<b) x('<p>very')</script><pre>very</pre><p>Use <code>a <b>b</b></code>.<!-- very --></p>", "Use X."),
    ("<BLOCKQUOTE><p>A<blockquote>B</blockquote>C</BLOCKQUOTE>Mine <q>too</q>.", '> A | > B | > C | Mine "too".'),
    ("<p>Old<sup><a href='#1'>1</a></sup> pump<br>here<br><br>Next, if a < b.</p>", "Old pump here | Next, if a < b."),
]
HEADERS = "From: clerk@example.org\nSubject: Very old\n news\n"
ATTRIBUTION = "On Mon, 3 Jan 2022 at 10:00, The Editor\n<editor@example.org> wrote:\n"
MAIL = [
    ("Mine.\n\nThanks,\nClerk\n\nP.S. More.", "Mine. | Thanks, | P.S. More."),
    (f"{HEADERS}\nMine.\n\n-- \nThe Clerk\nIt is a signature.", "Mine."),
    (f"{HEADERS}--text follows this line--\nMine.", "Mine."),
    ("Note: no headers here.", "Note: no headers here."),
    (f"{ATTRIBUTION}> Theirs.\n\nMine.\n\n> More.\nMine too.", "Mine. | Mine too."),
    (f"Mine.\n\n{ATTRIBUTION}\nTheirs, with no marks.", "Mine."),
    ("On Monday the director wrote:\n\nThat is mine.", "On Monday the director wrote: | That is mine."),
    ("The memo says:\n\n> Theirs.", "The memo says: | > Theirs."),
    ("Mine.\n\n-----Original Message-----\nTheirs.", "Mine."),
    ("Mine.\n\n---------- Forwarded message ---------\nTheirs.", "Mine."),
    ("Mine.\n\n________\nFrom: The Editor\nSent: Monday\n\nTheirs.", "Mine."),
    ("Mine.\n\nKind regards,\nThe Clerk\nPump Office\n\nSent from my phone", "Mine. | Kind regards,"),
    ("Thanks\n\nIt was a help to me.", "Thanks | It was a help to me."),
    ("Mine.\n\nThis email is confidential and intended for its addressee.", "Mine."),
    ("This email is confidential, so keep it close.", "This email is confidential, so keep it close."),
    (
        'Content-Type: multipart/mixed; boundary="a"\n\nPreamble\n--a\nContent-Type: multipart/alternative;\n'
        " boundary=b\n\n"
        "--b\nContent-Type: text/plain\n\nMine.\n--b\nContent-Type: text/html\n\n<p>Mine.\n--b--\n"
        "--a\nContent-Disposition: attachment\n\nTheirs.\n--a--\n",
        "Mine.",
    ),
    ("Content-Type: text/html\n\n<p>Mine.<blockquote>Theirs.</blockquote>", "Mine. | > Theirs."),
]
GITCOMMIT = [
    (
        "fix(pump): Stop the leak\n\nIt was\nold.\n\nSigned-off-by: Clerk <c@example.org>\nFixes #12\n# On branch very",
        "Stop the leak | It was old.",
    ),
    (
        "Go\n\n    x = very(1)\n\n    This is indented, but it is prose.\n\n```\nvery\n```",
        "Go | This is indented, but it is prose.",
    ),
    ("Go\n# ------------------------ >8 ------------------------\ndiff\n+It is very old.", "Go"),
]
TYPST = [
    ('#set text(font: "A)")\n#let very = (\n  a: [b],\n)\n= Title <t>\nIt is *very* _old_.', "Title | It is very old."),
    (
        "See #very.old, @fig and $x$, or `code`. // why\nIt costs \\$5 /* a /* b */ c */now.",
        "See X, X and X, or X. It costs $5 now.",
    ),
    ("It was old#footnote[Very old.] and #text(fill: grey)[grey].", "It was old and grey. | Very old."),
    ("#quote(block: true)[It is fine.]\n\n- one\n+ two", "> It is fine. | one | two"),
    ('#figure(image("a.png"), caption: [A pump.])\n#if very { [a] } else [b]\nGo #hide[not] on.', "Go X on."),
    ("#show heading: it => [\n  #it.body\n]\nAt https://example.org/a, snake_case stays.", "At X, snake_case stays."),
]
ASCIIDOC = [
    (
        "= Title\nA. Writer <a@example.org>\nv1.0\n:very: old\n\n== Part\nIt is *very* _old_.",
        "Title | Part | It is very old.",
    ),
    ("[source,sh]\n----\nvery old\n\nlines\n----\n\n literal very\n\n[mermaid]\nvery --> old\n\nGo.", "Go."),
    ("It was\n// why\nold.footnote:[Very old.] See {very}, <<a>> and `b`.", "It was old. See X, X and X. | Very old."),
    ("[quote,Somebody]\n____\nIt is fine.\n____\nNOTE: It was not.", "> It is fine. | It was not."),
    (
        ".Pumps\n|===\n|One 2+|Two\n|===\n\n* an item\nterm:: its sense",
        "Pumps | One | Two | an item | term | its sense",
    ),
    ("////\nNot this.\n////\nimage::a.png[A pump]\nSee https://example.org[the log].", "See the log."),
]
MDX = [
    ("import {A} from './a'\nexport function b() {\n\n  return very\n}\n\nimport duties rose.", "import duties rose."),
    ("It is {a.map(b => { return '}' })} today{/* why */}, `{` too.", "It is X today, X too."),
    ('<Note title="a > b" on={() => very}>\nIt is *old*.\n</Note>', "It is old."),
    ("{list.map(a => (\n\n  <li key={a}>very old</li>\n))}\n\nSee <Code>very</Code> now.", "See X now."),
]
TEXT += [
    ("Run it with --skip-checks or --colour=grey -- twice.", "Run it with X or X — twice."),
    (
        "It broke --and then git checkout -- a.csv ran, Mon--Fri, 3--9.",
        "It broke — and then git checkout X ran, Mon–Fri, 3–9.",
    ),
    ("Dear {{ very.old }}, pay ${very}.", "Dear X, pay X."),
]
MARKDOWN += [
    ("It was ~~five~~ six{>> who says? <<}.", "It was six."),
    ("One %%not\n\nthis%% two, `%%` and {# not this #}three.", "One | two, X and three."),
    ("A {{ f({'very': 1}) }} b {% if a % 2 %}c<% very %>.", "A X b c."),
    ('Seen <span style="display: none">not this</span>here.', "Seen here."),
]
ORG += [("* A\nYes.\n* COMMENT B\nNo.\n** C\nNo.\n* D :noexport:\nNo.\n* E", "A | Yes. | E")]
LATEX += [
    ("\\newcommand{\\skipit}[1]{}A \\skipit{not this one}b \\textcolor{white}{nor this}c \\sout{or this}.", "A b c ."),
    (
        "\\newif\\ifa A \\ifa not \\ifx\\b\\c this \\fi at all \\else b \\fi \\iftrue c\\else no\\fi\\if0 no\\fi.",
        "A b c.",
    ),
    ("\\begin{pythoncode}\nvery old\n\\end{pythoncode}\\begin{BVerbatim}\nold {\n\\end{BVerbatim}Go.", "Go."),
    ("\\lstnewenvironment{mine}{}{}\n\\begin{document}\\begin{mine}\nvery old\n\\end{mine}Go.", "Go."),
    ("\\begin{odd}\ncolour = grey\n\\end{odd}\\begin{remark}It is old.\\end{remark}", "It is old."),
    ("<<a, echo=FALSE>>=\nvery <- old\n@\nIt is \\Sexpr{very old} or \\mintinline{c}|very old|.", "It is X or X."),
    ("\\MakeShortVerb{\\|}\nSee |very old| now.", "See X now."),
]
HTML += [
    ("<p hidden>No.<p>Yes.<div style='font-size:0'><div>No.</div>No.</div><p style='opacity:0.5'>So.", "Yes. | So."),
    ("<style>.a, #b { display:none }</style><p class='c a'>No.</p><p id=b>No.</p><p aria-hidden=true>Yes.", "Yes."),
]
EXAMPLES = {
    "typst": TYPST,
    "asciidoc": ASCIIDOC,
    "mdx": MDX,
    "text": TEXT,
    "markdown": MARKDOWN,
    "latex": LATEX,
    "org": ORG,
    "rst": RST,
    "html": HTML,
    "mail": MAIL,
    "gitcommit": GITCOMMIT,
}


@pytest.mark.parametrize(
    ("syntax", "source", "expected"), [(syntax, *row) for syntax, rows in EXAMPLES.items() for row in rows]
)
def test_only_prose_is_read(syntax, source, expected):
    for line_end in ("\n", "\r\n", "\r"):
        assert blocks(source.replace("\n", line_end), syntax) == expected


@pytest.mark.parametrize(
    ("syntax", "source"),
    [
        ("markdown", "# H\n\nP\n\n- I\n\n|C|\n|-|\n\n[^1]: F"),
        (
            "latex",
            "\\section{H} P \\begin{itemize}\\item I\\end{itemize}\\begin{tabular}{l}C\\end{tabular}\\footnote{F}",
        ),
        ("org", "* H\nP\n- I\n|C|\n[fn:1] F"),
        ("rst", "H\n===\n\nP\n\n- I\n\n+-+\n|C|\n+-+\n\n.. [1] F"),
    ],
)
def test_blocks_know_their_kind(syntax, source):
    assert [block.kind for block in read_blocks(source, syntax)] == ["heading", "paragraph", "item", "cell", "footnote"]


@pytest.mark.parametrize(
    ("name", "encode"), [("quoted-printable", quopri.encodestring), ("base64", base64.encodebytes)]
)
def test_an_encoded_mail_is_scored_but_not_edited(name, encode):
    body = "The café wasn’t open = shut, " * 5 + "in order to save.\r\n\r\n-- \r\nClerk"
    head = f"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: {name}\n\n"
    source = head + encode(body.encode()).decode()
    assert blocks(source, "mail") == blocks(body, "mail")
    assert not editable(source, "mail", "order")


@pytest.mark.parametrize(
    ("syntax", "source", "may_edit"),
    [
        *((syntax, "We went in order\r\nto see.", True) for syntax in EXAMPLES),
        ("markdown", "- We went in order \n  to see.", True),
        ("markdown", "We went in order  \nto see.", False),
        ("markdown", "We went in order *to* see.", False),
        ("markdown", "[in order to](x)", True),
        ("markdown", "[in order to]\n\n[in order to]: x", False),
        ("markdown", "> [!NOTE]\n> in order\n> to see", False),
        ("latex", "in order\n   to see", True),
        ("latex", "in order % why\nto see", False),
        ("latex", "in order~to see", False),
        ("org", "- in order\n  to see", True),
        ("rst", "- in order\n  to see", True),
        ("rst", "See `in order to`_.", False),
        ("rst", "in order to\n===========", False),
        ("html", "in order <!-- why --> to", False),
        ("text", "in\u202d \u202cor\u200bder to", True),
    ],
)
def test_a_phrase_is_editable_unless_markup_lies_in_it_or_depends_on_it(syntax, source, may_edit):
    assert editable(source, syntax, "in order to") == may_edit
