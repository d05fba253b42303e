"""One reader per syntax. Readers never raise on broken markup: they return the prose that they found."""

from importlib import import_module
from pathlib import PurePath
from typing import Protocol, cast

from anon_lsp.errors import UserError
from anon_lsp.text.blocks import Block
from anon_lsp.text.limits import check_size
from anon_lsp.text.quotations import link_quotations
from anon_lsp.text.syntaxes.line_ends import with_any_line_ends

SYNTAXES = ("text", "markdown", "latex", "org", "rst", "html", "mail", "gitcommit")

EXTENSIONS = {
    f".{suffix}": syntax
    for syntax, suffixes in {
        "text": "txt text",
        "markdown": "md markdown mdown mkd mkdn mdx qmd rmd",
        "latex": "tex latex ltx",
        "org": "org",
        "rst": "rst rest",
        "html": "html htm xhtml",
        "mail": "eml mail",
    }.items()
    for suffix in suffixes.split()
}
_LANGUAGE_IDS = {
    language_id: syntax
    for syntax, language_ids in {
        "markdown": "markdown md gfm mdx quarto rmd pandoc markdown.mdx markdown.pandoc",
        "latex": "latex tex plaintex plain-tex doctex",
        "org": "org",
        "rst": "rst restructuredtext",
        "html": "html xhtml mhtml",
        "mail": "mail email eml message mu4e-compose notmuch-message",
        "gitcommit": "gitcommit git-commit scminput jjdescription",
    }.items()
    for language_id in language_ids.split()
}
_COMMIT_MESSAGES = {"COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG", "EDIT_DESCRIPTION"}


class _Reader(Protocol):
    def read(self, source: str) -> list[Block]: ...

    def escape(self, prose: str) -> str: ...


def _reader(syntax: str) -> _Reader:
    """Imported on first use, so that nobody waits for the parser of another syntax."""
    if syntax not in SYNTAXES:
        raise UserError(f"unknown syntax {syntax!r}; choose from {', '.join(SYNTAXES)}")
    return cast(_Reader, import_module(f"{__name__}.{'plain' if syntax == 'text' else syntax}"))


def choose_syntax(name: str | None, language_id: str | None = None) -> str:
    """The editor's language id decides, unless it only says text; then the file's name does."""
    if syntax := _LANGUAGE_IDS.get((language_id or "").lower()):
        return syntax
    path = PurePath(name or "")
    return "gitcommit" if path.name in _COMMIT_MESSAGES else EXTENSIONS.get(path.suffix.lower(), "text")


def read_blocks(source: str, syntax: str) -> list[Block]:
    """The source's blocks, in order of their first run. Raises UserError only past the limits."""
    check_size(source)
    return link_quotations(source, with_any_line_ends(_reader(syntax).read, source))


def escape(prose: str, syntax: str) -> str:
    """New prose as the syntax must spell it."""
    return _reader(syntax).escape(prose)
