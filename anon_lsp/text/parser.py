"""spaCy, one sentence at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.tokens import Annotation, Sentence, T

if TYPE_CHECKING:
    from spacy.language import Language

SPACY_MODEL = Path(__file__).parent / "en_core_web_sm"
BATCH_SENTENCES = 32
R = TypeVar("R")

# Called with (done, total) between steps of long work. It may raise to abandon that work.
Progress = Callable[[int, int], None]

_spacy_in_use = Lock()


def no_progress(done: int, total: int) -> None:
    """For callers that show none."""


def in_steps(items: Sequence[T], step: int, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % step == 0:
            progress(done, len(items))
        yield item


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


@cache
def load_spacy() -> "Language":
    import spacy  # takes a second, which --help and the server's `initialize` must not wait for

    return spacy.load(SPACY_MODEL, exclude=["ner", "senter"])


class Parser:
    """Parses a sentence once for as long as some document holds it, and keeps nothing after that."""

    def __init__(self) -> None:
        self._alive: WeakValueDictionary[str, Sentence] = WeakValueDictionary()
        self._keepers: list[list[Sentence]] = []

    @contextmanager
    def keeping(self, kept: list[Sentence]) -> Iterator[None]:
        """Adds each new sentence to `kept`, so that abandoned work need not be done again."""
        self._keepers.append(kept)
        try:
            yield
        finally:
            self._keepers.pop()

    def parse(self, texts: Sequence[str], progress: Progress = no_progress) -> list[Sentence]:
        known = {text: sentence for text in texts if (sentence := self._alive.get(text))}
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        for first in range(0, len(missing), BATCH_SENTENCES):
            progress(first, len(missing))
            batch = missing[first : first + BATCH_SENTENCES]
            for text, annotations in zip(batch, self.annotate(batch), strict=True):
                known[text] = self._alive[text] = Sentence(text, annotations)
            if self._keepers:
                self._keepers[-1] += [known[text] for text in batch]
        return [known[text] for text in texts]

    def each(self, work: Callable[["Parser", T], R], jobs: Sequence[T]) -> Iterator[R]:
        """The results in order. A subclass may spread the jobs over processes, so all three must pickle."""
        return (work(self, job) for job in jobs)

    def annotate(self, texts: Sequence[str]) -> list[list[Annotation]]:
        with _spacy_in_use:
            nlp = load_spacy()
            return [
                [(t.idx, t.idx + len(t), t.lemma_, t.tag_, t.pos_, t.dep_, t.head.i) for t in doc]
                for doc in nlp.pipe(text.replace(OPAQUE, "X") for text in texts)
            ]
