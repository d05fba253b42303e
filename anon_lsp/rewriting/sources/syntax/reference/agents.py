"""A relative clause with a doer, and the participle with "by" that says the same."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    FINITE,
    MARKS,
    NOUNS,
    SUBJECTS,
    finite,
    first_of,
    has,
    is_movable,
    is_negative,
    is_plural,
    last_of,
    phrase,
    tag_at,
    tense_around,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import has_sure_number, noun_chain
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "passives"
_LONGEST_DOER = 4
_LASTING = ("face", "hold", "impose", "offer", "own", "pose", "provide", "require", "share", "support", "use")


def _is_plain_doer(sentence: Sentence, doer: Token) -> bool:
    words = phrase(sentence, doer)
    if doer.tag not in NOUNS or words[-1] is not doer or len(words) > _LONGEST_DOER or is_negative(words):
        return False
    return not has(words, MARKS | {"each", "every", "any", "all", "people"}) and is_movable(sentence, words)


def _ends_clause(sentence: Sentence, noun: Token, last: Token) -> bool:
    """Whether a stop follows, or the verb whose subject the noun is."""
    resumes = tag_at(sentence, last.i + 1) in FINITE and finite(noun.head) is sentence.tokens[last.i + 1]
    return word_at(sentence, last.i + 1) in (".", ";") or (resumes and noun.dep in SUBJECTS)


@at_deps("relcl")
def clause_to_agent(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "The forms that the bank uses" becomes "the forms used by the bank"."""
    noun, doer = verb.head, verb.child("nsubj")
    if (
        doer is None
        or verb.tag not in ("VBZ", "VBP", "VBD")
        or verb.lemma not in listed("passivising") | listed("taking an agent")
    ):
        return
    if (
        doer.i != verb.i - 1
        or last_of(verb) is not verb
        or noun.tag not in COMMON_NOUNS
        or not _is_plain_doer(sentence, doer)
    ):
        return
    words = phrase(sentence, doer)
    link = sentence.tokens[noun.i + 1 : words[0].i]
    if (
        [word.lower for word in link] not in ([], ["that"], ["which"])
        or words[0].i <= noun.i
        or noun.lemma in listed("time") | {"way", "reason", "place"}
    ):
        return
    # The participle has no tense, and takes that of the sentence.
    if _ends_clause(sentence, noun, verb) and tense_around(noun) == ("past" if verb.tag == "VBD" else "present"):
        text = f"{inflect(verb.lemma, 'VBN')} by {text_of(sentence, words)}"
        yield proposal(_FAMILY, verb, swap_all(sentence.tokens[noun.i + 1 : verb.i + 1], text), title="Make it passive")


@at_deps("agent")
def agent_to_clause(sentence: Sentence, by: Token) -> Iterator[Proposal]:
    """ "The forms used by the bank" becomes "the forms that the bank uses"."""
    verb, doer = by.head, by.child("pobj")
    noun = verb.head
    if (
        doer is None
        or verb.dep != "acl"
        or (noun.i, verb.i) != (by.i - 2, by.i - 1)
        or noun.tag not in COMMON_NOUNS
        or len(verb.children) > 1
    ):
        return
    if verb.lemma not in listed("passivising") | listed("taking an agent") or doer.lemma.lower() in listed(
        "time"
    ) | listed("no doer"):
        return
    tense = tense_around(noun)
    if (
        tense is None
        or not _is_plain_doer(sentence, doer)
        or not has_sure_number(doer)
        or not _ends_clause(sentence, noun, doer)
    ):
        return
    # "Is a book written by her" tells of the past, whatever the tense around it.
    if (tense == "present" and verb.lemma not in _LASTING) or noun.head.lower in ("with", "without"):
        return
    if (
        first_of(noun).lower != "the"
        or len(list(noun_chain(noun))) > 1
        or doer.lower == "youth"
        or verb.lemma == "affect"
    ):
        return
    if noun.dep == "dobj" and noun.head.lemma in listed("object and participle"):
        return
    tensed = inflect(verb.lemma, "VBD" if tense == "past" else "VBP" if is_plural(doer) else "VBZ")
    text = f"that {text_of(sentence, phrase(sentence, doer))} {tensed}"
    yield proposal(_FAMILY, (verb, by), swap_all(sentence.tokens[verb.i : doer.i + 1], text), title="Make it active")


PATTERNS = (clause_to_agent, agent_to_clause)
