"""Other ways to link the two clauses of a sentence, or to part them."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.connectives import opening_connective
from anon_lsp.edits.syntax.editing import between, lowered, raised, respelled, rewrite, swap
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    NOUNS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    count_finite,
    first_of,
    has,
    has_tag,
    independent,
    is_clause,
    is_negative,
    is_spliced,
    phrase,
    reaches_on,
    statement,
    subject,
    word_at,
)
from anon_lsp.edits.syntax.joints import Joint, joint_at
from anon_lsp.edits.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_SPLIT = "Split the sentence"
_SHORTEST_SENTENCE = 4
_LINKS = {
    "and": (". ", "; ", ". And "),
    "but": (". But ", ". However, ", "; however, ", ". Yet "),
    "yet": (". Yet ", ". But ", ". However, ", ", but "),
    "so": (". So ", ". Therefore, ", "; therefore, ", ". Thus, ", ". As a result, ", ", and so "),
}


def _relinked(joint: Joint, link: Token, text: str) -> Iterator[Rewrite]:
    start = joint.right[0]
    spelling = raised(start) if text == ". " else start.text
    if spelling is not None:
        edit = respelled(start, text, spelling, joint.left[-1].end)
        if text[0] == ".":
            yield rewrite("long sentences", link, edit, title=_SPLIT)
        else:
            yield rewrite("links between clauses", link, edit, title=f'Link the clauses with "{text.strip()}"')


def _opens_with_link(sentence: Sentence, start: Token) -> bool:
    return start.tag == "CC" or start.lower in listed("linking") or bool(opening_connective(sentence, start.i))


def _closes(joint: Joint, link: Token) -> bool:
    """Whether the second clause surely lies outside whatever the first reports or explains."""
    if not reaches_on(joint.left):
        return True
    doer, again = subject(joint.first), subject(joint.second)
    if doer is None or again is None or not joint.comma or joint.left[0].tag == "WRB":
        return False
    if doer.lower == again.lower == "i":
        return True
    reports = any(word.pos == "VERB" and word.lemma in listed("reporting") for word in joint.left)
    return (link.lower != "and" and (not reports or doer.lower in ("i", "we"))) or (
        not reports
        and not any(word.dep in ("mark", "ccomp") or word.tag == "WRB" for word in joint.left[joint.first.i :])
    )


@at_words(*_LINKS)
def split_at_conjunction(sentence: Sentence, link: Token) -> Iterator[Rewrite]:
    """Two clauses joined by "and", "but" or "so" become two sentences, or take a semicolon."""
    joint = joint_at(sentence, link)
    if joint is None or min(len(joint.left), len(joint.right)) < _SHORTEST_SENTENCE:
        return
    # "If A, B and C": C would slip out of the condition.
    if has(joint.left, ("if", "unless", "whenever", "according")) or not _closes(joint, link):
        return
    if has(joint.left, ("only", "sooner")) and has(joint.left, ("not", "n't", "no")):
        return
    if has(joint.left, ("sorry", "may", "might", "sure")) and link.lower == "but":
        return
    linked = _opens_with_link(sentence, joint.right[0])
    for text in _LINKS[link.lower]:
        new_word = text.strip(".;, ").lower()
        if new_word not in ("", link.lower) and (linked or has(joint.left[:1] + joint.right, (new_word, "but"))):
            continue
        if new_word == joint.left[0].lower or (text[0] == ";" and has(joint.right, STRONG_MARKS)):
            continue
        yield from _relinked(joint, link, text)


@at_words(";", ":", "—")
def split_at_mark(sentence: Sentence, mark: Token) -> Iterator[Rewrite]:
    """A semicolon, colon or dash between whole clauses becomes a full stop, another mark or "and"."""
    if sum(token.text == mark.text for token in sentence.tokens) > 1 or sentence.text[mark.end : mark.end + 1] != " ":
        return
    start = sentence.tokens[mark.i + 1]
    joint = joint_at(sentence, mark)
    if (
        joint is None
        or joint.comma
        or len(joint.left) < 3
        or has(joint.left, ("following", "follows", "this"))
        and mark.text == ":"
    ):
        return
    # After "The point is:" the first part cannot stand alone.
    if joint.left[-1].pos in ("AUX", "VERB", "SCONJ", "ADP") and mark.text != ";":
        return
    yield from _relinked(joint, mark, ". ")
    if start.text != start.lower and start.text != "I" and start.pos != "PROPN":
        return
    linked = _opens_with_link(sentence, start)
    if mark.text != ";" and not has(sentence.tokens, (";",)) and start.tag != "CC":
        yield from _relinked(joint, mark, "; ")
    if mark.text == ";" and not linked and not has(sentence.tokens, ("—",)):
        yield from _relinked(joint, mark, " — ")
    adds = not is_negative(joint.left) and not reaches_on(joint.left) and not has(joint.right, listed("explaining"))
    if (
        mark.text == ";"
        and not linked
        and adds
        and not has(sentence.tokens, ("and", "but"))
        and joint.second.lemma != "be"
    ):
        yield from _relinked(joint, mark, ", and ")
    if mark.text == ";" and start.lower == "however" and word_at(sentence, start.i + 1) == ",":
        edit = between(joint.left[-1], sentence.tokens[start.i + 2], ", but ")
        yield rewrite("links between clauses", (mark, start), edit, title='Link the clauses with "but"')


@at_words("but", "so")
def subordinate_first_clause(sentence: Sentence, link: Token) -> Iterator[Rewrite]:
    """ "A, but B" becomes "Although A, B", and "A, so B" becomes "Because A, B"."""
    joint = joint_at(sentence, link)
    if joint is None or (doer := subject(joint.first)) is None or first_of(doer).i != 0:
        return
    if reaches_on(joint.left) or has(joint.left, MARKS) or count_finite(joint.left) > 2 or len(joint.left) < 4:
        return
    if has(joint.left, ("only", "just", "sorry")) or has(
        joint.right, ("but", "although", "though", "because", "since")
    ):
        return
    if (doer := subject(joint.second)) is None or first_of(doer) is not joint.right[0]:
        return
    if (spelling := lowered(sentence, joint.left[0])) is None:
        return
    for word in ("Although", "Though", "While") if link.lower == "but" else ("Because", "Since"):
        # With a verb of action, "while" and "since" would be read as times.
        if word in ("While", "Since") and (joint.first.lemma not in listed("state") or has_tag(joint.left, ("VBD",))):
            continue
        edits = respelled(joint.left[0], f"{word} ", spelling), between(joint.left[-1], joint.right[0], ", ")
        yield rewrite("links between clauses", link, *edits, title=f'Open with "{word}" instead')


@at_words("although", "though", "because", "while", "since")
def coordinate_first_clause(sentence: Sentence, mark: Token) -> Iterator[Rewrite]:
    """ "Although A, B" becomes "A, but B", and "Because A, B" becomes "A, so B"."""
    verb, main = mark.head, statement(sentence)
    if (
        mark.i != (word_at(sentence, 0) == "even")
        or verb.dep != "advcl"
        or verb.head is not main
        or not is_clause(verb)
    ):
        return
    clause, doer = phrase(sentence, verb), subject(main)
    if doer is None or is_spliced(main) or word_at(sentence, clause[-1].i + 1) != ",":
        return
    start, rest = sentence.tokens[mark.i + 1], sentence.tokens[clause[-1].i + 2 :]
    if first_of(doer) is not rest[0] or has(rest, ("but", "so")) or has(clause, MARKS | {"but", "so"}):
        return
    if mark.lower in ("while", "since") and (verb.lemma not in listed("state") or has_tag(clause, ("VBD", "VBG"))):
        return
    if start.lower in ("he", "she", "it", "they", "his", "her", "its", "their") and doer.pos != "PRON":
        return
    if (spelling := raised(start)) is not None and not reaches_on(clause[mark.i + 1 :]):
        link = "so" if mark.lower in ("because", "since") else "but"
        edits = respelled(start, "", spelling, 0), swap(sentence.tokens[clause[-1].i + 1], f", {link}")
        yield rewrite("links between clauses", mark, *edits, title=f'Link the clauses with "{link}"')


@at_words("although", "though")
def closing_concession(sentence: Sentence, link: Token) -> Iterator[Rewrite]:
    """A closing ", although B" becomes ", but B" or a sentence of its own."""
    main = statement(sentence)
    if main is None or link.i < main.i or word_at(sentence, link.i - 1) != "," or link.head.head is not main:
        return
    left, right = sentence.tokens[: link.i - 1], sentence.tokens[link.i + 1 : -1]
    if link.dep != "mark" or not independent(right) or reaches_on(left) or is_spliced(main):
        return
    if not has(left + right, ("but", "however", "yet")):
        joint = Joint(left, right, main, link.head, comma=True)
        for text in (", but ", ". However, ", ". But "):
            yield from _relinked(joint, link, text)


@at_words("which")
def split_at_which(sentence: Sentence, which: Token) -> Iterator[Rewrite]:
    """A closing ", which means" becomes ". This means"."""
    verb, main = which.head, statement(sentence)
    if main is None or which.dep != "nsubj" or word_at(sentence, which.i - 1) != "," or verb.i < main.i:
        return
    left, right = sentence.tokens[: which.i - 1], sentence.tokens[which.i : -1]
    about_clause = verb.lemma in listed("consequence") or (
        verb.lemma == "be" and word_at(sentence, verb.i + 1) == "why"
    )
    if not about_clause or verb.tag not in ("VBZ", "VBD", "VB") or has(right, MARKS) or is_spliced(main):
        return
    if (
        phrase(sentence, verb)[-1] is right[-1]
        and not reaches_on(left)
        and not is_negative(left)
        and not has(left, ("(",))
    ):
        for text in (". This ", ". That ", ", and this "):
            yield rewrite(
                "long sentences", which, between(left[-1], right[1], text), title=_SPLIT if text[0] == "." else ""
            )


@at_words(",")
def comma_splice(sentence: Sentence, comma: Token) -> Iterator[Rewrite]:
    """A comma that alone joins two whole clauses becomes a full stop or a semicolon."""
    if comma.i < 5 or word_at(sentence, comma.i + 1) not in SUBJECT_PRONOUNS | {"this", "there"}:
        return
    joint = joint_at(sentence, comma)
    if joint is None or (doer := subject(joint.first)) is None or first_of(doer).i != 0 or len(joint.right) < 5:
        return
    # "Her coat slung over a chair, she sat down" opens with no whole clause.
    if (
        joint.first.tag == "VBD"
        and joint.first.lemma != "be"
        and not joint.first.child("dobj")
        or has(joint.left, ("just",))
    ):
        return
    both = joint.left + joint.right
    if (
        has(both, MARKS - {","})
        or has(joint.left, (",",))
        or reaches_on(joint.left)
        or has(joint.left, ("so", "more", "only", "thing"))
    ):
        return
    if (
        joint.second.lemma not in listed("reporting")
        and joint.left[-1].pos not in ("AUX", "VERB")
        and doer.tag in NOUNS | {"PRP", "DT"}
    ):
        for text in (". ", "; "):
            yield from _relinked(joint, comma, text)


@at_words("because")
def split_at_because(sentence: Sentence, because: Token) -> Iterator[Rewrite]:
    """ "A because B" becomes "A. This is because B"."""
    main, verb = statement(sentence), because.head
    if main is None or because.dep != "mark" or verb.head is not main or because.i < main.i or is_spliced(main):
        return
    left = sentence.tokens[: because.i - (word_at(sentence, because.i - 1) == ",")]
    right = sentence.tokens[because.i + 1 : -1]
    if (
        min(len(left), len(right)) < 6
        or count_finite(left) > 1
        or is_negative(left)
        or has(left, MARKS - {","})
        or not independent(right)
    ):
        return
    if left[-1].pos not in ("NOUN", "PROPN", "ADJ", "PRON") or has(
        left, ("reason", "this", "it", "may", "might", "perhaps", "maybe", "probably")
    ):
        return
    if (
        not has(right, ("but", "not"))
        and not reaches_on(left)
        and not any(t.dep in ("xcomp", "advcl", "acl", "pcomp") for t in left)
    ):
        edit = between(left[-1], because, ". This was " if main.tag == "VBD" else ". This is ")
        yield rewrite("long sentences", because, edit, title=_SPLIT)


PATTERNS = (
    split_at_conjunction,
    split_at_mark,
    subordinate_first_clause,
    coordinate_first_clause,
    closing_concession,
    split_at_which,
    comma_splice,
    split_at_because,
)
