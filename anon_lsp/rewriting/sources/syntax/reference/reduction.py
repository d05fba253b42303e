"""Relative clauses in full, and cut down to a participle or phrase."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    FINITE,
    MARKS,
    Words,
    be_for,
    first_of,
    follows_comma,
    has,
    last_of,
    leading,
    phrase,
    subject,
    tag_at,
    tense_around,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import (
    has_sure_number,
    is_impersonal,
    is_person,
    is_thing,
    noun_chain,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "relative clauses"


def _is_closed(sentence: Sentence, clause: Words) -> bool:
    """Whether the clause lies between a subject and its verb, where a participle can belong to nothing else."""
    return word_at(sentence, clause[-1].i + 1) == "," and tag_at(sentence, clause[-1].i + 2) in FINITE


def _may_have_partner(sentence: Sentence, verb: Token) -> bool:
    """Whether a conjunction later on may bring a second verb, which the parser often takes for a noun."""
    rest = sentence.tokens[verb.i : last_of(verb).i + 2]
    for link in (word for word in rest if word.tag == "CC"):
        ends = sentence.tokens[link.i - 1], sentence.tokens[min(link.i + 1, len(sentence.tokens) - 1)]
        if ends[0].tag != ends[1].tag or ends[1].head is not ends[0] or ends[0].pos == "VERB":
            return True
    # The parser may also end the clause too soon, and give "and is" to the main verb.
    for word in sentence.tokens[verb.i + 1 :]:
        if word.dep == "ROOT" and word_at(sentence, word.i - 1) not in ("and", "but", "or"):
            break
        if word.tag == "CC" and tag_at(sentence, word.i + 1 + (tag_at(sentence, word.i + 1) == "RB")) in FINITE:
            return True
    return False


def _is_classed(noun: Token) -> bool:
    """Whether the noun after "be" says what sort of thing the subject is, and does not single one out."""
    doer = subject(noun.head)
    return doer is not None and doer.lower not in ("it", "there") and first_of(noun).lower in ("a", "an")


def _suits_participle(noun: Token, verb: Token) -> bool:
    """Whether "-ing" would tell of the same time as the verb, and only of the noun."""
    if noun.head.lemma in listed("object and participle") - {"be"} or noun.head.lower in ("with", "without"):
        return False
    if verb.tag == "VBD":
        return verb.lemma in listed("describing") - {"work", "serve"} and tense_around(noun) == "past"
    # "People who use it" do so as a rule, and "people using it" perhaps only now.
    of_things = (
        verb.lemma in listed("describing things")
        and is_impersonal(noun)
        and noun.lemma not in ("thing", "way", "manner")
    )
    of_things = of_things and (verb.tag == "VBP") == (noun.tag == "NNS") and noun.dep != "conj"
    return verb.tag in ("VBZ", "VBP") and (verb.lemma in listed("describing") or of_things)


def _may_be_the_point(noun: Token) -> bool:
    """Whether a clause after the noun may complete "is", as in "it is the number of claims that shows it"."""
    top = list(noun_chain(noun))[-1]
    doer = subject(top.head)
    cleft = top.dep == "attr" and doer is not None and doer.lower == "it"
    return cleft or (noun.dep == "attr" and not _is_classed(noun))


def _is_reducible(sentence: Sentence, pronoun: Token) -> bool:
    """Whether the pronoun is the subject of a clause that has one verb, and follows its noun directly."""
    verb, set_off = pronoun.head, follows_comma(sentence, pronoun)
    noun = verb.head
    if verb.dep != "relcl" or subject(verb) is not pronoun or pronoun.i + 3 >= len(sentence.tokens):
        return False
    if (
        noun.i != pronoun.i - 1 - set_off
        or noun.pos not in ("NOUN", "PROPN")
        or phrase(sentence, verb)[-1].i < verb.i + 2
    ):
        return False
    return not verb.child("conj") and not _may_have_partner(sentence, verb) and (set_off or not _may_be_the_point(noun))


def _participle_stands_alone(sentence: Sentence, verb: Token, set_off: bool) -> bool:
    """Not so in "the horse raced past the barn fell", where it passes for the main verb."""
    placed = not set_off or (verb.tag == "VBN" and _is_closed(sentence, phrase(sentence, verb)))
    return placed and tag_at(sentence, verb.i + 1) in ("IN", "TO") and verb.lemma not in ("go", "suppose")


def _noun_stands_alone(sentence: Sentence, be: Token) -> bool:
    """Whether what follows "who is" would be read as a second name for the noun, and not as an item of a list."""
    noun, words = be.head, phrase(sentence, be)
    closes = word_at(sentence, words[-1].i + 1) == "." and not has(words, MARKS)
    return be.lower == "is" and (noun.pos == "PROPN" or (closes and not has(leading(sentence, noun, 6), (",",))))


def _needs_no_be(sentence: Sentence, pronoun: Token) -> bool:
    verb, set_off = pronoun.head, follows_comma(sentence, pronoun)
    be, following = sentence.tokens[pronoun.i + 1 : pronoun.i + 3]
    led = following.text in listed("beside participle") and following.i + 1 == verb.i and verb.tag == "VBN"
    if led or (following is verb and verb.tag in ("VBN", "VBG")):
        return _participle_stands_alone(sentence, verb, set_off)
    if verb is not be:
        return False
    if following.lower in ("a", "an"):
        return set_off and _noun_stands_alone(sentence, be)
    has_complement = following.tag == "IN" or tag_at(sentence, following.i + 1) in ("IN", "TO")
    return has_complement and not set_off and following.lower in listed("postpositive") and be.tag != "VBD"


@at_words("that", "which", "who")
def reduce_clause(sentence: Sentence, pronoun: Token) -> Iterator[Proposal]:
    """ "The files that were kept there" becomes "the files kept there"."""
    if not _is_reducible(sentence, pronoun):
        return
    verb, noun, tensed = pronoun.head, pronoun.head.head, sentence.tokens[pronoun.i + 1]
    if tensed.lower in ("is", "are", "was", "were"):
        # "Saw the man who was leaving" is not "saw the man leaving".
        perceived = noun.dep == "dobj" and noun.head.lemma in listed("object and participle")
        if _needs_no_be(sentence, pronoun) and noun.dep != "ROOT" and not perceived:
            title = f"Drop “{pronoun.lower} {tensed.lower}”"
            yield proposal(_FAMILY, (pronoun, tensed), drop(sentence, pronoun, tensed), title=title)
    elif (
        tensed is verb
        and not follows_comma(sentence, pronoun)
        and tag_at(sentence, verb.i + 1) not in ("VBG", "RP")
        and _suits_participle(noun, verb)
    ):
        yield proposal(_FAMILY, (pronoun, verb), swap_all((pronoun, verb), inflect(verb.lemma, "VBG")))


@at_deps("acl")
def expand_clause(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "The files stored there" becomes "the files that are stored there"."""
    if sentence.tokens[-1].text == "?":  # in "Is the fee based on weight?", the participle is the main verb
        return
    noun = verb.head
    start = first_of(verb)
    led = (
        start.i == verb.i - 1
        and verb.tag == "VBN"
        and (start.text == "being" or start.text in listed("beside participle"))
    )
    if (
        start.i != noun.i + 1
        or not (led or start is verb)
        or noun.tag not in COMMON_NOUNS
        or verb.tag not in ("VBN", "VBG")
        or verb.child("conj")
    ):
        return
    # "The risk of a clerk being fired" tells of no clerk who is.
    if start.text == "being" and (
        noun.dep not in ("nsubj", "nsubjpass")
        or first_of(noun).lower != "the"
        or noun.head.lemma in listed("consequence")
    ):
        return
    # After "of" or "and", the participle may belong to an earlier noun, of another number.
    nouns = [
        each
        for each in noun_chain(noun)
        if each is noun or each.lemma not in ("many", "some", "most", "all", "several")
    ]
    if len({n.tag for n in nouns}) > 1 or noun.dep == "conj" or noun.lower in listed("either number"):
        return
    if noun.head.lower in ("with", "without") or (verb.tag == "VBG" and word_at(sentence, noun.i - 1) == "-"):
        return
    if (
        noun.head.lemma in listed("object and participle")
        and not (noun.dep == "attr" and _is_classed(noun))
        and noun.i > noun.head.i
    ):
        return
    # In "sat in a hall surrounded by strangers", it may be the subject who is.
    if verb.lower == "surrounded" and noun.dep not in ("nsubj", "nsubjpass"):
        return
    # After "one of the", the verb may be singular or plural.
    if noun.head.lower == "of" and noun.head.head.lower == "one":
        return
    if noun.lower == "time" and noun.head.lower == "at":  # "at the time known as"
        return
    tense, plural = tense_around(noun), noun.tag == "NNS"
    if tense is None or len(phrase(sentence, verb)) < 3 or not noun.text.islower():
        return
    pronoun = "who" if all(map(is_person, nouns)) else "that"
    # "Chose a plan based on cost" may tell how the plan was chosen.
    if tense == "past" and verb.lower in ("called", "known", "located", "situated", "based", "owned"):
        return
    if verb.lower == "based" and noun.dep not in ("nsubj", "nsubjpass", "attr"):
        return
    # In a story told in the past, "was" is right for any participle.
    told = (
        tense == "past"
        and (word_at(sentence, verb.i + 1) == "by" or verb.lower in listed("deed participle"))
        and noun.child("det") is not None
        and verb.lower not in ("followed", "accompanied", "led")
    )
    if verb.tag == "VBN" and (told or start.text == "being" or verb.lower in listed("lasting participle")):
        be = be_for(tense, noun)
        yield proposal(_FAMILY, verb, before(start, f"{pronoun} {be} "), title=f"Add “{pronoun} {be}”")
        if all(map(is_impersonal, nouns)):
            yield proposal(_FAMILY, verb, before(start, f"which {be} "), title=f"Add “which {be}”")
    elif verb.tag == "VBG" and (
        verb.lemma in listed("describing")
        or (
            verb.lemma in listed("describing things") - {"use", "utilize"}
            and noun.dep in ("nsubj", "nsubjpass", "attr")
        )
    ):
        # "Left it out of their plans indicating neglect" comments on the whole clause.
        if noun.dep == "pobj" and verb.lemma in ("indicate", "suggest", "show", "imply", "mean", "reflect"):
            return
        if has(noun.children, ("proposed", "planned", "future")):  # it does nothing yet
            return
        tensed = inflect(verb.lemma, "VBD" if tense == "past" else "VBP" if plural else "VBZ")
        yield proposal(_FAMILY, verb, swap(verb, f"{pronoun} {tensed}"))


