"""Edits for a person to read. In prose a line is often a whole paragraph, so a line diff hides them."""

import re
from collections.abc import Sequence

from rich.text import Text

from anon_lsp.cli.lines import Lines
from anon_lsp.cli.terminal import console
from anon_lsp.text.spans import Edit
from anon_lsp.views.wording import printable

CONTEXT = 36


def show_changes(name: str, source: str, edits: Sequence[Edit]) -> None:
    lines, output = Lines(source), console()
    for group in _neighbours(edits):
        start, end = group[0].start, group[-1].end
        text = Text.assemble((f"{printable(lines.place(name, start))}: ", "dim"))
        before = source[max(start - CONTEXT, 0) : start]
        text.append(_flat(before if start <= CONTEXT else re.sub(r"^\S*\s+", "…", before)))
        for edit, following in zip(group, [*(edit.start for edit in group[1:]), end], strict=True):
            if edit.end > edit.start:
                text.append(f"[-{_flat(source[edit.start : edit.end])}-]", "red")
            if edit.text:
                text.append(f"{{+{_flat(edit.text)}+}}", "green")
            text.append(_flat(source[edit.end : following]))
        after = source[end : end + CONTEXT]
        text.append(_flat(after if end + CONTEXT >= len(source) else re.sub(r"\s+\S*$", "…", after)))
        output.print(text)


def _neighbours(edits: Sequence[Edit]) -> list[list[Edit]]:
    groups: list[list[Edit]] = []
    for edit in sorted(edits):
        if groups and edit.start - groups[-1][-1].end <= CONTEXT:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def _flat(text: str) -> str:
    return printable(re.sub(r"[\r\n\t]+", " ", text))
