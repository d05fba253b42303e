"""All of a draft's leaks, less those that the writer has allowed."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from weakref import WeakKeyDictionary

from anon_lsp.features.pieces import Piece
from anon_lsp.review.leaks.addresses import home_paths, mail_addresses, phone_numbers
from anon_lsp.review.leaks.characters import gathered, invisible_characters, look_alikes
from anon_lsp.review.leaks.comments import comments
from anon_lsp.review.leaks.echoes import Echoes
from anon_lsp.review.leaks.fields import author_fields
from anon_lsp.review.leaks.leak import Leak
from anon_lsp.review.leaks.names import Names
from anon_lsp.review.leaks.properties import leaks_in_properties
from anon_lsp.review.leaks.self_reference import self_references
from anon_lsp.review.leaks.tracking import tracking_parameters
from anon_lsp.samples.parts import Part
from anon_lsp.text.document import Document, Located
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence

# What git strips from a message, and the headers that name a mail's recipients.
_NOT_THE_WRITERS = {
    "gitcommit": re.compile(r"(?m)^# -+ >8 -+(?s:.*)|^#.*"),
    "mail": re.compile(r"(?im)^(?:to|b?cc|in-reply-to|references|message-id):.*(?:\n[ \t].*)*"),
}
_BLANK_LINE = re.compile(r"\n\r?\n")


class _Cover:
    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [span.start for span in ordered]
        self._reach = [-1, *accumulate((span.end for span in ordered), max)]

    def holds(self, span: Span) -> bool:
        return self._reach[bisect_right(self._starts, span.start)] >= span.end


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").casefold().split()) or text


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


class LeakFinder:
    def __init__(self, pieces: Sequence[Piece], names: Iterable[str], allowed: Collection[str]) -> None:
        self._allowed = {_folded(entry) for entry in allowed if entry}
        self._allowed_numbers = {_digits(entry) for entry in allowed if not re.search(r"[^\W\d]", entry)}
        passages = [r"\s+".join(map(re.escape, entry.split())) for entry in allowed if entry.strip()]
        self._allowed_passages = [re.compile(rf"(?<!\w){p}(?!\w)", re.IGNORECASE) for p in passages]
        self._names = Names(name for name in names if _folded(name) not in self._allowed)
        self._echoes = Echoes(pieces)
        self._by_sentence: WeakKeyDictionary[Sentence, list[Leak]] = WeakKeyDictionary()

    def find(self, document: Document) -> list[Leak]:
        """In the order of the source."""
        return self.in_passage(document)

    def in_passage(self, document: Document) -> list[Leak]:
        """Those that a part of a draft shows by itself."""
        return sorted([*self.in_source(document.source, document.syntax), *self.in_sentences(document.located)])

    def untouchable(self, document: Document) -> list[Span]:
        """The sentences in which a small edit could leave a leak as telling as before, but unreported."""
        return [
            place.span
            for place in document.located
            if any(leak.sort != "shared misspelling" for leak in self.in_sentences([place]))
        ]

    def in_source(self, source: str, syntax: str = "text") -> list[Leak]:
        """The leaks that need no parse, in prose and markup alike."""
        values = [
            *author_fields(source, syntax),
            *mail_addresses(source),
            *phone_numbers(source),
            *home_paths(source),
            *tracking_parameters(source),
        ]
        reported = _Cover(leak.span for leak in values)
        leaks = [
            *values,
            *(leak for leak in self._names.find(source) if not reported.holds(leak.span)),
            *invisible_characters(source),
            *look_alikes(source),
            *comments(source, syntax),
        ]
        return gathered(self._unless_allowed(leaks, source, _not_the_writers(source, syntax)))

    def in_sentences(self, places: Iterable[Located]) -> list[Leak]:
        """The leaks in the writer's wording. A sentence is searched once, for as long as a draft holds it."""
        leaks = []
        for place in places:
            sentence = place.sentence
            if (found := self._by_sentence.get(sentence)) is None:
                found = [*self_references(sentence), *self._echoes.find(sentence)]
                found = self._by_sentence[sentence] = self._unless_allowed(found, sentence.text)
            for leak in found:
                value = sentence.text[leak.span.start : leak.span.end]
                leaks.append(leak._replace(span=place.source_span(leak.span), value=value))
        return leaks

    def in_properties(self, parts: Sequence[Part]) -> list[Leak]:
        leaks = leaks_in_properties(parts, self.in_source)
        return [leak for leak in dict.fromkeys(leaks) if _folded(leak.value) not in self._allowed]

    def _unless_allowed(self, leaks: list[Leak], text: str, exempt: Iterable[Span] = ()) -> list[Leak]:
        if not leaks:
            return leaks
        passages = (Span(*match.span()) for allowed in self._allowed_passages for match in allowed.finditer(text))
        silenced = _Cover([*passages, *exempt])
        return [leak for leak in leaks if not silenced.holds(leak.span) and not self._is_allowed(leak, text)]

    def _is_allowed(self, leak: Leak, text: str) -> bool:
        found = text[leak.span.start : leak.span.end]
        if leak.sort == "phone number" and _digits(found) in self._allowed_numbers:
            return True
        return not self._allowed.isdisjoint((_folded(found), _folded(leak.value)))


def _not_the_writers(source: str, syntax: str) -> Iterator[Span]:
    if syntax in _NOT_THE_WRITERS:
        end = len(_BLANK_LINE.split(source, maxsplit=1)[0]) if syntax == "mail" else len(source)
        yield from (Span(*match.span()) for match in _NOT_THE_WRITERS[syntax].finditer(source, 0, end))
