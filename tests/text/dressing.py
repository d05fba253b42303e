"""The same prose in the markup of each syntax, put in at random."""

import random
import re
import textwrap
from typing import NamedTuple

from anon_lsp.text.syntaxes import escape

BAIT = "whilst;  very"


class Markup(NamedTuple):
    """Templates in which @ stands for the prose."""

    top: str = ""
    paragraphs: tuple[str, ...] = ("@",)
    phrases: tuple[str, ...] = ("@",)
    # What stands between paragraphs and adds no prose.
    asides: tuple[str, ...] = ("",)
    # What adds to a sentence, and must not be touched.
    inserts: tuple[str, ...] = (f'"{BAIT}"', "https://example.org/very")
    bottom: str = ""


MARKUP = {
    "text": Markup(),
    "markdown": Markup(
        f"---\nslug: {BAIT}\n---\n\n",
        ("@", "- @"),
        ("*@*", "**@**", "_@_", "[@](very.md)", "<b>@</b>"),
        (f"```\n{BAIT}\n```", f"<!-- {BAIT} -->"),
        (f"`{BAIT}`", "$very;  x$", "&amp;", f"“{BAIT}”"),
    ),
    "latex": Markup(
        "\\documentclass{article}\n\\begin{document}\n",
        ("@", "\\begin{center}\n@\n\\end{center}"),
        ("\\emph{@}", "{\\bf @}", "\\textcolor{grey}{@}"),
        (f"% {BAIT}", f"\\begin{{verbatim}}\n{BAIT}\n\\end{{verbatim}}"),
        ("\\cite{very}", "$very;  x$", "\\&", f"``{BAIT}''", "\\footnote{It is very old.}"),
        "\n\\end{document}",
    ),
    "org": Markup(
        f"#+OPTIONS: {BAIT}\n\n",
        ("@", "- @"),
        ("*@*", "/@/", "[[file:very][@]]"),
        (f"#+begin_src sh\n{BAIT}\n#+end_src", f"# {BAIT}"),
        (f"={BAIT}=", "[fn::It is very old.]", "[[very]]"),
    ),
    "rst": Markup(
        f":Tags: {BAIT}\n\n",
        ("@", "- @"),
        ("*@*", "**@**", "`@ <very.html>`__", "`@`_"),
        (f".. code::\n\n   {BAIT}", f".. {BAIT}"),
        (f"``{BAIT}``", ":math:`very`", "[1]_"),
    ),
    "html": Markup(
        f"<html><head><title>{BAIT}</title></head>\n",
        ("<p>@</p>", "<li>@</li>"),
        ("<em>@</em>", "<a href='very'>@</a>"),
        (f"<pre>{BAIT}</pre>", f"<!-- {BAIT} -->"),
        (f"<code>{BAIT}</code>", "&amp;", "<br>"),
    ),
    "mail": Markup(
        f"To: editor@example.org\nSubject: {BAIT}\n\n",
        bottom="\n\n-- \nIt is very old.\n\nOn 3 Jan 2022 at 10:00, <editor@example.org> wrote:\n"
        + "> We would love to hear more, so drop us a line when you can!\n" * 40,
    ),
    "typst": Markup(
        f'#set document(title: "{BAIT}")\n#let very = (\n  whilst: 1,\n)\n\n',
        ("@", "- @", "#block[@]"),
        ("*@*", "_@_", "#emph[@]", "#text(fill: grey)[@]"),
        (f"```\n{BAIT}\n```", f"// {BAIT}", f"/* {BAIT} */"),
        (f"`{BAIT}`", "$very;  x$", "#very", "#footnote[It is very old.]"),
    ),
    "asciidoc": Markup(
        f":keywords: {BAIT}\n\n",
        ("@", "- @", "====\n@\n===="),
        ("*@*", "_@_", "link:very.html[@]"),
        (f"----\n{BAIT}\n----", f"// {BAIT}", f"[source]\n{BAIT}"),
        (f"`{BAIT}`", "{very}", "footnote:[It is very old.]"),
    ),
    "mdx": Markup(
        "import Very from './very'\n\n",
        ("@", "- @", "<Note very={whilst}>\n@\n</Note>"),
        ("*@*", "<Mark>@</Mark>"),
        (f"{{/* {BAIT} */}}", f"export const very = {{\n\n  a: '{BAIT}' }}"),
        ("{very  && whilst}", f"`{BAIT}`"),
    ),
    "gitcommit": Markup(asides=(f"# {BAIT}", f"    very({BAIT});"), bottom=f"\n\nReported-by: {BAIT}"),
}
_PHRASE = re.compile(r"(?<= )[a-z]+(?: [a-z]+){0,2}(?= )")


def dressed(paragraphs, syntax, seed, with_inserts=False):
    """Hard-wrapped, and with CRLF for odd seeds. Without inserts, its sentences are those of the paragraphs."""
    markup, chance = MARKUP[syntax], random.Random(seed)

    def marked(phrase):
        if chance.random() > 0.25:
            return phrase[0]
        if with_inserts and chance.random() < 0.4:
            return f"{phrase[0]} {chance.choice(markup.inserts)}"
        return chance.choice(markup.phrases).replace("@", phrase[0])

    parts = []
    for paragraph in paragraphs:
        template = chance.choice(markup.paragraphs)
        lines = textwrap.fill(
            _PHRASE.sub(marked, escape(paragraph, syntax)),
            chance.choice([50, 72, 100]),
            subsequent_indent="  " * template.startswith("-"),
            break_on_hyphens=False,
        )
        parts += [template.replace("@", lines), chance.choice(markup.asides)]
    source = markup.top + "\n\n".join(filter(None, parts)) + markup.bottom + "\n"
    return source.replace("\n", "\r\n") if seed % 2 else source
