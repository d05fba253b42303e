"""Words that tie a sentence to the one before: which is used, and where it stands."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.editing import after, before, between, drop, lowered, raised, respelled, rewrite, swap
from anon_lsp.edits.syntax.grammar import (
    FINITE,
    MARKS,
    SUBJECT_PRONOUNS,
    Words,
    finite,
    first_of,
    has,
    is_negative,
    is_spliced,
    mid_position,
    phrase,
    statement,
    subject,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.edits.syntax.moving import is_one_clause
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_HABIT = "connectives"
_LONGEST = 5
_CONJUNCTIONS = ("and", "but", "yet", "so")
_NOTHING = "-"


class Connective(NamedTuple):
    words: str
    # "bare" where it is known without a comma; "mid" or "aside" for how it may stand within a clause.
    traits: frozenset[str]
    alternatives: tuple[str, ...]


@cache
def _connectives() -> dict[str, Connective]:
    return {
        words: Connective(words, frozenset(traits.split()), tuple(filter(None, others.split(", "))))
        for words, traits, others in lexicon_rows("syntax-connectives.tsv")
    }


def _is_connective_alone(word: Token, follows: Token) -> bool:
    """With no comma after it. Not so in "however we try", "yet another" and "but for the rain"."""
    if (word.lower, follows.lower) in (("yet", "another"), ("but", "for")):
        return False
    if word.lower == "however" and word.head.dep != "ROOT":
        return False
    return follows.tag in ("PRP", "EX", "DT", "PRP$") or word.lower in ("and", "but")


def opening_connective(sentence: Sentence, at: int) -> tuple[Connective, Token] | None:
    """The connective that opens a clause at that token, and the first token after it and its comma."""
    tokens = sentence.tokens
    for end in range(min(at + _LONGEST, len(tokens) - 2), at, -1):
        found = _connectives().get(sentence.text[tokens[at].start : tokens[end - 1].end].lower())
        if found and tokens[end].text == ",":
            return found, tokens[end + 1]
        if found and "bare" in found.traits and _is_connective_alone(tokens[at], tokens[end]):
            return found, tokens[end]
    return None


def fuses(link: str, start: Token) -> bool:
    """Whether the link's last word and the next would read as one phrase: "so many", "yet another"."""
    bare = link.lower().split()[-1:] in (["yet"], ["so"])
    return bare and (start.pos in ("ADJ", "ADV", "VERB") or start.lower in ("another", "that"))


def _as_opening(words: str) -> str:
    return words + (" " if words in _CONJUNCTIONS else ", ")


def _is_new(sentence: Sentence, words: str) -> bool:
    """Whether the sentence does without the connective so far: "But A, but B" is clumsy."""
    return not has(sentence.tokens, (words, "but") if words in ("yet", "however") else (words,))


def _within(sentence: Sentence, verb: Token, words: str) -> Edit | None:
    """Puts a connective after the subject or the auxiliary, if it can stand there."""
    traits, doer, tensed = _connectives()[words].traits, subject(verb), finite(verb)
    if doer is None or tensed is None or is_spliced(verb):
        return None
    doers = phrase(sentence, doer)
    if "mid" in traits and len(doers) < 7 and not is_negative(sentence.tokens[: verb.i + 2]):
        place = mid_position(sentence, verb)
        return before(place, f"{words} ") if place else None
    weighty = doer.lower not in SUBJECT_PRONOUNS and doer.dep != "expl" and not has(doers, MARKS)
    if "aside" in traits and weighty and len(doers) < 8 and doers[-1].end + 1 == tensed.start:
        return after(doers[-1], f", {words},")
    return None


