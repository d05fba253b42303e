"""The two optional models at work. They load and generate on a thread of their own, so typing never waits for them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from anon_lsp.language_models import installed
from anon_lsp.language_models.chat import Message
from anon_lsp.language_models.decoding import Adjust, Scores

if TYPE_CHECKING:
    from anon_lsp.language_models.entailment import EntailmentScorer
    from anon_lsp.language_models.generator import Generator

# Unused for so long, the models give their memory back.
IDLE_SECONDS = 600.0
# In nats: how far the token at which an option parts from another may fall short of the best.
MARGIN = 5.0
# In nats. Left alone, the model copies the opening.
OPENING_ALIKE = 2.0
# An option that has copied this share of the original can no longer hide much.
MOST_COPIED = 0.75
# One with so many words that stand for none of the original's, for each of those, has strayed past saving.
MOST_STRAYED = 0.5
_LONGEST = 1.25
_WAIT_SECONDS = 0.02
_WORD = re.compile(r"[^\W_]+")


class Ask(NamedTuple):
    """A request for other ways to put `original`. Words are in lower case."""

    messages: tuple[Message, ...]
    original: str
    # The words that may stand in a rewrite, each with the nats by which it is made less likely.
    words: tuple[tuple[str, float], ...]
    wanted: int


class _CalledOffError(Exception):
    pass


_Job = tuple[Ask, "SimpleQueue[str | Exception | None]", Event]


class Rewriter:
    def __init__(self, threads: int = 0) -> None:
        self._threads = threads
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._lock, self._running = Lock(), False
        self._scorer: EntailmentScorer | None = None

    def replies(self, ask: Ask, meanwhile: Callable[[], None]) -> Iterator[str]:
        """Each as it is ready. `meanwhile` is called often, and may raise to cancel."""
        results: SimpleQueue[str | Exception | None] = SimpleQueue()
        called_off = Event()
        with self._lock:
            self._jobs.put((ask, results, called_off))
            if not self._running:
                self._running = True
                Thread(target=self._serve, name="rewriting", daemon=True).start()
        try:
            while True:
                meanwhile()
                try:
                    result = results.get(timeout=_WAIT_SECONDS)
                except Empty:
                    continue
                if isinstance(result, Exception):
                    raise result
                if result is None:
                    return
                yield result
        finally:
            called_off.set()

    def entailment(self, first: str, second: str, floor: float) -> float:
        """The lesser probability, of either text following from the other."""
        scorer = self._scorer = self._scorer or installed.load_entailment(self._threads)
        return scorer.both_ways(first, second, floor)

    def _serve(self) -> None:
        generator = None
        while job := self._next_job():
            ask, results, called_off = job
            try:
                generator = generator or installed.load_generator(self._threads)
                for reply in _options(generator, ask, called_off):
                    results.put(reply)
                results.put(None)
            except Exception as error:
                results.put(error)

    def _next_job(self) -> _Job | None:
        try:
            return self._jobs.get(timeout=IDLE_SECONDS)
        except Empty:
            with self._lock:
                if not self._jobs.empty():
                    return self._jobs.get()
                self._running, self._scorer = False, None
                return None


@cache
def rewriter() -> Rewriter:
    return Rewriter()


def _options(generator: "Generator", ask: Ask, called_off: Event) -> Iterator[str]:
    def between_steps() -> None:
        if called_off.is_set():
            raise _CalledOffError

    return generator.options(
        ask.messages,
        ask.original,
        count=ask.wanted,
        retries=ask.wanted // 4,
        margin=MARGIN,
        adjust=_steering(generator, ask),
        viable=viability(ask),
        between_steps=between_steps,
    )


def _spellings(word: str) -> set[str]:
    return {f"{space}{form}" for form in (word, word.lower(), word.capitalize()) for space in ("", " ")}


def _steering(generator: "Generator", ask: Ask) -> Adjust:
    spelt = ((generator.encode(spelling), nats) for word, nats in ask.words for spelling in _spellings(word))
    penalties = {tokens[0]: nats for tokens, nats in spelt if len(tokens) == 1}
    steered, lowered = np.array(list(penalties), np.intp), np.array(list(penalties.values()), np.float32)
    opening = generator.encode(ask.original)[0]

    def adjust(tokens: Sequence[int], scores: Scores) -> None:
        scores[steered] -= lowered
        if not tokens:
            scores[opening] -= OPENING_ALIKE

    return adjust


def viability(ask: Ask) -> Callable[[str], bool]:
    """Whether a reply, whole or so far, could still be of use, if only in part."""
    original = _WORD.findall(ask.original.lower())
    known = {*original, *_WORD.findall(" ".join(dict(ask.words)))}
    opening = ask.original[: max(round(len(ask.original) * MOST_COPIED), 20)]

    def viable(text: str) -> bool:
        words = _WORD.findall(text.lower())
        is_recased = text[:1].islower() and not ask.original[:1].islower()
        has_strayed = sum(word not in known for word in words[:-1]) > len(original) * MOST_STRAYED
        return not (is_recased or has_strayed or text.startswith(opening) or len(words) > len(original) * _LONGEST + 3)

    return viable
