"""The writer's pay, debts and means."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.reading import (
    Reading,
    predicate,
    subject,
    with_article,
)
from anon_lsp.text.spans import Span

_SUM = re.compile(
    r"(?i)(?:[$£€] ?\d[\d,]*(?:\.\d+)?k?|\b\d[\d,.]*(?:k\b| (?:dollars|pounds|euros|bucks)))"
    r"(?P<rate> (?:an?|per) (?:hour|week|month|year))?"
)
_MEANS = re.compile(
    r"(?i)\b(?:low income|minimum wage|paycheck to paycheck|food stamps|food bank|six[- ]figures?|student "
    r"(?:loans?|debt)"
    r"|(?:tight|shoestring) budget|money(?:'s| is) tight|on (?:housing |disability |unemployment )?benefits?"
    r"|universal credit|low pay|make ends meet|making ends meet)\b"
)


def money(reading: Reading) -> Iterator[Detail]:
    for match, head in reading.matches(_SUM):
        verb = predicate(head)
        doer = subject(verb)
        is_paid = verb.lemma in ("earn", "make", "owe") or (
            verb.lemma == "pay" and (verb.child("auxpass") or match["rate"])
        )
        theirs = any(
            is_a(noun, "income") and reading.owner(noun) for noun in (*head.ancestors(), *([doer] if doer else ()))
        )
        if (theirs or (is_paid and reading.involves(head, alone=True))) and reading.asserts(head):
            span = Span(*match.span())
            leaves = "people with that figure in their pay or accounts"
            yield reading.detail(
                span,
                "money",
                "sum",
                leaves,
                match[0],
                "a certain amount" * (head.dep not in ("nummod", "compound", "nmod")),
            )
    for noun in reading.nouns("income"):
        if reading.owner(noun) == "my" or (reading.has(noun) and noun.lemma in ("mortgage", "debt", "loan", "pension")):
            span = reading.phrase(noun)
            says = f"has {with_article(noun.lemma)}" * (
                noun.lemma in ("mortgage", "debt", "loan", "pension", "landlord")
            )
            yield reading.detail(span, "money", "means", "people whose finances fit", says)
    for word in reading.members("hard-up"):
        if reading.is_said_of_writer(word):
            yield reading.detail(word.span, "money", "means", "people of those means", word.lower)
    for match, head in reading.matches(_MEANS):
        if reading.involves(head, alone=True) and (reading.asserts(head) or "ends" in match[0]):
            yield reading.detail(Span(*match.span()), "money", "means", "people of those means", match[0].lower())
