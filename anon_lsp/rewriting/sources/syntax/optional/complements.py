"""What brings in a clause or a second verb: "that", "then", "to", "to be", "in order" or -ing."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    SUBJECT_PRONOUNS,
    WH,
    Words,
    finite,
    first_of,
    has,
    has_tag,
    is_clause,
    last_of,
    leading,
    phrase,
    subject,
    subject_start,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_person
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.inflection import inflect
from anon_lsp.text.tokens import Sentence, Token

_THAT = "optional “that”s"
_VERB_FORMS = "verb forms"
# Only after this many words does "then" help to show where a condition ends.
_SHORTEST_CONDITION = 9


def _takes_that(sentence: Sentence, word: Token, wide: bool) -> bool:
    """Whether a clause may follow the word both with and without "that"."""
    if word.lower in listed("that adjective"):
        return True
    if word.lower in ("is", "was"):
        doer = subject(word)
        return wide and doer is not None and doer.lemma in listed("is that") and doer.i < word.i
    if word.dep == "dobj" or word.dep == "dative":
        told = word.head.lemma in listed("telling") and word.head.i == word.i - 1
        return told and word.tag == "PRP" and word.lower != "it"
    lemmas = listed("bridge") | listed("formal bridge") if wide else listed("bridge")
    if word.lower == "out":
        return word_at(sentence, word.i - 1) in ("turns", "turned", "found", "find")
    return word.pos == "VERB" and word.lemma in lemmas


def _opens_clause(start: Token, verb: Token, doers: Words) -> bool:
    """Whether a reader will take the words after the verb for a subject, and not for its object."""
    if start.lower in SUBJECT_PRONOUNS - {"it", "you"} or start.tag == "EX":
        return True
    return (
        len(doers) <= (3 if verb.tag == "VB" else 4)
        and not has(doers, ("of",))
        and verb.lemma in listed("mostly a clause")
    )


def _can_lose_that(sentence: Sentence, previous: Token, verb: Token, doers: Words) -> bool:
    """Without it, a long subject reads as the verb's object, and a second "that" has no partner."""
    if previous.lower in ("noted", "expected") and previous.child("auxpass"):  # "it should be noted that"
        return False
    paired = any(
        t.lower == "that" and word_at(sentence, t.i - 1) in ("and", "but", "or", ",") for t in sentence.tokens[verb.i :]
    )
    if paired or len(doers) > 5 or doers[0].tag == "VBG":
        return False
    return _takes_that(sentence, previous, wide=_opens_clause(doers[0], previous, doers))


def _can_gain_that(sentence: Sentence, previous: Token) -> bool:
    """ "The one who I think left", "as you know it is", and an aside such as "I mean" take none."""
    governor = previous if previous.pos == "VERB" else previous.head
    lead = leading(sentence, governor, 5)
    if governor.dep in ("relcl", "parataxis", "acl") or has_tag(lead, WH) or has(lead, ("that", "needless")):
        return False
    filler = f"{word_at(sentence, governor.i - 1)} {governor.lemma}" in listed("filler")
    compares = has(leading(sentence, governor, 10), ("as", "than"))
    return not filler and not compares and _takes_that(sentence, previous, wide=True)


def _may_be_witnessed(governor: Token, start: Token, tensed: Token) -> bool:
    """To hear people complain is not to hear that they complain."""
    is_bare = tensed.lower == tensed.lemma or tensed.tag in ("VB", "VBP")
    return governor.lemma in listed("perceiving") and is_bare and start.lower not in SUBJECT_PRONOUNS - {"it", "you"}


