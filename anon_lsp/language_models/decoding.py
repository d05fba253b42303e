"""Greedy decoding of several options in one batch, with likely continuations checked in the same step."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anon_lsp.language_models.runtime import Network
from anon_lsp.language_models.tree import Path, TokenTree

Tokens = tuple[int, ...]
Scores = NDArray[np.float32]
Adjust = Callable[[Sequence[int], Scores], None]

# How many tokens to guess, by how many have just agreed with a source. A guess costs a seventh of a step.
GUESSES = (0, 2, 3, 4)


@dataclass(frozen=True)
class Rules:
    count: int
    retries: int
    margin: float
    max_tokens: int
    adjust: Adjust | None
    viable: Callable[[str], bool]


class _Branch(NamedTuple):
    """A reply so far. Until it is queued, `path` lacks the last token."""

    tokens: Tokens
    path: Path


class Decoding:
    def __init__(self, network: Network, tree: TokenTree, rules: Rules, original: str) -> None:
        self._tokenizer, self._tree, self._rules = network.tokenizer, tree, rules
        self._controls = set(self._tokenizer.added_tokens)
        self._sources = [network.encode(original), network.encode(f" {original}")]
        # Each running branch, with its guessed tokens and its path to the last of them.
        self._running: list[tuple[_Branch, Sequence[int], Path]] = []
        # Roads not taken, by how far each fell short of the likeliest.
        self._forks: list[tuple[float, _Branch]] = []
        self._finished: dict[str, Tokens] = {}
        self._slots: set[int] = set()
        self._started = 1

    @property
    def unfinished(self) -> bool:
        return bool(self._running)

    def begin(self, path: Path, opening: Sequence[int]) -> None:
        self._running = [(_Branch(tuple(opening), path), (), path)]

    def step(self) -> list[str]:
        """The options that it finished."""
        before = len(self._finished)
        wanted = [slot for _, guesses, path in self._running for slot in path[-len(guesses) - 1 :]]
        rows = dict(zip(wanted, self._tree.run(wanted), strict=True))
        going = [branch for running in self._running if (branch := self._advance(*running, rows))]
        self._fill_vacancies(going)
        self._tree.keep([tuple(self._slots)])
        self._running = [self._queue(branch, going) for branch in going]
        return list(self._finished)[before:]

    def _advance(self, branch: _Branch, guesses: Sequence[int], path: Path, rows: dict[int, Scores]) -> _Branch | None:
        """Takes the model's next token, and one more for each guess that it bears out."""
        for guess in *guesses, None:
            self._slots.update(branch.path)
            chosen = self._choose(branch, rows[branch.path[-1]])
            if chosen is None or not self._goes_on(chosen.tokens):
                return None
            if chosen.tokens[-1] != guess:
                break
            branch = chosen._replace(path=path[: len(branch.path) + 1])
        return chosen

    def _choose(self, branch: _Branch, scores: Scores) -> _Branch | None:
        if self._rules.adjust:
            self._rules.adjust(branch.tokens, scores)
        best, choices = float(scores.max()), []
        for _ in range(2 * self._rules.count + self._rules.retries):
            token = int(scores.argmax())
            if not np.isfinite(scores[token]) or (shortfall := best - float(scores[token])) > self._rules.margin:
                break
            choices.append((shortfall, branch._replace(tokens=(*branch.tokens, token))))
            scores[token] = -np.inf
        for fork in choices[1:]:
            heapq.heappush(self._forks, fork)
        return choices[0][1] if choices else None

    def _goes_on(self, tokens: Tokens) -> bool:
        """If not, it is either dropped or finished."""
        text, line_end, _ = self._tokenizer.decode(tokens).partition("\n")
        if not line_end and tokens[-1] not in self._controls:
            # A token can end in the middle of a character.
            return len(tokens) < self._rules.max_tokens and self._rules.viable(text.rstrip("\ufffd"))
        text = text.strip()
        if text and text not in self._finished and self._rules.viable(text):
            self._finished[text] = tokens
        return False

    def _fill_vacancies(self, going: list[_Branch]) -> None:
        def alive() -> int:
            return len(going) + len(self._finished)

        count, retries = self._rules.count, self._rules.retries
        while self._forks and (before := alive()) < count and self._started < count + retries:
            _, fork = heapq.heappop(self._forks)
            if self._goes_on(fork.tokens):
                going.append(fork)
            self._started += alive() - before  # one that is refused at once has cost nothing

    def _queue(self, branch: _Branch, others: Sequence[_Branch]) -> tuple[_Branch, Sequence[int], Path]:
        branch = branch._replace(path=self._tree.add(branch.path, branch.tokens[-1:]))
        sources = [*self._sources, *self._finished.values(), *(other.tokens for other in others)]
        guesses = guess_ahead(branch.tokens, sources)
        return branch, guesses, self._tree.add(branch.path, guesses)


def guess_ahead(tokens: Sequence[int], sources: Sequence[Sequence[int]]) -> Sequence[int]:
    """What follows the longest match for the end of `tokens`."""
    longest, following = 0, tokens[:0]
    for source in sources:
        for end in range(1, len(source)):
            most = min(end, len(tokens), len(GUESSES) - 1)
            agreed = next((back for back in range(most) if source[end - 1 - back] != tokens[-1 - back]), most)
            if agreed > longest:
                longest, following = agreed, source[end:]
    return following[: GUESSES[longest]]
