"""Several replies to one prompt from the installed language model, with the prompt's fixed part kept in memory."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.language_models import tree
from anon_lsp.language_models.chat import Message, prompt_tokens
from anon_lsp.language_models.decoding import Adjust, Decoding, Rules
from anon_lsp.language_models.runtime import ALL_CORES, Network
from anon_lsp.language_models.stored import ADD_AGAIN

# Prompt and reply together. Each token takes 0.4 MB with the default model.
MAX_TOKENS = 1536
_STEP_TOKENS = 64


class Generator:
    """Serves one request at a time: a new one ends the one before."""

    def __init__(self, folder: Path, threads: int = ALL_CORES) -> None:
        self._network = Network(folder, threads, ADD_AGAIN)
        self._tree = tree.TokenTree(self._network)
        self._fixed: list[int] = []
        self._request = object()

    def encode(self, text: str) -> list[int]:
        return self._network.encode(text)

    def decode(self, tokens: Sequence[int]) -> str:
        return self._network.tokenizer.decode(tokens)

    def prompt(self, messages: Sequence[Message]) -> list[int]:
        return prompt_tokens(self._network, messages)

    def options(
        self,
        messages: Sequence[Message],
        original: str,
        *,
        count: int = 4,
        retries: int = 0,
        margin: float = math.inf,
        start: str = "",
        max_tokens: int | None = None,
        adjust: Adjust | None = None,
        viable: Callable[[str], bool] = lambda text: True,
        between_steps: Callable[[], None] = lambda: None,
    ) -> Iterator[str]:
        """Up to `count` distinct one-line replies, each as it ends. The same request gives the same replies.

        All but the last message is the fixed part. Runs of `original` are guessed ahead, which only saves time.
        Options part at the first tokens that fall at most `margin` nats short of the likeliest, and are greedy after.
        Each begins with `start`. `adjust(tokens, scores)` may lower the next token's scores in place.
        An option is dropped once `viable(text)` is false, or it outgrows `max_tokens`, and then up to `retries`
        others set out from the closest calls so far. `between_steps` may raise, to cancel.
        """
        request = self._request = object()

        def pause() -> None:
            between_steps()
            if self._request is not request:
                raise RuntimeError("A later request has taken over the generator")

        source, opening = self.encode(original), self.encode(start)
        limit = len(opening) + len(source) * 3 // 2 + 12 if max_tokens is None else max_tokens
        prompt = self.prompt(messages)
        if len(prompt) + limit > min(MAX_TOKENS, self._network.card["positions"]):
            raise UserError("This passage is too long for the language model to rewrite.")
        blank = self.prompt([*messages[:-1], messages[-1]._replace(content="")])
        fixed = min(tree.shared_start(prompt, blank), len(prompt) - 1)
        path = self._read_fixed(prompt[:fixed], pause)
        *rest, last = prompt[fixed:] + opening
        for token in rest:
            path = self._tree.add(path, [token])
            if self._tree.waiting == _STEP_TOKENS:
                pause()
                self._tree.run([])
        rules = Rules(count, retries, margin, limit, adjust, viable)
        decoding = Decoding(self._network, self._tree, rules, original)
        decoding.begin(self._tree.add(path, [last]), opening)
        while decoding.unfinished:
            pause()
            yield from decoding.step()

    def _read_fixed(self, tokens: list[int], pause: Callable[[], None]) -> tree.Path:
        if tokens != self._fixed:
            # Only whole steps are reused: a token's last digits depend on its batch, and must not on earlier requests.
            del self._fixed[tree.shared_start(tokens, self._fixed) // _STEP_TOKENS * _STEP_TOKENS :]
        path = tuple(range(len(self._fixed)))
        self._tree.keep([path])
        while step := tokens[len(path) : len(path) + _STEP_TOKENS]:
            pause()
            path = self._tree.add(path, step)
            self._tree.run([])
            self._fixed += step
        return path
