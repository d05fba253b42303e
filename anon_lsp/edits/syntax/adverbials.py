"""Where a clause or phrase of time, place, reason or condition stands."""

from collections.abc import Iterator

from anon_lsp.edits.inflection import inflect
from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import before, drop, rewrite, swap, swap_all
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    NOUNS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    finite,
    first_of,
    has,
    has_tag,
    is_clause,
    is_negative,
    last_of,
    phrase,
    points_back,
    statement,
    subject,
    text_of,
    word_at,
)
from anon_lsp.edits.syntax.moving import clause_after, clause_before, to_end, to_front
from anon_lsp.edits.syntax.nouns import is_thing
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_CLAUSES = "clause order"
_PHRASES = "phrase order"
_LONGEST_MOVED = 20
_LONGEST_PHRASE = 12
_CONTRAST = ("although", "though", "whereas", "even")
_TIME_OR_CONDITION = ("if", "when", "whenever", "unless", "once", "after", "before", "until")
_THIRD_PERSON = ("he", "she", "it", "they", "him", "her", "them", "his", "its", "their", "this", "these", "so")


def _is_one_clause(words: Words, verb: Token) -> bool:
    """Whether words put after these could belong to no verb but this one."""
    later = words[verb.i - words[0].i + 1 :]
    return not has(words, MARKS) and not any(
        token.pos in ("VERB", "AUX") and token.dep not in ("amod", "compound") and not _completes(token, verb)
        for token in later
    )


def _completes(token: Token, verb: Token) -> bool:
    """Whether the token is part of the infinitive in "has to go", which makes one verb with what precedes it."""
    infinitive = token.head if token.dep in ("aux", "auxpass") else token
    governor = infinitive.head
    return infinitive.dep == "xcomp" and verb in (governor, governor.head) and governor.lemma in listed("helping")


def _would_point_ahead(rest: Words, moved: Words) -> bool:
    """Whether a pronoun among the rest may stand for a noun that is to be moved behind it."""
    nouns = [word for word in moved if word.tag in NOUNS]
    pronouns = {word.lower for word in rest} - {word.lower for word in moved}
    if pronouns & {"he", "she", "him", "her", "his"} and not all(map(is_thing, nouns)):
        return True
    if pronouns & {"they", "them", "their", "these"} and any(
        word.tag.endswith("S") or not is_thing(word) for word in nouns
    ):
        return True
    return bool(pronouns & {"it", "its", "this", "so", "one", "such"} and nouns)


def _is_purpose(sentence: Sentence, verb: Token) -> bool:
    to = verb.child("aux")
    return verb.tag == "VB" and to is not None and to.lower == "to" and verb.lemma not in listed("speech aside")


