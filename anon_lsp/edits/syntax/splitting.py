"""Other ways to link the two clauses of a sentence, or to part them."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.connectives import opening_connective
from anon_lsp.edits.syntax.editing import between, rewrite
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    NOUNS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    count_finite,
    first_of,
    has,
    is_negative,
    reaches_on,
    subject,
    word_at,
)
from anon_lsp.edits.syntax.joints import Joint, is_framed, joint_at, relinked
from anon_lsp.edits.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_SHORTEST_SENTENCE = 4
_LINKS = {
    "and": (". ", "; ", ". And "),
    "but": (". But ", ". However, ", "; however, ", ". Yet "),
    "yet": (". Yet ", ". But ", ". However, ", ", but "),
    "so": (
        ". So ",
        ". Therefore, ",
        "; therefore, ",
        ". Thus, ",
        ". As a result, ",
        ", and so ",
        ", and thus ",
        ", and hence ",
    ),
}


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
    if has(joint.left, listed("doubting")) or not _closes(joint, link):
        return
    if has(joint.left, ("only", "sooner")) and has(joint.left, ("not", "n't", "no")):
        return
    if has(joint.left, ("sorry", "may", "might", "sure")) and link.lower == "but":
        return
    if (
        link.lower == "and"
        and is_framed(sentence, joint.first)
        and (not joint.comma or has(joint.left[:3], listed("unreal")))
    ):
        return
    # "By the cramped text and the staff reports" may be two objects, the second misread as a clause.
    if link.lower == "and" and not joint.comma and joint.left[-1].tag in NOUNS and joint.right[0].tag in ("DT", "PRP$"):
        return
    linked = _opens_with_link(sentence, joint.right[0])
    for text in _LINKS[link.lower]:
        new_word = text.strip(".;, ").lower()
        if new_word not in ("", link.lower) and (linked or has(joint.left[:1] + joint.right, (new_word, "but"))):
            continue
        if new_word == joint.left[0].lower or (text[0] == ";" and has(joint.right, STRONG_MARKS)):
            continue
        yield from relinked(joint, link, text)


@at_words(";", ":", "—")
def split_at_mark(sentence: Sentence, mark: Token) -> Iterator[Rewrite]:
    """A semicolon, colon or dash between whole clauses becomes a full stop, a semicolon or "and"."""
    if sum(token.text == mark.text for token in sentence.tokens) > 1 or sentence.text[mark.end : mark.end + 1] != " ":
        return
    start = sentence.tokens[mark.i + 1]
    joint = joint_at(sentence, mark)
    if joint is None or joint.comma or len(joint.left) < 3:
        return
    if has(joint.left, ("following", "follows", "this")) and mark.text == ":":
        return
    # In "but some changes — I hate them", the mark breaks a clause off.
    turn = next((word for word in reversed(joint.left) if word.lower == "but"), None)
    if turn and not count_finite(joint.left[turn.i :]):
        return
    # After "The point is:" the first part cannot stand alone.
    if joint.left[-1].pos in ("AUX", "VERB", "SCONJ", "ADP") and mark.text != ";":
        return
    yield from relinked(joint, mark, ". ")
    if start.text != start.lower and start.text != "I" and start.pos != "PROPN":
        return
    linked = _opens_with_link(sentence, start)
    if mark.text != ";" and not has(sentence.tokens, (";",)) and start.tag != "CC":
        yield from relinked(joint, mark, "; ")

    adds = not is_negative(joint.left) and not reaches_on(joint.left) and not has(joint.right, listed("explaining"))
    if (
        mark.text == ";"
        and not linked
        and adds
        and not has(sentence.tokens, ("and", "but"))
        and joint.second.lemma != "be"
    ):
        yield from relinked(joint, mark, ", and ")
    if mark.text == ";" and start.lower == "however" and word_at(sentence, start.i + 1) == ",":
        edit = between(joint.left[-1], sentence.tokens[start.i + 2], ", but ")
        yield rewrite("links between clauses", (mark, start), edit, title="Link the clauses with “but”")


@at_words(",")
def comma_splice(sentence: Sentence, comma: Token) -> Iterator[Rewrite]:
    """A comma that alone joins two whole clauses becomes a full stop or a semicolon."""
    if comma.i < 5 or word_at(sentence, comma.i + 1) not in SUBJECT_PRONOUNS | {"this", "there"}:
        return
    joint = joint_at(sentence, comma)
    if joint is None or (doer := subject(joint.first)) is None or first_of(doer).i != 0 or len(joint.right) < 5:
        return
    # "Her coat slung over a chair, she sat down" opens with no whole clause.
    if joint.first.tag == "VBD" and joint.first.lemma != "be" and (not joint.first.child("dobj")):
        return
    if has(joint.left, ("just",)):
        return
    both = joint.left + joint.right
    if has(both, MARKS - {","}) or has(joint.left, (",",)) or reaches_on(joint.left):
        return
    if has(joint.left, ("so", "more", "only", "thing")):
        return
    if (
        joint.second.lemma not in listed("reporting")
        and joint.left[-1].pos not in ("AUX", "VERB")
        and doer.tag in NOUNS | {"PRP", "DT"}
    ):
        for text in (". ", "; "):
            yield from relinked(joint, comma, text)


PATTERNS = (split_at_conjunction, split_at_mark, comma_splice)
