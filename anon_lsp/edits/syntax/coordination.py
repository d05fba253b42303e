"""What is said again, or left out, after "and"."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import before, between, drop, rewrite, swap, swap_all
from anon_lsp.edits.syntax.grammar import (
    COMMON_NOUNS,
    MARKS,
    NOUNS,
    conjunction_before,
    count_finite,
    finite,
    first_of,
    has,
    is_negative,
    is_plural,
    phrase,
    subject,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.edits.syntax.nouns import is_thing
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_HABIT = "repeated words"


@at_deps("conj")
def repeated_to(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "To read and to write" or "to read and write"."""
    first = second.head
    if first.tag != "VB" or second.tag != "VB" or word_at(sentence, first.i - 1) != "to" or subject(second):
        return
    link = conjunction_before(sentence, second)
    if link is None or link.lower != "and" or is_negative(sentence.tokens[: link.i]):
        return
    left = sentence.tokens[first.i + 1 : link.i]
    if has(left, MARKS | {"and", "to"}) or any(word.pos in ("VERB", "AUX") for word in left):
        return
    if second.i == link.i + 2 and word_at(sentence, link.i + 1) == "to":
        to = sentence.tokens[link.i + 1]
        yield rewrite(_HABIT, to, drop(sentence, to), title='Drop the second "to"')
    elif (
        second.i == link.i + 1
        and first.child("dobj")
        and second.child("dobj")
        and first.lemma not in ("go", "try", "take", "come")
    ):
        # After a modal or a plural subject, the second verb may as well be that one's partner.
        governors = [finite(token) for token in first.ancestors()]
        if all(tensed is None or tensed.tag in ("VBZ", "VBD") for tensed in governors) and first.head.tag != "VB":
            yield rewrite(_HABIT, (link, second), before(second, "to "), title='Repeat "to"')