@at_deps("ccomp")
def optional_that(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """The "that" after "think", "say", "sure" and their like."""
    start, tensed, opening = subject_start(verb), finite(verb), first_of(verb)
    if start is None or tensed is None or verb.i < verb.head.i or not is_clause(verb) or opening.i == 0:
        return
    doers, previous = sentence.tokens[start.i : tensed.i], sentence.tokens[opening.i - 1]
    if (
        has_tag(doers, WH)
        or has(doers, MARKS)
        or start.lower in ("that", "whatever")
        or verb.head not in (previous, previous.head)
    ):
        return
    if opening.lower == "that" and opening.dep == "mark" and opening.i + 1 == start.i:
        if _can_lose_that(sentence, previous, verb, doers):
            yield proposal(_THAT, opening, drop(sentence, opening), title="Drop “that”")
    elif opening is start and _can_gain_that(sentence, previous) and not _may_be_witnessed(previous, start, tensed):
        yield proposal(_THAT, (previous, start), before(start, "that "), title="Add “that”")


@at_words("so")
def so_that(sentence: Sentence, so: Token) -> Iterator[Proposal]:
    """ "So that" or "so" before a purpose."""
    verb = so.head
    if so.dep != "mark" or verb.dep != "advcl" or so.i < verb.head.i or word_at(sentence, so.i - 1) in MARKS | {"and"}:
        return
    doer, tensed, following = subject(verb), finite(verb), sentence.tokens[so.i + 1]
    if doer is None or tensed is None or tensed.lower not in ("can", "could"):
        return
    if following.lower == "that" and first_of(doer).i == so.i + 2:
        yield proposal(_THAT, following, drop(sentence, following), title="Drop “that”")
    elif first_of(doer) is following and following.lower != "that":
        yield proposal(_THAT, so, before(following, "that "), title="Add “that”")


@at_words("help", "helps", "helped", "helping")
def help_to(sentence: Sentence, helps: Token) -> Iterator[Proposal]:
    """ "Help to do" or "help do"."""
    verb = helps.child("xcomp", "ccomp")
    if helps.pos != "VERB" or verb is None or verb.tag != "VB" or verb.child("conj") or not 0 < verb.i - helps.i < 6:
        return
    # "It helps to know" is another construction, and "to help to do" is clumsy.
    if word_at(sentence, helps.i - 1) in ("to", "not", "n't") or ((doer := subject(helps)) and doer.lower == "it"):
        return
    previous, helped = sentence.tokens[verb.i - 1], subject(verb)
    if previous.lower == "to":
        yield proposal(_VERB_FORMS, previous, drop(sentence, previous), title="Drop “to”")
    elif has(sentence.tokens[verb.i : verb.i + 4], ("to",)):
        return
    elif previous is helps or (helped is previous and verb.child("aux") is None):
        yield proposal(_VERB_FORMS, (helps, verb), before(verb, "to "), title="Add “to”")


@at_words("seem", "seems", "seemed", "appear", "appears", "appeared", "proved", "proven", "proves")
def seem_to_be(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "Seems to be clear" or "seems clear"."""
    if (doer := subject(verb)) is None or doer.dep == "expl" or not finite(verb) or verb.child("auxpass"):
        return
    spelled_out = (word_at(sentence, verb.i + 1), word_at(sentence, verb.i + 2)) == ("to", "be")
    linking = sentence.tokens[verb.i + 2] if spelled_out else verb
    quality = linking.child("acomp", "oprd")
    if quality is None or quality.tag not in ("JJ", "JJR") or first_of(quality).i != linking.i + 1:
        return
    # "Appeared drunk at the meeting" may mean that he turned up so.
    if verb.lemma == "appear" and word_at(sentence, last_of(quality).i + 1) not in MARKS:
        return
    if spelled_out:
        words = sentence.tokens[verb.i + 1 : verb.i + 3]
        yield proposal(_VERB_FORMS, words, drop(sentence, *words), title="Drop “to be”")
    elif quality.lower not in ("likely", "unlikely", "like", "more", "less") and doer.lower != "it":
        yield proposal(_VERB_FORMS, verb, before(first_of(quality), "to be "), title="Add “to be”")


def _suits_ing(sentence: Sentence, verb: Token) -> bool:
    """Only a person continues doing something; a thing continues to."""
    doer = subject(verb.head)
    by_person = doer is not None and (doer.lower in SUBJECT_PRONOUNS - {"it"} or is_person(doer))
    return (by_person or verb.head.lemma != "continue") and verb.text.islower() and word_at(sentence, verb.i + 1) != "-"


def _suits_infinitive(sentence: Sentence, verb: Token) -> bool:
    regular = inflect(verb.lemma, "VBG") == verb.text
    alone = not has(sentence.tokens[verb.i :], ("and", "or"))
    return regular and alone and len(phrase(sentence, verb)) > 1 and word_at(sentence, verb.head.i - 1) != "to"


@at_deps("xcomp")
def infinitive_or_ing(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "Began to rain" or "began raining"."""
    head = verb.head
    if head.lemma not in ("begin", "start", "continue") or head.tag == "VBG" or verb.child("conj"):
        return
    if verb.lemma in listed("state") or verb.lemma in ("begin", "start", "go") or head.child("auxpass"):
        return
    if verb.tag == "VB" and verb.i == head.i + 2 and word_at(sentence, head.i + 1) == "to":
        if _suits_ing(sentence, verb):
            words = sentence.tokens[head.i + 1 : verb.i + 1]
            yield proposal(_VERB_FORMS, words, swap_all(words, inflect(verb.lower, "VBG")))
    elif verb.tag == "VBG" and verb.i == head.i + 1 and _suits_infinitive(sentence, verb):
        yield proposal(_VERB_FORMS, verb, swap(verb, f"to {verb.lemma}"))


@at_words("if")
def if_then(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "If A, then B" or "If A, B"."""
    clause = word.head
    main = clause.head
    if word.dep != "mark" or clause.dep != "advcl" or main.i < clause.i or not is_clause(main) or word.i > 1:
        return
    end, doer = phrase(sentence, clause)[-1].i, subject(main)
    if doer is None or word_at(sentence, word.i - 1) in ("even", "as", "only") or word_at(sentence, end + 1) != ",":
        return
    start = first_of(doer)
    if start.i == end + 3 and word_at(sentence, end + 2) == "then":
        then = sentence.tokens[end + 2]
        yield proposal("connectives", then, drop(sentence, then), title="Drop “then”")
    elif (
        start.i == end + 2
        and not has(sentence.tokens, ("then",))
        and word_at(sentence, main.i + 1) != ","  # "If so, I thought, it would show"
        and not has(sentence.tokens[:end], MARKS)
        and is_clause(clause)
        and end >= _SHORTEST_CONDITION
    ):
        yield proposal("connectives", word, before(start, "then "), title="Add “then”")


@at_words("way", "ways")
def way_of_doing(sentence: Sentence, way: Token) -> Iterator[Proposal]:
    """ "A way to save" or "a way of saving"."""
    tokens = sentence.tokens
    if (
        way.i + 3 >= len(tokens)
        or way.dep not in ("attr", "pobj", "dobj", "nsubj")
        or has(tokens[way.i :], ("and", "or", "but", ","))
    ):
        return
    link, verb = tokens[way.i + 1 : way.i + 3]
    idiom = has(leading(sentence, way, 3), listed("before an idle way"))
    idiom = idiom or (
        way.dep == "dobj" and (way.head.lemma not in listed("finding a way") or tag_at(sentence, way.i - 1) == "PRP$")
    )
    if idiom or not verb.child("dobj") or not verb.text.islower():
        return
    if link.lower == "to" and verb.tag == "VB" and verb.lemma not in listed("state"):
        yield proposal(_VERB_FORMS, (link, verb), swap_all((link, verb), f"of {inflect(verb.lower, 'VBG')}"))
    elif link.lower == "of" and inflect(verb.lemma, "VBG") == verb.text:
        yield proposal(_VERB_FORMS, (link, verb), swap_all((link, verb), f"to {verb.lemma}"))


def _takes_infinitive(word: Token) -> bool:
    """Whether a bare "to" after the word would complete it: "need to win", "high to boost profits", "a fund to pay"."""
    lemmas = listed("takes infinitive") | listed("has a use") | {"be", "to"}
    return word.pos == "ADJ" or word.lemma in lemmas or word.lower in listed("before infinitive")


@at_words("order")
def plain_purpose(sentence: Sentence, order: Token) -> Iterator[Proposal]:
    """ "In order to" becomes "to"."""
    if (word_at(sentence, order.i - 1), word_at(sentence, order.i + 1)) != ("in", "to"):
        return
    words = sentence.tokens[order.i - 1 : order.i + 2]
    # In "a change in order to be new", "to be" would tell what the change is to.
    joins = order.i > 1 and (_takes_infinitive(sentence.tokens[order.i - 2]) or word_at(sentence, order.i + 2) == "be")
    if tag_at(sentence, order.i + 2) == "VB" and not joins:
        yield proposal("purposes", words, swap_all(words, "To" if words[0].text == "In" else "to"))


PATTERNS = (optional_that, so_that, help_to, seem_to_be, infinitive_or_ing, if_then, way_of_doing, plain_purpose)
