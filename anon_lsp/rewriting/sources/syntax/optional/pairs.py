"""What links two nouns or adjectives: "and", "both", "as well as" or a comma."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, between, drop, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    SUBJECTS,
    Words,
    conjunction_before,
    count_finite,
    first_of,
    has,
    is_negative,
    is_plural,
    phrase,
    statement,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "links in lists"


def _is_fixed(first: Token, second: Token) -> bool:
    pair = f"{first.lemma.lower()} {second.lemma.lower()}"
    return (
        first.lower == second.lower
        or pair in listed("fixed pair")
        or first.lemma.lower() in listed("time") | listed("ordered")
    )


def _stand_apart(sentence: Sentence, first: Token, second: Token) -> bool:
    """Whether each of two nouns has its own words about it. In "old coins and stamps", "old" may cover both."""
    opening, start = first_of(first), first_of(second)
    if any(child.i > second.i for child in second.children) and word_at(sentence, second.i + 1) not in MARKS:
        return start.tag in ("DT", "PRP$") and opening.tag in ("DT", "PRP$")
    if start.tag in ("DT", "PRP$"):
        return True
    if opening is first:
        return first.pos == second.pos and (first.tag == "NNS" or start is second or start.tag == "JJ")
    return opening.i + 1 == first.i and start.i + 1 == second.i and {opening.tag, start.tag} <= {"JJ", "NN"}


def _ends_list(sentence: Sentence, words: Words) -> bool:
    """Whether no further item, and no verb of the second noun's own, can follow."""
    end = words[-1].i + 1
    if word_at(sentence, end) == ",":
        return tag_at(sentence, end + 1) in ("PRP", "EX", "WDT", "VBG") or word_at(sentence, end + 1) in ("but", "so")
    return word_at(sentence, end) in (".", ";") or (
        tag_at(sentence, end) in ("IN", "TO", "WRB")
        and word_at(sentence, end) not in ("of", "as", "that", "from", "for", "with", "about", "on")
    )


def _holds_of_each(sentence: Sentence, first: Token) -> bool:
    """Whether what is said of two nouns is said of each: not so in "mixed oil and water"."""
    if first.dep == "pobj" and first.head.head.lemma in listed("of each") and first.head.head.pos != "VERB":
        return not is_negative(sentence.tokens) and not has(sentence.tokens, listed("together"))
    by_preposition = first.dep == "pobj" and first.head.lower in (
        "in",
        "for",
        "to",
        "from",
        "by",
        "on",
        "through",
        "about",
        "at",
    )
    verb = first.head.head if by_preposition else first.head
    if (
        not (by_preposition or first.dep == "dobj")
        or verb.pos != "VERB"
        or verb.dep == "prep"
        or verb.lemma in listed("together")
    ):
        return False
    return not is_negative(sentence.tokens) and not has(sentence.tokens, listed("together"))


