"""Commas within a sentence that a writer may put in or leave out."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap, toggled_comma
from anon_lsp.rewriting.sources.syntax.order.moving import is_one_clause
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    FINITE,
    MARKS,
    NOUNS,
    STRONG_MARKS,
    count_finite,
    finite,
    first_of,
    has,
    has_tag,
    is_clause,
    is_negative,
    is_spliced,
    last_of,
    phrase,
    reaches_on,
    statement,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.rewriting.sources.syntax.sentences.joints import joint_at, may_be_pair
from anon_lsp.text.tokens import Sentence, Token

_ADDITIONS = ("such as ", "as well as ", "rather than ", "including ", "especially ", "particularly ")
_TAILS = (
    "in order to ",
    "in an effort to ",
    "in an attempt to ",
    "so that ",
    "so as to ",
    "despite ",
    "in spite of ",
    "instead of ",
    "regardless of ",
    "depending on ",
    "due to ",
    "because of ",
    "along with ",
    "as opposed to ",
    "while also ",
    "while still ",
    "even if ",
    "even when ",
)


def _list_items(last: Token) -> list[Token]:
    items = [last]
    while items[0].dep == "conj":
        items.insert(0, items[0].head)
    return items


@at_words("and", "or")
def serial_comma(sentence: Sentence, conjunction: Token) -> Iterator[Proposal]:
    """The comma before the last of three or more items."""
    tokens = sentence.tokens
    last = next((c for c in conjunction.head.children if c.dep == "conj" and c.i > conjunction.i), None)
    if conjunction.dep != "cc" or last is None or last.child("conj") or len(items := _list_items(last)) < 3:
        return
    alike = len({"NOUN" if item.tag in NOUNS else item.pos.replace("AUX", "VERB") for item in items}) == 1
    # A comma before the conjunction shows that this is a list.
    with_comma = word_at(sentence, conjunction.i - 1) == ","
    if not (alike or len(items) > 3) or subject(last):
        return
    comma = first_of(items[-2]).i - 1
    end = conjunction.i - with_comma
    item, ending = tokens[comma + 1 : end], phrase(sentence, last)
    if (
        word_at(sentence, comma) != ","
        or not item
        or has(item, MARKS | {"and", "or"})
        or has(ending[:4], (",", "and", "or"))
    ):
        return
    # "Salt and Stone" may be one name. In a list of names, only the writer knows.
    if not with_comma and item[-1].text[0].isupper() and ending[0].text[0].isupper():
        return
    # In "hot and cold, salt and pepper, and left and right", each item is a pair.
    if (
        not with_comma
        and word_at(sentence, comma - 2) == "and"
        and tag_at(sentence, comma - 3) == tokens[comma - 1].tag
    ):
        return
    # In "served as agents, leading and guarding caravans", two verbs share an object.
    if (
        not with_comma
        and len(item) == 1
        and item[0].pos == "VERB"
        and last_of(last) is not last
        and items[0].i + 1 != comma
    ):
        return
    # In "If asked by the board, the owner and the clerk must reply", the comma ends an opening.
    if (
        not with_comma
        and tokens[0].tag in ("IN", "WRB", "TO", "VBG", "VBN")
        and not has(tokens[:comma], (",",))
        and count_finite(tokens[end:])
    ):
        return
    # With one comma before it, "the owners, Smith and Jones" may be no list at all.
    if len(items) == 3 and items[0].tag in NOUNS:
        names = [item.pos == "PROPN" for item in items]
        if names[0] != names[1] or (
            items[0].tag == "NNS" and items[1].tag != "NNS" and not (with_comma and first_of(items[0]) is items[0])
        ):
            return
        if items[0].tag == "NN" and item[0].lower in ("a", "an") and first_of(items[0]).lower not in ("a", "an"):
            return
    yield from toggled_comma(sentence, "serial commas", conjunction)


@at_words("and", "but", "or", "so", "yet")
def comma_between_clauses(sentence: Sentence, conjunction: Token) -> Iterator[Proposal]:
    """The comma before the "and" or "but" that joins two whole clauses."""
    joint = joint_at(sentence, conjunction)
    if joint is None or len(joint.left) < 4:
        return
    if joint.comma:
        # Without it, "so" could mean "in order that", and "and" could join two nouns.
        plain = (
            joint.right[0].tag in ("PRP", "EX") and not may_be_pair(joint.left[-1], joint.right[0])
        ) or conjunction.lower == "but"
        plain = plain or (joint.right[0].tag in ("DT", "PRP$") and joint.left[-1].pos in ("ADJ", "ADV", "VERB"))
        plain = plain or (joint.right[0].lower == "this" and joint.right[1].tag in FINITE)
        result = conjunction.lower == "so" and joint.second.tag == "VBD" and joint.left[-1].pos != "VERB"
        if (conjunction.lower in ("so", "yet") and not result) or not plain or has(joint.left[-8:], (",",)):
            return
    if (conjunction.lower == "but" and not joint.comma) or not reaches_on(joint.left):
        yield from toggled_comma(sentence, "commas between clauses", conjunction)


@at_words("and", "but")
def comma_between_predicates(sentence: Sentence, conjunction: Token) -> Iterator[Proposal]:
    """The comma between two verbs that share a subject."""
    first = conjunction.head
    second = next((c for c in first.children if c.dep == "conj" and c.i > conjunction.i), None)
    if (
        second is None
        or first.dep != "ROOT"
        or not is_clause(first)
        or subject(second)
        or second.pos not in ("VERB", "AUX")
    ):
        return
    with_comma = word_at(sentence, conjunction.i - 1) == ","
    left = sentence.tokens[first.i : conjunction.i - with_comma]
    if has(left, MARKS) or second.child("conj") or first_of(second).i != conjunction.i + 1 or count_finite(left[1:]):
        return
    # The comma may close an aside.
    if with_comma and has(sentence.tokens[max(conjunction.i - 8, 0) : conjunction.i - 1], (",",)) and len(left) < 3:
        return
    # With no tense of its own, the second verb may pair with an infinitive in between.
    if not finite(second) and any(word.pos in ("VERB", "AUX") for word in left[1:]):
        return
    long_enough = len(left) >= (3 if conjunction.lower == "but" else 5) and last_of(second).i - second.i >= 3
    if (with_comma or long_enough) and not is_negative(sentence.tokens[: conjunction.i]):
        yield from toggled_comma(sentence, "commas between verbs", conjunction)


@at_words("because", "although", "though", "whereas", "unless")
def comma_before_subordinate_clause(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """The comma before a closing clause of reason or contrast."""
    verb, main = mark.head, mark.head.head
    if mark.dep != "mark" or verb.dep != "advcl" or main.dep != "ROOT" or mark.i < main.i or not is_clause(verb):
        return
    start = sentence.tokens[mark.i - (word_at(sentence, mark.i - 1) == "even")]
    with_comma = word_at(sentence, start.i - 1) == ","
    left = sentence.tokens[main.i : start.i - with_comma]
    if len(left) < 3 or has(left, MARKS) or word_at(sentence, phrase(sentence, verb)[-1].i + 1) != ".":
        return
    if mark.lower in ("although", "though", "whereas"):
        allowed = not with_comma and left[-1].lower not in ("as", "and", "but", "that")
    else:
        # "She did not leave because of him" changes its sense with a comma.
        allowed = (
            not is_negative(sentence.tokens[: start.i])
            and not count_finite(left[1:])
            and left[-1].tag not in ("RB", "CC", "DT", "IN", "RBR")
            and (with_comma or len(left) > 4)
        )
    if allowed:
        yield from toggled_comma(sentence, "commas before clauses", start)


@at_words("too", "either", "respectively")
def comma_before_last_word(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """The comma before a closing "too", "either" or "respectively"."""
    closes = word.i > 3 and (word_at(sentence, word.i + 1) in STRONG_MARKS | {"."})
    if closes and word.dep == "advmod" and tag_at(sentence, word.i - 1) not in ("CC", "IN", "TO", "VB"):
        yield from toggled_comma(sentence, "commas before a last word", word)


@at_words("such", "as", "rather", "including", "especially", "particularly")
def comma_before_addition(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """The comma before a closing "such as", "as well as", "rather than" or "including"."""
    tokens = sentence.tokens
    if word.i < 4 or not sentence.text.startswith(_ADDITIONS, word.start) or (main := statement(sentence)) is None:
        return
    with_comma, rest = word_at(sentence, word.i - 1) == ",", tokens[word.i : -1]
    previous = tokens[word.i - 1 - with_comma]
    if main.i > word.i or previous.pos not in ("NOUN", "PROPN") or count_finite(rest) or has(rest, MARKS):
        return
    if is_negative(tokens) or has_tag(rest, ("VB",)) or (word.lower == "as" and has(tokens[: word.i], ("both",))):
        return
    # "Firms such as ours" are some firms; "firms, such as ours" may be all.
    if word.lower == "such" and not has(tokens[max(previous.i - 3, 0) : word.i], listed("some")):
        return
    if has(tokens[max(previous.i - 4, 0) : previous.i], (",",)) or word_at(sentence, word.i + 1) == "or":
        return
    if word.lower in ("such", "as", "rather") or (not with_comma and tag_at(sentence, word.i + 1) != "JJ"):
        yield from toggled_comma(sentence, "commas before additions", word)


@at_words(*{tail.split()[0] for tail in _TAILS})
def comma_before_tail(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """The comma before a closing "in order to", "so that", "despite", "instead of" or the like."""
    tokens = sentence.tokens
    if word.i < 6 or not sentence.text.startswith(_TAILS, word.start) or (main := statement(sentence)) is None:
        return
    with_comma = word_at(sentence, word.i - 1) == ","
    left, tail = tokens[main.i : word.i - with_comma], tokens[word.i : -1]
    if len(left) < 3 or len(tail) < 4 or has(left + tail, MARKS) or is_negative(tokens[: word.i]) or is_spliced(main):
        return
    # A comma would move the phrase from the nearest verb to the main one.
    if not is_one_clause(left, main) or left[-1].pos not in ("NOUN", "PROPN", "ADJ", "PRON") or main.child("conj"):
        return
    if count_finite(tail) > (word.lower in ("so", "even")) or (word.lower == "so" and not has(tail, ("can", "could"))):
        return
    if has(left, ("by", "result")) or main.lemma in ("need", "require", "depend", "vary", "differ", "take"):
        return
    if main.lemma != "be" or word.lower not in ("due", "because", "in"):
        yield from toggled_comma(sentence, "commas before additions", word)


@at_words(",", ":")
def mark_before_quotation(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """A comma or a colon between "she said" and a quotation that ends the sentence."""
    tokens, verb = sentence.tokens, sentence.tokens[mark.i - 1]
    if mark.i < 2 or verb.pos != "VERB" or verb.lemma not in listed("quoting") or verb.end != mark.start:
        return
    quotation = sentence.text[mark.end :]
    if (
        quotation.startswith(' "')
        and quotation.endswith(('"', '".'))
        and quotation.count('"') == 2
        and not has(tokens[: mark.i], (":", '"', "as"))
    ):
        yield proposal("colons", mark, swap(mark, ":" if mark.text == "," else ","))


@at_words("and", "but", "or")
def comma_between_phrases(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """The comma before "and that", "and to", "but rather" and the like, between two long parts."""
    first, main, tokens = link.head, statement(sentence), sentence.tokens
    second = next((child for child in first.children if child.dep == "conj" and child.i > link.i), None)
    if (
        main is None
        or second is None
        or link.dep != "cc"
        or first.i <= main.i
        or first.dep == "conj"
        or second.child("conj")
    ):
        return
    with_comma, opening, start = word_at(sentence, link.i - 1) == ",", first_of(first), tokens[link.i + 1]
    left, right = tokens[opening.i : link.i - with_comma], tokens[link.i + 1 : -1]
    if (
        has(left + right, MARKS)
        or first.child("preconj")
        or has(tokens[: link.i], ("both", "either", "between", "whether"))
        or word_at(sentence, opening.i - 1) == ","
    ):
        return
    corrects = link.lower == "but" and start.lower in ("rather", "instead", "not")
    repeats = start.lower == opening.lower and start.tag in ("IN", "TO", "WRB", "WP") and min(len(left), len(right)) > 4
    # A comma between two verbs of one phrase does no work, unless the first has a verb after it.
    idle = (
        with_comma
        and first.tag == second.tag in ("VB", "VBG")
        and start is second
        and is_one_clause(tokens[first.i : link.i - 1], first)
    )
    if corrects or idle or (repeats and not is_negative(tokens[: opening.i])):
        yield from toggled_comma(sentence, "commas before additions", link)


PATTERNS = (
    serial_comma,
    comma_between_clauses,
    comma_between_predicates,
    comma_before_subordinate_clause,
    comma_before_last_word,
    comma_before_addition,
    comma_before_tail,
    mark_before_quotation,
    comma_between_phrases,
)
