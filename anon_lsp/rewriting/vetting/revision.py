"""What a check sees."""

from collections.abc import Callable, Sequence
from functools import cached_property

from anon_lsp.text.parser import Parser
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.text.tokens import Sentence


class Revision:
    """One sentence or two neighbours, and what they would become."""

    def __init__(self, before: Sequence[Sentence], edits: Sequence[Edit], parser: Parser) -> None:
        self.before, self._parser = before, parser
        self.old = " ".join(sentence.text for sentence in before)
        self.new = apply_edits(self.old, edits)

    @cached_property
    def after(self) -> list[Sentence]:
        return self._parser.parse([self.new[start:end] for start, end in split_sentences(self.new)])


# Gives the reason to refuse, which holds no word of the draft, or None.
Check = Callable[[Revision], str | None]
