"""Brackets, dashes, colons and exclamation marks."""

import re
from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import between, proposal, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    FINITE,
    MARKS,
    STRONG_MARKS,
    WH,
    Words,
    count_finite,
    first_of,
    has,
    has_tag,
    independent,
    is_balanced,
    is_spliced,
    last_of,
    phrase,
    statement,
    subject,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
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


@at_words("(")
def brackets(sentence: Sentence, bracket: Token) -> Iterator[Proposal]:
    """An aside in brackets is set off with commas or dashes instead."""
    close, tokens = _next(sentence, bracket, ")"), sentence.tokens
    if close is None or bracket.i == 0 or close.i - bracket.i < 3 or close is tokens[-1] or tokens[-1].text != ".":
        return
    aside = tokens[bracket.i + 1 : close.i]
    if _REFERENCE.search(sentence.text[bracket.end : close.start]) or has(aside, MARKS - {","}):
        return
    spaced = sentence.text[bracket.start - 1] == " " and sentence.text[close.end] in " .,"
    if not spaced or tokens[bracket.i - 1].tag in ("DT", "IN", "TO", "CC", "PRP$", "MD"):
        return
    if not is_balanced(sentence, tokens[: bracket.i]):
        return
    if tag_at(sentence, close.i + 1) in ("NN", "NNS", "JJ", "POS", "WDT", "WP"):
        return
    if _suits_commas(sentence, aside):
        yield from _set_off(sentence, aside, "commas")
    if not has(tokens, ("—", ":")) and (len(aside) > 2 or aside[0].lower in listed("aside opener")):
        yield from _set_off(sentence, aside, "dashes")


@at_words("—")
def dashes(sentence: Sentence, dash: Token) -> Iterator[Proposal]:
    """Two dashes become brackets or commas; one becomes a comma or a colon."""
    tokens = sentence.tokens
    others = [token for token in tokens if token.text == "—"]
    if dash is not others[0] or len(others) > 2 or dash.i < 2 or others[-1].i + 2 >= len(tokens):
        return
    if tokens[-1].text != ".":
        return
    if any("CD" in (tag_at(sentence, d.i - 1), tag_at(sentence, d.i + 1)) for d in others):
        return
    if not is_balanced(sentence, tokens[: dash.i]):
        return
    if len(others) == 2:
        aside = tokens[dash.i + 1 : others[1].i]
        resumes = tokens[others[1].i + 1]
        if (
            aside
            and not has(aside, MARKS - {","})
            and resumes.tag not in ("WP", "PRP", "DT", "NNP", "NN", "NNS", "EX", "JJ")
        ):
            yield from _set_off(sentence, aside, "brackets")
            if _suits_commas(sentence, aside) and not has(aside, (",",)):
                yield from _set_off(sentence, aside, "commas")
        return
    left, right = tokens[: dash.i], tokens[dash.i + 1 : -1]
    if not left[-1].text[-1].isalnum() or not count_finite(left):
        return
    if _suits_commas(sentence, right) or right[0].lower in ("and", "but", "or", "so", "yet"):
        yield proposal(_ASIDES, dash, between(left[-1], right[0], ", "), title="Use a comma")
    elif (
        right[0].lower in ("a", "an", "the")
        and not count_finite(right)
        and not has(tokens, (":",))
        and left[-1].pos == "NOUN"
    ):
        yield proposal(_ASIDES, dash, between(left[-1], right[0], ": "), title="Use a colon")


def _is_short_list(sentence: Sentence, words: Words) -> bool:
    """Whether the words are nothing but short items, with one conjunction before the last."""
    if not words or any(word.pos in ("VERB", "AUX") and word.dep != "amod" for word in words):
        return False
    *items, last = text_of(sentence, words).split(", ")
    one_link = sum(word.tag == "CC" for word in words) == 1 and bool({"and", "or"} & set(last.split()))
    return one_link and all(item.count(" ") < 4 for item in items) and last.count(" ") < 6


