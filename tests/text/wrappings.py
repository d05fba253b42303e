"""Constructs that can hold prose, real and made up. @ stands for the prose, and ¶ for the rest of the draft."""

import textwrap

_ANYWHERE = ['¶\n\nThey said: "@"', "¶\n\n> @"]
_MARKDOWN = [
    *_ANYWHERE,
    "---\ntitle: A\nabstract: |\n  @\n---\n\n¶",
    "+++\nsummary = '''\n@\n'''\n+++\n\n¶",
    "¶\n\n```text\n@\n```",
    "¶\n\n~~~python\nx = 1\n# @\ny = f(x)\n~~~",
    "¶\n\n![@](a.png)",
    '¶\n\n[a](b "@")',
    "¶\n\n<pre>\n@\n</pre>",
    '¶\n\n{{< figure src="a.png" caption="@" >}}',
    "¶ [^1]\n\n[^1]: @",
    "¶\n\n`@`",
    "¶\n\n$$\\text{@}$$",
]
WRAPPINGS = {
    "text": _ANYWHERE,
    "unknown": _ANYWHERE,
    "markdown": _MARKDOWN,
    "mdx": ['¶\n\n<Card blurb="@" />', "¶\n\n{`@`}", "export const blurb = `@`\n\n¶", "¶\n\n<CodeBlock>@</CodeBlock>"],
    "latex": [
        "¶\n\n\\begin{verbatim}\n@\n\\end{verbatim}",
        "¶\n\n\\begin{quote}@\\end{quote}",
        "\\newcommand{\\blurb}{@}\n\\begin{document}\n¶ \\blurb\n\\end{document}",
        "¶\n\n\\begin{tikzpicture}\\node at (0,0) {@};\\end{tikzpicture}",
        "¶\\footnote{@}",
        "¶\n\n\\caption{@}",
        "¶\n\n\\texttt{@}",
        "¶\n\n\\madeup[note={@}]{a}",
        "¶\n\\end{document}\n@",
    ],
    "org": [
        "¶\n\n#+begin_example\n@\n#+end_example",
        "¶\n\n: @",
        "#+DESCRIPTION: @\n\n¶",
        "¶\n\n#+begin_export html\n<p>@</p>\n#+end_export",
    ],
    "rst": ["¶\n\n::\n\n   @", "¶\n\n.. made-up::\n   :caption: x\n\n   @", "¶\n\n.. raw:: html\n\n   <p>@</p>"],
    "html": [
        "<p>¶</p><pre>@</pre>",
        '<p>¶</p><img src="a.png" alt="@" width="3">',
        '<head><meta name="description" content="@"></head><p>¶</p>',
        "<p>¶</p><textarea>@</textarea>",
        "<p>¶</p><svg><text x='1'>@</text></svg>",
        "<p>¶</p><script>const blurb = {text: `@`};</script>",
        "<p>¶</p><nav>@</nav>",
    ],
    "mail": [
        "To: a@example.org\n\n¶\n\n-- \n@",
        "To: a@example.org\n\n¶\n\nOn 3 Jan 2022 at 10:00, <a@example.org> wrote:\n> @",
        "To: a@example.org\n\n¶\n\n-----Original Message-----\nFrom: A\n\n> Why?\n\n@",
    ],
    "gitcommit": ["Mend it\n\n¶\n\n```\n@\n```", "Mend it\n\n¶\n\ndiff --git a/a b/a\n+@"],
    "typst": [
        "#show: paper.with(abstract: [@])\n\n¶",
        '¶\n\n#figure(image("a.png"), caption: [@])',
        '#let blurb = "@"\n\n¶',
        "¶\n\n#quote(block: true)[@]",
    ],
    "asciidoc": ["¶\n\n....\n@\n....", ":description: @\n\n¶", "¶\n\nimage::a.png[@]", "¶\n\n[verse]\n____\n@\n____"],
}


def wrapped(wrapping, paragraphs, rest, chance):
    """Where the prose has a line to itself, it is wrapped behind that line's margin. Line ends vary."""
    before, _, after = wrapping.replace("a@", "a\0").partition("@")
    margin = before.rpartition("\n")[2]
    if set(margin) <= set(" >#:+") and after[:1] in "\n":
        lines = "\n\n".join(textwrap.fill(text, chance.randint(50, 90)) for text in paragraphs).split("\n")
        prose = f"\n{margin}".join(lines)
    else:
        prose = " ".join(paragraphs)
    source = (before + prose + after).replace("\0", "@").replace("¶", rest)
    return source.replace("\n", chance.choice(["\n", "\r\n"]))
