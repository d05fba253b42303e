"""Makes one sentence of two."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.connectives import opening_connective
from anon_lsp.edits.syntax.editing import lowered, respelled
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    count_finite,
    finite,
    first_of,
    has,
    is_negative,
    is_spliced,
    reaches_on,
    statement,
    subject,
    word_at,
)
from anon_lsp.edits.wording import Casing, casing
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_JOINED = 45
_LONGEST_WITH_AND = 34
_LINKS = {
    "but": (", but ",),
    "yet": (", yet ", ", but "),
    "however": (", but ", "; however, "),
    "nevertheless": (", yet ", "; nevertheless, "),
    "and": (", and ",),
    "also": (", and ",),
    "in addition": (", and ",),
    "additionally": (", and ",),
    "furthermore": (", and ",),
    "moreover": (", and ",),
    "so": (", so ",),
    "therefore": (", so ", "; therefore, "),
    "thus": (", so ", "; thus, "),
    "hence": (", so ",),
    "consequently": (", so ",),
    "as a result": (", so ", ", and as a result "),
    "for example": ("; for example, ",),
    "for instance": ("; for instance, ",),
    "instead": ("; instead, ",),
    "in fact": ("; in fact, ",),
    "otherwise": ("; otherwise, ",),
}


def _is_single(sentence: Sentence, verb: Token) -> bool:
    """Whether the sentence is one main clause, so that another can be added to it."""
    joined = any(child.dep == "conj" and subject(child) for child in verb.children)
    return not joined and not is_spliced(verb) and not has(sentence.tokens, ("but", "so", "yet"))


def _links(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[tuple[str, Token]]:
    """Each text that could join the two, with the word of the second that it would lead to."""
    tokens = second.tokens
    # A conjunction would draw the second sentence into a report or a condition in the first.
    open_ended = reaches_on(first.tokens) or not _is_single(first, verb) or is_spliced(next_verb)
    if found := opening_connective(second, 0):
        connective, start = found
        for link in _LINKS.get(connective.words, ()):
            fits = link[0] == ";" or not (open_ended or has(tokens[start.i :], (link.split()[1], "but")))
            if (
                fits
                and start.pos != "PUNCT"
                and not (link == ", so " and has(tokens, ("can", "could", "would")))
            ):
                yield link, start
        return
    doer, earlier = subject(next_verb), subject(verb)
    if doer is None or earlier is None or first_of(doer).i != 0 or is_spliced(next_verb) or is_spliced(verb):
        return
    same_subject = doer.lower == earlier.lower and doer.lower in SUBJECT_PRONOUNS
    if not same_subject and tokens[0].lower not in listed("anaphor"):
        return
    yield "; ", tokens[0]
    if open_ended or not _is_single(second, next_verb) or first.words + second.words > _LONGEST_WITH_AND:
        return
    if (
        doer.lower in ("this", "that")
        and next_verb.lemma in listed("consequence")
        and not has(first.tokens, ("which",))
    ):
        yield ", which ", tokens[1]
    # "It is not A. It is B" and "This is because" explain what went before: they add nothing to it.
    explains = is_negative(first.tokens) or has(
        tokens, ("because", "just", "simply", "however", "though", "instead")
    )
    if explains or has(first.tokens[-6:] + tokens, ("and",)) or verb.child("conj"):
        return
    yield ", and ", tokens[0]
    tensed, next_tensed = finite(verb), finite(next_verb)
    if same_subject and doer.lower != "it" and tensed and next_tensed and tensed.tag == next_tensed.tag:
        simple = count_finite(first.tokens) == 1 and not has(first.tokens[verb.i : -1], MARKS)
        if simple and tokens[0].end < tokens[1].start and word_at(second, 1) not in ("all", "both", ","):
            yield " and ", tokens[1]


def join_sentences(first: Sentence, second: Sentence) -> Iterator[Rewrite]:
    """Two neighbouring statements become one, with a conjunction, a semicolon or "which"."""
    if first.words + second.words > _LONGEST_JOINED or min(first.words, second.words) < 4:
        return
    if not (verb := statement(first)) or not (next_verb := statement(second)):
        return
    if has(first.tokens + second.tokens, STRONG_MARKS) or {casing(first), casing(second)} != {
        Casing.SENTENCE
    }:
        return
    last, stop = first.tokens[-2:]
    # The stop may belong to an abbreviation, or close a quotation.
    if (
        last.end != stop.start
        or not (last.text[-1].isalnum() or last.text in (")", "%"))
        or last.lower in listed("abbreviation")
    ):
        return
    shift = len(first.text) + 1
    for link, start in _links(first, verb, second, next_verb):
        spelling = lowered(second, start) if start.i == 0 else start.text
        if spelling is not None:
            edit = respelled(start, link, spelling, stop.start - shift).shifted(shift)
            title = f'Join the sentences with "{link.strip()}"'
            yield Rewrite("short sentences", Span(last.start, stop.end), (edit,), title)
