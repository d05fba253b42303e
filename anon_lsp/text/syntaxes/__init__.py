"""One reader per syntax. Readers never raise on broken markup: they return the prose that they found."""

from anon_lsp.text.blocks import Block
from anon_lsp.text.syntaxes import plain


def read_blocks(source: str, syntax: str) -> list[Block]:
    """The source's blocks, in order of their first run."""
    return {"text": plain.read}[syntax](source)


def escape(prose: str, syntax: str) -> str:
    """New prose as the syntax must spell it."""
    return prose
