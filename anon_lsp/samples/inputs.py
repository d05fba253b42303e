"""The files that a source pulls in. They are published with it, so each is read or named as not examined."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from anon_lsp.errors import UserError
from anon_lsp.samples.parts import Part
from anon_lsp.text.encoding import decode
from anon_lsp.text.hidden import hidden_spans
from anon_lsp.text.limits import MAX_CHARACTERS, check_size
from anon_lsp.text.syntaxes import UNKNOWN, choose_syntax
from anon_lsp.text.syntaxes.latex_groups import COMMENT, VERB, VERBATIM
from anon_lsp.text.syntaxes.masks import blanked

MAX_FILES = 500
_INCLUDED, _LISTED = "the included file ", "the listed file "
_FOLDERS_UP = 4
_MOST_SEARCHED = 20_000

# Groups: `file` is set as part of the text, `listing` is shown as code, and `folder` goes before either. A name may
# end in digits. An alternative with no group steps over code or a comment.
_TEMPLATES = (
    r"""\{%-?\s*+(?:include(?:_relative)?|render)\s++["']?(?P<file1>[^\s"'%]++)"""
    r"""|\{\{[<%]\s*+(?:include|embed|readfile)\s++(?:\w++=)?["']?(?P<file2>[^\s"'>#]++)"""
    r"""|<!--\s*+#include\s++\w++="(?P<file3>[^"]++)"|\{\{\s*+#include\s++(?P<file4>[^\s:}]++)"""
)
_MARKDOWN = (
    r"""^```++\{r[^\n]*?\bchild\s*+=\s*+["'](?P<file5>[^"'\n]++)|^```++\{(?:literal)?include\}[ ]++(?P<file6>\S++)"""
    r"|^(?P<fence>```++|~~~++)(?:(?!(?P=fence)|\{\{[<# ]++include)(?s:.))*+(?P=fence)|`[^`\n]++`"
    rf"|{_TEMPLATES}|!\[\[(?P<file7>[^][|#^\n]++)[^][\n]*+\]\]|^[ \t]*+-++8<-++[ ]++\"(?P<file8>[^\":\n]++)"
    r"|^\{!(?P<file9>[^!\n]++)!\}|^!(?i:include)[ ]++\"?(?P<file10>[^\"\n]++)|\{\{(?P<file11>[\w/.-]+\.(?:md|txt))\}\}"
    r"|\[!INCLUDE ?\[[^][]*+\]\((?P<file12>[^()\s]++)"
)
_INCLUDES = {
    "latex": rf"{VERBATIM}|{VERB}|{COMMENT}|\\[\\%]"
    r"|\\(?:sub)?(?:import|inputfrom|includefrom)\*?\s*+\{(?P<folder>[^{}]*+)\}\s*+\{(?P<file1>[^{}#]++)\}"
    r"|\\(?:input|include|subfile(?:include)?|InputIfFileExists|includestandalone|markdownInput|SweaveInput)"
    r"(?:\[[^][]*+\])?\s*+\{(?P<file2>[^{}#]++)\}|\\input[ \t]++(?P<file3>[^\s{}\\%]++)"
    r"|\\(?:lstinputlisting|[BL]?[vV]erbatim[iI]nput\*?|inputminted)(?:\[[^][]*+\])?(?:\{\w++\}(?=\{))?"
    r"""\{(?P<listing>[^{}#]++)\}|^<<[^\n]*?\bchild\s*+=\s*+["'](?P<file4>[^"'\n]++)""",
    "org": r'(?i:^[ \t]*+#\+(?:include|setupfile):[ \t]*+(?:"(?P<listing>[^"\n]++)"[ ]++(?:src|example)'
    r'|"(?P<file1>(?:[^":\n]|:(?!:))++)|(?P<file2>[^\s"]++))|^[ \t]*+#\+transclude:[ ]*+\[\[file:(?P<file3>[^]:\n]++))',
    "rst": r"^[ \t]*+\.\. (?:(?:md)?include::[ ]++(?P<file>[^\s<][^\n]*+)|literalinclude::[ ]++(?P<listing>[^\n]++))"
    r"|^[ \t]++:file:[ ]++(?P<listing1>[^\n]++)",
    "asciidoc": r"^include::(?P<file>[^\[\n]++)\[",
    "typst": r'```(?:[^`]|`(?!``))*+```|`[^`]*+`|(?:#|^[ \t]*+|[{(=] ?)include[ (]++"(?P<file>[^"\n]++)"'
    r'|(?:#|\b(?=read))(?:import |read\()"(?P<listing>[^"@\n][^"\n]*+)"',
    "markdown": _MARKDOWN,
    "mdx": rf"""{_MARKDOWN}|^import\s[^\n"']*+["'](?P<file13>[^"'\n]+\.mdx?)["']""",
    "html": rf"""{_TEMPLATES}|<(?:iframe|embed|object)\b[^<>]*?\s(?:src|data)=["'](?P<file5>[^"':#?]++)["'#?]""",
}
_DEFAULT_SUFFIX = {"latex": ".tex", "markdown": ".md", "mdx": ".md"}
# As with any picture that a source only links to, it is a file of its own to check.
_MEDIA = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|bmp|svg|mp[34]|wav|webm|ogg|m4a|mov)$", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"^:([\w-]++):[ ]++(\S++)", re.MULTILINE)
# These come with TeX.
_OF_THE_SYSTEM = {"glyphtounicode", "epsf", "xy", "xypic", "pdfcolor", "insbox"}


