"""Other ways to link the two clauses of a sentence, or to part them."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.connectives.places import places
from anon_lsp.rewriting.sources.syntax.editing import between, proposal, raised, respelled
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.connective_table import Connective, connectives, opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    first_of,
    has,
    has_tag,
    independent,
    is_balanced,
    is_negative,
    reaches_on,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.rewriting.sources.syntax.sentences.joints import Joint, conjunctions, is_framed, joint_at, relinked, split
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_SHORTEST_SENTENCE = 4
_LINKS = {
    "and": (". ", "; ", ". And "),
    "but": (". But ", ". However, ", "; however, ", ". Yet "),
    "yet": (". Yet ", ". But ", ". However, ", ". Nevertheless, ", ". Even so, ", ", but ", ", and yet "),
    "so": (
        ". So ",
        ". Therefore, ",
        "; therefore, ",
        ". Thus, ",
        ". As a result, ",
        ", and so ",
        ", and thus ",
        ", and hence ",
        ", and therefore ",
        ". Consequently, ",
        ". Because of this, ",
        "; as a result, ",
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


def _conjoined(focus: Words, connective: Connective, left: Words, right: Words) -> Iterator[Proposal]:
    """A conjunction takes the place of the mark and the connective between two clauses."""
    for text in conjunctions(connective, left, right):
        edit = between(left[-1], right[0], text)
        yield proposal("links between clauses", focus, edit, title=f"Link the clauses with “{text[2:-1]}”")


def _split_with_aside(sentence: Sentence, joint: Joint, link: Token) -> Iterator[Proposal]:
    """ "A, but the firm left" becomes "A. The firm, however, left"."""
    start = joint.right[0]
    if (spelling := raised(start)) is None or has(joint.right, ("also", "rather", "instead", "still")):
        return
    stop = respelled(start, ". ", spelling, joint.left[-1].end)
    for words in ("however", "though"):
        for edit, place in places(sentence, joint.second, joint.right, words):
            yield proposal("long sentences", link, stop, edit, title=f"Split the sentence, and put “{words}” {place}")


@at_words(*_LINKS)
def split_at_conjunction(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """Two clauses joined by "and", "but" or "so" become two sentences, or take a semicolon."""
    joint = joint_at(sentence, link)
    if joint is None or min(len(joint.left), len(joint.right)) < _SHORTEST_SENTENCE:
        return
    if tag_at(sentence, link.i - 1) == "CC":  # "and yet", "and so"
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
    if (
        link.lower == "but"
        and not linked
        and not has(joint.left[:1] + joint.right, ("but", "however", "though", "yet"))
    ):
        yield from _split_with_aside(sentence, joint, link)


@at_words(";", ":", "—")
def split_at_mark(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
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
    # In "with audits — a task people put off", a noun phrase passes for a clause.
    if mark.text != ";" and start.lower in ("a", "an"):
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
    # After "each had a reason", the second clause spells out the first.
    adds = adds and not has(joint.left, listed("quantifier")) and start.pos not in ("SCONJ", "ADP")
    if (
        mark.text == ";"
        and not linked
        and adds
        and not has(sentence.tokens, ("and", "but"))
        and joint.second.lemma != "be"
    ):
        yield from relinked(joint, mark, ", and ")
    if mark.text == ";" and (found := opening_connective(sentence, start.i)) and "tight" not in found[0].traits:
        connective, rest = found
        if has(joint.left, ("but", "so", "yet")) or (reaches_on(joint.left) and connective.words != "however"):
            return
        yield from _conjoined((mark, start), connective, joint.left, sentence.tokens[rest.i :])


@at_words(",")
def comma_splice(sentence: Sentence, comma: Token) -> Iterator[Proposal]:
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


@at_words("however", "therefore", "thus", "hence", "instead", "consequently", "nevertheless")
def spliced_connective(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "It rained, therefore we left" takes a full stop, a semicolon or a conjunction."""
    tokens = sentence.tokens
    if word.i < 5 or word_at(sentence, word.i - 1) != "," or not word.text.islower() or tokens[-1].text != ".":
        return
    left, right = tokens[: word.i - 1], tokens[word.i + 1 + (word_at(sentence, word.i + 1) == ",") : -1]
    if len(right) < 4 or has(left + right, STRONG_MARKS) or not is_balanced(sentence, left):
        return
    if not (first := independent(left)) or not (second := independent(right)) or not left[-1].text.isalpha():
        return
    doer, again = subject(first), subject(second)
    if doer is None or again is None or first_of(again) is not right[0] or has(left, listed("doubting")):
        return
    if has_tag(left[: first_of(doer).i], ("IN", "WRB")) or left[-1].pos in ("VERB", "AUX", "CCONJ"):
        return
    # In "It is not new, however, it is old", the word belongs to the first clause.
    if word.lower == "however" and (is_negative(left) or has(left, ("but",))):
        return
    connective, name = connectives()[word.lower], capitalised(word.lower)
    if not reaches_on(left):
        yield from _conjoined((word,), connective, left, right)
    if not reaches_on(left) or word.lower == "however":
        edit = between(left[-1], right[0], f"; {word.lower}, ")
        yield proposal("links between clauses", word, edit, title="Use a semicolon")
        yield from split(word, left[-1], right[0].start, f"{name}, ")


PATTERNS = (split_at_conjunction, split_at_mark, comma_splice, spliced_connective)
