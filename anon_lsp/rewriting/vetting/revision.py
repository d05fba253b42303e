"""What a check sees."""

from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.tokens import Sentence, Token


class Revision:
    """The writer's own sentence, or two neighbours, and what they would become."""

    def __init__(self, before: Sequence[Sentence], after: Sequence[Sentence], changes: int = 1) -> None:
        """`changes` says how many separate ones it is made of."""
        self.before, self.after, self.changes = before, after, changes
        self.old, self.new = (" ".join(sentence.text for sentence in side) for side in (before, after))
        self.old_tokens, self.new_tokens = ([t for s in side for t in s.tokens] for side in (before, after))

    rebuilt = False  # as a whole, and not by small edits

    @cached_property
    def differences(self) -> list[tuple[slice, slice]]:
        """Each stretch of the old tokens that differs, with the stretch of the new that takes its place."""
        old, new = ([token.lower for token in side] for side in (self.old_tokens, self.new_tokens))
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return [(slice(a, b), slice(c, d)) for step, a, b, c, d in steps if step != "equal"]

    @cached_property
    def gone(self) -> list[Token]:
        """The old words that were replaced or dropped, not merely moved."""
        return _unmatched([t for old, _ in self.differences for t in self.old_tokens[old]], self._written)

    @cached_property
    def come(self) -> list[Token]:
        return _unmatched(self._written, [t for old, _ in self.differences for t in self.old_tokens[old]])

    @property
    def _written(self) -> list[Token]:
        return [token for _, new in self.differences for token in self.new_tokens[new]]


def for_a_model(text: str) -> str:
    """A language model has never seen the stand-in for code or a quotation."""
    return text.replace(OPAQUE, "it")


def _unmatched(tokens: Sequence[Token], others: Sequence[Token]) -> list[Token]:
    spare = Counter(token.lower for token in tokens) - Counter(token.lower for token in others)
    return [token for token in tokens if token.lower in spare]


# Gives the reason to refuse, which holds no word of the draft, or None.
Check = Callable[[Revision], str | None]
