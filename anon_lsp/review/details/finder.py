"""All of a draft's details, and which of them the writer has marked as meant."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from anon_lsp.features.pieces import Piece
from anon_lsp.review.details.access import FIRST_HAND
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.own_part import OWN_PART, is_report, is_tip
from anon_lsp.review.details.sentences import details_in
from anon_lsp.review.details.themes import guesses
from anon_lsp.review.details.words import OwnWords
from anon_lsp.samples.parts import Part
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.document import Document, Located, read_document
from anon_lsp.text.parser import Parser, Progress, in_steps, no_progress
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.syntaxes import escape

_SENTENCES_PER_STEP = 200
# Text outside the writer's own prose is parsed only where it could speak of them.
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm][ye]|[Ww]e|[Oo]ur|us|i(?= \w|'))\b")
_QUOTATION = re.compile(rf"[\"']{OPAQUE}")
_OWN_SPEECH = re.compile(r"\bI (?:\w+ )?(?:said|told|wrote|replied|answered|explained)\b[^\"]{0,30}$")


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").casefold().split())


def _quotations(document: Document) -> list[Span]:
    """Other people's words. Their "I" is not the writer."""
    spans = [Span(block.runs[0].start, block.runs[-1].end) for block in document.blocks if block.quoted]
    for origin, paragraph in document.paragraphs():
        for match in _QUOTATION.finditer(paragraph.text):
            if not _OWN_SPEECH.search(paragraph.text, max(match.start() - 60, 0), match.start()):
                spans.append(paragraph.source_span(Span(*match.span())).shifted(origin))
    return sorted(spans)


def _published(document: Document, parser: Parser, progress: Progress) -> list[Located]:
    """Captions, front matter and the like, parsed."""
    places = [place for place in document.published if _FIRST_PERSON.search(place.sentence.text)]
    quotations = _quotations(document) if places else []
    starts = [span.start for span in quotations]

    def is_quoted(span: Span) -> bool:
        i = bisect_right(starts, span.end - 1)
        return i > 0 and quotations[i - 1].end > span.start

    return _parsed([place for place in places if not is_quoted(place.span)], document, parser, progress)


def _parsed(places: Sequence[Located], holder: Document, parser: Parser, progress: Progress) -> list[Located]:
    sentences = parser.parse([place.sentence.text for place in places], progress)
    holder.held.extend(sentences)
    return [place._replace(sentence=sentence) for place, sentence in zip(places, sentences, strict=True)]


def _placed(places: Sequence[Located], syntax: str, progress: Progress) -> Iterator[Detail]:
    for place in in_steps(places, _SENTENCES_PER_STEP, progress):
        for detail in details_in(place.sentence):
            editable = (blur for blur in detail.blurs if place.editable(blur.span))
            blurs = (Edit(*place.source_span(blur.span), escape(blur.text, syntax)) for blur in editable)
            yield detail._replace(span=place.source_span(detail.span), blurs=tuple(blurs))


def _in_parts(parts: Iterable[Part], holder: Document, parser: Parser, progress: Progress) -> Iterator[Detail]:
    for part in dict.fromkeys(part for part in parts if part.kind in ("published", "other", "concealed")):
        if _FIRST_PERSON.search(part.value):
            document = read_document(part.value, part.syntax, None)
            own = [place for place in document.located if _FIRST_PERSON.search(place.sentence.text)]
            places = [*_parsed(own, holder, parser, progress), *_published(document, parser, progress)]
            for detail in _placed(places, part.syntax, progress):
                message = f"In {part.place}: “{detail.value}”. {detail.message}"
                yield detail._replace(span=Span(0, 0), message=message, blurs=())


class DetailFinder:
    def __init__(
        self,
        pieces: Sequence[Piece] = (),
        others: Sequence[Piece] = (),
        crowd: Container[str] = (),
        allowed: Collection[str] = (),
    ) -> None:
        """`crowd` holds the words that the crowd uses."""
        self._words = OwnWords(pieces, others, crowd)
        self._allowed = {_folded(entry) for entry in allowed}

    def stated(
        self,
        document: Document,
        parser: Parser,
        parts: Sequence[Part] = (),
        progress: Progress = no_progress,
        known: Collection[str] = (),
    ) -> list[Detail]:
        """What its sentences say one by one. For a passage, `known` holds the sorts found in the whole draft."""
        places = [*document.located, *_published(document, parser, progress)]
        details = [*_in_parts(parts, document, parser, progress), *sorted(_placed(places, document.syntax, progress))]
        reports = OWN_PART in known or is_report(document.sentences)
        first_hand = reports or not FIRST_HAND.isdisjoint([*known, *(detail.sort for detail in details)])
        kept = [detail for detail in details if first_hand or not detail.circumstantial]
        tells = OWN_PART in known or (reports and is_tip(document.sentences, kept))
        return [detail for detail in kept if tells or detail.sort != OWN_PART]

    def find(
        self, document: Document, parser: Parser, parts: Sequence[Part] = (), progress: Progress = no_progress
    ) -> list[Detail]:
        """All of them, meant or not: what is stated, then what may be guessed, then the writer's own words."""
        stated = self.stated(document, parser, parts, progress)
        return [*stated, *self.inferred([document], stated)]

    def inferred(self, documents: Sequence[Document], stated: Sequence[Detail] = ()) -> list[Detail]:
        """What shows only in the whole of a draft, or of a series."""
        own = [place for document in documents for place in document.located]
        published = [place for document in documents for place in document.published]
        return [*guesses(own, stated), *self._words.find([*own, *published], self._allowed)]

    def untouchable(self, document: Document) -> list[Span]:
        """The sentences that pick out one person."""
        return [
            place.span
            for place in document.located
            if any(d.sole and not self.is_meant(d, place.sentence.text) for d in details_in(place.sentence))
        ]

    def is_meant(self, detail: Detail, source: str) -> bool:
        """Its words are allowed, as they read or as they stand in the source."""
        return not self._allowed.isdisjoint({_folded(detail.value), _folded(source[slice(*detail.span)])} - {""})
