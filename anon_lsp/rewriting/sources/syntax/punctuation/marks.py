"""Brackets, dashes, colons and exclamation marks."""

import re
from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import between, proposal, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    ARTICLES,
    CONJUNCTIONS,
    FINITE,
    MARKS,
    STRONG_MARKS,
    WH,
    Words,
    count_finite,
    has,
    has_tag,
    independent,
    is_balanced,
    leading,
    phrase,
    statement,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.paragraph import DASH
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_ASIDES = "brackets and dashes"
# A citation, a page, an abbreviation or a figure has to stay in its brackets.
_REFERENCE = re.compile(r"\d|^(?:see|cf|fig|table|sic|pp?|ibid|lol|or)\b|^[A-Z](?! |')|\ufffc|[\"=/]")
_PAIRS = {"brackets": (" (", ") "), "dashes": (DASH, DASH), "commas": (", ", ", ")}


def _next(sentence: Sentence, token: Token, text: str) -> Token | None:
    return next((other for other in sentence.tokens[token.i + 1 :] if other.text == text), None)


def _set_off(sentence: Sentence, aside: Words, style: str) -> Iterator[Proposal]:
    """Changes the marks on both sides of an aside; at the sentence's end only a bracket closes it."""
    tokens = sentence.tokens
    opening, closing = _PAIRS[style]
    previous, mark = tokens[aside[0].i - 2], tokens[aside[-1].i + 1]
    following = mark if mark.text == "." else tokens[mark.i + 1]
    if not (previous.text[-1].isalnum() or previous.text == "%"):
        return
    if following.text == "." or (following.text == "," and style == "commas"):
        closing = ")" if style == "brackets" else ""
    elif following.text in MARKS:
        return
    edits = between(previous, aside[0], opening), between(aside[-1], following, closing)
    yield proposal(_ASIDES, tokens[aside[0].i - 1], *edits, title=f"Set this off with {style}")


def _suits_commas(sentence: Sentence, aside: Words) -> bool:
    """Whether the aside says by its first word what it is, and so cannot pass for an item of a list."""
    opener = aside[0].lower in listed("aside opener") or (aside[0].lower, word_at(sentence, aside[0].i + 1)) == (
        "for",
        "example",
    )
    return opener and (not has(aside, (",",)) or word_at(sentence, aside[-1].i + 2) == ".")


def _stands_apart(sentence: Sentence, bracket: Token, close: Token) -> bool:
    """Whether the brackets lie between two phrases, and not within a word, a phrase or a quotation."""
    spaced = sentence.text[bracket.start - 1] == " " and sentence.text[close.end] in " .,"
    opened = tag_at(sentence, bracket.i - 1) in ("DT", "IN", "TO", "CC", "PRP$", "MD")
    goes_on = tag_at(sentence, close.i + 1) in ("NN", "NNS", "JJ", "POS", "WDT", "WP")
    return spaced and not opened and not goes_on and is_balanced(sentence, sentence.tokens[: bracket.i])


@at_words("(")
def brackets(sentence: Sentence, bracket: Token) -> Iterator[Proposal]:
    """An aside in brackets is set off with commas or dashes instead."""
    close, tokens = _next(sentence, bracket, ")"), sentence.tokens
    if close is None or bracket.i == 0 or close.i - bracket.i < 3 or close is tokens[-1] or tokens[-1].text != ".":
        return
    aside = tokens[bracket.i + 1 : close.i]
    if _REFERENCE.search(sentence.text[bracket.end : close.start]) or has(aside, MARKS - {","}):
        return
    if not _stands_apart(sentence, bracket, close):
        return
    if _suits_commas(sentence, aside):
        yield from _set_off(sentence, aside, "commas")
    # A whole remark, or one item of a list, needs the brackets to show where it ends.
    if independent(aside) or (has(leading(sentence, bracket, 6), (",",)) and close.i + 2 < len(tokens)):
        return
    if (
        not has(tokens, ("—", ":"))
        and not has(aside, (",",))
        and (len(aside) > 2 or aside[0].lower in listed("aside opener"))
    ):
        yield from _set_off(sentence, aside, "dashes")


def _two_dashes(sentence: Sentence, opening: Token, closing: Token) -> Iterator[Proposal]:
    aside = sentence.tokens[opening.i + 1 : closing.i]
    starts_anew = tag_at(sentence, closing.i + 1) in ("WP", "PRP", "DT", "NNP", "NN", "NNS", "EX", "JJ")
    if aside and not has(aside, MARKS - {","}) and not starts_anew:
        yield from _set_off(sentence, aside, "brackets")
        if _suits_commas(sentence, aside) and not has(aside, (",",)):
            yield from _set_off(sentence, aside, "commas")


def _one_dash(sentence: Sentence, dash: Token) -> Iterator[Proposal]:
    tokens = sentence.tokens
    left, right = tokens[: dash.i], tokens[dash.i + 1 : -1]
    if not left[-1].text[-1].isalnum() or not count_finite(left):
        return
    names_it = left[-1].pos == "NOUN" and right[0].lower in ARTICLES and not count_finite(right)
    if _suits_commas(sentence, right) or right[0].lower in CONJUNCTIONS:
        yield proposal(_ASIDES, dash, between(left[-1], right[0], ", "), title="Use a comma")
    elif names_it and not has(tokens, (":",)):
        yield proposal(_ASIDES, dash, between(left[-1], right[0], ": "), title="Use a colon")


