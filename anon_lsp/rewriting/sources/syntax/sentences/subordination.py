"""Whether a reason, contrast or result is a main clause or hangs on one."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import between, lowered, proposal, raised, respelled, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    Words,
    count_finite,
    first_of,
    follows_comma,
    has,
    independent,
    is_clause,
    is_spliced,
    phrase,
    reaches_on,
    statement,
    subject,
    subject_start,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.rewriting.sources.syntax.sentences.joints import Joint, joint_at, reads_as_logic, relinked, split
from anon_lsp.text.tokens import Sentence, Token


@at_words("but", "so")
def subordinate_first_clause(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """ "A, but B" becomes "Although A, B", and "A, so B" becomes "Because A, B"."""
    joint = joint_at(sentence, link)
    if joint is None or (doer := subject(joint.first)) is None or first_of(doer).i != 0:
        return
    if reaches_on(joint.left) or has(joint.left, MARKS) or count_finite(joint.left) > 2 or len(joint.left) < 4:
        return
    if has(joint.left, ("only", "just", "sorry")):
        return
    if has(joint.right, listed("reason or contrast")):
        return
    if (doer := subject(joint.second)) is None or first_of(doer) is not joint.right[0]:
        return
    if (spelling := lowered(sentence, joint.left[0])) is None:
        return
    for word in ("Although", "While") if link.lower == "but" else ("Because", "Since"):
        if word in ("While", "Since") and not reads_as_logic(word.lower(), joint.first, joint.second):
            continue
        edits = respelled(joint.left[0], f"{word} ", spelling), between(joint.left[-1], joint.right[0], ", ")
        yield proposal("links between clauses", link, *edits, title=f"Open with “{word}” instead")


def _opening_clause(sentence: Sentence, mark: Token) -> tuple[Words, Words] | None:
    """The clause that the word opens at the head of a sentence, and all from the main subject on."""
    verb, main = mark.head, statement(sentence)
    if (
        mark.i != (word_at(sentence, 0) == "even")
        or verb.dep != "advcl"
        or verb.head is not main
        or not is_clause(verb)
    ):
        return None
    clause = phrase(sentence, verb)
    rest = sentence.tokens[clause[-1].i + 2 :]
    if not rest or not follows_comma(sentence, rest[0]) or subject_start(main) is not rest[0] or is_spliced(main):
        return None
    if mark.lower in ("while", "since") and not reads_as_logic(mark.lower, verb, main):
        return None
    # "Although she was late, Ann stayed" would open on a pronoun with nothing to stand for.
    points_ahead = (
        word_at(sentence, mark.i + 1) in listed("third person") and (doer := subject(main)) and doer.pos != "PRON"
    )
    return None if points_ahead else (clause, rest)


def _second_openings(mark: Token, clause: Words, rest: Words) -> tuple[str, ...]:
    """The connectives that can open the main clause as a sentence of its own."""
    # "Still" or "also" in the second clause already ties it to the first.
    if min(len(clause), len(rest)) < 6 or has(rest, listed("ties back")) or has(clause, listed("doubting")):
        return ()
    return {"since": (), "because": ("As a result", "Because of this")}.get(mark.lower, ("However",))


@at_words("although", "though", "because", "while", "since")
def coordinate_first_clause(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """ "Although A, B" becomes "A, but B", and "Because A, B" becomes "A, so B"; or two sentences."""
    if not (found := _opening_clause(sentence, mark)):
        return
    (clause, rest), start = found, sentence.tokens[mark.i + 1]
    if has(clause + rest, ("but", "so")) or has(clause, MARKS) or reaches_on(clause[mark.i + 1 :]):
        return
    if (spelling := raised(start)) is None:
        return
    link = "so" if mark.lower in ("because", "since") else "but"
    unmarked, linked = respelled(start, "", spelling, 0), swap(sentence.tokens[clause[-1].i + 1], f", {link}")
    yield proposal("links between clauses", mark, unmarked, linked, title=f"Link the clauses with “{link}”")
    for opening in _second_openings(mark, clause, rest):
        for parted in split(mark, clause[-1], rest[0].start, f"{opening}, "):
            yield parted._replace(edits=(unmarked, *parted.edits))


@at_words("although", "though")
def closing_concession(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """A closing ", although B" becomes ", but B" or a sentence of its own."""
    main = statement(sentence)
    if main is None or link.i < main.i or not follows_comma(sentence, link) or link.head.head is not main:
        return
    left, right = sentence.tokens[: link.i - 1], sentence.tokens[link.i + 1 : -1]
    if link.dep != "mark" or not independent(right) or reaches_on(left) or is_spliced(main):
        return
    if not has(left + right, ("but", "however", "yet")):
        joint = Joint(left, right, main, link.head, comma=True)
        for text in (", but ", ". However, "):
            yield from relinked(joint, link, text)


PATTERNS = (subordinate_first_clause, coordinate_first_clause, closing_concession)