@at_deps("conj")
def as_well_as(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Covers costs and risks" becomes "costs as well as risks", "both costs and risks" or "and also risks"."""
    first = second.head
    if first.tag not in NOUNS or second.tag not in NOUNS or not (link := conjunction_before(sentence, second)):
        return
    words, start = phrase(sentence, first), sentence.tokens[link.i + 1]
    if (
        link.lower != "and"
        or link.i != first.i + 1
        or has(words, MARKS)
        or count_finite(words)
        or _is_fixed(first, second)
    ):
        return
    if not _ends_list(sentence, words) or has(sentence.tokens[max(words[0].i - 4, 0) : words[0].i], (",", "and")):
        return
    if not (_stand_apart(sentence, first, second) and _holds_of_each(sentence, first)) or (
        first.pos == "PROPN" and (words[0] is not first or word_at(sentence, words[-1].i + 1) not in (".", ";"))
    ):
        return
    if start.tag == "RB" or not statement(sentence):
        return
    # "Puts cost and safety at opposite ends" speaks of the pair.
    if has(sentence.tokens[second.i :], ("opposite", "opposing", "odds", "apart", "par", "side")):
        return
    # After "is found in blood", "as well as" could add a second subject.
    if first.dep == "dobj" or not first.head.head.child("auxpass"):
        yield proposal(_FAMILY, link, swap(link, "as well as"))
    if word_at(sentence, words[-1].i + 1) in (".", ";"):
        yield proposal(_FAMILY, link, before(start, "also "), title="Add “also”")
    # In "instant audio and video feedback", the first adjective may cover both.
    if (words[0].tag != "NNS" or start is second) and not (words[0].tag == "JJ" and start.tag == "JJ"):
        yield proposal(_FAMILY, link, before(words[0], "both "), title="Add “both”")


@at_words("well")
def plain_and(sentence: Sentence, well: Token) -> Iterator[Proposal]:
    """ "As well as" between two nouns becomes "and"."""
    tokens, main = sentence.tokens, sentence.root
    if well.i < 3 or (word_at(sentence, well.i - 1), word_at(sentence, well.i + 1)) != ("as", "as"):
        return
    words = tokens[well.i - 1 : well.i + 2]
    first = words[-1].head
    second = next((child for child in first.children if child.dep == "conj" and child.i > well.i), None)
    if words[-1].dep != "cc" or second is None or first.tag not in NOUNS or second.tag not in NOUNS:
        return
    # A subject with "as well as" keeps its number, and with "and" does not.
    if (
        main is None
        or first.i < main.i
        or (first.dep == "pobj" and main.child("auxpass"))
        or count_finite(tokens[well.i :])
        or is_negative(tokens)
    ):
        return
    if tag_at(sentence, well.i + 2) != "VBG" and not has(tokens[max(well.i - 8, 0) : second.i + 2], ("and", ",")):
        yield proposal(_FAMILY, words, swap_all(words, "and"))


@at_deps("preconj")
def drop_both(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "Both A and B" becomes "A and B"; "either A or B", "A or B"."""
    link = word.head.child("cc")
    if link is None or (word.text, link.lower) not in (("both", "and"), ("either", "or")):
        return
    if is_negative(sentence.tokens):
        return
    # "Both she and he are married" does not say to each other.
    if word.text == "both" and (word.head.dep in SUBJECTS or has(sentence.tokens, listed("together") - {"both"})):
        return
    if (
        link.i - word.i < 6
        and word_at(sentence, word.i - 1) not in MARKS | {"a", "an"}
        and tag_at(sentence, word.i - 1) != "PRP"
    ):
        yield proposal(_FAMILY, word, drop(sentence, word), title=f"Drop “{word.text}”")


@at_deps("amod")
def paired_adjectives(sentence: Sentence, first: Token) -> Iterator[Proposal]:
    """ "A long, hard day" or "a long and hard day"."""
    noun = first.head
    if noun.i != first.i + 3 or tag_at(sentence, first.i - 1) not in ("DT", "PRP$") or noun.tag != "NN":
        return
    link, second = sentence.tokens[first.i + 1 : noun.i]
    if first.tag != "JJ" or second.tag != "JJ" or not sentence.text[first.start : noun.end].islower():
        return
    # Adjectives that sort a noun, as in "social and economic", keep their "and".
    if {first.lower, second.lower} <= listed("quality") | listed("predicative") and link.lower in (",", "and"):
        yield proposal(_FAMILY, link, between(first, second, " and " if link.text == "," else ", "))


@at_deps("conj")
def add_both(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Is cheap and quick" becomes "is both cheap and quick" or "is cheap as well as quick"."""
    first, be = second.head, second.head.head
    if first.dep != "acomp" or be.i != first.i - 1 or be.lemma != "be" or second.tag != "JJ" or second.i != first.i + 2:
        return
    link, doer = conjunction_before(sentence, second), subject(be)
    if (
        link is None
        or doer is None
        or link.lower != "and"
        or is_negative(sentence.tokens)
        or has(sentence.tokens, ("both", "well"))
    ):
        return
    if (
        _is_fixed(first, second)
        or first.tag != "JJ"
        or (max(len(first.text), len(second.text)) < 7 and first.lower not in listed("quality"))
    ):
        return
    if word_at(sentence, second.i + 1) in (".", ",", ";"):
        yield proposal(_FAMILY, link, swap(link, "as well as"))
        if not is_plural(doer) and be.lower not in ("are", "were"):
            yield proposal(_FAMILY, link, before(first, "both "), title="Add “both”")


@at_deps("conj")
def add_either(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Is paid or refused" becomes "is either paid or refused"."""
    first = second.head
    if second.i != first.i + 2 or first.tag != second.tag or word_at(sentence, first.i + 1) != "or":
        return
    if first.tag not in ("JJ", "VBN") or word_at(sentence, first.i - 1) not in ("is", "was", "be", "are", "were"):
        return
    asks = has(sentence.tokens, ("either", "whether", "if", "?", "any", "when"))
    if conjunction_before(sentence, second) and not asks and not is_negative(sentence.tokens):
        yield proposal(_FAMILY, (first, second), before(first, "either "), title="Add “either”")


PATTERNS = (as_well_as, plain_and, drop_both, paired_adjectives, add_both, add_either)
