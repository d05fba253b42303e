"""Rich Text Format, as it reads with every tracked change accepted. Any destination that is not shown is searched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.flow import Flow, Paragraph, Piece, symbol, text_of
from anon_lsp.samples.formats.look import MIN_RAISE_POINTS, WHITE, Colour, Look
from anon_lsp.samples.formats.numbering import BULLET, numeral
from anon_lsp.samples.formats.properties import PEOPLE, person
from anon_lsp.samples.formats.rtf_groups import Group, Word, parse
from anon_lsp.samples.formats.styles import MAX_ANCESTORS, Styles
from anon_lsp.samples.parts import DAMAGED, Embedded, Extracted

# Destinations that are not shown though they lack the mark that says so.
_UNSHOWN = re.compile(
    r"fonttbl|colortbl|stylesheet|info|filetbl|revtbl|list(?:override)?table|fldinst|xe|tc[n]?|txe|rxe|template|sp"
    r"|bkmk(?:start|end)|nonshppict|nonesttables|shprslt|pict|objdata|annotation|atn\w+|a?ftn(?:sepc?|cn)|pn|pntxt[ab]"
    r"|docvar|userprops|private|generator|title|subject|keywords|doccomm|comment|author|operator|company|manager"
)
_SHOWN = frozenset({"shpinst", "shppict", "ud", "do", "dptxbxtext", "nesttableprops", "moMath", "moMathPara"})
_SHOWN |= {"fldrslt", "cs"}
_MARGIN = re.compile(r"(header|footer)[lrf]?")
_HEX = re.compile(r"(?:[0-9a-fA-F]{2}){16,}+")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL ([0-9]{1,3}) \\f "Symbol"')
_NOT_HEX = re.compile(r"[^0-9a-fA-F]+")
_ENDS_PARAGRAPH = frozenset({"par", "cell", "nestcell", "sect", "page", "column", "row"})
# A section that was inserted among a page's text has no break, no page numbering and no columns of its own.
_SECTION_WORDS = frozenset({"sbknone", "ltrsect", "pgndec", "cols"})
_DOUBTFUL_SECTION = "a section that LibreOffice may have been hiding when it saved the file"
_FILES = {"pict": "a picture", "objdata": "an embedded object"}
_ROUTINE = frozenset({"themedata", "colorschememapping", "datastore", "datafield", "blipuid", "fontfile", "svb"})
# These hold measures and ids, which would read as phone numbers.
_NUMERIC = frozenset({"sv", "panose", "atndate", "atnref", "atrfstart", "atrfend"})
_MATH = {"mnum": "()", "mden": "/()", "msup": "^()", "msub": "_()", "mrad": "√()", "md": "()"}


@dataclass
class _State:
    look: Look
    style: str = "0"
    shading: Colour | None = None  # the paragraph's
    own_shading: Colour | None = None
    in_table: bool = False
    deleted: bool = False


class _Story:
    """A run of paragraphs: the body, a note, a header or a text box."""

    def __init__(self, paper: Colour | None) -> None:
        self.paper = paper
        self.paragraphs: list[Paragraph] = []
        self.current = Paragraph()
        self.boxes: list[Paragraph] = []
        self.cells: list[Colour | None] = []  # the shading of each in this row
        self.next_cell: Colour | None = None
        self.column = 0
        self.section: dict[str, int | None] = {}  # the words that have described it so far
        self.section_start = 0  # among the paragraphs


class _Reader:
    def __init__(self, root: Group) -> None:
        document = root.groups[0]
        self.flow, self._styles = Flow(), Styles()
        self._colours = list(_colours(document.child("colortbl")))
        self._authors = [name.strip() for name in document.child("revtbl").text().split(";")]
        self._definitions: dict[str, Group] = {}
        for style in document.child("stylesheet").groups:
            words = style.words
            key = f"c{words['cs']}" if "cs" in words else str(words.get("s") or 0)
            if not words.keys() & {"ts", "ds"}:
                self._definitions[key], self._styles.names[key] = style, style.text().strip("; \n")
                self._styles.parents[key] = "c" * ("cs" in words) + str(words.get("sbasedon", ""))
        self.embedded: list[Embedded] = []
        self._note_counts = [0, 0]
        self._commenter = ""
        self._by_libreoffice = "LibreOffice" in document.child("generator").text()
        self._deleted: list[str] = []
        self._page = _fill(document.child("background").child("shp").child("shpinst"), WHITE)
        self.flow.body = self._story(document, self._page)
        self.flow.search("deleted text", "".join(self._deleted))
        root.items.remove(document)
        self.flow.conceal(root.text(), "what follows the end of the document")

    def _story(self, group: Group, paper: Colour | None, hidden: bool = False) -> list[Paragraph]:
        story, state = _Story(paper), _State(Look(hidden=hidden))
        self._end_paragraph(story, self._walk(group, story, state))
        return story.paragraphs

    def _walk(self, group: Group, story: _Story, state: _State) -> _State:
        for item in group.items:
            if isinstance(item, Group):
                self._group(item, story, replace(state))
            elif isinstance(item, str):
                self._text(item, story, state)
            elif item.name in _ENDS_PARAGRAPH:
                if not state.deleted or item.name != "par":
                    self._end_paragraph(story, state)
                if item.name == "sect":
                    self._end_section(story)
                story.column = 0 if item.name == "row" else story.column + (item.name == "cell")
            elif item.name in _SECTION_WORDS:
                story.section[item.name] = item.value
            elif item.name == "trowd":
                story.cells = []
            elif item.name in ("clcbpat", "clcbpatraw"):
                story.next_cell = self._colour(item.value)
            elif item.name == "cellx":
                story.cells.append(story.next_cell)
                story.next_cell = None
            else:
                self._format(item, state)
        return state

    def _text(self, text: str, story: _Story, state: _State) -> None:
        if state.deleted:
            self._deleted.append(text)
            return
        if self._deleted and self._deleted[-1] != "\n":
            self._deleted.append("\n")
        cell = story.cells[story.column] if state.in_table and story.column < len(story.cells) else None
        look = state.look._replace(paper=state.own_shading or state.shading or cell or story.paper)
        self.flow.add(story.current, Piece(text), look)

    def _end_paragraph(self, story: _Story, state: _State) -> None:
        paragraph = story.current
        paragraph.quoted = self._styles.is_quote(state.style)
        paragraph.is_prose = self._styles.is_prose(state.style, paragraph.text)
        story.paragraphs += paragraph, *story.boxes
        story.current, story.boxes = Paragraph(), []

    def _end_section(self, story: _Story) -> None:
        """LibreOffice saves a hidden section exactly as a visible one, so what its writer never saw may show."""
        is_inserted = story.section.keys() == {"sbknone", "ltrsect"} and story.section_start
        if self._by_libreoffice and is_inserted:
            text = text_of(story.paragraphs[story.section_start :])
            self.flow.conceal(text, _DOUBTFUL_SECTION)
            self.flow.publish(_DOUBTFUL_SECTION, text)
            del story.paragraphs[story.section_start :]
        story.section, story.section_start = {}, len(story.paragraphs)

    def _colour(self, index: int | None) -> Colour | None:
        return self._colours[index] if index is not None and 0 <= index < len(self._colours) else None

    def _format(self, word: Word, state: _State) -> None:
        name, value = word
        on, look = value != 0, state.look
        match name:
            case "plain":
                look, state.deleted, state.own_shading = Look(), False, None
            case "pard":
                state.style, state.shading, state.in_table = "0", None, False
            case "s" | "cs":
                key = "c" * (name == "cs") + str(value or 0)
                state.style = key if name == "s" else state.style
                look = self._styled(key, state)
            case "v":
                look = look._replace(hidden=on)
            case "strike" | "striked":
                look = look._replace(struck=on)
            case "super" | "sub" | "nosupersub":
                look = look._replace(level={"super": 1, "sub": -1}.get(name, 0) * on)
            case "up" | "dn":
                shifted = (6 if value is None else value) >= 2 * MIN_RAISE_POINTS
                look = look._replace(level=shifted * (1 if name == "up" else -1))
            case "fs":
                look = look._replace(points=(24 if value is None else value) / 2)
            case "charscalex":
                look = look._replace(width=value or 100)
            case "cf":
                look = look._replace(ink=self._colour(value))
            case "highlight":
                look = look._replace(marker=self._colour(value) if value else None)
            case "chcbpat" | "cb":
                state.own_shading = self._colour(value) if value else None
            case "cbpat":
                state.shading = self._colour(value)
            case "intbl":
                state.in_table = True
            case "deleted" | "revised":
                state.deleted = on if name == "deleted" else state.deleted
                if on:
                    self.flow.remark("change", "")
            case "revauth" | "revauthdel" | "crauth" | "prauth" if value is not None:
                self.flow.remark("change", "".join(self._authors[value : value + 1]))
        state.look = look

    def _styled(self, key: str, state: _State) -> Look:
        """Programs repeat a style's formatting where it is used, but need not."""
        chain: list[Group] = []
        while key in self._definitions and len(chain) < MAX_ANCESTORS and self._definitions[key] not in chain:
            chain.insert(0, self._definitions[key])
            key = self._styles.parents[key]
        for definition in chain:
            for name, value in definition.words.items():
                if name not in ("s", "cs"):
                    self._format(Word(name, value), state)
        return state.look

    def _group(self, group: Group, story: _Story, state: _State) -> None:
        name = group.name
        if name == "footnote":
            self._note(group, story, state)
        elif margin := _MARGIN.fullmatch(name):
            self.flow.publish(f"a {margin[1]}", text_of(self._story(group, self._page)))
        elif name in ("listtext", "pntext"):
            label = " ".join(text_of(self._story(group, None, state.look.hidden)).split())
            story.current.label = BULLET if len(label) == 1 and not label.isdigit() else label
        elif name == "field" and (sign := _SYMBOL_FIELD.match(group.child("fldinst").text())):
            self._text(group.child("fldrslt").text() or symbol(int(sign[1])), story, state)
            self._search(group)
        elif name in ("shptxt", "dptxbxtext"):
            story.boxes += self._story(group, state.shading or story.paper, state.look.hidden)
        elif name == "shpinst":
            shape = _properties(group)
            state.look = state.look._replace(hidden=state.look.hidden or shape.get("fHidden") == "1")
            state.shading = _fill(group, story.paper)
            self.flow.publish("a watermark or WordArt", shape.get("gtextUNICODE", ""))
            self._walk(group, story, state)
        elif name == "upr":
            self._walk(group.child("ud"), story, state)
            self._search(group)
        elif name in _MATH and group.text().strip():
            self._text(_MATH[name][:-1], story, state)
            self._walk(group, story, replace(state))
            self._text(")", story, state)
        elif _UNSHOWN.fullmatch(name) or re.fullmatch(r"m\w+Pr", name) or (group.optional and name not in _SHOWN):
            # Fallbacks repeat a picture or a text box that is read in its own place.
            self._search(group, repeats=name in ("nonshppict", "shprslt", "listtable"))
        else:
            self._walk(group, story, state)

    def _note(self, group: Group, story: _Story, state: _State) -> None:
        if state.deleted or state.look.hidden:
            self.flow.conceal(group.text())
            return
        mark, is_endnote = "", "ftnalt" in group.words
        if _numbers_itself(group):
            self._note_counts[is_endnote] += 1
            mark = numeral(self._note_counts[is_endnote], "i" if is_endnote else "1")
            story.current.add_mark(mark)
        self.flow.add_note(mark, self._story(group, self._page))

    def _search(self, group: Group, repeats: bool = False) -> None:
        name, own = group.name, "".join(item for item in group.items if isinstance(item, str)).strip()
        text = group.text(without=_is_apart)
        if name in PEOPLE:
            self.flow.parts.append(person(name, text.strip()))
        elif name == "atnauthor":
            self._commenter = text.strip()
            self.flow.remark("comment", self._commenter)
        elif name == "annotation":
            self.flow.remark("comment", self._commenter, text)
        elif (name in _FILES and own) or _HEX.fullmatch(own):
            digits = _NOT_HEX.sub("", own)
            data, place = bytes.fromhex(digits[: len(digits) // 2 * 2]), _FILES.get(name, f"the “{name}” data")
            self.embedded.append(Embedded(place, data, routine=repeats or name in _ROUTINE))
            self.flow.search(place, own if _NOT_HEX.search("".join(own.split())) else "")
        elif name == "fldinst":
            link = re.fullmatch(r'\s*HYPERLINK\s+"([^"]*)"\s*', text)
            self.flow.search("a link" if link else "a field", link[1] if link else text)
        elif name not in _NUMERIC or text.strip("-0123456789 \n"):
            self.flow.search(f"the document's “{name}” data", text)
        for child in _apart(group):
            self._search(child, repeats)


def _is_apart(group: Group) -> bool:
    """Whether it is a destination, and not a run of the text around it."""
    return group.optional or group.name in ("sn", "sv", "staticval") or bool(_UNSHOWN.fullmatch(group.name))


def _apart(group: Group) -> Iterator[Group]:
    for child in group.groups:
        yield from [child] if _is_apart(child) else _apart(child)


def _numbers_itself(group: Group) -> bool:
    return "chftn" in group.words or any(map(_numbers_itself, group.groups))


def _colours(table: Group) -> Iterator[Colour | None]:
    levels: dict[str, int] = {}
    for item in table.items:
        if isinstance(item, Word):
            levels[item.name] = item.value or 0
        elif isinstance(item, str):
            for _ in range(item.count(";")):
                yield (levels.get("red", 0), levels.get("green", 0), levels.get("blue", 0)) if levels else None
                levels = {}


def _properties(shape: Group) -> dict[str, str]:
    return {pair.child("sn").text().strip(): pair.child("sv").text().strip() for pair in shape.groups}


def _fill(shape: Group, behind: Colour | None) -> Colour | None:
    found = _properties(shape)
    if found.get("fFilled") == "0" or not re.fullmatch(r"[0-9]{1,10}", found.get("fillColor", "")):
        return behind
    value = int(found["fillColor"])
    return value & 255, value >> 8 & 255, value >> 16 & 255


def read(data: bytes) -> Extracted:
    if not data.lstrip().startswith(rb"{\rtf"):
        raise UserError(DAMAGED)
    reader = _Reader(parse(data))
    return reader.flow.extracted()._replace(embedded=tuple(dict.fromkeys(reader.embedded)))
