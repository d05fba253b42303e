"""Makes one sentence of two."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import lowered, respelled
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import Connective, as_opening, is_new, opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    CONJUNCTIONS,
    MARKS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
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
from anon_lsp.rewriting.sources.syntax.register import keeps_register
from anon_lsp.rewriting.sources.syntax.sentences.joints import can_share_subject, conjunctions, is_framed
from anon_lsp.rewriting.sources.wording import Casing, casing
from anon_lsp.text.paragraph import DASH
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_JOINED = 40
_LONGEST_WITH_AND = 32
_LONGEST_WITH_SEMICOLON = 30
_SUBORDINATORS = {
    **dict.fromkeys(("however", "but", "yet", "nevertheless", "nonetheless", "even so", "despite this"), "Although"),
    **dict.fromkeys(("as a result", "consequently", "because of this", "for this reason", "therefore"), "Because"),
    **dict.fromkeys(("by contrast", "in contrast"), "Whereas"),
}


def _is_single(sentence: Sentence, verb: Token) -> bool:
    """Whether the sentence is one main clause, so that another can be added to it."""
    joined = any(child.dep == "conj" and subject(child) for child in verb.children)
    return not joined and not is_spliced(verb) and not has(sentence.tokens, ("but", "so", "yet"))


def _follows_on(first: Sentence, doer: Token) -> bool:
    """Whether the second sentence's subject points back to the first. A noun that both have is too weak a tie."""
    # A writer says "I" or "we" of everything, so those tie only sentences that open alike.
    opens_alike = doer.tag == "PRP" and has(first.tokens[:2], (doer.lower,))
    return opens_alike or points_back((first_of(doer),))


def _is_event(first: Sentence, verb: Token, next_verb: Token) -> bool:
    """Whether the first sentence tells of one deed, which that of the second can follow."""
    plain = not is_negative(first.tokens) and not has(first.tokens, ("and", "then"))
    return plain and verb.tag == next_verb.tag and verb.lemma not in listed("state")


def _is_open_ended(first: Sentence, verb: Token, next_verb: Token) -> bool:
    """Whether a conjunction would draw the second sentence into a report, a condition or a clause of the first."""
    return reaches_on(first.tokens) or not _is_single(first, verb) or is_spliced(next_verb)


def _links_for_connective(
    first: Sentence, verb: Token, second: Sentence, next_verb: Token, connective: Connective, start: Token
) -> Iterator[str]:
    if start.pos == "PUNCT" or (connective.words != "and" and not is_new(first, connective.words) and start.i > 1):
        return
    if _is_open_ended(first, verb, next_verb) or (
        not _is_single(second, next_verb) and connective.words not in CONJUNCTIONS
    ):
        return
    if ";" in connective.joins and _bears_semicolon(first, second):
        yield f"; {as_opening(connective.words)}"
    # "And" would come under a denial or an opener.
    adds = _is_event(first, verb, next_verb) if connective.words == "then" else _can_be_added_to(first, verb)
    links = conjunctions(connective, first.tokens, second.tokens[start.i :])
    yield from (link for link in links if adds or not link.startswith(", and"))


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


def _bears_semicolon(first: Sentence, second: Sentence) -> bool:
    """Whether both are short and simple enough to be taken in as one, and the first reports nothing."""
    if first.words + second.words > _LONGEST_WITH_SEMICOLON or first.tokens[0].lower in CONJUNCTIONS:
        return False
    return not reaches_on(first.tokens) and not has(second.tokens, ("said", "says"))


def _links(first: Sentence, verb: Token, second: Sentence, next_verb: Token) -> Iterator[tuple[str, Token]]:
    """Each text that could join the two, with the word of the second that it would lead to."""
    if found := opening_connective(second, 0):
        yield from ((link, found[1]) for link in _links_for_connective(first, verb, second, next_verb, *found))
        return
    doer, start = subject(next_verb), second.tokens[0]
    if doer is None or first_of(doer) is not start or not _follows_on(first, doer):
        return
    if _is_open_ended(first, verb, next_verb) or not _is_single(second, next_verb):
        return
    if _bears_semicolon(first, second):
        yield "; ", start
        if _corrects(verb, doer):
            yield DASH, start
    if first.words + second.words <= _LONGEST_WITH_AND:
        yield from _links_for_comment(first, second, doer)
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
    # A second sentence more often explains than adds, unless the same people do one thing more.
    if doer.lower != next_doer.lower or doer.lower not in SUBJECT_PRONOUNS - {"it"}:
        return
    yield ", and ", tokens[0]
    if can_share_subject(first.tokens[doer.i : -1], verb, second, next_verb):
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
    if (word := _SUBORDINATORS.get(connective.words)) and (spelling := lowered(first, left[0])):
        edits = respelled(left[0], f"{word} ", spelling), Edit(stop.start, start.start + shift, ", ")
        yield Proposal("short sentences", Span(left[-1].start, stop.end), edits, f"Join the sentences with “{word}”")


def _joined(first: Sentence, second: Sentence) -> Iterator[Proposal]:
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


def join_sentences(first: Sentence, second: Sentence) -> Iterator[Proposal]:
    """Two neighbouring statements become one, with a conjunction, a mark, "which", "Although" or "Because"."""
    return (change for change in _joined(first, second) if keeps_register(change, first, second))
