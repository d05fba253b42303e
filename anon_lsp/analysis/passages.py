"""Judges passages apart from the draft around them, so that text which blends in cannot cover for them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from anon_lsp.attribution.verdict.opinion import Opinion
from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.features.pieces import count_piece
from anon_lsp.samples.parts import Part
from anon_lsp.text.casing import in_sentence_case
from anon_lsp.text.document import Document, Located, all_sentences, loose_sentences
from anon_lsp.text.parser import Parser, Progress, in_steps
from anon_lsp.text.published import reads_as_prose
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import UNKNOWN
from anon_lsp.text.tokens import Sentence

# The shortest text that the calibration has seen.
MIN_PASSAGE_WORDS = 100
WINDOW_WORDS = 250
_MOST_WINDOWS = 60
_SET_APART = ("footnote", "heading", "cell", "item")
# With less published text than this share of the draft, and too little for a passage, there is nothing to judge.
_NEGLIGIBLE_SHARE = 0.05


class Line(NamedTuple):
    """A sentence, and where the writer will find it."""

    text: str
    words: int
    where: Document | str  # a part goes by its place
    span: Span
    stretch: int  # the same for sentences that follow each other with none of the writer's own prose between
    editable: bool = False


class Passage(NamedTuple):
    opinion: Opinion
    lines: Sequence[Line]

    @property
    def place(self) -> str:
        """As in "lines 3 to 9", with no word of the draft."""
        places = [_place(list(lines)) for _, lines in groupby(self.lines, key=lambda line: id(line.where))]
        return " and ".join(places[:3]) + " and elsewhere" * (len(places) > 3)


def _place(lines: list[Line]) -> str:
    where = lines[0].where
    if isinstance(where, str):
        return where
    first, last = (where.source.count("\n", 0, at) + 1 for at in (lines[0].span.start, lines[-1].span.end - 1))
    return f"line {first:,}" if first == last else f"lines {first:,} to {last:,}"


def _line(place: Located, where: Document | str, stretch: int, editable: bool = False) -> Line:
    return Line(in_sentence_case(place.sentence.text), place.sentence.words, where, place.span, stretch, editable)


def published_lines(documents: Sequence[tuple[Document, str]], parts: Sequence[Part]) -> list[Line]:
    """Each sentence once. A document comes with its place, which is empty for the draft itself."""
    lines = []
    for document, name in documents:
        own_starts = sorted(place.span.start for place in document.located) if document.published else []
        lines += [_line(p, name or document, bisect_left(own_starts, p.span.start)) for p in document.published]
    for part in parts:
        for _, grouped in groupby(all_sentences(part.value, part.syntax), key=lambda place: place.origin):
            places = list(grouped)
            if reads_as_prose(places[0].paragraph.text):
                lines += [_line(place, part.place, 0) for place in places]
    seen = {in_sentence_case(s.text) for document, _ in documents for s in document.sentences} if lines else set()
    return [line for line in {line.text: line for line in lines}.values() if line.text not in seen]


def asides(documents: Sequence[tuple[Document, str]]) -> Iterator[list[Line]]:
    """Of the writer's own prose: each included file, each sort of block but paragraphs, and what is recased."""
    for document, name in documents:
        own = document.located
        sorts = [[place for place in own if place.paragraph.kind == kind] for kind in _SET_APART]
        sorts.append([place for place in own if in_sentence_case(place.sentence.text) != place.sentence.text])
        sorts = [places for places in sorts if len(places) < len(own)]
        if name:
            sorts.append(list(own))
        if document.syntax == UNKNOWN:
            # Read as plain text, its markup counts as style, and could mask the writer's.
            sorts.append(loose_sentences(document.source))
        for places in sorts:
            if sum(place.sentence.words for place in places) >= MIN_PASSAGE_WORDS:
                yield [_line(place, name or document, 0, editable=True) for place in places]


def _words(lines: Sequence[Line]) -> int:
    return sum(line.words for line in lines)


def _stretches(lines: Sequence[Line]) -> list[Sequence[Line]]:
    return [list(own) for _, own in groupby(lines, key=lambda line: (id(line.where), line.stretch))]


def _windows(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """They overlap by half."""
    before = [0, *accumulate(line.words for line in lines)]
    size = max(WINDOW_WORDS, 2 * before[-1] // _MOST_WINDOWS)
    if before[-1] > size * 1.25:
        for start in [*range(0, before[-1] - size, size // 2), before[-1] - size]:
            yield lines[bisect_left(before, start) : bisect_left(before, start + size)]


def most_revealing(
    panel: Panel,
    own: Sequence[Sentence],
    published: Sequence[Line],
    set_apart: Sequence[Sequence[Line]],
    parser: Parser,
    held: list[Sentence],
    progress: Progress,
) -> Passage | None:
    """Of excerpts of one sort, the highest gets an allowance for luck. `held` keeps their sentences parsed."""
    stretches = [lines for lines in _stretches(published) if len(lines) < len(published)]
    sorts = [
        kept
        for excerpts in ([published], stretches, set_apart, _windows(published))
        if (kept := [lines for lines in excerpts if _words(lines) >= MIN_PASSAGE_WORDS])
    ]
    if not sorts and _words(published) <= _NEGLIGIBLE_SHARE * sum(sentence.words for sentence in own):
        return None
    texts = list(dict.fromkeys(line.text for lines in [published, *set_apart] for line in lines))
    parsed = dict(zip(texts, parser.parse(texts, progress), strict=True))
    held[:] = {*held, *parsed.values()}
    whole = count_piece([*own, *(parsed[line.text] for line in published)], thinned=False)
    found = []
    for excerpts in sorts or [[]]:
        steps = in_steps(excerpts, 1, progress)
        pieces = (count_piece([parsed[line.text] for line in lines], thinned=False) for lines in steps)
        opinion = panel.judge(whole, pieces)
        if lines := published if opinion.section is None else excerpts[opinion.section]:
            found.append(Passage(opinion, lines))
    return max(found, key=lambda passage: passage.opinion.risk, default=None)
