"""Phrases in -ing, and the clauses and nouns that say the same."""

from collections.abc import Iterator
from functools import cache

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.order.moving import is_one_clause
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    finite,
    follows_comma,
    has,
    has_tag,
    is_negative,
    is_spliced,
    phrase,
    reaches_on,
    statement,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_thing
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.rewriting.sources.syntax.sentences.joints import split
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "verb forms"


@cache
def _nouns_by_verb() -> dict[str, str]:
    return dict(pair.split() for pair in listed("action noun"))


@cache
def _verbs_by_noun() -> dict[str, str]:
    return {noun: verb for verb, noun in _nouns_by_verb().items()}


def _tells_result(sentence: Sentence, verb: Token) -> bool:
    return verb.lemma in listed("result") or (verb.lemma == "make" and word_at(sentence, verb.i + 1) in ("it", "them"))


def _is_plain_tail(words: Words) -> bool:
    """Whether the verb that opens the words has no partner that would need the same change."""
    link = next((word for word in words if word.tag == "CC" or word.text in MARKS), None)
    return link is None or not any(
        word.pos in ("VERB", "AUX") or word.lower.endswith("ing") for word in words if word.i > link.i
    )


@at_deps("advcl")
def result_participle(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """A closing ", making it hard" becomes ", which makes it hard" or ". This makes it hard"."""
    main = verb.head
    if verb.tag != "VBG" or not follows_comma(sentence, verb) or verb.i < main.i or main is not statement(sentence):
        return
    left, rest, tensed = sentence.tokens[: verb.i - 1], sentence.tokens[verb.i : -1], finite(main)
    result = _tells_result(sentence, verb)
    if not result or tensed is None or tensed.tag == "MD" or (tensed.lemma == "have" and tensed is not main):
        return
    if not _is_plain_tail(rest) or is_negative(left) or reaches_on(left) or is_spliced(main):
        return
    if has(left, ("which", "(", '"')):
        return
    if any(word.tag == "VBG" or word.text == "," for word in left[main.i :]) or count_finite(left) > 1:
        return
    if has(rest, ("itself", "himself", "herself", "themselves")):
        return
    # "She wrote back, suggesting a date": the suggestion is hers.
    doer = subject(main)
    if verb.lemma in ("suggest", "indicate", "imply", "leave") and not (doer and is_thing(doer)):
        return
    tensed_form = inflect(verb.lemma, "VBD" if tensed.tag == "VBD" else "VBZ")
    yield proposal(_FAMILY, verb, swap(verb, f"which {tensed_form}"))
    if verb.lemma not in ("mean", "suggest", "indicate", "imply", "result"):
        for word in ("thus", "thereby"):
            yield proposal("connectives", verb, before(verb, f"{word} "), title=f"Add “{word}”")
    yield from split(verb, left[-1], verb.end, f"This {tensed_form}")


@at_words("which")
def result_clause(sentence: Sentence, which: Token) -> Iterator[Proposal]:
    """A closing ", which makes it hard" becomes ", making it hard"."""
    verb, main = which.head, statement(sentence)
    if main is None or verb.i != which.i + 1 or not follows_comma(sentence, which) or verb.i < main.i:
        return
    tensed, rest = finite(main), sentence.tokens[verb.i : -1]
    result = _tells_result(sentence, verb)
    if not result or tensed is None or verb.tag not in ("VBZ", "VBD") or (verb.tag == "VBD") != (tensed.tag == "VBD"):
        return
    if _is_plain_tail(rest) and not is_negative(sentence.tokens[: which.i]) and main.lemma != "be":
        yield proposal(_FAMILY, (which, verb), swap_all((which, verb), inflect(verb.lemma, "VBG")))


@at_deps("pcomp")
def action_noun(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "For creating a list" becomes "for the creation of a list"."""
    noun, thing, preposition = _nouns_by_verb().get(verb.lemma), verb.child("dobj"), verb.head
    if noun is None or thing is None or verb.tag != "VBG" or preposition.i != verb.i - 1 or thing.tag not in NOUNS:
        return
    if preposition.lower not in ("for", "by", "through"):
        return
    if any(c.dep != "punct" for c in verb.children if c is not thing):
        return
    words = phrase(sentence, thing)
    if words[0].i != verb.i + 1 or has(words, ("of", "to", "as", "into", "and", "from")) or not verb.text.islower():
        return
    if word_at(sentence, words[-1].i + 1) not in (".", ","):
        return
    # In "was helped by creating a list", "by" may name the cause and not the means.
    if preposition.lower == "by" and preposition.head.child("auxpass") and not preposition.head.child("oprd", "acomp"):
        return
    lead = ("Through" if preposition.i == 0 else "through") if preposition.lower == "by" else preposition.text
    if preposition.head.lemma not in listed("wants ing"):
        yield proposal(_FAMILY, verb, swap_all((preposition, verb), f"{lead} the {noun} of"))


@at_words("of")
def action_verb(sentence: Sentence, of: Token) -> Iterator[Proposal]:
    """ "For the creation of a list" becomes "for creating a list"."""
    noun, thing = of.head, of.child("pobj")
    verb = _verbs_by_noun().get(noun.text)
    if verb is None or thing is None or noun.i != of.i - 1 or word_at(sentence, noun.i - 1) != "the":
        return
    if noun.child("conj"):
        return
    # "The development of the child" may have no doer, and a doer is what -ing implies.
    if verb in listed("also happens") or word_at(sentence, noun.i - 2) not in ("for", "through", "in"):
        return
    # "For the use of tenants" names the users.
    if noun.dep != "pobj" or (verb == "use" and word_at(sentence, noun.i - 2) == "for"):
        return
    if not has(phrase(sentence, noun), ("by", "and", "or")) and noun.head.head.lemma not in listed("wants noun"):
        words = sentence.tokens[noun.i - 1 : of.i + 1]
        yield proposal(_FAMILY, words, swap_all(words, inflect(verb, "VBG")))


@at_words("after", "before", "when", "while")
def shorten_clause(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """ "After we left, we ate" becomes "After leaving, we ate"."""
    verb = mark.head
    doer, main_doer = subject(verb), subject(verb.head)
    if verb.dep != "advcl" or doer is None or main_doer is None or doer.i != mark.i + 1 or verb.child("conj"):
        return
    if doer.lower != main_doer.lower or doer.lower not in SUBJECT_PRONOUNS - {"it"} or verb.lemma in listed("state"):
        return
    if word_at(sentence, mark.i - 1) in ("day", "days", "years", "long", "of", "from"):
        return
    if is_negative(phrase(sentence, verb)):
        return
    if verb.tag == "VBG" and verb.i == doer.i + 2 and mark.lower in ("when", "while") and verb.lemma != "go":
        words = sentence.tokens[doer.i : verb.i]
        yield proposal(_FAMILY, words, drop(sentence, *words))
    elif verb is finite(verb) and verb.i == doer.i + 1 and mark.lower in ("after", "before") and verb.lemma != "do":
        yield proposal(_FAMILY, (doer, verb), swap_all((doer, verb), inflect(verb.lemma, "VBG")))


@at_words("after", "before", "while", "when")
def lengthen_clause(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """ "After leaving, we ate" becomes "After we left, we ate"."""
    if tag_at(sentence, mark.i + 1) != "VBG" or (main := statement(sentence)) is None or main.tag != "VBD":
        return
    verb, doer = sentence.tokens[mark.i + 1], subject(main)
    if (
        doer is None
        or doer.lower not in ("i", "we", "he", "she", "they")
        or main not in (mark.head, verb.head)
        or doer.child("conj")
    ):
        return
    words = phrase(sentence, verb)
    if main.lower == main.lemma:  # "hit" may be of the present
        return
    if (
        verb.lemma in listed("state")
        or has(words, ("and", "or", ","))
        or inflect(verb.lemma, "VBG") != verb.text
        or len(words) < 3
    ):
        return
    if mark.i and (mark.i < main.i or not is_one_clause(sentence.tokens[main.i : mark.i], main)):
        return
    pronoun = "I" if doer.lower == "i" else doer.lower
    if mark.lower in ("after", "before"):
        yield proposal(_FAMILY, verb, swap(verb, f"{pronoun} {inflect(verb.lemma, 'VBD')}"))
    else:
        lead = f"{pronoun} {'were' if pronoun in ('we', 'they') else 'was'}"
        yield proposal(_FAMILY, verb, before(verb, f"{lead} "), title=f"Add “{lead}”")


@at_deps("csubj", "csubjpass")
def action_as_subject(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "Removing the seal voids it" becomes "The removal of the seal voids it"."""
    noun, thing, tensed = _nouns_by_verb().get(verb.lemma.lower()), verb.child("dobj"), finite(verb.head)
    if (
        noun is None
        or thing is None
        or tensed is None
        or verb.tag != "VBG"
        or thing.tag not in NOUNS
        or len(verb.children) > 1
    ):
        return
    words = phrase(sentence, thing)
    if (
        words[-1].i + 1 != tensed.i
        or has(words, MARKS | {"and", "or"})
        or has_tag(words, ("IN", "TO"))
        or verb.head.lemma == "mean"
    ):
        return
    if verb.lemma.lower() not in ("apply", "design", "review", "treat", "form") and (
        verb.i == 0 or verb.text.islower()
    ):
        yield proposal(_FAMILY, verb, swap(verb, f"{'the' if verb.i else 'The'} {noun} of"))


PATTERNS = (
    result_participle,
    result_clause,
    action_noun,
    action_verb,
    shorten_clause,
    lengthen_clause,
    action_as_subject,
)
