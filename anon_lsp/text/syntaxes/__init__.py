"""One reader per syntax. Readers never raise on broken markup: they return the prose that they found."""

from importlib import import_module
from pathlib import PurePath
from typing import Protocol, cast

from anon_lsp.errors import UserError
from anon_lsp.text.blocks import Block
from anon_lsp.text.limits import check_size
from anon_lsp.text.quotations import link_quotations
from anon_lsp.text.syntaxes.line_ends import with_any_line_ends

SYNTAXES = ("text", "markdown", "latex", "org", "rst", "html", "mail", "gitcommit", "typst", "asciidoc", "mdx")
# Of a file with an extension that we do not know. It is read as plain text, but may be code, and so is never edited.
UNKNOWN = "unknown"

EXTENSIONS = {
    f".{suffix}": syntax
    for syntax, suffixes in {
        "text": "txt text",
        "markdown": "md markdown mdown mkd mkdn qmd rmd",
        "mdx": "mdx",
        "typst": "typ",
        "asciidoc": "adoc asciidoc",
        "latex": "tex latex ltx rnw",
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
        "markdown": "markdown md gfm quarto rmd pandoc markdown.pandoc",
        "mdx": "mdx markdown.mdx",
        "typst": "typst typst-ts typ",
        "asciidoc": "asciidoc asciidoctor adoc",
        "latex": "latex tex plaintex plain-tex doctex rnoweb rsweave",
        "org": "org",
        "rst": "rst restructuredtext",
        "html": "html xhtml mhtml",
        "mail": "mail email eml message mu4e-compose notmuch-message",
        "gitcommit": "gitcommit git-commit scminput jjdescription",
    }.items()
    for language_id in language_ids.split()
}
_COMMIT_MESSAGES = {"COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG", "EDIT_DESCRIPTION"}


class Reader(Protocol):
    """It may also have `hidden(source)` and `why_read_only(source)`."""

    def read(self, source: str) -> list[Block]: ...

    def escape(self, prose: str) -> str: ...


def reader_of(syntax: str) -> Reader:
    """Imported on first use, so that nobody waits for the parser of another syntax."""
    if syntax not in (*SYNTAXES, UNKNOWN):
        raise UserError(f"unknown syntax {syntax!r}; choose from {', '.join(SYNTAXES)}")
    return cast(Reader, import_module(f"{__name__}.{'plain' if syntax in ('text', UNKNOWN) else syntax}"))


def choose_syntax(name: str | None, language_id: str | None = None) -> str:
    """The editor's language id decides, unless it only says text; then the file's name does."""
    path = PurePath(name or "")
    by_name = EXTENSIONS.get(path.suffix.lower(), UNKNOWN) if path.suffix else "text"
    if syntax := _LANGUAGE_IDS.get((language_id or "").lower()):
        # Editors with no mode for MDX call it Markdown.
        return by_name if (syntax, by_name) == ("markdown", "mdx") else syntax
    return "gitcommit" if path.name in _COMMIT_MESSAGES else by_name


def why_read_only(source: str, syntax: str) -> str:
    """A sentence for the writer, or nothing if the source can be edited."""
    if syntax == UNKNOWN:
        return "Its syntax is not known, so an edit could change code. If it is plain text, say so with --syntax text."
    why = getattr(reader_of(syntax), "why_read_only", None)
    return str(why(source)) if why else ""


def read_blocks(source: str, syntax: str) -> list[Block]:
    """The source's blocks, in order of their first run. Raises UserError only past the limits."""
    check_size(source)
    return link_quotations(source, with_any_line_ends(reader_of(syntax).read, source))


def escape(prose: str, syntax: str) -> str:
    """New prose as the syntax must spell it."""
    return reader_of(syntax).escape(prose)
