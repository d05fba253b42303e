"""Where a phrase of time, place, cause or source stands."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.order.moving import (
    clause_after,
    clause_before,
    is_one_clause,
    to_end,
    to_front,
    would_point_ahead,
)
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    STRONG_MARKS,
    Words,
    count_finite,
    finite,
    first_of,
    has,
    is_negative,
    last_of,
    phrase,
    points_back,
    statement,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "phrase order"
_LONGEST_MOVED = 12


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
    causal = text_of(sentence, words[:2]).lower() in ("because of", "due to")
    if causal or opener in ("during", "despite", "throughout"):
        return len(words) > 1
    if opener in ("after", "before"):
        return len(words) > 2
    if opener == "in" and words[-1].lemma in ("case", "situation", "instance", "circumstance"):
        return words[1].lower in ("this", "these", "that", "some", "most", "many", "such", "both")
    return (
        opener in ("in", "on", "at", "over", "since", "last", "next", "this")
        or words[-1].lower in ("ago", "yesterday", "today", "tomorrow")
    ) and _is_time(words)


def _is_setting(words: Words) -> bool:
    """Whether an opening phrase names a place, a work or a means: "in the second study", "by asking"."""
    noun = words[0].child("pobj")
    if words[0].lower == "by":
        return len(words) > 2 and words[1].tag == "VBG"
    if noun is None or words[0].lower not in ("in", "at", "within", "under", "on", "across", "through"):
        return False
    return noun.lemma.lower() in listed("container") | listed("under discussion") | listed("place") | listed(
        "part of a work"
    ) or (noun.pos == "PROPN" and words[0].lower in ("in", "at"))


def _could_absorb(rest: Words, main: Token, moved: Words) -> bool:
    """Whether a phrase after these words could be read as part of the last of them: "up from 5 in 2019"."""
    tail = rest[main.i - rest[0].i + 1 :]
    if has(tail, listed("comparing") | {moved[0].lower}):
        return True
    if main.lemma == "be" and not main.child("acomp") and not main.child("expl"):
        return True
    # In "paid for the spill in 2019", the year may be the spill's.
    if _is_time(moved) and rest[-1].dep == "pobj" and rest[-1].pos == "NOUN":
        return True
    prepositions = sum(word.pos == "ADP" and word.lower != "of" for word in tail)
    return prepositions > 1 or len(tail) > 10 or any(word.lemma.lower() in listed("time") for word in tail)


@at_deps("prep", "npadvmod", "advmod")
def opening_phrase(sentence: Sentence, head: Token) -> Iterator[Proposal]:
    """ "In 2019, sales rose" becomes "Sales rose in 2019"; so too for places, means and sources."""
    main = head.head
    if main.dep != "ROOT" or first_of(head).i != 0 or main is not statement(sentence):
        return
    words = phrase(sentence, head)
    rest = clause_after(sentence, words, main)
    if not rest or len(words) > _LONGEST_MOVED or has(words, MARKS) or count_finite(words) or is_negative(words):
        return
    if word_at(sentence, len(words)) != "," and rest[0].tag not in ("PRP", "EX", "DT", "PRP$") and not _is_time(words):
        return
    if would_point_ahead(rest, words) and not _is_time(words):
        return
    if (
        words[0].lower == "according"
        or text_of(sentence, words).lower() in listed("stance")
        or (words[0].lower in ("despite", "regardless") and len(words) > 1 and not is_negative(rest))
    ):
        if not has(rest, STRONG_MARKS | {"but", ","}) and count_finite(rest) == 1:
            yield from to_end(sentence, _FAMILY, words, rest, ", ")
        return
    if not (_sets_scene(sentence, words) or _is_setting(words)) or not is_one_clause(rest, main) or is_negative(rest):
        return
    # "In three years" looks back at the front, and ahead at the end.
    if words[0].lower == "by" and main.lemma == "be":
        return
    if words[0].lower == "in" and words[1].tag == "CD" and (len(words) > 2):
        return
    if not _could_absorb(rest, main, words) and not has(rest, ("also", "too", "even")):
        yield from to_end(sentence, _FAMILY, words, rest)


@at_deps("prep", "npadvmod", "advmod")
def closing_phrase(sentence: Sentence, head: Token) -> Iterator[Proposal]:
    """ "Sales rose in 2019" becomes "In 2019, sales rose"; so too for causes, means and sources."""
    main = head.head
    if main.dep != "ROOT" or last_of(head).i != len(sentence.tokens) - 2 or main is not statement(sentence):
        return
    words = phrase(sentence, head)
    rest = clause_before(sentence, words, main)
    if not rest or len(words) > _LONGEST_MOVED or has(words, MARKS) or count_finite(words) or points_back(words[1:]):
        return
    if words[0].lower == "according" and word_at(sentence, words[0].i - 1) == ",":
        yield from to_front(sentence, _FAMILY, words, rest)
        return
    if not _sets_scene(sentence, words) or not is_one_clause(rest, main) or is_negative(rest):
        return
    if rest[-1].tag in ("RB", "RBR", "IN", "CC") or main.lemma in listed("needs time"):
        return
    if _could_absorb(rest, main, words) or f"{main.lemma} {words[0].lower}" in listed("no time phrase"):
        return
    # In "an example can be seen in the town during the war", the war is the example's time.
    tensed = finite(main)
    if tensed and tensed.tag != "VBD" and tensed.lower != "will" and rest[-1].dep == "pobj":
        return
    if words[-1].lower not in ("time", "past", "future", "moment") and not (
        words[0].lower == "due" and rest[-1].pos == "NOUN"
    ):
        yield from to_front(sentence, _FAMILY, words, rest)


PATTERNS = (opening_phrase, closing_phrase)
