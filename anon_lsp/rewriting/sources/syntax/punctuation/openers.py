"""The comma after a sentence's opening words."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import toggled_comma
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    CLEAR_STARTS,
    COMMON_NOUNS,
    MARKS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    first_of,
    follows_comma,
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
_LONGEST_BARE_CLAUSE = 5
_NOMINAL = ("NOUN", "PROPN", "PRON", "ADJ", "NUM")


def _takes_clause(word: Token) -> bool:
    verbs = listed("bridge") | listed("formal bridge") | listed("telling") | listed("takes if")
    return word.pos == "VERB" and word.lemma in verbs


def _word_needs_no_comma(text: str, start: Token) -> bool:
    if text not in listed("bare opener") or start.lower == "that":
        return False
    return start.tag in CLEAR_STARTS or (text not in listed("opener or modifier") and start.pos in ("NOUN", "PROPN"))


def _clause_needs_no_comma(opening: Words, verb: Token, start: Token) -> bool:
    """Not so in "While I keep the folder there is no need" and "If you tell them you hurt"."""
    last = opening[-1]
    opens = opening[0].lower in listed("bare clause") or (is_purpose(verb) and opening[0].lower in ("to", "in"))
    short = len(opening) <= _LONGEST_BARE_CLAUSE and count_finite(opening) <= 1
    closed = (last.pos in _NOMINAL or last.tag == "RP") and last.lower not in ("this", "that", start.lower)
    return opens and short and closed and start.lower in SUBJECT_PRONOUNS and not any(map(_takes_clause, opening))


def _shows_its_end(opening: Words, start: Token) -> bool:
    """Whether a reader sees where a phrase of time or place ends, and the subject starts."""
    last = opening[-1]
    if start.tag == "NNP" and last.tag in COMMON_NOUNS and len(opening) < 6:
        return last.lemma in listed("place") | listed("time") | listed("container") | {"end", "beginning", "way"}
    if (
        len(opening) == 2
        and last.tag == "CD"
        and start.pos in ("NOUN", "PROPN", "ADJ")
        and start.lemma not in listed("amount")
    ):
        return True
    clear = start.lower in SUBJECT_PRONOUNS | listed("opens a subject") or start.tag in ("EX", "PRP$")
    return clear and last.pos in ("NOUN", "PROPN", "NUM")


def _needs_no_comma(sentence: Sentence, opening: Words, head: Token, start: Token) -> bool:
    text = text_of(sentence, opening).lower()
    if len(opening) == 1 or text in listed("bare opener"):
        return _word_needs_no_comma(text, start)
    if head.dep == "advcl":
        return _clause_needs_no_comma(opening, head, start)
    doing = opening[0].lower in ("by", "after", "before", "upon") and opening[1].tag == "VBG"
    if head.dep == "advmod" or len(opening) > _LONGEST_BARE_PHRASE or (doing and any(map(_takes_clause, opening))):
        return False
    # "In the event the fee rises" and "by the time it ends" open a clause.
    if opening[-2].lower == "the" and opening[-1].lower in listed("heads a clause"):
        return False
    if text in listed("bare before a pronoun"):
        return start.lower in SUBJECT_PRONOUNS | {"the"} or start.tag == "EX"
    sets_scene = opening[0].lower in listed("setting") and opening[-1].lower not in listed("ends a connective")
    return sets_scene and _shows_its_end(opening, start)


def _is_sure_adverb(sentence: Sentence, opening: Words, start: Token) -> bool:
    """ "Later writers" and "overall costs" have no opener."""
    may_describe = opening[-1].lower in listed("adverb or adjective") or start.tag in ("JJ", "VBN")
    clear = start.tag in CLEAR_STARTS or (len(opening) == 1 and not may_describe)
    return clear and text_of(sentence, opening).lower() in listed("comma opener")


def _closes_clause(last: Token) -> bool:
    """Not so in "if it leaks then we stop", where "then" opens the main clause."""
    return last.pos != "ADP" and last.lower != "then" and not _takes_clause(last)


def _takes_comma(sentence: Sentence, opening: Words, head: Token, start: Token) -> bool:
    first, last = opening[0], opening[-1]
    # "By the time it ended": the clause belongs to the noun.
    if first.lower in listed("no opener") or (
        last.lower in listed("heads a clause") and count_finite(sentence.tokens) > 1
    ):
        return False
    if head.dep == "advmod":
        return _is_sure_adverb(sentence, opening, start)
    # Between two nouns, the parser only guesses where the subject starts.
    if not (start.tag in CLEAR_STARTS or len(opening) == 1 or last.tag == "CD"):
        return False
    if head.dep == "advcl":
        return len(opening) > 2 and first.tag in ("IN", "WRB", "TO") and _closes_clause(last)
    return last.pos in _NOMINAL and not is_negative(opening) and (len(opening) > 1 or last.lower in listed("time"))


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
    joins = previous.lower in ("and", "but", "so", "yet") and (previous.i == 0 or follows_comma(sentence, previous))
    return previous.text == ";" or (joins and (len(opening) > 1 or previous.i == 0))


@at_deps("nsubj", "nsubjpass", "expl")
def introductory_comma(sentence: Sentence, doer: Token) -> Iterator[Proposal]:
    """The comma after a word, phrase or clause that comes before the subject."""
    verb, start = doer.head, first_of(doer)
    if start.i == 0 or not is_clause(verb) or verb.dep not in ("ROOT", "ccomp", "conj"):
        return
    openers = [child for child in verb.children if child.i < start.i and child.dep not in ("punct", "cc")]
    if not openers or openers[-1].dep not in ("prep", "advcl", "advmod", "npadvmod"):
        return
    opening, with_comma = phrase(sentence, openers[-1]), follows_comma(sentence, start)
    if opening[-1].i + with_comma + 1 != start.i or has(opening, MARKS) or start.tag in ("WDT", "WP"):
        return
    may_change = _needs_no_comma if with_comma else _takes_comma
    if _opens_clause(sentence, opening, verb) and may_change(sentence, opening, openers[-1], start):
        yield from toggled_comma(sentence, "introductory commas", start)


@at_words("but", "so", "yet", "and")
def comma_after_conjunction(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """The comma after an opening "But" or "So"."""
    if word.i or word_at(sentence, 1) != "," or sentence.root is None or (doer := subject(sentence.root)) is None:
        return
    start = first_of(doer)
    if start.i == 2 and start.tag in CLEAR_STARTS and start.lower != "that":
        yield from toggled_comma(sentence, "introductory commas", start)


PATTERNS = (introductory_comma, comma_after_conjunction)