@at_deps("conj")
def repeated_article(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "The costs and the benefits" or "the costs and benefits"."""
    first = second.head
    if first.tag not in COMMON_NOUNS or second.tag != first.tag or not (link := conjunction_before(sentence, second)):
        return
    article = word_at(sentence, first.i - 1)
    if link.lower != "and" or link.i != first.i + 1 or article not in ("the", "our", "their", "your", "its"):
        return
    # "The owner and manager" is one person, "the owner and the manager" two.
    if not is_thing(first) or not is_thing(second):
        return
    if (
        not sentence.text[first.start : second.end].islower()
        or word_at(sentence, first.i - 2) in ("both", "between")
        or first.dep in ("nsubj", "nsubjpass", "compound", "nmod")
    ):
        return
    if f"{first.lemma} {second.lemma}" in listed("fixed pair") or tag_at(sentence, second.i + 1) in NOUNS | {
        "POS",
        "HYPH",
    }:
        return
    if second.i == link.i + 1:
        yield rewrite(_HABIT, (link, second), before(second, f"{article} "), title=f'Repeat "{article}"')
    elif (
        second.i == link.i + 2
        and word_at(sentence, link.i + 1) == article
        and word_at(sentence, second.i + 1) in (".", ",", ";")
    ):
        again = sentence.tokens[link.i + 1]
        yield rewrite(_HABIT, again, drop(sentence, again), title=f'Drop the second "{article}"')


@at_deps("conj")
def repeated_preposition(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "For the staff and for the public" or "for the staff and the public"."""
    first = second.head
    preposition = first.head if first.dep == "pobj" else first
    if (
        preposition.lower not in ("in", "for", "on", "about", "from", "with", "to", "at", "through", "by")
        or preposition.tag != "IN"
    ):
        return
    link, noun = conjunction_before(sentence, second), preposition.child("pobj")
    if link is None or noun is None or link.lower != "and" or link.i != noun.i + 1 or noun.i - preposition.i > 4:
        return
    left, start = sentence.tokens[preposition.i : link.i], sentence.tokens[link.i + 1]
    if (
        has(left, MARKS | {"both"})
        or has(sentence.tokens[: preposition.i], ("both", "between"))
        or is_negative(sentence.tokens[: link.i])
    ):
        return
    if first is preposition and start is second and second.lower == first.lower:
        other = second.child("pobj")
        if (
            other
            and other.tag in NOUNS
            and noun.tag in NOUNS
            and other.i - second.i < 5
            and (left[1].tag == first_of(other).tag)
        ):
            yield rewrite(_HABIT, second, drop(sentence, second), title=f'Drop the second "{second.lower}"')
    elif first is noun and second.tag in NOUNS and preposition.lower not in ("by", "with"):
        parallel = start.tag in ("DT", "PRP$") and left[1].tag in ("DT", "PRP$")
        if (
            parallel
            and word_at(sentence, phrase(sentence, second)[-1].i + 1) == "."
            and not count_finite(sentence.tokens[link.i :])
        ):
            yield rewrite(
                _HABIT, (link, start), before(start, f"{preposition.lower} "), title=f'Repeat "{preposition.lower}"'
            )


def _holds_of_each(sentence: Sentence, first: Token) -> bool:
    """Whether what is said of two nouns is said of each: not so in "mixed oil and water"."""
    by_preposition = first.dep == "pobj" and first.head.lower in ("in", "for", "to", "from", "by")
    verb = first.head.head if by_preposition else first.head
    if not (by_preposition or first.dep == "dobj") or verb.pos != "VERB" or verb.lemma in listed("together"):
        return False
    return not is_negative(sentence.tokens) and not has(sentence.tokens, listed("together"))


@at_deps("conj")
def as_well_as(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "Covers costs and risks" becomes "covers costs as well as risks" or "both costs and risks"."""
    first = second.head
    if (
        first.tag not in COMMON_NOUNS
        or second.tag not in COMMON_NOUNS
        or not (link := conjunction_before(sentence, second))
    ):
        return
    words, start = phrase(sentence, first), sentence.tokens[link.i + 1]
    if (
        link.lower != "and"
        or first.lower == second.lower
        or link.i != first.i + 1
        or words[-1] is not second
        or has(words, MARKS | {"-"})
    ):
        return
    if (
        word_at(sentence, second.i + 1) != "."
        or f"{first.lemma} {second.lemma}" in listed("fixed pair")
        or not text_of(sentence, words).islower()
    ):
        return
    # In "old coins and stamps", "old" may cover both.
    apart = (start.tag in ("DT", "PRP$") and words[0].tag in ("DT", "PRP$")) or (
        words[0] is first and first.tag == second.tag
    )
    if (
        apart
        and _holds_of_each(sentence, first)
        and not has(sentence.tokens[max(words[0].i - 4, 0) : words[0].i], (",", "and"))
    ):
        yield rewrite("links in lists", link, swap(link, "as well as"))
        if words[0].tag != "NNS" or start is second:
            yield rewrite("links in lists", link, before(words[0], "both "), title='Add "both"')


@at_words("well")
def plain_and(sentence: Sentence, well: Token) -> Iterator[Rewrite]:
    """ "As well as" between two nouns becomes "and"."""
    if well.i < 3 or (word_at(sentence, well.i - 1), word_at(sentence, well.i + 1)) != ("as", "as"):
        return
    words = sentence.tokens[well.i - 1 : well.i + 2]
    first = words[-1].head
    second = next((child for child in first.children if child.dep == "conj" and child.i > well.i), None)
    if words[-1].dep != "cc" or second is None or first.tag not in NOUNS or second.tag not in NOUNS:
        return
    # A subject with "as well as" keeps its number, and with "and" does not.
    root = sentence.root
    if (
        root
        and root.i < first.i
        and not count_finite(sentence.tokens[well.i :])
        and not is_negative(sentence.tokens)
        and tag_at(sentence, well.i + 2) != "VBG"
    ):
        if not has(sentence.tokens[max(well.i - 8, 0) : second.i + 2], ("and", ",")):
            yield rewrite("links in lists", words, swap_all(words, "and"))


@at_deps("preconj")
def drop_both(sentence: Sentence, word: Token) -> Iterator[Rewrite]:
    """ "Both A and B" becomes "A and B"; "either A or B", "A or B"."""
    link = word.head.child("cc")
    if (
        link is None
        or (word.text, link.lower) not in (("both", "and"), ("either", "or"))
        or is_negative(sentence.tokens)
    ):
        return
    if (
        link.i - word.i < 6
        and word_at(sentence, word.i - 1) not in MARKS | {"a", "an"}
        and tag_at(sentence, word.i - 1) != "PRP"
    ):
        yield rewrite("links in lists", word, drop(sentence, word), title=f'Drop "{word.text}"')


@at_deps("amod")
def paired_adjectives(sentence: Sentence, first: Token) -> Iterator[Rewrite]:
    """ "A long, hard day" or "a long and hard day"."""
    noun = first.head
    if noun.i != first.i + 3 or tag_at(sentence, first.i - 1) not in ("DT", "PRP$") or noun.tag != "NN":
        return
    link, second = sentence.tokens[first.i + 1 : noun.i]
    if first.tag != "JJ" or second.tag != "JJ" or not sentence.text[first.start : noun.end].islower():
        return
    # Adjectives that sort a noun, as in "social and economic", keep their "and".
    if first.lower in listed("quality") and second.lower in listed("quality") and link.lower in (",", "and"):
        yield rewrite("links in lists", link, between(first, second, " and " if link.text == "," else ", "))


@at_deps("conj")
def add_both(sentence: Sentence, second: Token) -> Iterator[Rewrite]:
    """ "Is cheap and quick" becomes "is both cheap and quick"."""
    first = second.head
    if first.dep != "acomp" or first.head.i != first.i - 1 or first.head.lemma != "be" or second.i != first.i + 2:
        return
    link = conjunction_before(sentence, second)
    if link and link.lower == "and" and first.lower in listed("quality") and second.lower in listed("quality"):
        doer = subject(first.head)
        if doer and not is_plural(doer) and not is_negative(sentence.tokens) and not has(sentence.tokens, ("both",)):
            yield rewrite("links in lists", (first, second), before(first, "both "), title='Add "both"')


PATTERNS = (
    repeated_to,
    repeated_article,
    repeated_preposition,
    as_well_as,
    plain_and,
    drop_both,
    paired_adjectives,
    add_both,
)