@at_deps("ROOT")
def opening(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """An opening connective gives way to one of like sense, moves into the clause or, if it only adds, goes."""
    found = opening_connective(sentence, 0)
    if found is None or not sentence.text[0].isupper() or sentence.words < 5:
        return
    connective, start = found
    focus = sentence.tokens[: start.i - (word_at(sentence, start.i - 1) == ",")]
    if start.pos in ("PUNCT", "CCONJ") or opening_connective(sentence, start.i):
        return
    # "But, as she knew, ..." has a comma that belongs to what follows.
    interrupted = len(focus) < start.i or start.lower in ("then", "yet", "so", "yes", "no")
    if connective.words in _CONJUNCTIONS and interrupted:
        return
    doer, spelling = subject(verb), raised(start)
    for words in (connective.words, *connective.alternatives):
        if words == _NOTHING:
            if spelling:
                yield rewrite(_HABIT, focus, respelled(start, "", spelling, 0), title=f"Drop “{connective.words}”")
            continue
        if words != connective.words:
            if fuses(words, start) or not _is_new(sentence, words):
                continue
            yield rewrite(_HABIT, focus, Edit(0, start.start, capitalised(_as_opening(words))))
        if (
            spelling
            and doer
            and statement(sentence)
            and first_of(doer) is start
            and (edit := _within(sentence, verb, words))
        ):
            title = f"Put “{words}” inside the sentence"
            yield rewrite(_HABIT, focus, respelled(start, "", spelling, 0), edit, title=title)


@at_words(";")
def after_semicolon(sentence: Sentence, mark: Token) -> Iterator[Rewrite]:
    """The connective after a semicolon gives way to one of like sense."""
    found = opening_connective(sentence, mark.i + 1)
    if found is None or found[0].words in _CONJUNCTIONS or not sentence.tokens[mark.i + 1].text.islower():
        return
    connective, start = found
    focus = sentence.tokens[mark.i + 1 : start.i]
    for words in connective.alternatives:
        if words not in (*_CONJUNCTIONS, _NOTHING) and _is_new(sentence, words):
            yield rewrite(_HABIT, focus, Edit(focus[0].start, start.start, _as_opening(words)))


def _fronted(sentence: Sentence, focus: Words, removal: Edit, connective: Connective) -> Iterator[Rewrite]:
    first = sentence.tokens[0]
    if opening_connective(sentence, 0) or first.tag in ("CC", "RB", "UH") or not (spelling := lowered(sentence, first)):
        return
    for words in (connective.words, *connective.alternatives):
        if words in (_NOTHING, "though") or fuses(words, first):
            continue
        if words == connective.words or _is_new(sentence, words):
            edit = respelled(first, capitalised(_as_opening(words)), spelling)
            yield rewrite(_HABIT, focus, edit, removal, title=f"Open with “{capitalised(words)}” instead")


@at_words(",")
def aside(sentence: Sentence, comma: Token) -> Iterator[Rewrite]:
    """A connective set off by commas after the subject, or at the end, moves to the front."""
    tokens = sentence.tokens
    end = next((t for t in tokens[comma.i + 2 : comma.i + _LONGEST] if t.text in (",", ".")), None)
    connective = _connectives().get(sentence.text[comma.end + 1 : end.start]) if end else None
    if end is None or connective is None or "aside" not in connective.traits or not (verb := statement(sentence)):
        return
    doer, tensed, left = subject(verb), finite(verb), tokens[: comma.i]
    if doer is None or tensed is None or is_spliced(verb) or has(left, MARKS):
        return
    if end.text == ".":
        if sum(token.dep in ("conj", "advcl", "ccomp") for token in left) or "final" not in connective.traits:
            return
        removal = Edit(comma.start, end.start, "")
    elif end.i + 1 == tensed.i or (comma.i - 1 == tensed.i and tensed.pos == "AUX"):
        removal = Edit(comma.start, end.end, "")
    elif first_of(doer).i == end.i + 1:
        removal = Edit(comma.start, end.start, "")
    else:
        return
    yield from _fronted(sentence, tokens[comma.i + 1 : end.i], removal, connective)


@at_words("also", "therefore", "thus", "consequently", "nevertheless", "nonetheless", "likewise", "instead")
def before_verb(sentence: Sentence, adverb: Token) -> Iterator[Rewrite]:
    """A connective beside the main verb moves to the front; "also" may become a closing "too" or "as well"."""
    verb = adverb.head
    if verb is not statement(sentence) or is_spliced(verb) or (doer := subject(verb)) is None:
        return
    beside = doer.i < adverb.i < verb.i or (verb.lemma == "be" and adverb.i == verb.i + 1)
    left = sentence.tokens[: adverb.i]
    if not beside or has(left[first_of(doer).i :], MARKS) or is_negative(left):
        return
    if word_at(sentence, adverb.i + 1) in (",", "far", "of"):
        return
    if first_of(doer).i == 0 and tag_at(sentence, adverb.i - 1) != "RB":
        yield from _fronted(sentence, (adverb,), drop(sentence, adverb), _connectives()[adverb.lower])
    if adverb.lower == "also":
        rest, stop = sentence.tokens[verb.i : -1], sentence.tokens[-1]
        if (
            is_one_clause(rest, verb)
            and len(rest) < 12
            and rest[-1].pos in ("NOUN", "ADJ", "PRON")
            and not has(rest, ("as", "too"))
        ):
            for words in ("as well", "too"):
                yield rewrite(
                    _HABIT,
                    adverb,
                    drop(sentence, adverb),
                    swap(stop, f" {words}."),
                    title=f"End with “{words}” instead",
                )


@at_words("therefore", "fact", "course", "turn")
def commas_around_connective(sentence: Sentence, last: Token) -> Iterator[Rewrite]:
    """ "Is, therefore, void" or "is therefore void"; so too "in fact", "of course" and "in turn"."""
    words = sentence.tokens[max(last.i - (last.lower != "therefore"), 0) : last.i + 1]
    if words[0].i < 2 or text_of(sentence, words) not in ("therefore", "in fact", "of course", "in turn"):
        return
    set_off = word_at(sentence, words[0].i - 1) == ","
    if set_off != (word_at(sentence, last.i + 1) == ",") or last.i + 3 >= len(sentence.tokens):
        return
    previous, following = sentence.tokens[words[0].i - 1 - set_off], sentence.tokens[last.i + 1 + set_off]
    if previous.pos == "AUX" and previous.tag in FINITE and following.tag in ("VB", "VBN", "VBG", "JJ", "DT"):
        gap = " " if set_off else ", "
        edits = between(previous, words[0], gap), between(last, following, gap)
        yield rewrite("commas around asides", words, *edits, title="Remove the commas" if set_off else "Add commas")


PATTERNS = (opening, after_semicolon, aside, before_verb, commas_around_connective)
