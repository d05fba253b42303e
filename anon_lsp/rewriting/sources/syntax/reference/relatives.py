"""Relative clauses: their pronoun, and whether they have one."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    SUBJECT_PRONOUNS,
    count_finite,
    finite,
    first_of,
    has,
    is_clause,
    last_of,
    leading,
    phrase,
    subject,
    subject_start,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_impersonal, is_person, noun_chain
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_PRONOUNS = "relative pronouns"


def _antecedent(sentence: Sentence, verb: Token) -> Token | None:
    """The noun that a relative clause follows directly."""
    noun = verb.head
    is_noun = noun.tag in COMMON_NOUNS and noun.text.islower()
    if verb.dep == "relcl" and verb.subtree()[0].i == noun.i + 1 and is_noun and finite(verb):
        return noun
    return None


def _nearest_noun(sentence: Sentence, verb: Token, pronoun: Token) -> Token | None:
    """The noun just before the pronoun, where the parser gave the clause to an earlier one."""
    noun = sentence.tokens[pronoun.i - 1]
    plain = noun.tag in COMMON_NOUNS and noun.text.islower() and first_of(verb) is pronoun and finite(verb)
    return noun if plain and verb.head in noun_chain(noun) else None


def _has_gap(sentence: Sentence, verb: Token) -> bool:
    """Whether the clause plainly lacks an object, which the noun before it supplies."""
    words = phrase(sentence, verb)
    if any(t.tag in ("IN", "RP") and t.dep == "prep" and last_of(t) is t for t in words if t.i > verb.i):
        return True
    filled = any(c.i > verb.i and c.dep in ("dobj", "ccomp", "attr", "acomp", "xcomp") for c in verb.children)
    filled = filled or (verb.lemma == "find" and verb.child("prt") is not None)
    if (action := verb.child("xcomp")) and verb.lemma in listed("helping") and action.i == verb.i + 2:
        return _has_gap(sentence, action)
    return not filled and verb.lemma in listed("transitive") and not verb.child("auxpass")


def _role(sentence: Sentence, pronoun: Token, verb: Token) -> str | None:
    """ "subject" or "object", where the pronoun is plainly one of those in its clause."""
    following = sentence.tokens[pronoun.i + 1]
    if not pronoun.text.islower() or following.start == pronoun.end:
        return None
    if subject(verb) is pronoun and (following is finite(verb) or following.tag == "RB"):
        # In "the strain that placed on us", "that" is a subject and the pronoun is missing.
        lacks_object = verb.tag == "VBD" and verb.lemma in ("place", "put", "impose") and not verb.child("dobj")
        return None if lacks_object else "subject"
    # In "the claim that she made", the clause may say what the claim is.
    if pronoun.lower == "that" and sentence.tokens[pronoun.i - 1].lemma in listed("that noun"):
        return None
    return "object" if subject_start(verb) is following and is_clause(verb) and _has_gap(sentence, verb) else None


def _in_place_of_that(sentence: Sentence, noun: Token, is_subject: bool) -> str | None:
    that, following = sentence.tokens[noun.i + 1 : noun.i + 3]
    nouns = list(noun_chain(noun))
    # In "a talk with the staff that is rare", the verb's number shows that the clause is about an earlier noun.
    agrees = noun.tag != "NNS" or (following.tag != "VBZ" and following.lower != "was")
    if all(map(is_person, nouns)) and is_subject and agrees:
        return "who"
    superlative = has(sentence.tokens[first_of(noun).i : that.i], listed("superlative") - {"something", "next"})
    vague = noun.lemma in listed("thing pronoun") | listed("bleached") | listed("amount") | listed("that noun")
    # After a name, "my" or "this", a reader takes "which" for an afterthought, comma or no comma.
    known = noun.child("poss") is not None or first_of(noun).lower in ("this", "these")
    fits = (
        is_subject and _takes_which(nouns) and not (superlative or vague or known or has(sentence.tokens, ("which",)))
    )
    return "which" if fits and not _may_be_cleft(sentence, that) else None


def _other_pronoun(sentence: Sentence, pronoun: Token, noun: Token, verb: Token, role: str) -> str | None:
    if pronoun.lower == "that":
        return _in_place_of_that(sentence, noun, role == "subject")
    # Writers also leave the comma out before a "which" that only adds; "the X which" may be either.
    defines = _defines(noun, verb) or (role == "object" and first_of(noun).lower == "the")
    return "that" if pronoun.lower == "which" and verb.head is noun and defines else None


@at_words("that", "which", "who", "whom")
def relative_pronoun(sentence: Sentence, pronoun: Token) -> Iterator[Proposal]:
    """ "That", "which", "who" or nothing, where the clause defines its noun. "Who" never becomes "that"."""
    verb = next((token for token in pronoun.ancestors() if token.dep == "relcl"), None)
    noun = verb and (_antecedent(sentence, verb) or _nearest_noun(sentence, verb, pronoun))
    if verb is None or noun is None or noun.i != pronoun.i - 1 or pronoun.i + 2 >= len(sentence.tokens):
        return
    if (role := _role(sentence, pronoun, verb)) is None:
        return
    if other := _other_pronoun(sentence, pronoun, noun, verb, role):
        yield proposal(_PRONOUNS, pronoun, swap(pronoun, other))
    following = sentence.tokens[pronoun.i + 1]
    clear = _is_plain_subject(following) or (following is subject(verb) and following.tag == "NNP")
    if role == "object" and verb.head is noun and clear and (pronoun.lower == "that" or _defines(noun, verb)):
        yield proposal(_PRONOUNS, pronoun, drop(sentence, pronoun), title=f"Drop “{pronoun.lower}”")


def _is_plain_subject(start: Token) -> bool:
    """Whether the word, straight after a noun, is seen to open a subject."""
    short = start.head.i == start.i + 1 and start.head.dep == "nsubj" and last_of(start.head) is start.head
    return start.lower in SUBJECT_PRONOUNS | {"people", "everyone", "nobody"} or (
        short and (start.tag == "PRP$" or start.lower in ("the", "these", "many"))
    )


def _takes_which(nouns: list[Token]) -> bool:
    return all(
        is_impersonal(noun) or noun.lemma in ("one", "some", "many", "all") for noun in nouns[1:]
    ) and is_impersonal(nouns[0])


def _may_be_cleft(sentence: Sentence, that: Token) -> bool:
    """As in "it was the price that mattered" and "such a price that we left"."""
    earlier = sentence.tokens[: that.i]
    if has(earlier[-5:], ("so", "such")):
        return True
    copulas = [t.head for t in earlier if t.lower == "it" and t.head.lemma == "be" and not t.head.child("acomp")]
    return any(not count_finite(earlier[be.i + 1 :]) for be in copulas)


def _defines(noun: Token, verb: Token) -> bool:
    """Whether a clause with no comma before it surely picks out its noun, and is no afterthought."""
    determiner = noun.child("det", "poss")
    if not is_person(noun) and (
        verb.lemma in listed("consequence") | {"turn", "become", "prove"} or (verb.lemma == "be" and verb.tag != "VBP")
    ):
        return False
    if any(child.dep in ("compound", "nmod") and child.text.istitle() for child in noun.children):  # a name
        return False
    if determiner is None:
        return noun.tag == "NNS" or noun.lower in ("someone", "anyone", "everyone", "something")
    return determiner.lower in listed("leaves open which") or (
        determiner.lower == "the" and noun.dep in ("nsubj", "nsubjpass", "attr")
    )


def _may_be_main_clause(sentence: Sentence, noun: Token) -> bool:
    """Of the clause after the noun: "while some are at risk they seldom show it", "for some reason they left"."""
    opener = next((t for t in noun.ancestors() if t.dep == "advcl" or t.child("mark")), None)
    if (
        opener
        and has(phrase(sentence, opener)[:1], ("while", "although", "though"))
        and not has(sentence.tokens, (",",))
    ):
        return True
    idiom = first_of(noun).lower in listed("before an idle reason") or word_at(sentence, noun.i - 2) == "by"
    return idiom and noun.lemma in ("way", "reason")


def _lacks_pronoun(sentence: Sentence, verb: Token) -> bool:
    """Whether the clause's subject follows the noun directly, and no word before that does a pronoun's work."""
    noun, start = verb.head, first_of(verb)
    if subject_start(verb) is not start or start.i != noun.i + 1 or not is_clause(verb):
        return False
    if noun.tag not in COMMON_NOUNS and noun.lower not in listed("thing pronoun"):
        return False
    named = start is subject(verb) and start.tag == "NNP" and noun.text.islower()
    asks = has(sentence.tokens[first_of(noun).i : noun.i], listed("asking which"))
    return (named or _is_plain_subject(start)) and not asks and not _may_be_main_clause(sentence, noun)


@at_deps("relcl")
def missing_pronoun(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "The report we wrote" becomes "the report that we wrote"."""
    if not _lacks_pronoun(sentence, verb):
        return
    noun, start = verb.head, first_of(verb)
    # In "do it the way we do", "the way" is a conjunction.
    named = noun.dep in ("nsubj", "nsubjpass", "attr", "pobj") and word_at(sentence, noun.i - 2) != "in"
    fits = named if noun.lemma in ("way", "reason") else _has_gap(sentence, verb)
    if fits and not has(leading(sentence, start, 4), ("that",)):
        yield proposal(_PRONOUNS, (noun, start), before(start, "that "), title="Add “that”")


@at_words("where", "which", "why")
def relative_adverb(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "Cases where" or "cases in which"; "that" for "in which" after "way", and for "why" after "reason"."""
    words = sentence.tokens[word.i - (word.lower == "which") : word.i + 1]
    if not words or words[0].i == 0 or tag_at(sentence, word.i + 1) in ("TO", ",", ".", ""):
        return
    noun = sentence.tokens[words[0].i - 1]
    if noun.tag not in COMMON_NOUNS or (word.lower == "which" and words[0].lower != "in"):
        return
    if word.lower == "why":
        if noun.lemma == "reason" and word.head.dep == "relcl" and is_clause(word.head):
            yield proposal(_PRONOUNS, word, swap(word, "that"))
    elif noun.lower == "way" and word.lower == "which":
        yield proposal(_PRONOUNS, words, swap_all(words, "that"))
    elif noun.lemma in listed("container"):
        if word.lower == "which":
            yield proposal(_PRONOUNS, words, swap_all(words, "where"))
        elif (
            noun.lemma in listed("abstract container") and word.head.head is noun and not _has_gap(sentence, word.head)
        ):
            yield proposal(_PRONOUNS, word, swap(word, "in which"))


PATTERNS = (relative_pronoun, missing_pronoun, relative_adverb)
