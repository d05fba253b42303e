"""Rules that start from one token, and the single pass over a sentence that tries them all."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from anon_lsp.rewriting.proposal import Proposal, Rule, signed
from anon_lsp.rewriting.sources.syntax.register import keeps_register
from anon_lsp.rewriting.sources.wording import Casing, casing
from anon_lsp.text.tokens import Sentence, Token

Propose = Callable[[Sentence, Token], Iterable[Proposal]]


class Pattern(NamedTuple):
    words: tuple[str, ...]
    deps: tuple[str, ...]
    propose: Propose  # its docstring describes the rule


def at_words(*words: str) -> Callable[[Propose], Pattern]:
    """Tries a rule at each of these words, in any case."""
    return lambda propose: Pattern(words, (), propose)


def at_deps(*deps: str) -> Callable[[Propose], Pattern]:
    """Tries a rule at each token with one of these dependency labels."""
    return lambda propose: Pattern((), deps, propose)


def as_rule(patterns: Iterable[Pattern]) -> Rule:
    by_word: dict[str, list[Propose]] = defaultdict(list)
    by_dep: dict[str, list[Propose]] = defaultdict(list)
    for words, deps, propose in patterns:
        for word in words:
            by_word[word].append(propose)
        for dep in deps:
            by_dep[dep].append(propose)

    def structural_proposals(sentence: Sentence) -> Iterator[Proposal]:
        # The parser leans on capitals, so its reading of a title is not to be trusted.
        if sentence.root is None or casing(sentence) is not Casing.SENTENCE:
            return
        for token in sentence.tokens:
            for propose in (*by_word.get(token.lower, ()), *by_dep.get(token.dep, ())):
                changes = signed("syntax", propose, propose(sentence, token))
                yield from (change for change in changes if keeps_register(change, sentence))

    return structural_proposals
