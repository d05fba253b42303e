"""The small edits that structural rewrites are made of."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.parse.grammar import Words, takes_mark
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_name
from anon_lsp.text.dictionary import is_word
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, Token

_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "ADJ", "X", "INTJ", "SYM", "PUNCT"})


def proposal(family: str, focus: Token | Words, *edits: Edit, title: str = "") -> Proposal:
    span = focus.span if isinstance(focus, Token) else Span(focus[0].start, focus[-1].end)
    return Proposal(family, span, tuple(sorted(edit for edit in edits if edit.text or edit.start < edit.end)), title)


def swap(token: Token, text: str) -> Edit:
    return Edit(token.start, token.end, text)


def swap_all(words: Words, text: str) -> Edit:
    return Edit(words[0].start, words[-1].end, text)


def before(token: Token, text: str) -> Edit:
    return Edit(token.start, token.start, text)


def after(token: Token, text: str) -> Edit:
    return Edit(token.end, token.end, text)


def between(left: Token, right: Token, text: str) -> Edit:
    """Replaces all that lies between two tokens, spaces included."""
    return Edit(left.end, right.start, text)


def drop(sentence: Sentence, first: Token, last: Token | None = None) -> Edit:
    """Removes words from within a sentence, with the space on one side of them."""
    end = (last or first).end
    if sentence.text[end : end + 1] == " " and sentence.text[first.start - 1 : first.start] in ("", " ", "("):
        return Edit(first.start, end + 1, "")
    return Edit(sentence.tokens[first.i - 1].end, end, "")


def _surely_no_name(word: Token, following: Token) -> bool:
    """Of a first word that is no noun or adjective. Not so in "The Hague", "Save Our Schools" and "X marks it"."""
    if word.text == "The" and following.pos == "PROPN" and following.text.istitle() and following.dep != "compound":
        return False
    doubtful = word.pos in ("VERB", "NUM", "ADV") and (_goes_on_name(following) or not is_word(word.text))
    return not doubtful and (len(word.text) > 1 or word.tag == "DT")


def _goes_on_name(word: Token) -> bool:
    return word.text[0].isupper() and word.text != "I"


def lowered(sentence: Sentence, token: Token) -> str | None:
    """A sentence's first word as it is written further in. None where it may or may not be a name."""
    text = token.text
    if token.is_opaque or text[0].isdigit() or text == "I" or text[1:] != token.lower[1:]:
        return text
    if not text[0].isalpha():
        return None
    following = sentence.tokens[token.i + 1]
    if token.pos not in _OPEN_CLASSES or text == "The":
        return token.lower if _surely_no_name(token, following) else None
    if _goes_on_name(following):
        return text if token.pos == "PROPN" or is_name(token) else None
    name = is_name(token)
    return None if name is None else text if name else token.lower


def raised(token: Token) -> str | None:
    """A word as it is written at the start of a sentence. None for a figure, or a name such as "iPhone"."""
    if token.text[0].isupper() and token.text[0].isalpha():
        return token.text
    ordinary = token.pos not in _OPEN_CLASSES or (token.pos != "PROPN" and is_word(token.text))
    return capitalised(token.text) if token.text.isalpha() and token.text.islower() and ordinary else None


def respelled(token: Token, lead: str, spelling: str, start: int | None = None) -> Edit:
    """Puts `lead` before the token, in place of all from `start` on, and retypes the token only if need be."""
    start = token.start if start is None else start
    if spelling == token.text:
        return Edit(start, token.start, lead)
    return Edit(start, token.end, lead + spelling)


def toggled_comma(sentence: Sentence, family: str, following: Token) -> Iterator[Proposal]:
    """Removes the comma before `following`, or puts one there."""
    previous = sentence.tokens[following.i - 1]
    if sentence.text[previous.end : following.start] != " ":
        return
    if previous.text == ",":
        if sentence.text[previous.start - 1] != " ":
            yield proposal(family, previous, swap(previous, ""), title="Remove the comma")
    elif takes_mark(previous) or previous.is_opaque:
        yield proposal(family, (previous, following), after(previous, ","), title="Add a comma")
