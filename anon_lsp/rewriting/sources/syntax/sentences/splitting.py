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
    follows_comma,
    has,
    has_report,
    has_tag,
    independent,
    is_balanced,
    is_negative,
    reaches_on,
    subject,
    subject_start,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.rewriting.sources.syntax.sentences.joints import Joint, conjunctions, is_framed, joint_at, relinked, split
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Sentence, Token

_SHORTEST_SENTENCE = 4
_LINKS = {
    "and": (". ", "; "),
    "but": (". But ", ". However, ", "; however, "),
    "yet": (". Yet ", ". But ", ". However, ", ", but "),
    "so": (". So ", ". As a result, "),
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
    if doer.lower == again.lower == "i" and link.lower != "and":
        return True
    reports = has_report(joint.left)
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
    for edit, place in places(sentence, joint.second, joint.right, "however"):
        yield proposal("long sentences", link, stop, edit, title=f"Split the sentence, and put “however” {place}")


def _leans_on_second(left: Words, link: Token) -> bool:
    """As in "not only A, but B", "no sooner" and "It may be so, but B"."""
    if has(left, ("only", "sooner")) and has(left, ("not", "n't", "no")):
        return True
    return link.lower == "but" and has(left, listed("conceding"))


def _can_part(sentence: Sentence, joint: Joint, link: Token) -> bool:
    """Whether each clause says alone what it said beside the other. Not so in "If A, B and C"."""
    if has(joint.left, listed("doubting")) or not _closes(joint, link) or _leans_on_second(joint.left, link):
        return False
    if link.lower != "and":
        return True
    # "By the cramped text and the staff reports" may be two objects, the second misread as a clause.
    two_objects = not joint.comma and joint.left[-1].tag in NOUNS and joint.right[0].tag in ("DT", "PRP$")
    # "You sign it and they will pay" states a condition.
    conditional = has(joint.right[:4], ("will", "'ll", "would", "'d")) and joint.first.tag in ("VBP", "VBZ")
    # In "and instead cutting costs pays", a phrase may pass for a clause.
    plain = subject_start(joint.second) is joint.right[0] and joint.right[0].tag not in ("RB", "VBG")
    return plain and not (is_framed(sentence, joint.first) or two_objects or conditional)


def _repeats(text: str, joint: Joint, link: Token, linked: bool) -> bool:
    """Whether the new link would double a word or mark that the sentence has."""
    word = text.strip(".;, ").lower()
    if word not in ("", link.lower) and (linked or has(joint.left[:1] + joint.right, (word, "but"))):
        return True
    return word == joint.left[0].lower or (text[0] == ";" and has(joint.right, STRONG_MARKS))


@at_words(*_LINKS)
def split_at_conjunction(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """Two clauses joined by "and", "but" or "so" become two sentences, or take a semicolon."""
    joint = joint_at(sentence, link)
    if joint is None or min(len(joint.left), len(joint.right)) < _SHORTEST_SENTENCE:
        return
    if tag_at(sentence, link.i - 1) == "CC" or not _can_part(sentence, joint, link):  # "and yet", "and so"
        return
    linked = _opens_with_link(sentence, joint.right[0])
    for text in _LINKS[link.lower]:
        # Of the present, "so" more often infers than tells a result.
        infers = "result" in text and joint.second.tag != "VBD"
        if not infers and not _repeats(text, joint, link, linked):
            yield from relinked(joint, link, text)
    if (
        link.lower == "but"
        and not linked
        and not has(joint.left[:1] + joint.right, ("but", "however", "though", "yet"))
    ):
        yield from _split_with_aside(sentence, joint, link)


def _parts_statements(joint: Joint, mark: Token) -> bool:
    """Whether what stands on either side of the mark is complete in itself."""
    left = joint.left
    # In "but some changes — I hate them", the mark breaks a clause off.
    turn = next((word for word in reversed(left) if word.lower == "but"), None)
    # "All of which", or "the lesson: that nobody checks".
    hangs_on = has(joint.right[:4], ("which", "whom")) or (
        joint.right[0].lower == "that" and joint.right[0].dep not in ("nsubj", "nsubjpass", "det")
    )
    if joint.comma or hangs_on or len(left) < 3 or (turn and not count_finite(left[turn.i :])):
        return False
    # After "He told me:" or "She said it was late;", what follows is theirs too.
    if has_report(left):
        return False
    if mark.text == ";":
        return True
    announces = left[-1].pos in ("AUX", "VERB", "SCONJ", "ADP")  # "The point is:"
    announces = announces or (mark.text == ":" and has(left, ("following", "follows", "this")))
    # In "with audits — a task people put off", a noun phrase passes for a clause.
    return not announces and joint.right[0].lower not in ("a", "an")


def _only_adds(joint: Joint) -> bool:
    """Whether the second clause neither explains the first nor spells it out, as after "each had a reason"."""
    if is_negative(joint.left) or reaches_on(joint.left) or has(joint.left, listed("quantifier")):
        return False
    explains = has(joint.right, listed("explaining")) or joint.second.lemma == "be"
    return not explains and joint.right[0].pos not in ("SCONJ", "ADP")


def _conjunction_for_semicolon(sentence: Sentence, joint: Joint, mark: Token) -> Iterator[Proposal]:
    start = joint.right[0]
    if not _opens_with_link(sentence, start) and _only_adds(joint) and not has(sentence.tokens, ("and", "but")):
        yield from relinked(joint, mark, ", and ")
    if (found := opening_connective(sentence, start.i)) and "tight" not in found[0].traits:
        connective, rest = found
        if not has(joint.left, ("but", "so", "yet")) and (connective.words == "however" or not reaches_on(joint.left)):
            yield from _conjoined((mark, start), connective, joint.left, sentence.tokens[rest.i :])


@at_words(";", ":", "—")
def split_at_mark(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """A semicolon, colon or dash between whole clauses becomes a full stop, a semicolon or "and"."""
    if sum(token.text == mark.text for token in sentence.tokens) > 1 or sentence.text[mark.end : mark.end + 1] != " ":
        return
    joint = joint_at(sentence, mark)
    if joint is None or not _parts_statements(joint, mark):
        return
    yield from relinked(joint, mark, ". ")
    start = joint.right[0]
    if start.text not in (start.lower, "I") and start.pos != "PROPN":
        return
    if mark.text == ";":
        yield from _conjunction_for_semicolon(sentence, joint, mark)
    elif mark.text == "—" and not has(sentence.tokens, (";",)) and start.tag != "CC":
        yield from relinked(joint, mark, "; ")


def _is_whole_statement(joint: Joint) -> bool:
    """Of the first clause. Not so in "Her coat slung over a chair, she sat down"."""
    left, verb, doer = joint.left, joint.first, subject(joint.first)
    if doer is None or first_of(doer).i != 0 or doer.tag not in NOUNS | {"PRP", "DT"}:
        return False
    may_be_participle = verb.tag == "VBD" and verb.lemma != "be" and not verb.child("dobj")
    waits = has(left, listed("that adjective") | listed("waits for more") | {","}) or left[-1].pos in ("AUX", "VERB")
    return not (may_be_participle or waits or reaches_on(left))


@at_words(",")
def comma_splice(sentence: Sentence, comma: Token) -> Iterator[Proposal]:
    """A comma that alone joins two whole clauses becomes a full stop or a semicolon."""
    if comma.i < 5 or word_at(sentence, comma.i + 1) not in SUBJECT_PRONOUNS | {"this", "there"}:
        return
    joint = joint_at(sentence, comma)
    if joint is None or len(joint.right) < 5 or not _is_whole_statement(joint):
        return
    # "It is old, it is slow, and it leaks" is a list.
    is_list = any(word.tag == "CC" and follows_comma(sentence, word) for word in joint.right)
    if not (is_list or has(joint.left + joint.right, MARKS - {","}) or joint.second.lemma in listed("reporting")):
        for text in (". ", "; "):
            yield from relinked(joint, comma, text)


def _are_two_statements(sentence: Sentence, left: Words, right: Words) -> bool:
    if len(right) < 4 or has(left + right, STRONG_MARKS) or not is_balanced(sentence, left):
        return False
    if not (first := independent(left)) or not (second := independent(right)) or not (start := subject_start(first)):
        return False
    conditional = has(left, listed("doubting")) or has_tag(left[: start.i], ("IN", "WRB"))
    ends = left[-1].text.isalpha() and left[-1].pos not in ("VERB", "AUX", "CCONJ")
    return ends and not conditional and subject_start(second) is right[0]


@at_words("however", "therefore", "thus", "hence", "instead", "consequently", "nevertheless")
def spliced_connective(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "It rained, therefore we left" takes a full stop, a semicolon or a conjunction."""
    tokens = sentence.tokens
    if word.i < 5 or not follows_comma(sentence, word) or not word.text.islower() or tokens[-1].text != ".":
        return
    left, right = tokens[: word.i - 1], tokens[word.i + 1 + (word_at(sentence, word.i + 1) == ",") : -1]
    # In "It is not new, however, it is old", the word belongs to the first clause.
    looks_back = word.lower == "however" and (is_negative(left) or has(left, ("but",)))
    if looks_back or not _are_two_statements(sentence, left, right):
        return
    if not reaches_on(left):
        yield from _conjoined((word,), connectives()[word.lower], left, right)
    if not reaches_on(left) or word.lower == "however":
        edit = between(left[-1], right[0], f"; {word.lower}, ")
        yield proposal("links between clauses", word, edit, title="Use a semicolon")
        yield from split(word, left[-1], right[0].start, f"{capitalised(word.lower)}, ")


PATTERNS = (split_at_conjunction, split_at_mark, comma_splice, spliced_connective)
