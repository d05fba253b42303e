"""Where a clause of time, reason, contrast or condition stands."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.order.moving import (
    clause_after,
    clause_before,
    is_one_clause,
    keeps_reference,
    to_end,
    to_front,
    would_point_ahead,
)
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    STRONG_MARKS,
    count_finite,
    has,
    has_tag,
    is_clause,
    is_negative,
    is_purpose,
    phrase,
    points_back,
    statement,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.rewriting.sources.syntax.sentences.joints import reads_as_logic
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "clause order"
_LONGEST_MOVED = 20
_CONTRAST = ("although", "though", "whereas", "even")
_TIME_OR_CONDITION = ("if", "when", "whenever", "unless", "once", "after", "before", "until")


@at_deps("advcl")
def opening_clause(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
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
    if would_point_ahead(rest, clause):
        return
    if opener in _CONTRAST and is_clause(verb) and not has(rest, (",", "but", "still", "also", *_CONTRAST)):
        if count_finite(rest) == 1:
            yield from to_end(sentence, _FAMILY, clause, rest, ", ")
    elif has(rest, ("even", "also", "too", "still")):
        return
    elif opener in ("if", "unless") and is_clause(verb):
        if count_finite(rest) == 1 and not has(rest, MARKS) and not main.child("conj") and len(rest) < 20:
            yield from to_end(sentence, _FAMILY, clause, rest)
    elif is_negative(rest) or not is_one_clause(rest, main):
        return
    elif opener in (*_TIME_OR_CONDITION, "because") and is_clause(verb):
        yield from to_end(sentence, _FAMILY, clause, rest)
    elif opener in ("since", "as") and is_clause(verb) and reads_as_logic("since", verb, main):
        yield from to_end(sentence, _FAMILY, clause, rest, ", ")
    elif opener == "to" and is_purpose(verb) and main.lemma != "be" and len(clause) > 3:
        yield from to_end(sentence, _FAMILY, clause, rest, " in order ")


@at_deps("advcl")
def closing_clause(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "B if A" becomes "If A, B"; so too for times, reasons and contrasts."""
    main = verb.head
    if verb.i < main.i or main is not statement(sentence) or not is_clause(verb):
        return
    clause = phrase(sentence, verb)
    rest, opener = clause_before(sentence, clause, main), clause[0].lower
    if not rest or not 3 < len(clause) <= _LONGEST_MOVED or has(clause, MARKS) or not is_one_clause(rest, main):
        return
    if opener not in (*_TIME_OR_CONDITION, "because", "although", "even"):
        return
    # In "sat down and read until dark", only the second verb lasts so long.
    if opener in _TIME_OR_CONDITION and (main.child("conj") or (opener == "until" and has(rest, ("and",)))):
        return
    # After a comma, "when" and "until" go on with the story.
    if opener in _TIME_OR_CONDITION and word_at(sentence, clause[0].i - 1) == "," and opener not in ("if", "unless"):
        return
    if opener == "even" and clause[1].pos == "ADV":
        return
    if any(word.lower in listed("anaphor") and word.lower != rest[0].lower for word in clause) and not keeps_reference(
        clause, rest, main
    ):
        return
    if points_back(rest[:1]) and rest[0].tag != "PRP":
        return
    # "It is because ...", "it would be good if ...", "only when ...": the clause completes the verb.
    completes = rest[-1] is main or rest[-1].tag in ("RB", "IN", "CC") or rest[0].lower in ("it", "this", "that")
    completes = completes or rest[-1].lemma in listed("time") or (clause[1].lower == "the" and has_tag(rest, ("NNP",)))
    if completes or main.lemma in listed("takes if") or has(rest, ("also", "too", "just", "even", "this")):
        return
    if verb.child("conj") and count_finite(clause) > 1:
        return
    if not is_negative(rest) or (opener in ("if", "unless", "although") and not has(rest, ("only",))):
        yield from to_front(sentence, _FAMILY, clause, rest)


PATTERNS = (opening_clause, closing_clause)