class _Reference(NamedTuple):
    name: str
    is_listing: bool


def is_included(part: Part) -> bool:
    """Whether it is part of the draft's own text."""
    return part.kind == "published" and part.place.startswith(_INCLUDED)


def _references(source: str, syntax: str) -> Iterator[_Reference]:
    if syntax not in _INCLUDES or not re.search(_INCLUDES[syntax], source, re.MULTILINE):
        return
    shown = blanked(source, (span for span, kind in hidden_spans(source, syntax) if kind == "comment"))
    attributes = dict(_ATTRIBUTE.findall(source)) if syntax == "asciidoc" else {}
    for match in re.finditer(_INCLUDES[syntax], shown, re.MULTILINE):
        if (group := match.lastgroup or "").startswith(("file", "listing")):
            name = match[group].strip().strip('"')
            name = re.sub(r"\{([\w-]++)\}", lambda found: attributes.get(found[1], found[0]), name)
            if folder := match.groupdict().get("folder"):
                name = f"{folder.rstrip('/')}/{name}"
            if name and not _MEDIA.search(name) and name.removesuffix(".tex") not in _OF_THE_SYSTEM:
                yield _Reference(name, group.startswith("listing"))


def _in_vault(name: str, folder: Path) -> Iterator[Path]:
    """Obsidian finds a note by its name, anywhere in the vault."""
    if vault := next((above for above in (folder, *folder.parents) if (above / ".obsidian").is_dir()), None):
        notes = (note for _, note in zip(range(_MOST_SEARCHED), vault.rglob("*.md"), strict=False))
        yield from sorted(note for note in notes if name in (note.name, note.stem))


def _candidates(name: str, syntax: str, including: Path, draft: Path) -> Iterator[Path]:
    """Tools start from the including file, from the main file, or from the project's root, which lies above it."""
    folders = [draft.parent, including.parent] if syntax == "latex" else [including.parent, draft.parent]
    spellings = [name + _DEFAULT_SUFFIX.get(syntax, ""), name, unquote(name)]
    for folder in [*folders, *draft.parents[1:_FOLDERS_UP]]:
        for spelling in spellings:
            yield from (folder / spelling, folder / spelling.lstrip("/"), folder / "_includes" / spelling)
    yield from _in_vault(name, draft.parent)


def _find(name: str, syntax: str, including: Path | None, draft: Path | None) -> Path:
    if not (including and draft):
        raise UserError("the draft is not saved, so there is no folder to look in")
    if name.replace("\\", "/").startswith("//") or "://" in name:
        raise UserError("it is on another machine")  # Windows would connect to look for it
    if found := next((path for path in _candidates(name, syntax, including, draft) if path.is_file()), None):
        return found.resolve()
    raise UserError("it was not found")


def included_parts(source: str, syntax: str, path: Path | None) -> tuple[Part, ...]:
    """Each file once, however deep it lies."""
    draft = path.resolve() if path else None
    parts: list[Part] = []
    seen, room = {draft}, MAX_CHARACTERS
    sources = [(source, syntax, draft)]
    for text, outer, including in sources:
        for name, is_listing in dict.fromkeys(_references(text, outer)):
            if len(parts) >= MAX_FILES:
                return (*parts, Part("unexamined", "the other included files", f"there are over {MAX_FILES}"))
            try:
                if (file := _find(name, outer, including, draft)) in seen:
                    continue
                seen.add(file)
                if (size := file.stat().st_size) > room:
                    raise UserError(f"the included files have more than {MAX_CHARACTERS:,} bytes")
                room -= size
                included = decode(file.read_bytes()).text
                check_size(included)
            except (UserError, OSError, ValueError) as error:
                why = str(error) if isinstance(error, UserError) else "it cannot be opened"
                parts.append(Part("unexamined", _INCLUDED + name, why))
                continue
            inner = choose_syntax(file.name)
            if not is_listing and (outer == "latex" or inner == "text" or file.suffix == ".inc"):
                inner = inner if inner == "markdown" else outer
            is_text = not is_listing and inner != UNKNOWN
            parts.append(Part("published", (_INCLUDED if is_text else _LISTED) + name, included, inner))
            if is_text or inner == "typst":
                sources.append((included, inner, file))
    return tuple(parts)
