"""The writer's work, education and money."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a, is_person
from anon_lsp.review.details.dates import MONTH
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.numbers import NUMBER
from anon_lsp.review.details.reading import (
    NOUNS,
    Reading,
    first_conjunct,
    is_plural,
    joined,
    objects,
    predicate,
    preposition,
    subject,
    with_article,
)
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

_TENURE = re.compile(
    rf"(?i)\b(?:(?:for|after|in(?= my)) (?:my )?(?:(?:the (?:last|past)|over|nearly|almost|about|more than) )?"
    rf"(?:{NUMBER}|a) (?P<unit>years?|months?|decades?)(?!')|(?P<point>since|in) (?:{MONTH} )?(?:19|20)\d\d\b"
    rf"|(?:(?<=here )|(?<=there )){NUMBER} (?:years|months)|{NUMBER} (?P<ago>years?|months?|weeks?) ago|my {NUMBER} years|{NUMBER} years(?:'| of) (?:service|experience))"
)
_SHIFT = re.compile(
    r"(?i)\b(?:(?:the )?(?:night|day|early|late|evening|morning|weekend|overnight|graveyard|second|third|closing)"
    r"[- ]shifts?|(?<=work )(?:nights|weekends|part[- ]time)|(?<=working )(?:nights|weekends|part[- ]time)|on duty)\b"
)
_DUTIES = re.compile(
    r"(?i)\b(?:(?:part of|in the course of) my (?:job|role|duties|work)\b(?: is to \w+)?|it(?:'s| is| was) my job to \w+"
    r"|my (?:job|role|duties|responsibilit(?:y|ies)|work) (?:is to|was to|involves?|involved|includes?|included|requires) \w+"
    r"|I(?: am|'m| was) the (?:newest|youngest|oldest|longest[- ]serving|most (?:junior|senior|recent)) \w+"
    r"|my (?:\w+ )?(?:probation(?:ary period)?|performance review|appraisal|promotion|resignation|last day|security clearance)\b)"
)
_SUM = re.compile(
    r"(?i)(?:[$£€] ?\d[\d,]*(?:\.\d+)?k?|\b\d[\d,.]*(?:k\b| (?:dollars|pounds|euros|bucks)))"
    r"(?P<rate> (?:an?|per) (?:hour|week|month|year))?"
)
_MEANS = re.compile(
    r"(?i)\b(?:low income|minimum wage|paycheck to paycheck|food stamps|food bank|six[- ]figures?|student (?:loans?|debt)"
    r"|(?:tight|shoestring) budget|money(?:'s| is) tight|on (?:housing |disability |unemployment )?benefits?|universal credit|low pay|make ends meet|making ends meet)\b"
)
_HIGHER = re.compile(
    r"(?i)\b(?:(?:grad(?:uate)?|law|med(?:ical)?|business|nursing|art|culinary|high) school|college|university|uni"
    r"|(?:freshman|sophomore|junior|senior) year)\b"
)
_CERTAIN_DEGREES = ("phd", "ph.d.", "ph.d", "doctorate", "mba", "bsc", "msc", "diploma")


def _job(reading: Reading, noun: Token) -> Detail:
    span = reading.through(noun, "of")
    words = reading.said(span)
    says = words if is_plural(noun) else with_article(words)
    has_article = words.startswith(("a ", "an ", "the ")) and not is_plural(noun) and not noun.child("relcl")
    blurs = ("an employee", "a member of staff") if has_article and noun.lemma != "employee" else ()
    return reading.detail(span, "work", "job", "people who do that job", says, *blurs)


def _jobs(reading: Reading) -> Iterator[Detail]:
    for noun in reading.members("occupation"):
        if noun.dep in ("compound", "amod"):
            if noun.head.lower == "life" and reading.is_unowned(noun.head):
                yield reading.detail(noun.span, "work", "job", "people who do that job", with_article(noun.lower))
        elif noun.pos in NOUNS and (reading.is_said_of_writer(noun) or _counts_themselves_among(reading, noun)):
            if noun.lemma not in ("employee", "worker", "professional", "resident", "partner") or noun.child(
                "compound", "amod"
            ):
                yield _job(reading, noun)


def _counts_themselves_among(reading: Reading, noun: Token) -> bool:
    """As in "I am one of the drivers", "the other drivers and I" and "people think drivers rest, but we ..."."""
    if not is_plural(noun) or noun.child("poss"):
        return False
    if preposition(noun) == "of" and noun.head.head.lower == "one":
        return reading.is_said_of_writer(noun.head.head)
    if any(child.lower in ("other", "fellow") for child in noun.children):
        return reading.involves(noun, alone=True) or reading.is_writer(noun.child("conj"))
    is_thought = noun.dep == "nsubj" and not noun.child("det") and noun.head.head.lemma in ("think", "assume")
    later = {token.lower for token in reading.tokens[noun.i :]}
    return is_thought and not reading.does(noun.head.head) and not later.isdisjoint(("we", "us", "here"))


def _workplaces(reading: Reading) -> Iterator[Detail]:
    for verb in reading.members("work-verb", "hiring", "duty", "answering"):
        if is_a(verb, "answering") and verb.tag == "VBP" and reading.does(verb) and reading.asserts(verb):
            for noun in objects(verb):
                if preposition(noun) == "to" and is_person(noun):
                    span = joined(verb.span, reading.through(noun, "of"))
                    says = f"reports to {reading.said(reading.through(noun, 'of'))}"
                    yield reading.detail(span, "work", "superior", "people who answer to that person", says)
        is_employed = is_a(verb, "work-verb") or (is_a(verb, "hiring") and verb.child("auxpass"))
        if verb.pos != "VERB" or not reading.does(verb) or not reading.asserts(verb):
            continue
        for noun in objects(verb):
            word = preposition(noun)
            if is_employed and word in ("at", "in", "for", "on", "by", "to"):
                named = noun.pos == "PROPN" and not re.fullmatch(rf"{MONTH}|\w+day", noun.text)
                fits = named or is_a(noun, "workplace", "trade") or (word == "at" and noun.child("compound"))
                fits = fits and noun.lower != "home" and noun.text not in ("it", "It")
            else:
                fits = is_a(verb, "duty") and not word and reading.does(verb, alone=True) and _is_duty(verb, noun)
            if fits:
                span = reading.through(noun, "of")
                span = joined(span, reading.tokens[noun.i + 1].span) if reading.word(noun.i + 1).isdigit() else span
                says = f"{'works ' + word if word else verb.lemma + ('es' if verb.lemma[-1] in 'hs' else 's')} {reading.said(span)}"
                leaves = "people who work there" if word else "people whose work that is"
                blur = "the organisation" * (word in ("at", "in", "for", "by"))
                yield reading.detail(span, "work", "workplace", leaves, says, blur)
        if is_a(verb, "hiring") and verb.child("auxpass") and verb.lemma not in ("employ", "post", "assign", "station"):
            leaves = f"people who were {verb.lower}, which an employer has on file"
            yield reading.detail(verb.span, "work", "record", leaves, f"was {verb.lower}")
    for noun in reading.nouns("workplace", "superior", "charge", "role-noun"):
        if not (owner := reading.owner(noun)) or (noun.dep == "ccomp" and is_plural(noun)):
            continue
        span, plural = reading.phrase(noun), is_plural(noun)
        is_narrowed = any(is_a(child, "trade", "field", "occupation") for child in noun.children if child.i < noun.i)
        rest = reading.text[slice(*span)].partition(" ")[2]
        if is_a(noun, "superior") and (owner == "my" or not plural) and noun.lemma not in ("leader", "lead"):
            span = joined(span, *(t.span for t in reading.tokens[noun.i + 1 : noun.i + 3] if t.dep == "appos"))
            blur = "the employer" if noun.lemma == "employer" else "managers" if plural else "a manager"
            yield reading.detail(span, "work", "superior", "people who answer to that person", "", blur)
        elif (
            is_a(noun, "charge") and noun.lemma != "report" and (owner == "my" or noun.lemma in ("patient", "postdoc"))
        ):
            says = f"has {rest if plural else with_article(rest)}"
            yield reading.detail(span, "work", "charges", f"people who have {says[4:]}", says, f"the {rest}")
        elif is_a(noun, "telling-workplace") or (owner == "my" and noun.lemma in ("team", "desk", "office")):
            if noun.lemma not in ("desk", "office") or noun.child("compound", "prep", "appos"):
                says = f"works in {with_article(rest)}" * (
                    noun.lemma not in ("shift", "rota", "roster", "team", "desk")
                )
                blur = f"the {rest}" if plural else with_article(rest)
                yield reading.detail(span, "work", "workplace", f"the people of one {noun.lemma}", says, blur)
        elif noun.lemma in ("job", "work", "career", "role", "post", "position") and (is_narrowed or _in_trade(noun)):
            span = reading.through(noun, "in", "at")
            yield reading.detail(span, "work", "workplace", "people in that line of work", reading.said(span))


def _in_trade(noun: Token) -> bool:
    return any(is_a(place, "trade", "workplace") or place.pos == "PROPN" for place in objects(noun))


def _is_duty(verb: Token, noun: Token) -> bool:
    if verb.lemma == "teach":
        return is_a(noun, "field") or noun.lemma in ("grade", "class", "course", "year", "school")
    if verb.lemma in ("do", "join"):
        return (
            is_a(noun, "telling-workplace", "trade", "inside-record")
            and noun.lower != "it"
            or bool(noun.lemma == "team" and noun.child("compound", "amod"))
        )
    is_machine = verb.lemma in ("operate", "inspect") and noun.pos == "NOUN"
    return is_machine or (
        is_a(noun, "workplace", "trade", "inside-record") and noun.lower not in ("it", "home", "line")
    )


def _is_at_work(reading: Reading, token: Token) -> bool:
    verb = predicate(token)
    if is_a(verb, "work-verb", "hiring", "duty") and verb.lemma not in ("do", "run"):
        return reading.does(verb)
    there = any(
        is_a(noun, "occupation", "workplace", "trade") and noun.lower not in ("it", "home") for noun in objects(verb)
    )
    there = there or (
        verb.lower in ("been", "started") and any(child.lower in ("here", "there") for child in verb.children)
    )
    return there and verb.lemma in ("be", "start", "spend", "leave", "retire") and reading.does(verb, alone=True)


def work(reading: Reading) -> Iterator[Detail]:
    yield from _jobs(reading)
    yield from _workplaces(reading)
    for word in reading.tokens:
        if word.lower == "retired" and word.dep != "amod" and reading.asserts(word):
            if reading.does(word, alone=True) or reading.is_said_of_writer(word):
                yield reading.detail(word.span, "work", "job", "people who have retired", "retired")
    for match, head in reading.matches(_TENURE):
        of_service = re.search(r"(?i)^(?:in )?my|service|experience", match[0]) and reading.has_writer
        opens = (
            match.start() == 0
            and match["unit"]
            and re.match(r" (?:at|with|in|as|here|there)\b", reading.text[match.end() :])
        )
        if of_service or (opens and reading.involves(head)) or (_is_at_work(reading, head) and reading.asserts(head)):
            span, opening = Span(*match.span()), match[0].split()[0].lower()
            blur = {"for": "for some time", "since": "for some time", "after": "after some time"}.get(opening, "")
            blur = "some time ago" if match["ago"] or match["point"] == "in" else blur
            leaves = "people with that length of service, which an employer has on file"
            yield reading.detail(
                span,
                "work",
                "service",
                leaves,
                f"at that work {reading.said(span)}" if blur.startswith("for") else "",
                blur,
            )
    for match, _ in reading.matches(_DUTIES):
        yield reading.detail(Span(*match.span()), "work", "duties", "people whose work that is")
    for match, head in reading.matches(_SHIFT):
        if reading.owner(head) or (reading.involves(head) and reading.asserts(head)):
            span = Span(*match.span())
            says = f"works {reading.said(span)}" * (match[0].lower() != "on duty")
            blur = "a shift" * bool(re.fullmatch(r"(?i)the .*shift", match[0]))
            yield reading.detail(span, "work", "shift", "people whom the rota shows for those hours", says, blur)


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
        if noun.pos in NOUNS and not is_a(
            noun.head if noun.head is not noun and noun.dep != "conj" else None, "degree", "learner", "occupation"
        ):
            if _degree(reading, noun):
                span = reading.through(noun, "in")
                blur = "my studies" if noun.dep == "pobj" and reading.owner(noun) else ""
                blur = "a qualification" if reading.has(noun) else blur
                yield reading.detail(
                    span, "education", "degree", leaves, reading.said(span).removeprefix("their "), blur
                )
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
