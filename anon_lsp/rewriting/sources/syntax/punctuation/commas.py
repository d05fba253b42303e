"""Commas within a sentence that a writer may put in or leave out."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap, toggled_comma
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    FINITE,
    MARKS,
    NOUNS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    SUBJECTS,
    Words,
    count_finite,
    finite,
    first_of,
    follows_comma,
    has,
    has_tag,
    has_verb,
    is_clause,
    is_negative,
    is_one_clause,
    is_spliced,
    item_after,
    last_of,
    leading,
    opens_phrase,
    phrase,
    reaches_on,
    statement,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_impersonal
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.rewriting.sources.syntax.sentences.joints import joint_at, may_be_pair
from anon_lsp.text.tokens import Sentence, Token


def _list_items(last: Token) -> list[Token]:
    items = [last]
    while items[0].dep == "conj":
        items.insert(0, items[0].head)
    return items


def _may_be_no_list(sentence: Sentence, items: list[Token], item: Words) -> bool:
    """Whether the last two items, of which `item` is the first, may be one, since no comma parts them."""
    tokens, comma, last = sentence.tokens, item[0].i - 1, items[-1]
    # "Salt and Stone" may be one name.
    one_name = item[-1].text[0].isupper() and phrase(sentence, last)[0].text[0].isupper()
    # In "hot and cold, salt and pepper, and left and right", each item is a pair.
    pairs = word_at(sentence, comma - 2) == "and" and tag_at(sentence, comma - 3) == tokens[comma - 1].tag
    # In "served as agents, leading and guarding caravans", two verbs share an object.
    one_object = len(item) == 1 and item[0].pos == "VERB" and last_of(last) is not last and items[0].i + 1 != comma
    # In "If asked by the board, the owner and the clerk must reply", the comma ends an opening.
    ends_opening = tokens[0].tag in ("IN", "WRB", "TO", "VBG", "VBN") and not has(tokens[:comma], (",",))
    return one_name or pairs or one_object or (ends_opening and count_finite(tokens[item[-1].i + 1 :]) > 0)


def _may_name_first(items: list[Token], item: Words, with_comma: bool) -> bool:
    """Whether the last two of three items may say who the first is: "the owners, Smith and Jones"."""
    first, second = items[:2]
    if len(items) != 3 or first.tag not in NOUNS:
        return False
    if (first.pos == "PROPN") != (second.pos == "PROPN"):
        return True
    if first.tag == "NNS" and second.tag != "NNS":
        return not (with_comma and first_of(first) is first)
    return first.tag == "NN" and item[0].lower in ("a", "an") and first_of(first).lower not in ("a", "an")


def _may_be_two_roles(items: list[Token]) -> bool:
    """Whether the last two items may describe the person before them: "my neighbour, a welder and painter"."""
    named, role, last = items[-3:]
    may_be_person = named.pos == "PROPN" or (named.tag == "NN" and not is_impersonal(named))
    return may_be_person and role.tag == last.tag == "NN" and not (is_impersonal(role) and is_impersonal(last))


def _may_be_aside(sentence: Sentence, items: list[Token]) -> bool:
    """Whether the last two of three items lie between commas, or may be the subject after an opener."""
    first, last = items[0], items[-1]
    if len(items) > 3:
        return False
    closed = word_at(sentence, phrase(sentence, last)[-1].i + 1) == "," and first.tag in NOUNS
    verb_follows = tag_at(sentence, phrase(sentence, last)[-1].i + 1) in FINITE
    may_open = first.dep not in SUBJECTS or first.lemma.lower() in listed("time") or last.pos == "PRON"
    return closed or (verb_follows and may_open)


def _is_surely_a_list(sentence: Sentence, items: list[Token], item: Words) -> bool:
    # In "it shifts and adjusts", the verbs are a pair; in "drives, speakers and cable kits and more", so are the nouns.
    following = sentence.tokens[item[-1].i + 2 : item[-1].i + 6]
    paired = (len(item) > 1 and item[0].lower in SUBJECT_PRONOUNS) or has(following, ("and", "or"))
    return not (paired or _may_be_no_list(sentence, items, item) or _may_be_aside(sentence, items))


def _are_alike(items: list[Token]) -> bool:
    return len({"NOUN" if item.tag in NOUNS else item.pos.replace("AUX", "VERB") for item in items}) == 1


@at_words("and", "or")
def serial_comma(sentence: Sentence, conjunction: Token) -> Iterator[Proposal]:
    """The comma before the last of three or more items."""
    last = item_after(conjunction)
    if conjunction.dep != "cc" or last is None or last.child("conj") or subject(last):
        return
    items, with_comma = _list_items(last), follows_comma(sentence, conjunction)
    if len(items) < (3 if _are_alike(items) else 4):
        return
    item = sentence.tokens[first_of(items[-2]).i : conjunction.i - with_comma]
    if not item or not follows_comma(sentence, item[0]) or has(item, MARKS | {"and", "or"}):
        return
    if has(phrase(sentence, last)[:4], (",", "and", "or")) or _may_name_first(items, item, with_comma):
        return
    if not _may_be_two_roles(items) and (with_comma or _is_surely_a_list(sentence, items, item)):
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


def _shares_main_subject(link: Token, second: Token) -> bool:
    """Whether the conjunction links the main verb to one other, which has no subject of its own."""
    first = link.head
    is_verb = second.pos in ("VERB", "AUX") and not subject(second) and not second.child("conj")
    return is_verb and first.dep == "ROOT" and is_clause(first) and first_of(second).i == link.i + 1


@at_words("and", "but")
def comma_between_predicates(sentence: Sentence, conjunction: Token) -> Iterator[Proposal]:
    """The comma between two verbs that share a subject."""
    second = item_after(conjunction)
    if second is None or not _shares_main_subject(conjunction, second) or is_negative(sentence.tokens[: conjunction.i]):
        return
    with_comma = follows_comma(sentence, conjunction)
    left = sentence.tokens[conjunction.head.i : conjunction.i - with_comma]
    # With no tense of its own, the second verb may pair with an infinitive in between.
    if has(left, MARKS) or count_finite(left[1:]) or (not finite(second) and has_verb(left[1:])):
        return
    if with_comma:
        closes_aside = len(left) < 3 and has(leading(sentence, conjunction, 8)[:-1], (",",))
        fits = not closes_aside
    else:
        fits = len(left) >= (3 if conjunction.lower == "but" else 5) and last_of(second).i - second.i >= 3
    if fits:
        yield from toggled_comma(sentence, "commas between verbs", conjunction)


@at_words("because", "although", "though", "whereas", "unless")
def comma_before_subordinate_clause(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """The comma before a closing clause of reason or contrast."""
    verb, main = mark.head, mark.head.head
    if mark.dep != "mark" or verb.dep != "advcl" or main.dep != "ROOT" or mark.i < main.i or not is_clause(verb):
        return
    start = sentence.tokens[mark.i - (word_at(sentence, mark.i - 1) == "even")]
    with_comma = follows_comma(sentence, start)
    left = sentence.tokens[main.i : start.i - with_comma]
    if len(left) < 3 or has(left, MARKS) or word_at(sentence, phrase(sentence, verb)[-1].i + 1) != ".":
        return
    if mark.lower in ("although", "though", "whereas"):
        allowed = not with_comma and left[-1].lower not in ("as", "and", "but", "that")
    else:
        # A comma changes the sense of "did not leave because", "must be ill, because" and "threatened to go unless".
        allowed = (
            not is_negative(sentence.tokens[: start.i])
            and not has(sentence.tokens[: main.i], ("must", "may", "might"))
            and not has_verb(left[1:])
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
    if word.i < 4 or not opens_phrase(sentence, word, "addition") or (main := statement(sentence)) is None:
        return
    with_comma, rest = follows_comma(sentence, word), tokens[word.i : -1]
    previous = tokens[word.i - 1 - with_comma]
    if main.i > word.i or previous.pos not in ("NOUN", "PROPN") or count_finite(rest) or has(rest, MARKS):
        return
    if is_negative(tokens) or has_tag(rest, ("VB",)) or (word.lower == "as" and has(tokens[: word.i], ("both",))):
        return
    # "Firms such as ours" are some firms; "firms, such as ours" may be all.
    if word.lower == "such" and not has(tokens[max(previous.i - 3, 0) : word.i], listed("some")):
        return
    # The comma may close an aside.
    if has(tokens[main.i : previous.i], (",",)) or word_at(sentence, word.i + 1) == "or":
        return
    if word.lower in ("such", "as", "rather") or (
        not with_comma and tag_at(sentence, word.i + 1) not in ("JJ", "VBN", "VBD")
    ):
        yield from toggled_comma(sentence, "commas before additions", word)


@at_words(*{tail.split()[0] for tail in listed("tail")})
def comma_before_tail(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """The comma before a closing "in order to", "so that", "despite", "instead of" or the like."""
    tokens = sentence.tokens
    if word.i < 6 or not opens_phrase(sentence, word, "tail") or (main := statement(sentence)) is None:
        return
    with_comma = follows_comma(sentence, word)
    left, tail = tokens[main.i : word.i - with_comma], tokens[word.i : -1]
    if len(left) < 3 or len(tail) < 4 or has(left + tail, MARKS) or is_negative(tokens[: word.i]) or is_spliced(main):
        return
    # A comma would move the phrase from the nearest verb to the main one.
    if not is_one_clause(left, main) or left[-1].pos not in ("NOUN", "PROPN", "ADJ", "PRON") or main.child("conj"):
        return
    if count_finite(tail) > (word.lower in ("so", "even")) or (word.lower == "so" and not has(tail, ("can", "could"))):
        return
    if has(left, ("by", "result")) or main.lemma in listed("completed by a tail"):
        return
    # A cause or purpose is often the sentence's point, which a comma would make an afterthought.
    if word.lower not in ("due", "because", "in", "along") or (with_comma and main.lemma != "be"):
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


def _is_idle(sentence: Sentence, link: Token, second: Token) -> bool:
    """Whether a comma parts two verbs of one phrase, where it does no work."""
    first = link.head
    alike = first.tag == second.tag in ("VB", "VBG") and second.i == link.i + 1
    return alike and follows_comma(sentence, link) and is_one_clause(sentence.tokens[first.i : link.i - 1], first)


def _is_last_pair(sentence: Sentence, link: Token, second: Token) -> bool:
    """Whether the conjunction links just two parts after the main verb, with no "both" or "either" to answer."""
    first, main = link.head, statement(sentence)
    if main is None or link.dep != "cc" or first.i <= main.i or first.dep == "conj" or second.child("conj"):
        return False
    answers = first.child("preconj") or has(sentence.tokens[: link.i], ("both", "either", "between", "whether"))
    return not answers and not follows_comma(sentence, first_of(first))


@at_words("and", "but", "or")
def comma_between_phrases(sentence: Sentence, link: Token) -> Iterator[Proposal]:
    """The comma before "and that", "and to", "but rather" and the like, between two long parts."""
    tokens, second = sentence.tokens, item_after(link)
    if second is None or not _is_last_pair(sentence, link, second):
        return
    opening, start = first_of(link.head), tokens[link.i + 1]
    left, right = tokens[opening.i : link.i - follows_comma(sentence, link)], tokens[link.i + 1 : -1]
    if has(left + right, MARKS):
        return
    corrects = link.lower == "but" and start.lower in ("rather", "instead", "not")
    repeats = start.lower == opening.lower and start.tag in ("IN", "TO", "WRB", "WP") and min(len(left), len(right)) > 4
    if corrects or _is_idle(sentence, link, second) or (repeats and not is_negative(tokens[: opening.i])):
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
