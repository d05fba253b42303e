"""Makes one sentence of two."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.connectives import fuses, opening_connective
from anon_lsp.edits.syntax.editing import lowered, respelled
from anon_lsp.edits.syntax.grammar import (
    STRONG_MARKS,
    count_finite,
    finite,
    first_of,
    has,
    is_negative,
    is_spliced,
    last_of,
    points_back,
    reaches_on,
    statement,
    subject,
)
from anon_lsp.edits.syntax.joints import can_share_subject, is_framed
from anon_lsp.edits.wording import Casing, casing
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_JOINED = 50
_LONGEST_WITH_AND = 42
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


def _follows_on(first: Sentence, second: Sentence) -> bool:
    """Whether the second sentence opens on something that the first has named."""
    # A writer says "I" or "we" of everything, so those tie only sentences that open alike.
    named = {token.lemma.lower() for token in first.tokens if token.pos in ("NOUN", "PROPN")}
    named |= {token.lemma.lower() for token in first.tokens[:2] if token.tag == "PRP"}
    opening = second.tokens[: second.root.i if second.root else 0]
    return points_back(opening) or any(token.lemma.lower() in named for token in opening)


def _links(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[tuple[str, Token]]:
    """Each text that could join the two, with the word of the second that it would lead to."""
    tokens = second.tokens
    # A conjunction would draw the second sentence into a report or a condition in the first.
    open_ended = reaches_on(first.tokens) or not _is_single(first, verb) or is_spliced(next_verb)
    if found := opening_connective(second, 0):
        connective, start = found
        for link in _LINKS.get(connective.words, ()):
            fits = link[0] == ";" or not (open_ended or has(tokens[start.i :], (link.split()[1], "but")))
            purpose = link == ", so " and has(tokens, ("can", "could", "would"))
            if fits and start.pos != "PUNCT" and not purpose and not fuses(link, start):
                yield link, start
        return
    doer, earlier = subject(next_verb), subject(verb)
    if doer is None or earlier is None or is_spliced(next_verb) or is_spliced(verb):
        return
    if first_of(doer).i != 0 and (tokens[0].pos != "ADP" and tokens[0].lower not in ("if", "when")):
        return
    if _follows_on(first, second):
        yield "; ", tokens[0]
    elif not second.text.startswith(("The ", "I ", "We ", "You ")) or has(first.tokens, (",",)):
        return
    if open_ended or not _is_single(second, next_verb) or first.words + second.words > _LONGEST_WITH_AND:
        return
    if second.text.startswith(("This is because ", "That is because ", "This was because ")):
        if not is_negative(first.tokens) and count_finite(first.tokens) == 1:
            yield " ", tokens[2]
    elif (
        doer.i == 0
        and doer.lower in ("this", "that")
        and next_verb.lemma in listed("consequence")
        and tokens[1].text.isalpha()
        and not has(first.tokens, ("which",))
    ):
        yield ", which ", tokens[1]
    if first_of(doer).i == 0:
        yield from _links_with_and(first, verb, second, next_verb)


def _links_with_and(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[tuple[str, Token]]:
    tokens, tensed, next_tensed = second.tokens, finite(verb), finite(next_verb)
    doer, next_doer = subject(verb), subject(next_verb)
    if not (doer and next_doer and tensed and next_tensed) or (tensed.tag == "VBD") != (next_tensed.tag == "VBD"):
        return
    # "It is not A. It is B" and "This is because" explain what went before: they add nothing to it.
    if is_negative(first.tokens) or has(tokens, listed("explaining")) or next_doer.dep == "csubj":
        return
    # "This is the trouble." announces what comes next.
    if (named := verb.child("attr")) and first_of(named).lower == "the" and last_of(named) is named:
        return
    ands = sum(token.lower == "and" for token in first.tokens + tokens)
    if ands > 2 or verb.child("conj") or has(first.tokens[-4:], ("and",)):
        return
    # An opening "In 2019," or "Sometimes," would come to cover both.
    if is_framed(first, verb):
        return
    same_subject = doer.lower == next_doer.lower
    if same_subject and doer.pos != "PRON":
        return
    yield ", and ", tokens[0]
    if same_subject and doer.lower != "it" and can_share_subject(first.tokens[doer.i : -1], verb, second, next_verb):
        yield " and ", tokens[1]


def join_sentences(first: Sentence, second: Sentence) -> Iterator[Rewrite]:
    """Two neighbouring statements become one, with a conjunction, a semicolon or "which"."""
    if first.words + second.words > _LONGEST_JOINED or min(first.words, second.words) < 4:
        return
    if not (verb := statement(first)) or not (next_verb := statement(second)):
        return
    if has(first.tokens + second.tokens, STRONG_MARKS) or {casing(first), casing(second)} != {Casing.SENTENCE}:
        return
    last, stop = first.tokens[-2:]
    # The stop may belong to an abbreviation, or close a quotation.
    if last.end != stop.start or not (last.text[-1].isalnum() or last.text in (")", "%")):
        return
    if last.lower in listed("abbreviation"):
        return
    shift = len(first.text) + 1
    for link, start in _links(first, verb, second, next_verb):
        spelling = lowered(second, start) if start.i == 0 else start.text
        if spelling is not None:
            edit = respelled(start, link, spelling, stop.start - shift).shifted(shift)
            title = f"Join the sentences with “{link.strip()}”"
            yield Rewrite("short sentences", Span(last.start, stop.end), (edit,), title)
