"""Parsed sentences as plain Python objects, which are quicker to walk than spaCy's and outlive its memory."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from sys import intern
from typing import Any, TypeVar

from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.spans import Span

# start, end, lemma, Penn tag, universal part of speech, dependency label, index of the head
Annotation = tuple[int, int, str, str, str, str, int]
T = TypeVar("T")

WORD = re.compile(r"[^\W_]+(?:['.,-][^\W_]+)*")


class Token:
    __slots__ = ("children", "dep", "end", "head", "i", "lemma", "lower", "pos", "start", "tag", "text")

    def __init__(self, i: int, sentence: str, annotation: Annotation) -> None:
        self.i = i
        self.start, self.end, lemma, tag, pos, dep, _ = annotation
        self.lemma, self.tag, self.pos, self.dep = intern(lemma), intern(tag), intern(pos), intern(dep)
        self.text = intern(sentence[self.start : self.end])
        self.lower = intern(self.text.lower())
        self.head: Token = self  # a root is its own head
        self.children: tuple[Token, ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_opaque(self) -> bool:
        return OPAQUE in self.text

    def child(self, *deps: str) -> "Token | None":
        return next((child for child in self.children if child.dep in deps), None)

    def subtree(self) -> list["Token"]:
        """The token and all that depends on it, in reading order."""
        found = [self]
        for token in found:
            found.extend(token.children)
        return sorted(found, key=lambda token: token.i)

    def ancestors(self) -> Iterator["Token"]:
        token = self
        while token.head is not token:
            token = token.head
            yield token


class Sentence:
    """One sentence in canonical spelling. It holds no position: equal sentences share one object."""

    __slots__ = ("__weakref__", "derived", "text", "tokens", "words")

    def __init__(self, text: str, annotations: Sequence[Annotation]) -> None:
        self.text = text
        self.words = len(WORD.findall(text))
        self.tokens = tuple(Token(i, text, annotation) for i, annotation in enumerate(annotations))
        self.derived: dict[object, Any] = {}
        for token, annotation in zip(self.tokens, annotations, strict=True):
            token.head = self.tokens[annotation[-1]]
            if token.head is not token:
                token.head.children += (token,)

    @property
    def root(self) -> Token | None:
        """None where the parser saw several sentences, a sign that its parse is not to be trusted."""
        roots = [token for token in self.tokens if token.head is token]
        return roots[0] if len(roots) == 1 else None


def per_sentence(derive: Callable[[Sentence], T]) -> Callable[[Sentence], T]:
    """Keeps a function's result with the sentence, for as long as some document holds that."""

    @wraps(derive)
    def remembered(sentence: Sentence) -> T:
        if derive not in sentence.derived:
            sentence.derived[derive] = derive(sentence)
        result: T = sentence.derived[derive]
        return result

    return remembered
