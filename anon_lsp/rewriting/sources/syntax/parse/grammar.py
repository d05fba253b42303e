"""Questions about a parse. Where the parser often errs, the words themselves have to agree with it."""

from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.text.tokens import Sentence, Token, per_sentence

# Neighbouring tokens, in reading order.
Words = tuple[Token, ...]

FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
WH = frozenset({"WDT", "WP", "WP$", "WRB"})
NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
COMMON_NOUNS = frozenset({"NN", "NNS"})
SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj", "csubjpass")
SUBJECT_PRONOUNS = frozenset({"i", "we", "you", "he", "she", "it", "they"})
ARTICLES = frozenset({"a", "an", "the"})
CONJUNCTIONS = frozenset({"and", "but", "or", "so", "yet"})
# Tags of words that a reader takes at once for the start of a subject.
CLEAR_STARTS = frozenset({"PRP", "EX", "PRP$", "DT"})
STRONG_MARKS = frozenset({";", ":", "—", "...", "?", "!"})
MARKS = STRONG_MARKS | {",", "(", ")", "[", "]", '"', "'", "."}


def word_at(sentence: Sentence, i: int) -> str:
    """In lower case; empty beyond either end."""
    return sentence.tokens[i].lower if 0 <= i < len(sentence.tokens) else ""


def tag_at(sentence: Sentence, i: int) -> str:
    return sentence.tokens[i].tag if 0 <= i < len(sentence.tokens) else ""


def follows_comma(sentence: Sentence, token: Token) -> bool:
    return word_at(sentence, token.i - 1) == ","


def leading(sentence: Sentence, token: Token, count: int) -> Words:
    """That many words before the token, or as many as there are."""
    return sentence.tokens[max(token.i - count, 0) : token.i]


def opens_phrase(sentence: Sentence, word: Token, name: str) -> bool:
    """Whether a phrase of the named class starts at the word, and more follows."""
    return any(sentence.text.startswith(f"{words} ", word.start) for words in listed(name))


def takes_mark(token: Token) -> bool:
    """Whether a comma or stop can follow the token directly."""
    return token.text[-1].isalnum() or token.text in (")", "%")


def text_of(sentence: Sentence, words: Words) -> str:
    return sentence.text[words[0].start : words[-1].end]


def first_of(token: Token) -> Token:
    while token.children and token.children[0].i < token.i:
        token = token.children[0]
    return token


def last_of(token: Token) -> Token:
    while token.children and token.children[-1].i > token.i:
        token = token.children[-1]
    return token


def phrase(sentence: Sentence, head: Token) -> Words:
    """The head with all that depends on it, less the commas and stops at its edges."""
    first, last = first_of(head).i, last_of(head).i
    while first < head.i and sentence.tokens[first].text in (",", "—"):
        first += 1
    while last > head.i and sentence.tokens[last].text in (",", ".", ";", ":", "—", "!", "?"):
        last -= 1
    return sentence.tokens[first : last + 1]


def has(words: Words, wanted: frozenset[str] | tuple[str, ...]) -> bool:
    return any(token.lower in wanted for token in words)


def has_tag(words: Words, wanted: frozenset[str] | tuple[str, ...]) -> bool:
    return any(token.tag in wanted for token in words)


def has_verb(words: Words) -> bool:
    return any(token.pos in ("VERB", "AUX") for token in words)


def count_finite(words: Words) -> int:
    return sum(token.tag in FINITE for token in words)


def is_negative(words: Words) -> bool:
    """Also of "only" and "few", whose scope is as easily changed."""
    return has(words, listed("negative"))


def is_balanced(sentence: Sentence, words: Words) -> bool:
    """Whether no bracket or quotation is left half open."""
    text = text_of(sentence, words)
    single_quotes = sum(token.text == "'" and token.tag != "POS" for token in words)
    return (
        text.count("(") == text.count(")")
        and text.count("[") == text.count("]")
        and text.count('"') % 2 == single_quotes % 2 == 0
    )


def subject(verb: Token) -> Token | None:
    return verb.child(*SUBJECTS)


def subject_start(verb: Token) -> Token | None:
    doer = subject(verb)
    return doer and first_of(doer)


def item_after(conjunction: Token) -> Token | None:
    """The head of what the conjunction adds."""
    return next((c for c in conjunction.head.children if c.dep == "conj" and c.i > conjunction.i), None)


def is_beside_verb(adverb: Token, doer: Token) -> bool:
    """As in "she often calls" and "she is often late"."""
    verb = adverb.head
    return doer.i < adverb.i < verb.i or (verb.lemma == "be" and adverb.i == verb.i + 1)


def finite(verb: Token) -> Token | None:
    """The verb or auxiliary that carries the clause's tense."""
    first = verb.child("aux", "auxpass") or verb
    return first if first.tag in FINITE and first.i <= verb.i else None


def is_clause(verb: Token) -> bool:
    """Whether the verb has a tense, and a subject before it."""
    doer, tensed = subject(verb), finite(verb)
    return doer is not None and tensed is not None and doer.i < tensed.i and doer.lower not in listed("object")


