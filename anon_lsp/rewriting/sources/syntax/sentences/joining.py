"""Makes one sentence of two."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import lowered, respelled
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import (
    NOTHING,
    Connective,
    as_opening,
    connectives,
    is_new,
    opening_connective,
)
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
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
    takes_mark,
)
from anon_lsp.rewriting.sources.syntax.sentences.joints import can_share_subject, conjunctions, is_framed
from anon_lsp.rewriting.sources.wording import Casing, casing
from anon_lsp.text.paragraph import DASH
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_JOINED = 50
_LONGEST_WITH_AND = 42
_SUBORDINATORS = {
    **dict.fromkeys(("however", "but", "yet"), ("Although", "Though")),
    **dict.fromkeys(("nevertheless", "nonetheless", "even so", "despite this"), ("Although", "Even though")),
    **dict.fromkeys(("as a result", "consequently", "because of this", "for this reason", "therefore"), ("Because",)),
    **dict.fromkeys(("by contrast", "in contrast"), ("Whereas", "While")),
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


def _is_event(first: Sentence, verb: Token, next_verb: Token) -> bool:
    """Whether the first sentence tells of one deed, which that of the second can follow."""
    plain = not is_negative(first.tokens) and not has(first.tokens, ("and", "then"))
    return plain and verb.tag == next_verb.tag and verb.lemma not in listed("state")


def _is_open_ended(first: Sentence, verb: Token, next_verb: Token) -> bool:
    """Whether a conjunction would draw the second sentence into a report, a condition or a clause of the first."""
    return reaches_on(first.tokens) or not _is_single(first, verb) or is_spliced(next_verb)


def _marks_before(connective: Connective, first: Sentence, second: Sentence) -> Iterator[str]:
    """A semicolon or dash, with the connective or one of like sense."""
    for mark, text in ((";", "; "), ("—", DASH)):
        if mark in connective.joins:
            yield text + as_opening(connective.words)
    if ";" in connective.joins:
        for words in connective.alternatives[:2]:
            if (
                words != NOTHING
                and ";" in connectives()[words].joins
                and is_new(first, words)
                and is_new(second, words)
            ):
                yield f"; {as_opening(words)}"


def _links_for_connective(
    first: Sentence, verb: Token, second: Sentence, next_verb: Token, connective: Connective, start: Token
) -> Iterator[str]:
    if start.pos == "PUNCT" or (connective.words != "and" and not is_new(first, connective.words) and start.i > 1):
        return
    yield from _marks_before(connective, first, second)
    # "And then" would come under a denial or an opener.
    if not _is_open_ended(first, verb, next_verb) and (connective.words != "then" or _is_event(first, verb, next_verb)):
        yield from conjunctions(connective, first.tokens, second.tokens[start.i :])


def _links_for_comment(first: Sentence, second: Sentence, doer: Token) -> Iterator[tuple[str, Token]]:
    """ "This is because" becomes "because", and "This means" becomes ", which means"."""
    tokens = second.tokens
    if second.text.startswith(("This is because ", "That is because ", "This was because ")):
        if not is_negative(first.tokens) and count_finite(first.tokens) == 1:
            yield " ", tokens[2]
    elif (
        doer.i == 0
        and doer.lower in ("this", "that")
        and doer.head.lemma in listed("consequence")
        and tokens[1].text.isalpha()
        and not has(first.tokens, ("which",))
    ):
        yield ", which ", tokens[1]


def _corrects(verb: Token, doer: Token) -> bool:
    """As in "It is not A. It is B", where `doer` is the second "It"."""
    return verb.child("neg") is not None and verb.lemma == doer.head.lemma and doer.i == 0 and doer.tag == "PRP"


def _links(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[tuple[str, Token]]:
    """Each text that could join the two, with the word of the second that it would lead to."""
    if found := opening_connective(second, 0):
        yield from ((link, found[1]) for link in _links_for_connective(first, verb, second, next_verb, *found))
        return
    doer, start = subject(next_verb), second.tokens[0]
    if doer is None or is_spliced(next_verb) or is_spliced(verb):
        return
    if first_of(doer) is not start and start.pos != "ADP" and start.lower not in ("if", "when"):
        return
    if _follows_on(first, second):
        yield "; ", start
        if _corrects(verb, doer):
            yield DASH, start
    elif not second.text.startswith(("The ", "I ", "We ", "You ")) or has(first.tokens, (",",)):
        return
    if (
        _is_open_ended(first, verb, next_verb)
        or not _is_single(second, next_verb)
        or first.words + second.words > _LONGEST_WITH_AND
    ):
        return
    yield from _links_for_comment(first, second, doer)
    if first_of(doer) is start:
        yield from _links_with_and(first, verb, second, next_verb)


def _can_be_added_to(first: Sentence, verb: Token) -> bool:
    """Not so after a denial, "This is the trouble", or an opening "In 2019," that would come to cover both."""
    named = verb.child("attr")
    announces = named is not None and first_of(named).lower == "the" and last_of(named) is named
    paired = verb.child("conj") or has(first.tokens[-4:], ("and",))
    return not (announces or paired or is_negative(first.tokens) or is_framed(first, verb))


def _links_with_and(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[tuple[str, Token]]:
    tokens, tensed, next_tensed = second.tokens, finite(verb), finite(next_verb)
    doer, next_doer = subject(verb), subject(next_verb)
    if not (doer and next_doer and tensed and next_tensed) or (tensed.tag == "VBD") != (next_tensed.tag == "VBD"):
        return
    explains = has(tokens, listed("explaining")) or next_doer.dep == "csubj"
    if explains or not _can_be_added_to(first, verb) or sum(word.lower == "and" for word in first.tokens + tokens) > 2:
        return
    same_subject = doer.lower == next_doer.lower
    if same_subject and doer.pos != "PRON":
        return
    yield ", and ", tokens[0]
    if same_subject and doer.lower != "it" and can_share_subject(first.tokens[doer.i : -1], verb, second, next_verb):
        yield " and ", tokens[1]


def _subordinated(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[Proposal]:
    """ "A. However, B" becomes "Although A, B", and "A. As a result, B" becomes "Because A, B"."""
    found, doer, next_doer = opening_connective(second, 0), subject(verb), subject(next_verb)
    if found is None or doer is None or next_doer is None or first.words + second.words > _LONGEST_WITH_AND:
        return
    connective, start = found
    left = first.tokens[:-1]
    if first_of(doer).i or first_of(next_doer) is not start or is_spliced(next_verb) or not _is_single(first, verb):
        return
    if reaches_on(left) or has(left, MARKS | {"only", "just", "also"}) or count_finite(left) > 1:
        return
    if has(second.tokens[start.i :], listed("reason or contrast") | {"while"}):
        return
    shift, stop = len(first.text) + 1, first.tokens[-1]
    if (spelling := lowered(first, left[0])) is not None:
        for word in _SUBORDINATORS.get(connective.words, ()):
            edits = respelled(left[0], f"{word} ", spelling), Edit(stop.start, start.start + shift, ", ")
            yield Proposal(
                "short sentences", Span(left[-1].start, stop.end), edits, f"Join the sentences with “{word}”"
            )


def join_sentences(first: Sentence, second: Sentence) -> Iterator[Proposal]:
    """Two neighbouring statements become one, with a conjunction, a mark, "which", "Although" or "Because"."""
    if first.words + second.words > _LONGEST_JOINED or min(first.words, second.words) < 4:
        return
    if not (verb := statement(first)) or not (next_verb := statement(second)):
        return
    if has(first.tokens + second.tokens, STRONG_MARKS) or {casing(first), casing(second)} != {Casing.SENTENCE}:
        return
    last, stop = first.tokens[-2:]
    # The stop may belong to an abbreviation, or close a quotation.
    if last.end != stop.start or not takes_mark(last):
        return
    if last.lower in listed("abbreviation"):
        return
    shift = len(first.text) + 1
    for link, start in _links(first, verb, second, next_verb):
        spelling = lowered(second, start) if start.i == 0 else start.text
        if spelling is not None:
            edit = respelled(start, link, spelling, stop.start - shift).shifted(shift)
            title = f"Join the sentences with “{link.strip()}”"
            yield Proposal("short sentences", Span(last.start, stop.end), (edit,), title)
    yield from _subordinated(first, verb, second, next_verb)
