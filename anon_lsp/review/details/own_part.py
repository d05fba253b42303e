"""Whatever else a tip or a review tells of its writer. No list of trades or troubles is ever whole."""

from collections.abc import Iterator, Sequence

from anon_lsp.review.details.classes import is_a
from anon_lsp.review.details.detail import About, Detail
from anon_lsp.review.details.reading import NOUNS, SINGULAR, Reading, is_past, predicate
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, Token, per_sentence

OWN_PART = "own part"
# A diary tells of its writer in every line, and knows it. A report has so many words of work, papers or wrongs.
_LEAST_SHARE, _LEAST_WORDS = 0.015, 2
# An essay on some wrong has those words too. With each plain detail counted as two, a tip has this share.
_LEAST_SHARE_OF_A_TIP = 0.04
_OF_A_REPORT = ("superior", "telling-workplace", "inside-record", "reporting")
_OTHER_CLAUSES = ("conj", "advcl", "ccomp", "relcl", "parataxis", "cc", "mark")
_CUES: tuple[tuple[About, tuple[str, ...]], ...] = (
    ("health", ("condition", "treatment", "unwell")),
    ("money", ("income", "hard-up")),
    ("family", ("child", "partner", "relative")),
    ("education", ("degree", "schooling")),
    ("place", ("home", "place")),
    ("access", ("record", "gathering", "handling")),
    ("work", ("occupation", "workplace", "trade", "duty", "work-verb", "hiring")),
)


@per_sentence
def _report_words(sentence: Sentence) -> int:
    return sum(is_a(token, *_OF_A_REPORT) for token in sentence.tokens)


def is_report(sentences: Sequence[Sentence]) -> bool:
    """A first-hand account of some wrong, or a review."""
    found, words = sum(map(_report_words, sentences)), sum(sentence.words for sentence in sentences)
    is_dense = found >= max(_LEAST_WORDS, _LEAST_SHARE * words)
    return is_dense and any(Reading(s).words & SINGULAR for s in sentences if "i" in s.text.lower())


def is_tip(sentences: Sequence[Sentence], details: Sequence[Detail]) -> bool:
    """Whether a report is so much about its writer that any clause on them may tell."""
    signs = sum(map(_report_words, sentences)) + 2 * sum(detail.sort != OWN_PART for detail in details)
    return signs >= _LEAST_SHARE_OF_A_TIP * sum(sentence.words for sentence in sentences)


def _clause(verb: Token) -> list[Token]:
    found = [verb]
    for token in found:
        is_apart = (
            child.dep in _OTHER_CLAUSES and (token is verb or child.pos in ("VERB", "AUX")) for child in token.children
        )
        found += (child for child, apart in zip(token.children, is_apart, strict=True) if not apart)
    return sorted((token for token in found if token.pos != "PUNCT"), key=lambda token: token.i)


def _is_concrete(token: Token) -> bool:
    return token.pos in (*NOUNS, "NUM") and not is_a(token, "abstract")


def _told(reading: Reading) -> Iterator[list[Token]]:
    """The words of each clause or opening phrase that states something of the writer's."""
    writers = [token for token in reading.tokens if reading.is_writer(token)]
    deeds = (token for token in reading.tokens if token.pos == "VERB" and token.dep != "xcomp" and reading.does(token))
    for verb in dict.fromkeys([*map(predicate, writers), *deeds]):
        words = _clause(verb)
        owns = any(token.dep == "poss" and _is_concrete(token.head) for token in writers if token in words)
        is_stated = (
            not is_a(verb, "opining") and reading.asserts(verb) and not any(t.lower in ("will", "must") for t in words)
        )
        if verb.dep == "relcl":
            words, is_stated = [verb.head, *words], is_stated and reading.asserts(verb.head)
        if owns or (
            is_stated and (any(map(_is_concrete, words)) or (verb.lemma == "be" and _describes(verb, reading)))
        ):
            yield words
        elif reading.does(verb, alone=True):  # "At sixty, I cannot start again."
            openers = (child.subtree() for child in verb.children if child.dep == "prep" and child.i < verb.i)
            yield from (opener for opener in openers if any(map(_is_concrete, opener)))


def _describes(verb: Token, reading: Reading) -> bool:
    quality = verb.child("acomp")
    return (
        quality is not None and reading.does(verb, alone=True) and not quality.children and not is_a(quality, "opining")
    )


def own_part(reading: Reading) -> Iterator[Detail]:
    for words in filter(None, _told(reading)):
        fallback: About = "access" if any(word.pos == "VERB" and is_past(word) for word in words) else "other"
        about = next((about for about, names in _CUES if any(is_a(word, *names) for word in words)), fallback)
        # A bare "we" is as often everybody.
        if about == "other" and not any(word.lower in SINGULAR for word in reading.tokens):
            continue
        span = Span(min(word.start for word in words), max(word.end for word in words))
        yield Detail(span, about, OWN_PART, "This tells of your own life or part. Of how many people is it true?")
