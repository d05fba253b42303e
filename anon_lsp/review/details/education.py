"""The writer's degrees and studies."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.reading import (
    NOUNS,
    Reading,
    first_conjunct,
    joined,
    objects,
    predicate,
    preposition,
    subject,
    with_article,
)
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

_HIGHER = re.compile(
    r"(?i)\b(?:(?:grad(?:uate)?|law|med(?:ical)?|business|nursing|art|culinary|high) school|college|university|uni"
    r"|(?:freshman|sophomore|junior|senior) year)\b"
)
_CERTAIN_DEGREES = ("phd", "ph.d.", "ph.d", "doctorate", "mba", "bsc", "msc", "diploma")


def _degree(reading: Reading, noun: Token) -> bool:
    certain = noun.lower in _CERTAIN_DEGREES
    in_field = any(is_a(child, "field") or is_a(child, "degree") for child in (*noun.children, *objects(noun)))
    is_titled = reading.word(noun.i + 1) == "'s" or noun.text == "Masters"
    if noun.lemma.lower() in ("master", "masters", "major", "minor", "bachelor") and not (in_field or is_titled):
        return noun.lemma == "major" and reading.owner(noun) == "my"
    if reading.owner(noun) == "my" or reading.is_said_of_writer(noun):
        return True
    if not (certain or in_field or is_titled) or not reading.asserts(noun):
        return False
    return (
        reading.has(noun) or reading.is_unowned(noun) or (reading.involves(noun, alone=True) and not noun.child("poss"))
    )


def education(reading: Reading) -> Iterator[Detail]:
    leaves = "people with that education"
    for noun in reading.members("degree"):
        describes = noun.dep not in ("ROOT", "conj") and is_a(noun.head, "degree", "learner", "occupation")
        if noun.pos in NOUNS and not describes and _degree(reading, noun):
            span = reading.through(noun, "in")
            blur = "my studies" if noun.dep == "pobj" and reading.owner(noun) else ""
            blur = "a qualification" if reading.has(noun) else blur
            yield reading.detail(span, "education", "degree", leaves, reading.said(span).removeprefix("their "), blur)
    for noun in reading.nouns("learner"):
        if reading.is_said_of_writer(noun) and (noun.lemma != "candidate" or noun.child("compound", "amod")):
            span = reading.through(noun, "at", "of")
            yield reading.detail(span, "education", "student", leaves, with_article(reading.said(span)))
    for verb in reading.tokens:
        if verb.lower in ("study", "studied", "studying", "majored", "majoring", "graduated", "graduating"):
            taken = [noun for noun in objects(verb) if is_a(noun, "field", "schooling") or noun.pos == "PROPN"]
            taken = taken or [t for t in reading.tokens[verb.i + 1 : verb.i + 3] if is_a(t, "field")][-1:]
            is_theirs = reading.does(verb) or (
                not subject(verb) and reading.opens_clause(verb.i) and not reading.has_others
            )
            if is_theirs and reading.asserts(verb) and (taken or verb.lemma == "graduate"):
                span = joined(verb.span, *(noun.span for noun in taken[:1]))
                yield reading.detail(span, "education", "studies", leaves, reading.said(span))
    for noun in reading.nouns("schooling"):
        if reading.owner(noun) == "my":
            yield reading.detail(
                reading.through(noun, "of"), "education", "student", "people who study or studied there"
            )
    for match, head in reading.matches(_HIGHER):
        went = preposition(head) in ("in", "at", "to", "from", "during", "through", "of") or is_a(
            head.head, "attending"
        )
        is_specific = match[0].lower() != "high school" and first_conjunct(head).dep != "compound"
        if is_specific and (
            reading.owner(head) == "my"
            or (went and reading.does(predicate(head), alone=True) and reading.asserts(head))
        ):
            span = joined(Span(*match.span()), reading.through(head, "of") if head.pos in NOUNS else head.span)
            yield reading.detail(
                span, "education", "studies", leaves, f"went to {reading.said(span)}" * ("year" not in match[0])
            )