@at_deps("advcl")
def opening_clause(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "If A, B" becomes "B if A"; so too for times, reasons, contrasts and purposes."""
    main = verb.head
    if verb.i > main.i or main is not statement(sentence):
        return
    clause = phrase(sentence, verb)
    rest, opener = clause_after(sentence, clause, main), clause[0].lower
    if rest is None or len(clause) > _LONGEST_MOVED or has(clause, MARKS) or has(rest, STRONG_MARKS | {"then"}):
        return
    if word_at(sentence, clause[-1].i + 1) != "," and rest[0].tag not in ("PRP", "EX"):
        return
    # "When the auditor came, she left" must not become "She left when the auditor came".
    if _would_point_ahead(rest, clause):
        return
    if opener in _CONTRAST and is_clause(verb) and not has(rest, (",", "but", "still", *_CONTRAST)):
        if count_finite(rest) == 1:
            yield from to_end(sentence, _CLAUSES, clause, rest, ", ")
    elif has(rest, ("even", "also", "too", "still")):
        return
    elif opener in ("if", "unless") and is_clause(verb):
        if count_finite(rest) == 1 and not has(rest, MARKS) and not main.child("conj") and len(rest) < 20:
            yield from to_end(sentence, _CLAUSES, clause, rest)
    elif is_negative(rest) or not _is_one_clause(rest, main):
        return
    elif opener in (*_TIME_OR_CONDITION, "because") and is_clause(verb):
        yield from to_end(sentence, _CLAUSES, clause, rest)
    elif opener in ("since", "as") and is_clause(verb) and verb.lemma in listed("state"):
        yield from to_end(sentence, _CLAUSES, clause, rest, ", ")
    elif opener == "to" and _is_purpose(sentence, verb) and main.lemma != "be" and len(clause) > 3:
        yield from to_end(sentence, _CLAUSES, clause, rest, " in order ")


@at_deps("advcl")
def closing_clause(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "B if A" becomes "If A, B"; so too for times, reasons and contrasts."""
    main = verb.head
    if verb.i < main.i or main is not statement(sentence) or not is_clause(verb):
        return
    clause = phrase(sentence, verb)
    rest, opener = clause_before(sentence, clause, main), clause[0].lower
    if not rest or not 3 < len(clause) <= _LONGEST_MOVED or has(clause, MARKS) or not _is_one_clause(rest, main):
        return
    if opener not in (*_TIME_OR_CONDITION, "because", "although", "even") or (
        opener == "even" and clause[1].pos == "ADV"
    ):
        return
    if (
        any(word.lower in listed("anaphor") and word.lower != rest[0].lower for word in clause)
        or points_back(rest[:1])
        and rest[0].tag != "PRP"
    ):
        return
    # "It is because ...", "it would be good if ...", "only when ...": the clause completes the verb.
    completes = rest[-1] is main or rest[-1].tag in ("RB", "IN", "CC") or rest[0].lower in ("it", "this", "that")
    completes = completes or rest[-1].lemma in listed("time") or (clause[1].lower == "the" and has_tag(rest, ("NNP",)))
    if completes or main.lemma in listed("takes if") or has(rest, ("also", "too", "just", "even")):
        return
    if verb.child("conj") and count_finite(clause) > 1:
        return
    if not is_negative(rest) or (opener in ("if", "unless", "although") and not has(rest, ("only",))):
        yield from to_front(sentence, _CLAUSES, clause, rest)


def _is_time(words: Words) -> bool:
    """Whether the phrase is a date or period and nothing more: "in 2019", "last week", "on Monday"."""
    last = words[-1]
    is_year = len(last.text) == 4 and last.text.isdigit() and last.text[:2] in ("17", "18", "19", "20")
    if is_year:
        return len(words) > 1 and (len(words) == 2 or words[-2].lower in listed("time") | {"early", "late"})
    if last.lemma.lower() not in listed("time") and last.lower != "ago":
        return False
    return not any(word.pos in ("ADP", "CCONJ", "VERB") for word in words[1:])


def _sets_scene(sentence: Sentence, words: Words) -> bool:
    """Whether the phrase says of the whole clause when, why or in what case, wherever it stands."""
    opener = words[0].lower
    if opener in ("during", "despite", "throughout") or text_of(sentence, words[:2]).lower() in (
        "because of",
        "due to",
    ):
        return len(words) > 1
    if opener in ("after", "before"):
        return len(words) > 2
    if opener == "in" and words[-1].lemma in ("case", "situation", "instance", "circumstance"):
        return words[1].lower in ("this", "these", "that", "some", "most", "many", "such", "both")
    return (
        opener in ("in", "on", "at", "over", "since", "last", "next", "this")
        or words[-1].lower in ("ago", "yesterday", "today", "tomorrow")
    ) and _is_time(words)


@at_deps("prep", "npadvmod", "advmod")
def opening_phrase(sentence: Sentence, head: Token) -> Iterator[Rewrite]:
    """ "In 2019, sales rose" becomes "Sales rose in 2019"; so too for places, means and sources."""
    main = head.head
    if main.dep != "ROOT" or first_of(head).i != 0 or main is not statement(sentence):
        return
    words = phrase(sentence, head)
    rest = clause_after(sentence, words, main)
    if not rest or len(words) > _LONGEST_PHRASE or has(words, MARKS) or count_finite(words) or is_negative(words):
        return
    if _would_point_ahead(rest, words) and not _is_time(words):
        return
    if words[0].lower == "according" or text_of(sentence, words).lower() in listed("stance"):
        if not has(rest, STRONG_MARKS | {"but", ","}) and count_finite(rest) == 1:
            yield from to_end(sentence, _PHRASES, words, rest, ", ")
        return
    if not (_sets_scene(sentence, words) or _is_setting(words)) or not _is_one_clause(rest, main) or is_negative(rest):
        return
    # "In three years" looks back at the front, and ahead at the end.
    if (words[0].lower == "by" and main.lemma == "be") or (
        words[0].lower == "in" and words[1].tag == "CD" and len(words) > 2
    ):
        return
    if not _could_absorb(rest, main, words) and not has(rest, ("also", "too", "even")):
        yield from to_end(sentence, _PHRASES, words, rest)


@at_deps("prep", "npadvmod", "advmod")
def closing_phrase(sentence: Sentence, head: Token) -> Iterator[Rewrite]:
    """ "Sales rose in 2019" becomes "In 2019, sales rose"; so too for causes, means and sources."""
    main = head.head
    if main.dep != "ROOT" or last_of(head).i != len(sentence.tokens) - 2 or main is not statement(sentence):
        return
    words = phrase(sentence, head)
    rest = clause_before(sentence, words, main)
    if (
        not rest
        or len(words) > _LONGEST_PHRASE
        or has(words, MARKS)
        or count_finite(words)
        or has(words[1:], _THIRD_PERSON)
    ):
        return
    if words[0].lower == "according" and word_at(sentence, words[0].i - 1) == ",":
        yield from to_front(sentence, _PHRASES, words, rest)
        return
    if not _sets_scene(sentence, words) or not _is_one_clause(rest, main) or is_negative(rest):
        return
    if (
        rest[-1].tag in ("RB", "RBR", "IN", "CC")
        or main.lemma in listed("needs time")
        or _could_absorb(rest, main, words)
    ):
        return
    if words[-1].lower != "time" and not (words[0].lower == "due" and rest[-1].pos == "NOUN"):
        yield from to_front(sentence, _PHRASES, words, rest)


def _is_setting(words: Words) -> bool:
    """Whether an opening phrase names a place, a work or a means: "in the second study", "by asking"."""
    noun = words[0].child("pobj")
    if words[0].lower == "by":
        return len(words) > 2 and words[1].tag == "VBG"
    if noun is None or words[0].lower not in ("in", "at", "within", "under", "on", "across", "through"):
        return False
    return noun.lemma.lower() in listed("container") | listed("under discussion") | listed("place") or (
        noun.pos == "PROPN" and words[0].lower in ("in", "at")
    )


def _could_absorb(rest: Words, main: Token, moved: Words) -> bool:
    """Whether a phrase after these words could be read as part of the last of them: "up from 5 in 2019"."""
    tail = rest[main.i - rest[0].i + 1 :]
    if has(
        tail, ("from", "than", "since", "until", "against", "versus", "before", "after", "like", "as", moved[0].lower)
    ):
        return True
    if main.lemma == "be" and not main.child("acomp") and not main.child("expl"):
        return True
    prepositions = sum(word.pos == "ADP" and word.lower != "of" for word in tail)
    return prepositions > 1 or len(tail) > 10 or any(word.lemma.lower() in listed("time") for word in tail)


@at_deps("advcl")
def purpose(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "To" becomes "in order to" where it plainly states a purpose."""
    main = verb.head
    if not _is_purpose(sentence, verb) or word_at(sentence, verb.i - 1) != "to" or has(sentence.tokens, ("order",)):
        return
    to, words = sentence.tokens[verb.i - 1], phrase(sentence, verb)
    if to.i == 0:
        if word_at(sentence, words[-1].i + 1) == "," and len(words) > 2 and verb.lemma != "be":
            yield rewrite("purposes", to, swap(to, "In order to"))
        return
    previous = sentence.tokens[to.i - 1]
    if (
        verb.i < main.i
        or verb.lemma not in listed("aim")
        or main.pos != "VERB"
        or main.lemma in listed("takes infinitive")
    ):
        return
    if previous.pos in ("NOUN", "PROPN", "ADV") and not has(
        sentence.tokens[main.i : to.i], listed("before infinitive")
    ):
        yield rewrite("purposes", to, before(to, "in order "))


@at_words("order")
def plain_purpose(sentence: Sentence, order: Token) -> Iterator[Rewrite]:
    """ "In order to" becomes "to"."""
    if (word_at(sentence, order.i - 1), word_at(sentence, order.i + 1)) != ("in", "to") or order.i + 2 >= len(
        sentence.tokens
    ):
        return
    words = sentence.tokens[order.i - 1 : order.i + 2]
    if sentence.tokens[order.i + 2].tag == "VB" and word_at(sentence, order.i - 2) not in (
        "is",
        "are",
        "be",
        "was",
        "were",
        "to",
    ):
        yield rewrite("purposes", words, swap_all(words, "To" if words[0].text == "In" else "to"))


@at_words("after", "before", "when", "while")
def shorten_clause(sentence: Sentence, mark: Token) -> Iterator[Rewrite]:
    """ "After we left, we ate" becomes "After leaving, we ate"."""
    verb = mark.head
    doer, main_doer = subject(verb), subject(verb.head)
    if verb.dep != "advcl" or doer is None or main_doer is None or doer.i != mark.i + 1 or verb.child("conj"):
        return
    if doer.lower != main_doer.lower or doer.lower not in SUBJECT_PRONOUNS - {"it"} or verb.lemma in listed("state"):
        return
    if word_at(sentence, mark.i - 1) in ("day", "days", "years", "long", "of", "from") or is_negative(
        phrase(sentence, verb)
    ):
        return
    if verb.tag == "VBG" and verb.i == doer.i + 2 and mark.lower in ("when", "while") and verb.lemma != "go":
        words = sentence.tokens[doer.i : verb.i]
        yield rewrite("verb forms", words, drop(sentence, *words))
    elif verb is finite(verb) and verb.i == doer.i + 1 and mark.lower in ("after", "before") and verb.lemma != "do":
        yield rewrite("verb forms", (doer, verb), swap_all((doer, verb), inflect(verb.lemma, "VBG")))


PATTERNS = (opening_clause, closing_clause, opening_phrase, closing_phrase, purpose, plain_purpose, shorten_clause)
