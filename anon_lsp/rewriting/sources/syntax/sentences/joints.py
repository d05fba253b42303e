"""Finds the place where a sentence is two whole clauses."""

from collections.abc import Iterator
from typing import NamedTuple

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, raised, respelled
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import Connective, fuses, opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    CLEAR_STARTS,
    MARKS,
    NOUNS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    finite,
    first_of,
    follows_comma,
    has,
    has_tag,
    independent,
    is_balanced,
    is_spliced,
    reaches_on,
    statement,
    subject,
    takes_mark,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_impersonal, is_person
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token


class Joint(NamedTuple):
    left: Words
    right: Words  # without the full stop
    first: Token  # the verb of `left`
    second: Token
    comma: bool


def may_be_pair(last: Token, first: Token) -> bool:
    """Whether the words on either side of "and" could be two people: "the clerk and I"."""
    may_be_people = last.pos in ("PROPN", "NUM", "PRON") or (last.pos == "NOUN" and not is_impersonal(last))
    return first.lower in ("i", "you", "he", "she") and (may_be_people or is_person(last)) and last.lower != "it"


def has_rival(pronoun: str, words: Words) -> bool:
    """Whether the pronoun could stand for a noun among the words: "he met the clerk and he left"."""
    nouns = [word for word in words if word.tag in NOUNS and word.dep != "compound"]
    if pronoun in ("he", "she"):
        return any(word.tag in ("NN", "NNP") and not is_impersonal(word) for word in nouns) or has(
            words, ("him", "her")
        )
    if pronoun == "they":
        return has_tag(tuple(nouns), ("NNS", "NNPS")) or has(words, ("them",))
    return pronoun == "it" and any(word.tag in ("NN", "NNP") and not is_person(word) for word in nouns)


def _has_open_clause(left: Words) -> bool:
    """Whether a second clause among the words runs to their end, so that what follows may belong to it."""
    main = next((word for word in left if word.dep == "ROOT"), left[0])
    tensed = finite(main) or main
    return count_finite(left) > 1 and (count_finite(left[tensed.i :]) > 1 or has_tag(left[:1], ("IN", "WRB")))


def _is_one_of_many(link: Token, first: Token, second: Token) -> bool:
    """Whether ", he said" covers both clauses, or three clauses in a row make a list."""
    return (
        is_spliced(first)
        or any(child.dep in ("ccomp", "parataxis") and link.i < child.i < second.i for child in second.children)
        or any(child.dep == "conj" and child.i < link.i and subject(child) for child in first.children)
    )


def _may_link_less(joint: Joint, link: Token) -> bool:
    """Whether the conjunction may link two words or phrases, of which the second only passes for a clause."""
    left, right = joint.left, joint.right
    # "We met, and agreed delay was best"; "quickly, calmly, and well and we left".
    if right[0].tag in ("VBN", "VBD") or (right[1].tag == "CC" and right[0].tag == "RB"):
        return True
    if joint.comma or link.lower == "but":
        # "Met Ann, Bob, and I left" may hold a list of people.
        return link.lower == "and" and may_be_pair(left[-1], right[0]) and has(left[-4:], (",",))
    # "And the staff left" may begin inside an object: "she met the owner and the staff".
    if _has_open_clause(left) or right[0].tag not in CLEAR_STARTS:
        return True
    return link.lower == "and" and may_be_pair(left[-1], right[0])


def _links_equals(joint: Joint, link: Token) -> bool:
    """Whether a conjunction links these two clauses and no more, and hangs neither on the other."""
    purpose = link.lower == "so" and (not joint.comma or has(joint.right, listed("modal of purpose") | {"wo", "ca"}))
    return not (
        purpose
        or joint.right[0].pos == "PUNCT"
        or has(joint.left, (";", ":", "—", "either", "neither"))
        or _may_link_less(joint, link)
        or _is_one_of_many(link, joint.first, joint.second)
    )