@at_words("—")
def dashes(sentence: Sentence, dash: Token) -> Iterator[Proposal]:
    """Two dashes become brackets or commas; one becomes a comma or a colon."""
    tokens = sentence.tokens
    found = [token for token in tokens if token.text == "—"]
    if dash is not found[0] or len(found) > 2 or dash.i < 2 or found[-1].i + 2 >= len(tokens):
        return
    in_range = any("CD" in (tag_at(sentence, each.i - 1), tag_at(sentence, each.i + 1)) for each in found)
    if tokens[-1].text == "." and not in_range and is_balanced(sentence, tokens[: dash.i]):
        yield from _two_dashes(sentence, *found) if len(found) == 2 else _one_dash(sentence, dash)


def _is_short_list(sentence: Sentence, words: Words) -> bool:
    """Whether the words are nothing but short items, with one conjunction before the last."""
    if not words or any(word.pos in ("VERB", "AUX") and word.dep != "amod" for word in words):
        return False
    *items, last = text_of(sentence, words).split(", ")
    one_link = sum(word.tag == "CC" for word in words) == 1 and bool({"and", "or"} & set(last.split()))
    return one_link and all(item.count(" ") < 4 for item in items) and last.count(" ") < 6


def _names_again(opener: Token) -> bool:
    """Whether the word opens a second name for the noun before its comma."""
    return opener.text in ARTICLES and opener.head.dep == "appos" and opener.head.head.i == opener.i - 2


def _opens_aside(sentence: Sentence, opener: Token) -> bool:
    tokens = sentence.tokens
    if _names_again(opener):
        return not has(phrase(sentence, opener.head.head), ("and", "or"))
    # In "It was Ann, a clerk, who left", the clause is the point of the sentence.
    if opener.tag in WH and tokens[0].lower == "it" and tokens[1].lemma == "be" and has(tokens[: opener.i - 1], (",",)):
        return False
    return opener.lower in listed("opens a supplement") and (
        opener.lower != "such" or word_at(sentence, opener.i + 1) == "as"
    )


def _aside_from(sentence: Sentence, opener: Token) -> Words:
    """The words up to the next comma or, if they list examples, to the full stop."""
    tokens = sentence.tokens
    gives_examples = opener.lower in ("such", "including") and count_finite(tokens[: opener.i])
    if gives_examples and _is_short_list(sentence, tokens[opener.i + 1 : -1]):
        return tokens[opener.i : -1]
    return tokens[opener.i : next(token.i for token in tokens[opener.i :] if token.text in (",", "."))]


def _is_only_an_aside(sentence: Sentence, aside: Words) -> bool:
    """Whether the sentence is whole without the words, and their commas do no second job."""
    tokens, opener, end = sentence.tokens, aside[0], sentence.tokens[aside[-1].i + 1]
    # "Often" and "like" can also open the main clause, or the last item of a list.
    if not (_names_again(opener) or opener.tag in WH or count_finite(tokens[: opener.i] + tokens[end.i :])):
        return False
    if opener.tag == "RB" and opener.lower != "even" and count_finite(aside):
        return False
    closes, main = end is tokens[-1], sentence.root
    resumes = end.text == "," and tag_at(sentence, end.i + 1) in FINITE and main is not None and main.i > end.i
    most_verbs = 2 if opener.tag in WH and closes and not has_tag(aside, ("CC",)) else 1
    return (resumes or closes) and count_finite(aside) <= most_verbs


@at_words(",")
def comma_aside(sentence: Sentence, comma: Token) -> Iterator[Proposal]:
    """An aside between commas, such as a "which" clause or a second name, takes brackets or dashes."""
    tokens = sentence.tokens
    if not statement(sentence) or not _opens_aside(sentence, opener := tokens[comma.i + 1]):
        return
    if has(tokens, STRONG_MARKS | {"(", '"'}) or has(leading(sentence, comma, 6), (",",)):
        return
    aside = _aside_from(sentence, opener)
    if len(aside) >= 3 and aside[-1].text[-1].isalnum() and _is_only_an_aside(sentence, aside):
        if opener.tag not in WH and tag_at(sentence, comma.i - 1) != "PRP":
            yield from _set_off(sentence, aside, "dashes")
        # Brackets would play down a concession, or the point on which a sentence ends.
        ends_on_point = opener.tag in WH and aside[-1] is tokens[-2]
        if len(aside) <= 12 and opener.lower not in ("though", "although", "even") and not ends_on_point:
            yield from _set_off(sentence, aside, "brackets")


@at_words(":")
def colon(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """A colon before a list or a noun phrase becomes a dash, or goes if the verb needs the list."""
    tokens = sentence.tokens
    left, right = tokens[: mark.i], tokens[mark.i + 1 : -1]
    if len(left) < 3 or not right or tokens[-1].text != "." or has(left + right, STRONG_MARKS):
        return
    if not count_finite(left):
        return
    if left[-1].end != mark.start or mark.end == right[0].start or not right[0].text.islower() or count_finite(right):
        return
    if any(text_of(sentence, left).endswith(f" {words}") for words in listed("needs its list")):
        yield proposal("colons", mark, swap(mark, ""), title="Remove the colon")
    elif left[-1].pos == "NOUN" and not has(left, ("following", "example")) and is_balanced(sentence, left):
        yield proposal("colons", mark, between(left[-1], right[0], DASH), title="Use a dash")


@at_words("!")
def exclamation(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """A statement's exclamation marks become a full stop."""
    tokens = sentence.tokens
    if mark.i < 3 or set(sentence.text[mark.start :]) != {"!"} or not sentence.text[mark.start - 1].isalpha():
        return
    if (
        independent(tokens) and is_balanced(sentence, tokens) and tokens[mark.i - 1].text.islower()
    ):  # "Yahoo!" is a name
        edit = Edit(mark.start, len(sentence.text), ".")
        yield proposal("exclamation marks", tokens[mark.i :], edit, title="Use a full stop")


PATTERNS = (brackets, dashes, comma_aside, colon, exclamation)
