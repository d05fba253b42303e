"""Puts new words into a sentence with the right capitals and the right "a" or "an"."""

import re
from enum import Enum

from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import WORD, Sentence, Token, per_sentence

_SMALL_IN_TITLES = frozenset(
    {"a", "an", "and", "as", "at", "but", "by", "for", "in", "nor", "of", "on", "or", "the", "to"}
)
_SILENT_H = re.compile(r"heir|honest|hono|hour")
_SOUNDS_AS_CONSONANT = re.compile(
    r"eu|ewe|once\b|one(?:\b|s\b|ness|time)|u[bfgklrstv][aeiou]|ukr|unanim|unary"
    r"|uni(?!n|m(?!od)|d(?!i)|ss|ron)"
)
_NUMBER_SAID_WITH_VOWEL = re.compile(r"8|1[18](?:\d\d)?(?![\d,])|1[18](?:,\d{3})+")
_NAME_PARTS = ("PROPN", "NOUN", "ADJ")
_OPENERS = frozenset("\"'([")


class Casing(Enum):
    SENTENCE = "sentence"
    TITLE = "title"
    UPPER = "upper"


@per_sentence
def casing(sentence: Sentence) -> Casing:
    words = [word for word in WORD.findall(sentence.text) if word[0].isalpha() and len(word) > 1]
    if len(words) > 1 and all(word.isupper() for word in words):
        return Casing.UPPER
    major = [word for word in words[1:] if word not in _SMALL_IN_TITLES]
    if len(major) > 1 and all(word[0].isupper() for word in (words[0], *major)):
        return Casing.TITLE
    return Casing.SENTENCE


def opens_sentence(sentence: Sentence, token: Token) -> bool:
    return not any(sentence.tokens[i].text[0].isalnum() or sentence.tokens[i].is_opaque for i in range(token.i))


def looks_like_name(sentence: Sentence, token: Token) -> bool:
    """Whether the token has a capital that neither its place nor a heading's style accounts for."""
    if token.text == token.lower or token.lower == "i" or casing(sentence) is Casing.UPPER:
        return False
    if casing(sentence) is Casing.TITLE:
        return sentence.text.endswith(".")  # a cited title, since a heading has no full stop
    if not opens_sentence(sentence, token) or token.pos == "PROPN":
        return True
    following = sentence.tokens[token.i + 1 : token.i + 2]
    return any(
        t.text[0].isupper() and t.text != "I" and (token.pos in _NAME_PARTS or t.pos not in _NAME_PARTS)
        for t in following
    )


def in_case_of(sentence: Sentence, old: str, new: str) -> str:
    """`new`, given in lower case, with the capitals that it needs in place of `old`."""
    style = casing(sentence)
    if style is Casing.UPPER or (old.isupper() and sum(map(str.isalpha, old)) > 1):
        return new.upper()
    if style is Casing.TITLE:
        words = sentence.text.split()
        small = _SMALL_IN_TITLES if any(word in _SMALL_IN_TITLES for word in words) else ()
        new = " ".join(word if word in small else capitalised(word) for word in new.split(" "))
        return capitalised(new) if sentence.text.startswith(old) else new
    return capitalised(new) if old[:1].isupper() else new


def indefinite_article(word: str) -> str | None:
    """None where the spelling does not tell how the word is said: code, symbols, initials."""
    if word[:1].isdigit():
        return "an" if _NUMBER_SAID_WITH_VOWEL.match(word) else "a"
    if not (word[:1].isascii() and word[:1].isalpha()) or not word[1:2].isalpha():
        return None
    lower = word.lower()
    if not re.search("[aeiouy]", lower) or re.match(r"herb|homage|[A-Z]{2}", word):
        return None
    vowel = _SILENT_H.match(lower) or (lower[0] in "aeiou" and not _SOUNDS_AS_CONSONANT.match(lower))
    return "an" if vowel else "a"


def article_edits(sentence: Sentence, first: Token, word: str) -> tuple[Edit, ...] | None:
    """What an "a" or "an" before `first` needs when `word` comes to stand there. None if unknown."""
    before = first.i - 1
    while before >= 0 and sentence.tokens[before].text in _OPENERS:
        before -= 1
    if before < 0 or (article := sentence.tokens[before]).lower not in ("a", "an"):
        return ()
    if article.text == "A" and looks_like_name(sentence, article):  # "plan A"
        return ()
    needed = indefinite_article(word.lower() if casing(sentence) is Casing.UPPER else word)
    if needed is None:
        return None
    if needed == article.lower:
        return ()
    return (Edit(article.start, article.end, in_case_of(sentence, article.text, needed)),)


def _spoils_possessive(sentence: Sentence, last: Token, new: str) -> bool:
    """The apostrophe of "kids'" does not suit "children", nor that of "children's" "kids"."""
    return (
        last.tag == "NNS" and sentence.text.startswith("'", last.end) and last.lower.endswith("s") != new.endswith("s")
    )


def replacement(sentence: Sentence, first: Token, last: Token, new: str) -> tuple[Edit, ...] | None:
    """Edits that put `new`, given in lower case, in place of the tokens from `first` to `last`."""
    article = article_edits(sentence, first, new)
    if article is None or _spoils_possessive(sentence, last, new):
        return None
    old = sentence.text[first.start : last.end]
    if first.text == "I" and not opens_sentence(sentence, first):
        old = old.lower()
    return (*article, Edit(first.start, last.end, in_case_of(sentence, old, new)))


def deletion(sentence: Sentence, first: Token, last: Token) -> tuple[Edit, ...] | None:
    """Edits that drop the tokens from `first` to `last` and the space after them; a word must follow."""
    if last.i + 1 == len(sentence.tokens):
        return None
    following = sentence.tokens[last.i + 1]
    article = article_edits(sentence, first, following.text)
    if article is None or not (following.text[0].isalnum() or following.is_opaque):
        return None
    if not (opens_sentence(sentence, first) and first.text[0].isupper()) or following.text[0].isupper():
        return (*article, Edit(first.start, following.start, ""))
    if not following.text.islower():  # code, a figure, "iPhone"
        return None
    return (Edit(first.start, following.start + 1, following.text[0].upper()),)
