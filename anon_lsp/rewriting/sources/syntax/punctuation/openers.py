"""The comma after a sentence's opening words."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import toggled_comma
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    MARKS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    first_of,
    has,
    is_clause,
    is_negative,
    is_purpose,
    phrase,
    subject,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_BARE_PHRASE = 7
_LONGEST_BARE_CLAUSE = 11
_CLEAR_STARTS = ("PRP", "EX", "PRP$", "DT")


def _takes_clause(word: Token) -> bool:
    classes = ("bridge", "formal bridge", "telling", "takes if")
    return word.pos == "VERB" and any(word.lemma in listed(name) for name in classes)


def _reads_clearly_without_comma(sentence: Sentence, opening: Words, head: Token, start: Token) -> bool:
    text = text_of(sentence, opening).lower()
    if len(opening) == 1 or text in listed("bare opener"):
        return (
            text in listed("bare opener")
            and start.lower != "that"
            and (
                start.tag in _CLEAR_STARTS
                or (
                    text not in ("later", "traditionally", "historically", "increasingly")
                    and start.pos in ("NOUN", "PROPN")
                )
            )
        )
    # After a clause, "there" would be read as its place: "While I keep the folder there is no need".
    pronoun = start.lower in SUBJECT_PRONOUNS or (start.tag == "EX" and head.dep != "advcl")
    if head.dep == "advcl":
        ends_plainly = opening[-1].pos in ("NOUN", "PROPN", "PRON", "ADJ", "NUM") or opening[-1].tag == "RP"
        ends_plainly = ends_plainly and opening[-1].lower not in ("this", "that", start.lower)
        # "If you tell them you hurt" runs on.
        takes_clause = any(map(_takes_clause, opening))
        short = len(opening) <= _LONGEST_BARE_CLAUSE and count_finite(opening) <= 1
        opens = opening[0].lower in listed("bare clause") or (is_purpose(head) and opening[0].lower in ("to", "in"))
        return opens and pronoun and short and ends_plainly and not takes_clause
    if (
        opening[0].lower in ("by", "after", "before", "upon")
        and opening[1].tag == "VBG"
        and any(map(_takes_clause, opening))
    ):
        return False
    if head.dep not in ("prep", "npadvmod") or len(opening) > _LONGEST_BARE_PHRASE:
        return False
    if text in listed("bare before a pronoun"):
        return pronoun or start.lower == "the"
    if opening[0].lower not in listed("setting"):
        return False
    if opening[-1].lower in ("example", "instance", "addition", "contrast", "words", "hand", "result", "short", "sum"):
        return False
    ends_in_figure = (
        opening[-1].tag == "CD" and start.pos in ("NOUN", "PROPN", "ADJ") and start.lemma not in listed("amount")
    )
    clear_start = (
        pronoun or start.lower in ("the", "a", "an", "this", "these", "many", "most", "some") or start.tag == "PRP$"
    )
    if start.tag == "NNP" and opening[-1].tag in COMMON_NOUNS and len(opening) < 6:
        return opening[-1].lemma in listed("place") | listed("time") | listed("container") | {"end", "beginning", "way"}
    return (ends_in_figure and len(opening) == 2) or (clear_start and opening[-1].pos in ("NOUN", "PROPN", "NUM"))


def _opens_clause(sentence: Sentence, opening: Words, verb: Token) -> bool:
    """Whether the words stand first in the verb's clause, and so cannot be the end of an earlier one or an aside."""
    if opening[0].i == 0:
        return True
    previous = sentence.tokens[opening[0].i - 1]
    if previous.text == ",":
        found = opening_connective(sentence, 0)
        return bool(
            found
            and found[1] is opening[0]
            and previous.i > 0
            and word_at(sentence, 0) not in ("and", "but", "so", "yet")
        )
    if previous.lower == "that":
        return previous.dep == "mark" and previous.head is verb and len(opening) > 1
    joins = previous.lower in ("and", "but", "so", "yet") and (
        previous.i == 0 or word_at(sentence, previous.i - 1) == ","
    )
    return previous.text == ";" or (joins and (len(opening) > 1 or previous.i == 0))


@at_deps("nsubj", "nsubjpass", "expl")
def introductory_comma(sentence: Sentence, doer: Token) -> Iterator[Proposal]:
    """The comma after a word, phrase or clause that comes before the subject."""
    verb, start = doer.head, first_of(doer)
    if start.i == 0 or not is_clause(verb) or verb.dep not in ("ROOT", "ccomp", "conj"):
        return
    openers = [child for child in verb.children if child.i < start.i and child.dep not in ("punct", "cc")][-1:]
    if not openers or openers[0].dep not in ("prep", "advcl", "advmod", "npadvmod"):
        return
    opening, with_comma = phrase(sentence, openers[0]), word_at(sentence, start.i - 1) == ","
    if not _opens_clause(sentence, opening, verb):
        return
    if opening[-1].i + with_comma + 1 != start.i or has(opening, MARKS) or start.tag in ("WDT", "WP"):
        return
    if with_comma:
        if _reads_clearly_without_comma(sentence, opening, openers[0], start):
            yield from toggled_comma(sentence, "introductory commas", start)
        return
    # Between two nouns, the parser only guesses where the subject starts.
    sure = start.tag in _CLEAR_STARTS or len(opening) == 1 or opening[-1].tag == "CD"
    if openers[0].dep == "advmod":
        # "Later writers" and "overall costs" have no opener.
        may_describe = opening[-1].lower in (
            "later",
            "first",
            "second",
            "next",
            "overall",
            "otherwise",
        ) or start.tag in ("JJ", "VBN")
        sure = text_of(sentence, opening).lower() in listed("comma opener") and (
            start.tag in _CLEAR_STARTS or (len(opening) == 1 and not may_describe)
        )
    elif openers[0].dep == "advcl":
        sure = sure and len(opening) > 2 and opening[0].tag in ("IN", "WRB", "TO") and opening[-1].pos != "ADP"
        sure = sure and not _takes_clause(opening[-1])
    else:
        sure = sure and opening[-1].pos in ("NOUN", "PROPN", "NUM", "ADJ", "PRON") and not is_negative(opening)
    # "By the time it ended": the clause belongs to the noun.
    sure = sure and not (
        opening[-1].lower in ("time", "moment", "minute", "day", "way") and count_finite(sentence.tokens) > 1
    )
    if sure and opening[0].lower not in ("of", "so", "what", "how", "why", "where"):
        yield from toggled_comma(sentence, "introductory commas", start)


@at_words("but", "so", "yet", "and")
def comma_after_conjunction(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """The comma after an opening "But" or "So"."""
    if word.i or word_at(sentence, 1) != "," or sentence.root is None or (doer := subject(sentence.root)) is None:
        return
    start = first_of(doer)
    if start.i == 2 and start.tag in _CLEAR_STARTS and start.lower != "that":
        yield from toggled_comma(sentence, "introductory commas", start)


PATTERNS = (introductory_comma, comma_after_conjunction)