def is_plural(noun: Token) -> bool:
    return (
        noun.tag in ("NNS", "NNPS")
        or noun.lower in ("we", "they", "you", "these", "those")
        or any(child.lower == "and" for child in noun.children)
    )


def independent(words: Words) -> Token | None:
    """The verb of the words, if they could stand as a sentence."""
    if len(words) < 2:
        return None
    first, last = words[0].i, words[-1].i
    heads = [t for t in words if (t.head is t or not first <= t.head.i <= last) and t.dep != "punct"]
    if len(heads) != 1 or not is_clause(verb := heads[0]):
        return None
    for child in verb.children:
        inside = first <= child.i <= last
        if not inside and child.dep in SUBJECTS:
            return None
        if inside and child.i < verb.i:
            opens_with_wh = first_of(child).tag in WH and child.dep not in ("advcl", "csubj")
            if child.dep in ("mark", "dobj") or opens_with_wh:
                return None
    return verb


@per_sentence
def statement(sentence: Sentence) -> Token | None:
    """The main verb of a whole sentence that opens with a capital and closes with a full stop."""
    tokens = sentence.tokens
    if sentence.root is None or tokens[-1].text != "." or sentence.text[0].islower():
        return None
    return independent(tokens) if is_balanced(sentence, tokens) else None


def is_spliced(verb: Token) -> bool:
    """Whether a whole clause precedes the verb's own, as before "he said" or a semicolon."""
    return any(child.dep in ("ccomp", "parataxis", "dep") and child.i < verb.i for child in verb.children)


def has_report(words: Words) -> bool:
    return any(word.pos == "VERB" and word.lemma in listed("reporting") | listed("quoting") for word in words)


def reaches_on(words: Words) -> bool:
    """Whether a report, condition or denial among the words could take in what follows them."""
    return any(
        token.dep == "mark"
        or (token.dep == "ccomp" and token.i > token.head.i)
        or token.tag == "WRB"
        or token.lower in listed("doubting")
        or (token.pos == "VERB" and token.lemma in listed("reporting"))
        for token in words
    )


def points_back(words: Words) -> bool:
    """Whether the words hold a pronoun or the like, which must not come before what it stands for."""
    return has(words, listed("anaphor"))


def mid_position(sentence: Sentence, verb: Token) -> Token | None:
    """The token before which an adverb would stand, unless one is there already."""
    tensed = finite(verb)
    if tensed is None:
        return None
    follows_verb = tensed is not verb or verb.lemma == "be"
    if follows_verb and tensed.i + 2 >= len(sentence.tokens):
        return None
    place = sentence.tokens[tensed.i + follows_verb]
    previous = sentence.tokens[place.i - 1]
    crowded = place.tag == "RB" or previous.tag == "RB" or tag_at(sentence, tensed.i - 1) == "RB"
    if crowded or "PUNCT" in (place.pos, previous.pos) or previous.end == place.start or tensed.lemma == "do":
        return None
    return place


def conjunction_before(sentence: Sentence, second: Token) -> Token | None:
    """The "and", "or" or "but" just before the second of exactly two items."""
    first, link = second.head, sentence.tokens[first_of(second).i - 1]
    if first.dep == "conj" or second.child("conj") or sum(c.dep == "conj" for c in first.children) > 1:
        return None
    return link if link.head is first and link.lower in ("and", "or", "but") and first.i < link.i else None


def is_purpose(verb: Token) -> bool:
    to = verb.child("aux")
    return verb.tag == "VB" and to is not None and to.lower == "to" and verb.lemma not in listed("speech aside")


def tense_around(noun: Token) -> str | None:
    """ "present" or "past", by the clause that holds the noun."""
    tensed = next(filter(None, map(finite, noun.ancestors())), None)
    if tensed is None or tensed.lower in ("would", "could", "might", "has", "have", "'ve", "had", "'d"):
        return None
    return "past" if tensed.tag == "VBD" else "present"


def clause_after(sentence: Sentence, opening: Words, verb: Token) -> Words | None:
    """All that follows the opening words, if it starts with the verb's subject. Without the full stop."""
    doer = subject(verb)
    start = opening[-1].i + 1 + (word_at(sentence, opening[-1].i + 1) == ",")
    if opening[0].i != 0 or doer is None or first_of(doer).i != start or is_spliced(verb):
        return None
    return sentence.tokens[start:-1]


def is_one_clause(words: Words, verb: Token) -> bool:
    """Whether words put after these could belong to no verb but this one."""
    later = words[verb.i - words[0].i + 1 :]
    return not has(words, MARKS) and not any(
        token.pos in ("VERB", "AUX") and token.dep not in ("amod", "compound") and not _completes(token, verb)
        for token in later
    )


def _completes(token: Token, verb: Token) -> bool:
    """Whether the token is part of the infinitive in "has to go", which makes one verb with what precedes it."""
    infinitive = token.head if token.dep in ("aux", "auxpass") else token
    governor = infinitive.head
    return infinitive.dep == "xcomp" and verb in (governor, governor.head) and governor.lemma in listed("helping")
