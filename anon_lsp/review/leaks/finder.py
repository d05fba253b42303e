"""All of a draft's leaks, less those that the writer has allowed."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from weakref import WeakKeyDictionary

from anon_lsp.features.pieces import Piece
from anon_lsp.review.leaks.accounts import accounts
from anon_lsp.review.leaks.addresses import home_paths, mail_addresses
from anon_lsp.review.leaks.characters import gathered, invisible_characters, look_alikes
from anon_lsp.review.leaks.comments import comments
from anon_lsp.review.leaks.copies import signed_copies
from anon_lsp.review.leaks.echoes import Echoes
from anon_lsp.review.leaks.fields import author_fields, opening_fields
from anon_lsp.review.leaks.leak import Leak
from anon_lsp.review.leaks.names import Names
from anon_lsp.review.leaks.phones import phone_numbers
from anon_lsp.review.leaks.properties import leaks_in_parts
from anon_lsp.review.leaks.self_reference import self_references
from anon_lsp.review.leaks.signatures import signatures
from anon_lsp.review.leaks.tracking import tracking_parameters
from anon_lsp.review.leaks.views import View, views_of
from anon_lsp.samples.parts import Part
from anon_lsp.text.document import Document, Located, all_sentences
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence

# What git strips from a message, and the headers that name a mail's recipients.
_NOT_THE_WRITERS = {
    "gitcommit": re.compile(r"(?m)^# -+ >8 -+(?s:.*)|^#.*"),
    "mail": re.compile(r"(?im)^(?:to|b?cc|in-reply-to|references|message-id):.*(?:\n[ \t].*)*"),
}
_KNOWN_BY_WORDING = frozenset({"shared phrase", "self-reference", "sign-off", "byline", "phone number"})
_BLANK_LINE = re.compile(r"\n\r?\n")


class _Cover:
    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [span.start for span in ordered]
        self._reach = [-1, *accumulate((span.end for span in ordered), max)]

    def holds(self, span: Span) -> bool:
        return self._reach[bisect_right(self._starts, span.start)] >= span.end

    def touches(self, span: Span) -> bool:
        return self._reach[bisect_left(self._starts, span.end)] > span.start


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").casefold().split()) or text


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


class LeakFinder:
    def __init__(
        self,
        pieces: Sequence[Piece],
        names: Iterable[str],
        allowed: Collection[str],
        signed: Sequence[frozenset[str]] = (),
    ) -> None:
        """`signed` has the phrases' hashes of each sample that was left out of `pieces` for being a draft's copy."""
        self._signed = signed
        self._allowed = {_folded(entry) for entry in allowed if entry}
        self._allowed_numbers = {_digits(entry) for entry in allowed if not re.search(r"[^\W\d]", entry)}
        passages = [r"\s+".join(map(re.escape, entry.split())) for entry in allowed if entry.strip()]
        self._allowed_passages = [re.compile(rf"(?<!\w){p}(?!\w)", re.IGNORECASE) for p in passages]
        self._names = Names(name for name in names if _folded(name) not in self._allowed)
        self._echoes = Echoes(pieces)
        self._by_sentence: WeakKeyDictionary[Sentence, list[Leak]] = WeakKeyDictionary()

    def find(self, document: Document) -> list[Leak]:
        """In the order of the source."""
        return sorted([*self._signed_copies(document), *self.in_passage(document)])

    def in_passage(self, document: Document) -> list[Leak]:
        """Those that a part of a draft shows by itself."""
        own = self.in_sentences(document.located)
        quoted = _apart(list(self._in_published(document.published)), own)
        return sorted([*self.in_source(document.source, document.syntax), *own, *quoted])

    def untouchable(self, document: Document) -> list[Span]:
        """The sentences in which a small edit could leave a leak as telling as before, but unreported."""
        leaks = [*self.in_source(document.source, document.syntax), *self.in_sentences(document.located)]
        worded = _Cover(leak.span for leak in leaks if leak.sort in _KNOWN_BY_WORDING)
        return sorted(place.span for place in document.located if worded.touches(place.span))

    def in_source(self, source: str, syntax: str = "text") -> list[Leak]:
        """The leaks that need no parse, in prose and markup alike."""
        views = views_of(source, syntax)
        every = views.distinct()
        values = _in_views(every, _values)
        values += _in_views((views.raw, views.unescaped), lambda text: author_fields(text, syntax))
        values += _apart(_in_views((views.rendered,), opening_fields), [v for v in values if v.sort == "author field"])
        reported = _Cover(leak.span for leak in values)
        names = [leak for leak in _in_views(every, self._names.find) if not reported.holds(leak.span)]
        leaks = [
            *values,
            *names,
            *_apart(_in_views((views.plain, views.rendered), signatures), [*values, *names]),
            *invisible_characters(source),
            *_in_views((views.raw, views.unescaped), look_alikes),
            *comments(source, syntax),
        ]
        return gathered(self._unless_allowed(leaks, every, _not_the_writers(source, syntax)))

    def in_sentences(self, places: Iterable[Located]) -> list[Leak]:
        """The leaks in the writer's wording. A sentence is searched once, for as long as a draft holds it."""
        leaks: list[Leak] = []
        for place in places:
            sentence = place.sentence
            if (found := self._by_sentence.get(sentence)) is None:
                found = [*self_references(sentence), *self._echoes.find(sentence)]
                found = self._by_sentence[sentence] = self._unless_allowed(found, [View(sentence.text)])
            leaks += _placed(found, place)
        return leaks

    def in_properties(self, parts: Sequence[Part], reported: Iterable[str] = ()) -> list[Leak]:
        """`reported` holds the text of the leaks that the source itself has."""
        leaks = list(leaks_in_parts(parts, self.in_source, reported))
        for part in dict.fromkeys(part for part in parts if part.kind == "published"):
            for leak in self._in_published(all_sentences(part.value, part.syntax)):
                message = f"In {part.place}: “{leak.value[:100]}”. {leak.message}"
                leaks.append(leak._replace(span=Span(0, 0), message=message))
        return [leak for leak in dict.fromkeys(leaks) if _folded(leak.value) not in self._allowed]

    def _in_published(self, places: Iterable[Located]) -> Iterator[Leak]:
        """A quotation's "our earlier work" is somebody else's, but words that the samples have are the writer's."""
        for place in places:
            found = self._echoes.find(place.sentence)
            yield from _placed(self._unless_allowed(found, [View(place.sentence.text)]), place)

    def _signed_copies(self, document: Document) -> list[Leak]:
        sentences = (place.sentence for place in (*document.located, *document.published)) if self._signed else ()
        return [leak for leak in signed_copies(self._signed, sentences) if _folded(leak.value) not in self._allowed]

    def _unless_allowed(self, leaks: list[Leak], views: Sequence[View], exempt: Iterable[Span] = ()) -> list[Leak]:
        """The leaks' spans count in the first view."""
        if not leaks:
            return leaks
        passages = (
            view.source_span(Span(*match.span()))
            for view in views
            for allowed in self._allowed_passages
            for match in allowed.finditer(view.text)
        )
        silenced = _Cover([*passages, *exempt])
        return [leak for leak in leaks if not silenced.holds(leak.span) and not self._is_allowed(leak, views[0].text)]

    def _is_allowed(self, leak: Leak, text: str) -> bool:
        found = text[leak.span.start : leak.span.end]
        if leak.sort == "phone number" and _digits(leak.value or found) in self._allowed_numbers:
            return True
        return not self._allowed.isdisjoint((_folded(found), _folded(leak.value)))