@at_words(",")
def comma_aside(sentence: Sentence, comma: Token) -> Iterator[Proposal]:
    """An aside between commas, such as a "which" clause or a second name, takes brackets or dashes."""
    tokens = sentence.tokens
    opener = tokens[min(comma.i + 1, len(tokens) - 1)]
    names_again = opener.text in ("a", "an", "the") and opener.head.dep == "appos" and opener.head.head.i == comma.i - 1
    if not names_again and opener.lower not in listed("opens a supplement"):
        return
    if names_again and has(phrase(sentence, opener.head.head), ("and", "or")):
        return
    if not statement(sentence) or has(tokens, STRONG_MARKS | {"(", '"'}):
        return
    # In "It was Ann, a clerk, who left", the clause is the point of the sentence.
    if opener.tag in WH and tokens[0].lower == "it" and tokens[1].lemma == "be" and has(tokens[: comma.i], (",",)):
        return
    end = next(token for token in tokens[comma.i + 1 :] if token.text in (",", "."))
    if (
        opener.lower in ("such", "including")
        and count_finite(tokens[: comma.i])
        and _is_short_list(sentence, tokens[opener.i + 1 : -1])
    ):
        end = tokens[-1]
    aside = tokens[comma.i + 1 : end.i]
    if len(aside) < 3 or (aside[0].lower == "such" and aside[1].lower != "as") or not aside[-1].text[-1].isalnum():
        return
    # "Often" and "like" can also open the main clause, or the last item of a list.
    if not names_again and opener.tag not in WH and not count_finite(tokens[: comma.i] + tokens[end.i :]):
        return
    if opener.tag == "RB" and opener.lower != "even" and count_finite(aside):
        return
    # A comma before anything but the verb may do a second job, which a bracket would not.
    resumes = (
        end.text == ","
        and tag_at(sentence, end.i + 1) in ("VBZ", "VBD", "VBP", "MD")
        and sentence.root
        and sentence.root.i > end.i
    )
    if (
        (resumes or end is tokens[-1])
        and count_finite(aside) <= 1 + (opener.tag in WH and end is tokens[-1] and not has_tag(aside, ("CC",)))
        and not has(tokens[max(comma.i - 6, 0) : comma.i], (",",))
    ):
        yield from _set_off(sentence, aside, "dashes")
        # Brackets would play down a concession.
        if len(aside) <= 12 and opener.lower not in ("though", "although"):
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
    if text_of(sentence, left).endswith((" include", " includes", " including", " included", " are", " such as")):
        yield proposal("colons", mark, swap(mark, ""), title="Remove the colon")
    elif left[-1].pos == "NOUN" and not has(left, ("following", "example")) and is_balanced(sentence, left):
        yield proposal("colons", mark, between(left[-1], right[0], DASH), title="Use a dash")
        if has_tag(left[-4:], ("CD",)) and right[0].pos in ("NOUN", "DET", "ADJ"):
            yield proposal("colons", mark, swap(mark, ", namely"))


@at_words("!")
def exclamation(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """A statement's exclamation marks become a full stop."""
    tokens = sentence.tokens
    if mark.i < 3 or set(sentence.text[mark.start :]) != {"!"} or not sentence.text[mark.start - 1].isalpha():
        return
    if independent(tokens) and is_balanced(sentence, tokens) and tokens[mark.i - 1].lower not in ("yahoo", "jeopardy"):
        edit = Edit(mark.start, len(sentence.text), ".")
        yield proposal("exclamation marks", tokens[mark.i :], edit, title="Use a full stop")


@at_deps("advcl", "prep")
def dash_before_supplement(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """A closing ", leaving two dead" takes a dash."""
    main, tokens = statement(sentence), sentence.tokens
    if main is None or word.i < main.i + 3 or word_at(sentence, word.i - 1) != "," or last_of(word).i < len(tokens) - 2:
        return
    left, rest = tokens[main.i : word.i - 1], tokens[word.i : -1]
    if (
        not (word.tag == "VBG" or word.lower == "with")
        or word.lower == "including"
        or len(rest) < 5
        or is_spliced(main)
    ):
        return
    # In "by cutting costs, selling land and hiring", the comma is that of a list.
    if (
        not has(left + rest, MARKS)
        and not has(tokens, STRONG_MARKS)
        and not has_tag(left, ("VBG",))
        and left[-1].text[-1].isalnum()
    ):
        yield proposal(_ASIDES, tokens[word.i - 1], between(left[-1], word, DASH), title="Use a dash")


@at_deps("appos")
def name_aside(sentence: Sentence, name: Token) -> Iterator[Proposal]:
    """ "Her deputy, Ann Lee, signed" becomes "Her deputy (Ann Lee) signed", or takes dashes."""
    noun, words, tokens = name.head, phrase(sentence, name), sentence.tokens
    if (
        noun.tag != "NN"
        or any(word.tag != "NNP" for word in words)
        or words[0].i != noun.i + 2
        or word_at(sentence, noun.i + 1) != ","
    ):
        return
    main, end = statement(sentence), words[-1].i + 1
    if (
        main is None
        or has(tokens, STRONG_MARKS | {"(", '"', "you", "your"})
        or first_of(noun).tag not in ("DT", "PRP$", "NNP")
        or noun.dep == "conj"
    ):
        return
    resumes = word_at(sentence, end) == "," and noun is subject(main) and tag_at(sentence, end + 1) in FINITE
    if resumes or (end == len(tokens) - 1 and noun.i > main.i and not has(tokens[main.i : noun.i], (",",))):
        for style in ("brackets", "dashes"):
            yield from _set_off(sentence, words, style)


PATTERNS = (brackets, dashes, comma_aside, colon, exclamation, dash_before_supplement, name_aside)
