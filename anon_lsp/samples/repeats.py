"""Words that would count twice: copies, versions, boilerplate, and the draft among its own samples."""

from collections import Counter
from collections.abc import Iterable, Sequence

from anon_lsp.samples.sample import Sample
from anon_lsp.text.document import Document, Located
from anon_lsp.text.tokens import WORD

SHINGLE_WORDS = 4
# A shorter sentence may well be said twice.
MIN_REPEATED_WORDS = 7
BOILERPLATE_TEXTS = 3
MAX_BOILERPLATE_WORDS = 600
NEAR_COPY_SHARE = 0.5
_NEW_SHARE = 0.2


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _shingles(words: list[str]) -> list[int]:
    return [hash(tuple(words[i : i + SHINGLE_WORDS])) for i in range(len(words) - SHINGLE_WORDS + 1)]


def shingles_of(places: Iterable[Located]) -> set[int]:
    return {shingle for place in places for shingle in _shingles(_words(place.sentence.text))}


class KnownDrafts:
    """The drafts under judgement. One that is compared with itself would always seem exposed."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._drafts = [shingles for d in documents if (shingles := shingles_of(d.located))]

    def removed_from(self, sample: Sample) -> Sample:
        """A passage that a draft merely borrows stays, since that is a leak to report."""
        own = shingles_of(sample.document.located) if self._drafts else set()
        for draft in self._drafts:
            shared = own & draft
            if len(shared) > NEAR_COPY_SHARE * len(own) and len(shared) > _NEW_SHARE * len(draft):
                return sample.keeping(())
            if len(shared) > NEAR_COPY_SHARE * len(draft):
                sample = sample.keeping(
                    place
                    for place in sample.document.located
                    if len((shingles := shingles_of([place])) & shared) <= NEAR_COPY_SHARE * len(shingles)
                )
        return sample


def without_repeats(samples: Sequence[Sample]) -> tuple[list[Sample], dict[Sample, str]]:
    """The samples with each passage once and no boilerplate; and the copies, with their originals' names."""
    originals: dict[tuple[str, ...], Sample] = {}
    copies: dict[Sample, str] = {}
    for sample in samples:
        words = tuple(word for sentence in sample.document.sentences for word in _words(sentence.text))
        if (original := originals.setdefault(words, sample)) is not sample:
            copies[sample] = original.name
    kept = []
    first_seen: dict[int, str] = {}
    distinct = list(originals.values())
    for whole, sample in zip(distinct, _without_boilerplate(distinct), strict=True):
        fresh, sources = _fresh_part(sample, first_seen)
        del sources[sample.name]
        if sources and fresh.words < _NEW_SHARE * sample.words:
            copies[whole] = sources.most_common(1)[0][0]
        else:
            kept.append(fresh)
    return kept, copies


def _unit(place: Located) -> str:
    """A short sentence is boilerplate only where its whole paragraph is."""
    is_short = place.sentence.words < MIN_REPEATED_WORDS
    return place.paragraph.text if is_short else place.sentence.text


def _without_boilerplate(samples: Sequence[Sample]) -> list[Sample]:
    texts_with = Counter(unit for sample in samples for unit in set(map(_unit, sample.document.located)))
    stripped = [
        sample.keeping(p for p in sample.document.located if texts_with[_unit(p)] < BOILERPLATE_TEXTS)
        for sample in samples
    ]
    return [
        whole if _is_a_version(whole, whole.words - less.words) else less
        for whole, less in zip(samples, stripped, strict=True)
    ]


def _is_a_version(sample: Sample, shared_words: int) -> bool:
    """Then the first version keeps what they share. Only in mail does a notice outweigh the text."""
    is_file = sample.sender is None
    return shared_words > MAX_BOILERPLATE_WORDS or (is_file and shared_words > NEAR_COPY_SHARE * sample.words)


def _fresh_part(sample: Sample, first_seen: dict[int, str]) -> tuple[Sample, Counter[str]]:
    kept: list[Located] = []
    sources: Counter[str] = Counter()
    for place in sample.document.located:
        shingles = _shingles(_words(place.sentence.text))
        seen = [first_seen[shingle] for shingle in shingles if shingle in first_seen]
        if place.sentence.words >= MIN_REPEATED_WORDS and len(seen) > NEAR_COPY_SHARE * len(shingles):
            sources.update(seen)
        else:
            kept.append(place)
        for shingle in shingles:
            first_seen.setdefault(shingle, sample.name)
    return sample.keeping(kept), sources