def joint_at(sentence: Sentence, link: Token) -> Joint | None:
    """The clauses on either side of a conjunction or mark, if each could be a sentence."""
    tokens = sentence.tokens
    if link.i < 2 or statement(sentence) is None:
        return None
    comma = follows_comma(sentence, link)
    left, right = tokens[: link.i - comma], tokens[link.i + 1 : -1]
    if not (count_finite(right) and (second := independent(right)) and (first := independent(left))):
        return None
    if not is_balanced(sentence, left) or not takes_mark(left[-1]):
        return None
    joint = Joint(left, right, first, second, comma)
    return joint if link.pos == "PUNCT" or _links_equals(joint, link) else None


def relinked(joint: Joint, link: Token, text: str) -> Iterator[Proposal]:
    start = joint.right[0]
    spelling = raised(start) if text == ". " else start.text
    if spelling is not None and not fuses(text, start):
        edit = respelled(start, text, spelling, joint.left[-1].end)
        if text[0] == ".":
            yield proposal("long sentences", link, edit, title=_split_title(text))
        else:
            yield proposal("links between clauses", link, edit, title=f"Link the clauses with “{text.strip()}”")


def conjunctions(connective: Connective, left: Words, right: Words) -> Iterator[str]:
    """Each text, such as ", and so ", that can link two clauses in place of the connective that opens the second."""
    for words in connective.joins:
        first, *_ = words.split()
        purpose = words == "so" and has(right, listed("modal of purpose"))
        crowded = has(right, (first, "but")) or (first == "which" and has(left, ("which",)))
        if first.isalpha() and not purpose and not crowded and not fuses(words, right[0]):
            yield f", {words} "


def has_own_adverb(verb: Token) -> bool:
    """As in "often reads and writes", where it covers a second verb only while that shares the subject."""
    doer = subject(verb)
    return any(c.dep == "advmod" and doer and doer.i < c.i < verb.i and c.lower != "also" for c in verb.children)


def can_share_subject(left: Words, first: Token, sentence: Sentence, second: Token) -> bool:
    """Whether the second verb, in `sentence`, can lose its pronoun without taking on more of `left` than that."""
    again = subject(second)
    if again is None or again.lower not in SUBJECT_PRONOUNS or sentence.text[again.end] != " ":
        return False
    # "I can go and I come back" would put both verbs under "can".
    if (finite(first) is not first and finite(second) is second) or has_own_adverb(first) or second.child("advcl"):
        return False
    predicate = tuple(word for word in left if word.i > first.i)
    if reaches_on(left) or may_be_pair(left[-1], again) or has_rival(again.lower, predicate):
        return False
    plain = count_finite(left) == 1 and not has(left, MARKS | {"to", "and", "all", "both", "each"})
    return plain and word_at(sentence, again.i + 1) not in ("all", "both", ",", "and", "or")


def reads_as_logic(word: str, verb: Token, main: Token) -> bool:
    """Whether "while" or "since" before the verb's clause would concede or explain, and could not tell a time."""
    tensed = finite(verb)
    if tensed is None or tensed.tag == "VBD" or verb.tag in ("VBG", "VBN") or verb.lemma not in listed("state"):
        return False
    if word == "since":
        return not any(child.dep == "aux" and child.lemma == "have" for child in main.children)
    quality = verb.child("acomp")
    judges = quality is not None and quality.lower in listed("quality") | listed("verdict")
    return judges or tensed.lower in ("may", "might") or verb.lemma in ("seem", "appear", "agree", "understand")


def is_framed(sentence: Sentence, verb: Token) -> bool:
    """Whether the sentence opens with a frame, such as "On paper", that a new sentence would fall outside."""
    doer = subject(verb)
    opening = sentence.tokens[: first_of(doer).i] if doer else ()
    found = opening_connective(sentence, 0)
    return bool(opening) and not (found and found[1].i == len(opening))


def _split_title(opening: str) -> str:
    """`opening` is what the second sentence gains at its start, if anything."""
    words = opening.strip("., ")
    return f"Split the sentence, and go on with “{words}”" if words else "Split the sentence"


def split(focus: Token, left: Token, end: int, opening: str) -> Iterator[Proposal]:
    """Ends the sentence after `left`, and puts `opening` in place of all from there to `end`."""
    if not left.text.endswith("."):  # "Ph.D."
        yield proposal("long sentences", focus, Edit(left.end, end, f". {opening}"), title=_split_title(opening))
