"""Relative clauses in full, and cut down to a participle or phrase."""

from collections.abc import Iterator

from anon_lsp.edits.inflection import inflect
from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import before, drop, rewrite, swap, swap_all
from anon_lsp.edits.syntax.grammar import (
    COMMON_NOUNS,
    FINITE,
    MARKS,
    Words,
    be_for,
    has,
    phrase,
    subject,
    tag_at,
    tense_around,
    word_at,
)
from anon_lsp.edits.syntax.nouns import is_person, is_thing, noun_chain
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_HABIT = "relative clauses"


def _is_closed(sentence: Sentence, clause: Words) -> bool:
    """Whether the clause lies between a subject and its verb, where a participle can belong to nothing else."""
    return word_at(sentence, clause[-1].i + 1) == "," and tag_at(sentence, clause[-1].i + 2) in FINITE


@at_words("that", "which", "who")
def reduce_clause(sentence: Sentence, pronoun: Token) -> Iterator[Rewrite]:
    """ "The files that were kept there" becomes "the files kept there"."""
    verb = pronoun.head
    if verb.dep != "relcl" or subject(verb) is not pronoun or verb.child("conj"):
        return
    if pronoun.i + 3 >= len(sentence.tokens):
        return
    tensed, following = sentence.tokens[pronoun.i + 1 : pronoun.i + 3]
    noun, words = verb.head, phrase(sentence, verb)
    set_off = word_at(sentence, pronoun.i - 1) == ","
    if noun.i != pronoun.i - 1 - set_off or noun.pos not in ("NOUN", "PROPN") or words[-1].i - verb.i < 2:
        return
    if has(sentence.tokens[verb.i : words[-1].i + 2], ("and", "but", "or")) or (noun.dep == "attr" and not set_off):
        return
    if tensed.lower in ("is", "are", "was", "were"):
        if following is verb and verb.tag in ("VBN", "VBG"):
            # "The horse raced past the barn fell": a bare participle can pass for the main verb.
            fits = (
                (not set_off or (verb.tag == "VBN" and _is_closed(sentence, words)))
                and tag_at(sentence, verb.i + 1) in ("IN", "TO")
                and verb.lemma not in ("go", "suppose")
            )
        elif following.lower in ("a", "an") and verb is tensed:
            fits = set_off and noun.pos == "PROPN" and tensed.lower == "is"
        else:
            fits = verb is tensed and not set_off and following.lower in listed("postpositive") and tensed.tag != "VBD"
        if fits and noun.dep != "ROOT":
            title = f"Drop “{pronoun.lower} {tensed.lower}”"
            yield rewrite(_HABIT, (pronoun, tensed), drop(sentence, pronoun, tensed), title=title)
    elif tensed is verb and verb.tag in ("VBZ", "VBP") and verb.lemma in listed("describing") and not set_off:
        yield rewrite(_HABIT, (pronoun, verb), swap_all((pronoun, verb), inflect(verb.lemma, "VBG")))


@at_deps("acl")
def expand_clause(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "The files stored there" becomes "the files that are stored there"."""
    noun = verb.head
    if verb.i != noun.i + 1 or noun.tag not in COMMON_NOUNS or verb.tag not in ("VBN", "VBG") or verb.child("conj"):
        return
    # After "of" or "and", the participle may belong to an earlier noun, of another number.
    nouns = list(noun_chain(noun))
    if len({n.tag for n in nouns}) > 1 or noun.dep == "conj" or noun.lower in listed("either number"):
        return
    if noun.head.lower in ("with", "without") or noun.head.lemma in listed("object and participle"):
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
        and word_at(sentence, verb.i + 1) == "by"
        and noun.child("det") is not None
        and verb.lower not in ("followed", "accompanied", "led")
    )
    if verb.tag == "VBN" and (told or verb.lower in listed("lasting participle")):
        be = be_for(tense, noun)
        yield rewrite(_HABIT, verb, before(verb, f"{pronoun} {be} "), title=f"Add “{pronoun} {be}”")
    elif verb.tag == "VBG" and verb.lemma in listed("describing"):
        # "Left it out of their plans indicating neglect" comments on the whole clause.
        if noun.dep == "pobj" and verb.lemma in ("indicate", "suggest", "show", "imply", "mean", "reflect"):
            return
        if has(noun.children, ("proposed", "planned", "future")):  # it does nothing yet
            return
        tensed = inflect(verb.lemma, "VBD" if tense == "past" else "VBP" if plural else "VBZ")
        yield rewrite(_HABIT, verb, swap(verb, f"{pronoun} {tensed}"))


@at_deps("appos")
def expand_apposition(sentence: Sentence, noun: Token) -> Iterator[Rewrite]:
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
        yield rewrite(_HABIT, words, before(words[0], f"{lead} "), title=f"Add “{lead}”")


PATTERNS = (reduce_clause, expand_clause, expand_apposition)