@at_deps("appos")
def expand_apposition(sentence: Sentence, noun: Token) -> Iterator[Proposal]:
    """ "Acme, a small firm, is" becomes "Acme, which is a small firm, is"."""
    name, words = noun.head, phrase(sentence, noun)
    if name.tag != "NNP" or noun.tag != "NN" or words[0].i != name.i + 2 or words[0].text not in ("a", "an"):
        return
    if word_at(sentence, name.i + 1) != "," or name.dep in ("conj", "appos") or noun.child("conj", "relcl"):
        return
    # After "of" or "at", the words may describe an earlier noun.
    if len(list(noun_chain(name))) > 1 or tense_around(name) != "present" or is_person(noun) == is_thing(noun):
        return
    if not has(words, MARKS) and (word_at(sentence, words[-1].i + 1) == "." or _is_closed(sentence, words)):
        lead = "who is" if is_person(noun) else "which is"
        yield proposal(_FAMILY, words, before(words[0], f"{lead} "), title=f"Add “{lead}”")


@at_deps("amod")
def expand_adjective(sentence: Sentence, adjective: Token) -> Iterator[Proposal]:
    """ "The tools available to us" becomes "the tools that are available to us"."""
    noun = adjective.head
    if adjective.i != noun.i + 1 or adjective.lower not in listed("postpositive") or noun.tag not in COMMON_NOUNS:
        return
    # "Makes the tools available" and "holds the clerk responsible" have no such clause.
    nouns = list(noun_chain(noun))
    if (
        nouns[-1].head.lemma in listed("object and adjective")
        or nouns[-1].head.lower in ("with", "without")
        or noun.dep == "conj"
    ):
        return
    if nouns[-1].head.child("expl") or noun.lower in ("something", "anything", "nothing"):
        return
    tense, pronoun = tense_around(noun), "who" if all(map(is_person, nouns)) else "that"
    if (
        tense
        and len({each.tag for each in nouns}) == 1
        and has_sure_number(noun)
        and tag_at(sentence, adjective.i + 1) in ("IN", "TO")
    ):
        lead = f"{pronoun} {be_for(tense, noun)}"
        yield proposal(_FAMILY, adjective, before(adjective, f"{lead} "), title=f"Add “{lead}”")


@at_words("as")
def as_is_shown(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "As shown in" or "as is shown in"; "as noted above" or "as was noted above"."""
    tokens = sentence.tokens
    if (word.i and word_at(sentence, word.i - 1) not in (",", "(")) or word.i + 4 >= len(tokens):
        return
    spelled_out = word_at(sentence, word.i + 1) in ("is", "was")
    first, second = tokens[word.i + 1 + spelled_out : word.i + 3 + spelled_out]
    pair = {first.lower, second.lower}
    if pair & listed("as said") and pair & {"above", "before", "earlier", "previously"}:
        be = "was"
    elif first.lower in listed("as shown") and second.lower in ("in", "by"):
        be = "is"
    else:
        return
    if not spelled_out:
        yield proposal("verb forms", (word, first), before(first, f"{be} "), title=f"Add “{be}”")
    else:
        yield proposal(
            "verb forms",
            tokens[word.i + 1],
            drop(sentence, tokens[word.i + 1]),
            title=f"Drop “{tokens[word.i + 1].lower}”",
        )


PATTERNS = (reduce_clause, expand_clause, expand_apposition, expand_adjective, as_is_shown)
