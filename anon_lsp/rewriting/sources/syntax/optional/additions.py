"""The "and" before a second noun phrase or the last of a list, where it only adds."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, proposal, swap, toggled_comma
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    FINITE,
    MARKS,
    NOUNS,
    SUBJECTS,
    conjunction_before,
    count_finite,
    first_of,
    follows_comma,
    has,
    is_negative,
    last_of,
    phrase,
    statement,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_abstract
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "links in lists"


def _adds(sentence: Sentence, first: Token, link: Token, last: Token) -> bool:
    """Whether the items follow the main verb, and what is said of them is said of each."""
    main, tokens = statement(sentence), sentence.tokens
    if main is None or first.i < main.i or first.dep not in ("dobj", "pobj") or first.child("preconj"):
        return False
    if (
        tokens[link.i + 1].tag in ("RB", "RBR")
        or is_negative(tokens[: link.i + 3])
        or has(tokens, ("well", "if", "than", "from"))
    ):
        return False
    if any(
        word.lemma in listed("together") - {"be"} or word.lemma in listed("of two") for word in tokens[: last.i + 1]
    ):
        return False
    # A subject of its own, or the object of "with" and a participle, is no further item.
    rest = tokens[last.i + 1 :]
    if (
        count_finite(rest)
        or tag_at(sentence, last.i + 1) in ("VBG", "VBN", "TO", "VB")
        or has(rest, ("and", "respectively"))
    ):
        return False
    return not any(t.dep in ("nsubj", "nsubjpass") for t in first.ancestors())


@at_deps("conj")
def second_phrase(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Lists the cost of the work and the dates" becomes "as well as the dates" or "and also the dates"."""
    first = second.head
    if first.tag not in NOUNS or second.tag not in COMMON_NOUNS or not (link := conjunction_before(sentence, second)):
        return
    start, words = sentence.tokens[link.i + 1], phrase(sentence, first)
    if (
        link.text != "and"
        or not second.text.islower()
        or has(sentence.tokens[max(words[0].i - 3, 0) : words[-1].i + 1], MARKS)
        or sum(word.tag == "CC" for word in words) > 1
    ):
        return
    # Each needs words of its own: in "old coins and stamps", "old" may cover both.
    described = (
        start.tag in ("JJ", "JJR") and start.head is second and tag_at(sentence, first.i - 1) in ("JJ", "JJR", "NN")
    )
    described = described and first_of(first).tag not in ("DT", "PRP$")
    if not (start.tag in ("DT", "PRP$") or described) or first.lemma in listed("time") | listed("ordered"):
        return
    if f"{first.lemma} {second.lemma}" not in listed("fixed pair") and _adds(sentence, first, link, second):
        yield proposal(_FAMILY, link, swap(link, "as well as"))
        yield proposal(_FAMILY, link, before(start, "also "), title="Add “also”")


