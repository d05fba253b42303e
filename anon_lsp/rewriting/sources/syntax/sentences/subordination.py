"""Whether a reason, contrast or result is a main clause or hangs on one."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import between, lowered, proposal, raised, respelled, swap
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    Words,
    count_finite,
    finite,
    first_of,
    follows_comma,
    has,
    has_tag,
    independent,
    is_balanced,
    is_clause,
    is_negative,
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
    for word in ("Although", "Though", "While") if link.lower == "but" else ("Because", "Since"):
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
    if min(len(clause), len(rest)) < 6 or has(rest, listed("ties back")):
        return ()
    if mark.lower == "since" or (mark.lower == "because" and has(clause, listed("doubting"))):
        return ("Therefore",)
    if mark.lower == "because":
        return ("As a result", "Because of this", "Therefore")
    return ("However",) if mark.lower == "while" else ("However", "Nevertheless", "Even so")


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
        for text in (", but ", ". However, ", ". But ", "; however, "):
            yield from relinked(joint, link, text)


def _stand_in(sentence: Sentence, which: Token, tensed: Token) -> str | None:
    """The word that can open a sentence in place of "which": it points to the last noun, or to the whole clause."""
    noun = sentence.tokens[which.i - 2]
    verb = which.head
    comments = verb.lemma in listed("consequence") | listed("commenting")
    describes = verb.lemma == "be" or verb.child("auxpass") is not None
    # After "A is a thing", the clause defines the thing, comma or no comma.
    if not comments and (not describes or noun.pos == "PROPN" or noun.dep == "attr"):
        return None
    # In "pours out of a chimney, which is made of brick", "this" would be the pouring.
    if noun.dep == "pobj" and verb.child("auxpass") and (not comments or verb.lemma == "make"):
        return None
    if tensed.tag == "VBZ" or tensed.lower == "was":
        return "This"
    if tensed.tag == "VBP" or tensed.lower == "were":
        return "These" if noun.tag == "NNS" else None
    return "This" if verb.lemma in listed("consequence") and noun.tag != "NNS" else None


@at_words("which")
def split_at_which(sentence: Sentence, which: Token) -> Iterator[Proposal]:
    """A closing ", which means" becomes ". This means" or ", and this means"."""
    verb, main = which.head, statement(sentence)
    if main is None or which is not subject(verb) or not follows_comma(sentence, which) or which.i < main.i:
        return
    left, right, tensed = sentence.tokens[: which.i - 1], sentence.tokens[which.i : -1], finite(verb)
    if tensed is None or len(right) < 6 or phrase(sentence, verb)[-1] is not right[-1] or not right[1].text.isalpha():
        return
    if has(right, MARKS | {"this", "these"}) or has(left[main.i :], MARKS) or not is_balanced(sentence, left):
        return
    if count_finite(left) > 1:
        return
    if reaches_on(left) or is_negative(left) or is_spliced(main) or not (pronoun := _stand_in(sentence, which, tensed)):
        return
    yield from split(which, left[-1], which.end, pronoun)
    if not has(sentence.tokens, ("and", "but")):
        yield proposal("relative clauses", which, swap(which, f"and {pronoun.lower()}"))


@at_words("while", "whereas")
def split_at_contrast(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """A closing ", whereas B" becomes ". By contrast, B", and ", while B" becomes ", and B"."""
    main = statement(sentence)
    if main is None or link.i < main.i or not follows_comma(sentence, link) or link.head.head is not main:
        return
    left, right = sentence.tokens[: link.i - 1], sentence.tokens[link.i + 1 : -1]
    second, doer = independent(right), subject(main)
    if second is None or doer is None or first_of(doer).i or reaches_on(left) or is_spliced(main):
        return
    joint = Joint(left, right, main, second, comma=True)
    if link.lower == "whereas":
        for text in (". By contrast, ", ". In contrast, ", "; by contrast, ", ". On the other hand, "):
            yield from relinked(joint, link, text)
    # Like verbs set two things side by side; others may tell of time.
    elif second.lemma == main.lemma and second.tag != "VBG" and not has(left, ("and",)):
        yield from relinked(joint, link, ", and ")
        yield from relinked(joint, link, "; ")


@at_words("because")
def split_at_because(sentence: Sentence, because: Token) -> Iterator[Proposal]:
    """ "A because B" becomes "A. This is because B"."""
    main, verb = statement(sentence), because.head
    if main is None or because.dep != "mark" or verb.head is not main or because.i < main.i or is_spliced(main):
        return
    left = sentence.tokens[: because.i - follows_comma(sentence, because)]
    right = sentence.tokens[because.i + 1 : -1]
    if min(len(left), len(right)) < 6 or count_finite(left) > 1 or is_negative(left) or has(left, MARKS - {","}):
        return
    if not independent(right):
        return
    if left[-1].pos not in ("NOUN", "PROPN", "ADJ", "PRON"):
        return
    if has(left, ("reason", "this", "it", "may", "might", "perhaps", "maybe", "probably")):
        return
    if (
        not has(right, ("but", "not", "because"))
        and not reaches_on(left)
        and not any(t.dep in ("xcomp", "advcl", "acl", "pcomp") for t in left)
    ):
        be = "was" if main.tag == "VBD" and not has_tag(right, ("VBZ", "VBP")) else "is"
        for opening in (f"This {be} ", f"That {be} "):
            yield from split(because, left[-1], because.start, opening)
        yield from split(because, left[-1], right[0].start, f"The reason {be} that ")


PATTERNS = (
    subordinate_first_clause,
    coordinate_first_clause,
    closing_concession,
    split_at_which,
    split_at_because,
    split_at_contrast,
)
