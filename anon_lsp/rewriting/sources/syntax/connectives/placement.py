"""Words that tie a sentence to the one before: which is used, and where it stands."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.connectives.places import places
from anon_lsp.rewriting.sources.syntax.editing import drop, lowered, proposal, raised, respelled, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import (
    LONGEST,
    NOTHING,
    Connective,
    as_opening,
    connectives,
    fuses,
    has_trait,
    is_new,
    opening_connective,
)
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    STRONG_MARKS,
    Words,
    count_finite,
    finite,
    first_of,
    follows_comma,
    has,
    is_beside_verb,
    is_negative,
    is_one_clause,
    is_spliced,
    statement,
    subject,
    subject_start,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "connectives"


def _opens_whole_clause(sentence: Sentence, verb: Token, connective: Connective, start: Token) -> bool:
    """Whether the connective stands alone before the clause that begins at `start`."""
    if start.pos in ("PUNCT", "CCONJ") or opening_connective(sentence, start.i):
        return False
    # "But, as she knew, ..." has a comma that belongs to what follows.
    interrupted = follows_comma(sentence, start) and (subject_start(verb) is not start or is_spliced(verb))
    if "tight" in connective.traits and (interrupted or start.lower in listed("after a conjunction")):
        return False
    # "But a house all the same" is no clause.
    return connective.words not in ("but", "yet") or bool(subject(verb) and finite(verb))


def _can_replace(sentence: Sentence, old: str, new: str, start: Token) -> bool:
    # "That is why" takes a whole statement, and leaves out a second clause.
    plain = sentence.tokens[-1].text == "." and not has(sentence.tokens[start.i :], STRONG_MARKS | {"but", "because"})
    # "On the other hand, it is cheap" weighs one thing, where a contrast needs two.
    lacks_second = "contrast" in new and "contrast" not in old and start.pos == "PRON"
    return is_new(sentence, new, start.i) and (plain or "why" not in new + old) and not lacks_second


def _can_open(words: str, start: Token) -> bool:
    return not has_trait(words, "inside") and not fuses(as_opening(words), start)


@at_deps("ROOT")
def opening(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """An opening connective gives way to one of like sense, moves into the clause or, if it only adds, goes."""
    found = opening_connective(sentence, 0)
    if not (
        found and sentence.text[0].isupper() and sentence.words >= 5 and _opens_whole_clause(sentence, verb, *found)
    ):
        return
    connective, start = found
    focus, spelling = sentence.tokens[: start.i - follows_comma(sentence, start)], raised(start)
    for words in (connective.words, *connective.alternatives):
        if words == NOTHING:
            if spelling:
                yield proposal(_FAMILY, focus, respelled(start, "", spelling, 0), title=f"Drop “{connective.words}”")
            continue
        if words != connective.words:
            if not _can_replace(sentence, connective.words, words, start):
                continue
            if _can_open(words, start):
                yield proposal(_FAMILY, focus, Edit(0, start.start, capitalised(as_opening(words))))
        # To be moved and changed at once reads as spun, unless the new word is as much at home inside.
        if spelling and statement(sentence) and words in (connective.words, "however", "also"):
            for edit, place in places(sentence, verb, sentence.tokens[start.i : -1], words):
                yield proposal(_FAMILY, focus, respelled(start, "", spelling, 0), edit, title=f"Put “{words}” {place}")


def _fronted(sentence: Sentence, focus: Words, removal: Edit, connective: Connective) -> Iterator[Proposal]:
    first = sentence.tokens[0]
    if opening_connective(sentence, 0) or first.tag in ("CC", "RB", "UH") or not (spelling := lowered(sentence, first)):
        return
    for words in (connective.words, *connective.alternatives):
        if words == NOTHING or has_trait(words, "inside") or fuses(as_opening(words), first):
            continue
        if words == connective.words or is_new(sentence, words):
            edit = respelled(first, capitalised(as_opening(words)), spelling)
            yield proposal(_FAMILY, focus, edit, removal, title=f"Open with “{capitalised(words)}” instead")


def _removal(sentence: Sentence, verb: Token, comma: Token, end: Token, connective: Connective) -> Edit | None:
    """Takes out a connective that lies between two marks, if it surely speaks of the main clause."""
    tensed, left = finite(verb), sentence.tokens[: comma.i]
    if tensed is None or is_spliced(verb) or has(left, MARKS):
        return None
    if end.text == ".":
        one_clause = not any(token.dep in ("conj", "advcl", "ccomp") for token in left)
        return Edit(comma.start, end.start, "") if one_clause and "final" in connective.traits else None
    if end.i + 1 == tensed.i or (comma.i - 1 == tensed.i and tensed.pos == "AUX"):
        return Edit(comma.start, end.end, "")
    start = subject_start(verb)
    return Edit(comma.start, end.start, "") if start and start.i == end.i + 1 else None


@at_words(",")
def aside(sentence: Sentence, comma: Token) -> Iterator[Proposal]:
    """A connective set off by commas after the subject, or at the end, moves to the front or inside."""
    tokens = sentence.tokens
    end = next((t for t in tokens[comma.i + 2 : comma.i + LONGEST] if t.text in (",", ".")), None)
    connective = connectives().get(sentence.text[comma.end + 1 : end.start]) if end else None
    if end is None or connective is None or "aside" not in connective.traits or not (verb := statement(sentence)):
        return
    if (removal := _removal(sentence, verb, comma, end, connective)) is None:
        return
    focus = tokens[comma.i + 1 : end.i]
    yield from _fronted(sentence, focus, removal, connective)
    if end.text == ".":
        for words in (connective.words, *connective.alternatives):
            for edit, place in places(sentence, verb, tokens[: comma.i], words):
                yield proposal(_FAMILY, focus, edit, removal, title=f"Put “{words}” {place}")


def _is_connective_here(sentence: Sentence, adverb: Token, doer: Token) -> bool:
    """Not so in "thus far", "instead of" and "is however small"."""
    left = sentence.tokens[: adverb.i]
    if not is_beside_verb(adverb, doer) or has(left[first_of(doer).i :], MARKS) or is_negative(left):
        return False
    no_matter = adverb.lower == "however" and tag_at(sentence, adverb.i + 1) in ("RB", "JJ") and doer.lower != "it"
    return not no_matter and word_at(sentence, adverb.i + 1) not in (",", "far", "of")


def _sets_scene(opener: Words) -> bool:
    return opener[0].pos == "ADP" and len(opener) < 8 and not (has(opener, listed("adding")) or count_finite(opener))


def _without_also(sentence: Sentence, also: Token, doer: Token) -> Iterator[Proposal]:
    verb, tokens = also.head, sentence.tokens
    # With the same subject as before, the word only adds.
    same = first_of(doer).i == 0 and doer.lower in ("he", "she", "it", "they") and verb.lemma not in listed("state")
    if same and not has(tokens, listed("answers also")) and not verb.child("auxpass"):
        yield proposal(_FAMILY, also, drop(sentence, also), title="Drop “also”")
    rest = tokens[verb.i : -1]
    if (
        is_one_clause(rest, verb)
        and len(rest) < 12
        and rest[-1].pos in ("NOUN", "ADJ", "PRON")
        and not has(rest, ("as", "too"))
    ):
        for words in ("as well", "too"):
            edits = drop(sentence, also), swap(tokens[-1], f" {words}.")
            yield proposal(_FAMILY, also, *edits, title=f"End with “{words}” instead")


@at_words("also", "therefore", "thus", "consequently", "nevertheless", "nonetheless", "likewise", "instead", "however")
def before_verb(sentence: Sentence, adverb: Token) -> Iterator[Proposal]:
    """A connective beside the main verb moves to the front; "also" may go, or become a closing "too" or "as well"."""
    verb = adverb.head
    if verb is not statement(sentence) or is_spliced(verb) or (doer := subject(verb)) is None:
        return
    if not _is_connective_here(sentence, adverb, doer):
        return
    opener = sentence.tokens[: min(adverb.i, first_of(doer).i)]
    # At the front, "also" would add the whole sentence, where it may have added one word.
    if adverb.lower != "also" and (not opener or _sets_scene(opener)) and tag_at(sentence, adverb.i - 1) != "RB":
        yield from _fronted(sentence, (adverb,), drop(sentence, adverb), connectives()[adverb.lower])
    if adverb.lower == "also":
        yield from _without_also(sentence, adverb, doer)


PATTERNS = (opening, aside, before_verb)