def _values(text: str) -> Iterator[Leak]:
    for search in (mail_addresses, phone_numbers, home_paths, accounts, tracking_parameters):
        yield from search(text)


def _in_views(views: Iterable[View], search: Callable[[str], Iterable[Leak]]) -> list[Leak]:
    """With spans in the source. What several views show is reported as the first of them shows it."""
    by_sort: dict[str, list[Leak]] = {}
    for view in {id(view): view for view in views}.values():
        known = {sort: _Cover(leak.span for leak in leaks) for sort, leaks in by_sort.items()}
        for leak in search(view.text):
            if view.history:
                seen = view.text[leak.span.start : leak.span.end]
                leak = leak._replace(span=view.source_span(leak.span), edits=(), value=leak.value or seen)
            if leak.sort not in known or not known[leak.sort].touches(leak.span):
                by_sort.setdefault(leak.sort, []).append(leak)
    return [leak for leaks in by_sort.values() for leak in leaks]


def _apart(leaks: list[Leak], others: list[Leak]) -> list[Leak]:
    reported = _Cover(leak.span for leak in others)
    return [leak for leak in leaks if not reported.touches(leak.span)]


def _placed(leaks: Iterable[Leak], place: Located) -> Iterator[Leak]:
    for leak in leaks:
        value = place.sentence.text[leak.span.start : leak.span.end]
        yield leak._replace(span=place.source_span(leak.span), value=value)


def _not_the_writers(source: str, syntax: str) -> Iterator[Span]:
    if syntax in _NOT_THE_WRITERS:
        end = len(_BLANK_LINE.split(source, maxsplit=1)[0]) if syntax == "mail" else len(source)
        yield from (Span(*match.span()) for match in _NOT_THE_WRITERS[syntax].finditer(source, 0, end))