@at_words("and")
def last_of_list(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """ "Doors, walls and roofs" becomes "doors and walls, as well as roofs"."""
    middle, tokens = link.head, sentence.tokens
    last = middle.child("conj")
    if middle.dep != "conj" or last is None or last.child("conj") or last.i < link.i:
        return
    first = next(token for token in middle.ancestors() if token.dep != "conj")
    comma, words = tokens[first_of(middle).i - 1], phrase(sentence, first)
    if comma.text != "," or any(word.tag not in NOUNS for word in (first, middle, last)) or count_finite(words):
        return
    end = tokens[link.i - 1 - follows_comma(sentence, link)]
    if (
        word_at(sentence, words[-1].i + 1) != "."
        or has(words, MARKS - {","})
        or has(tokens[comma.i + 1 : end.i + 1], (",",))
    ):
        return
    # In "law, order and justice in the town", the last words may cover all three.
    if last_of(last) is not last and first_of(last).tag not in ("DT", "PRP$"):
        return
    shares = first_of(first).tag in ("DT", "PRP$") and first_of(last).tag not in ("DT", "PRP$")
    shares = shares or (first_of(first) is not first and first_of(last) is last) or last.lower.startswith("etc")
    if tag_at(sentence, last.i - 1) in NOUNS and end.i == comma.i + 1 and end.tag == "NN":  # "tax, trade and farm laws"
        return
    if sum(word.tag == "CC" for word in words) == 1 and not shares and _adds(sentence, first, link, last):
        edits = swap(comma, " and"), Edit(end.end, link.end, ", as well as")
        yield proposal(_FAMILY, link, *edits, title="End the list with “as well as”")


@at_words("but")
def but_also(sentence: Sentence, but: Token) -> Iterator[Proposal]:
    """The comma before the "but also" that answers "not only"."""
    opening = sentence.text.rfind("not only ", 0, but.start)
    if opening < 0 or word_at(sentence, but.i + 1) != "also":
        return
    if (
        sentence.text[opening : but.start].rstrip(", ").count(",") == 0
        and not count_finite(sentence.tokens[but.i + 3 :])
        and not sentence.text[:opening].endswith(", ")
    ):
        yield from toggled_comma(sentence, "commas before additions", but)


@at_deps("conj")
def both_objects(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Improves speed and safety in winter" becomes "improves both speed and safety in winter"."""
    first = second.head
    if first.tag not in COMMON_NOUNS or second.tag != first.tag or first.dep not in ("dobj", "pobj"):
        return
    link, start, tokens = conjunction_before(sentence, second), first_of(first), sentence.tokens
    if link is None or link.text != "and" or link.i != first.i + 1 or start.i < 2 or first.head.i != start.i - 1:
        return
    left, right = tokens[start.i : link.i], tokens[link.i + 1 : second.i + 1]
    shares = (
        len(left) == 2
        and len(right) == 1
        and (start.tag == "PRP$" or (start.text == "the" and word_at(sentence, second.i + 1) == "of"))
    )
    alike = len(left) == len(right) <= 2 and all(a.pos == b.pos for a, b in zip(left, right, strict=True))
    if (
        not (alike or shares)
        or tag_at(sentence, second.i + 1) in NOUNS | {"POS", "HYPH", "CC", "RB", "VBG", "DT", "PRP", "PRP$"}
        or word_at(sentence, second.i + 1) == ","
    ):
        return
    host = first.head.head if first.dep == "pobj" else first.head
    if (
        host.lemma in listed("amount") | listed("of two")
        or (host.pos == "NOUN" and host.lemma not in listed("of each"))
        or host.pos not in ("NOUN", "VERB", "ADJ")
    ):
        return
    if first.dep == "pobj" and first.head.lower not in ("of", "in", "for", "on", "to", "by", "about", "through", "at"):
        return
    # In "to make power and act as", the second noun is a verb.
    if host.tag in ("VB", "VBP") and len(right) == 1 and second.tag == "NN" and not is_abstract(second) and not shares:
        return
    if host.pos == "NOUN" and first_of(host).tag == first_of(second).tag:
        return
    if (
        f"{first.lemma} {second.lemma}" in listed("fixed pair")
        or first.lemma in listed("time")
        or first.lemma == second.lemma
        or has(left + right, listed("quantifier"))
    ):
        return
    earlier = tokens[: second.i]
    if (
        is_negative(earlier)
        or has(tokens, ("both", "well", "if"))
        or any(word.lemma in listed("together") - {"be", "also"} or word.lemma in listed("of two") for word in earlier)
    ):
        return
    if tag_at(sentence, second.i + 1) in FINITE and (
        start.tag == "DT" or not any(t.dep in SUBJECTS for t in first.ancestors())
    ):
        return
    if word_at(sentence, second.i + 1) == "into" or (
        word_at(sentence, second.i + 1) == "of" and host.pos == "NOUN" and not shares
    ):
        return
    again = (before(second, f"{start.text} "),) if shares else ()
    yield proposal(_FAMILY, link, before(start, "both "), *again, title="Add “both”")


PATTERNS = (second_phrase, last_of_list, but_also, both_objects)
