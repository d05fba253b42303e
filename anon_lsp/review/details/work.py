"""The writer's job, workplace, hours and length of service."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a, is_person
from anon_lsp.review.details.dates import MONTH
from anon_lsp.review.details.detail import About, Detail
from anon_lsp.review.details.numbers import NUMBER
from anon_lsp.review.details.reading import (
    NOUNS,
    Reading,
    is_plural,
    joined,
    objects,
    predicate,
    preposition,
    with_article,
)
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

_TENURE = re.compile(
    rf"(?i)\b(?:(?:for|after|in(?= my)) (?:my )?(?:(?:the (?:last|past)|over|nearly|almost|about|more than) )?"
    rf"(?:{NUMBER}|a) (?P<unit>years?|months?|decades?)(?!')|(?P<point>since|in) (?:{MONTH} )?(?:19|20)\d\d\b"
    rf"|(?:(?<=here )|(?<=there )){NUMBER} (?:years|months)|{NUMBER} (?P<ago>years?|months?|weeks?) ago"
    rf"|my {NUMBER} years|{NUMBER} years(?:'| of) (?:service|experience))"
)
_SHIFT = re.compile(
    r"(?i)\b(?:(?:the )?(?:night|day|early|late|evening|morning|weekend|overnight|graveyard|second|third|closing)"
    r"[- ]shifts?|(?<=work )(?:nights|weekends|part[- ]time)|(?<=working )(?:nights|weekends|part[- ]time)|on duty)\b"
)
_DUTIES = re.compile(
    r"(?i)\b(?:(?:part of|in the course of) my (?:job|role|duties|work)\b(?: is to \w+)?|it"
    r"(?:'s| is| was) my job to \w+"
    r"|my (?:job|role|duties|responsibilit(?:y|ies)|work) (?:is to|was to|involves?|involved|includes?|included"
    r"|requires) \w+"
    r"|I(?: am|'m| was) the (?:newest|youngest|oldest|longest[- ]serving|most (?:junior|senior|recent))\b"
    r"|my (?:\w+ )?(?:probation(?:ary period)?|performance review|appraisal|promotion|resignation|last day"
    r"|security clearance)\b)"
)
_UNDER_ONE_PERSON = "people who answer to that person"
# Alone, these name no job in particular.
_ANY_JOB = ("employee", "worker", "professional", "resident", "partner")


def _job(reading: Reading, noun: Token) -> Detail:
    span = reading.through(noun, "of")
    words = reading.said(span)
    says = with_article(noun.lemma if is_plural(noun) else words)
    is_continued = re.match(r",? (?:that|which|who)\b", reading.text[span.end :])
    has_article = words.startswith(("a ", "an ", "the ")) and not is_plural(noun) and not is_continued
    blurs = ("an employee", "a member of staff") if has_article and noun.lemma != "employee" else ()
    return reading.detail(span, "work", "job", "people who do that job", says, *blurs)


def _sites(reading: Reading, job: Token) -> Iterator[Detail]:
    """As in "a doctor in the heart unit" and "an engineer at Acme"."""
    for noun in objects(job):
        kind, word = noun.child("compound"), preposition(noun)
        is_site = (kind and _is_place_of_work(noun)) or (_is_named(noun) and not is_a(noun, "place"))
        if is_site and word in ("at", "in", "on", "with", "for") and not reading.word(noun.i + 1).isdigit():
            span, blur = reading.phrase(noun), "the organisation" * (word != "on")
            about: About = "place" if kind and kind.pos == "PROPN" and noun.pos == "NOUN" else "work"
            yield reading.detail(
                span, about, "workplace", "people who work there", f"{word} {reading.said(span)}", blur
            )


def _is_named(noun: Token) -> bool:
    return noun.pos == "PROPN" and not re.fullmatch(rf"{MONTH}|\w+day", noun.text)


def _jobs(reading: Reading) -> Iterator[Detail]:
    for noun in reading.members("occupation"):
        if noun.dep in ("compound", "amod"):
            if noun.head.lower == "life" and reading.is_unowned(noun.head):
                yield reading.detail(noun.span, "work", "job", "people who do that job", with_article(noun.lower))
            continue
        is_particular = noun.pos in NOUNS and (noun.lemma not in _ANY_JOB or noun.child("compound", "amod"))
        if is_particular and (reading.is_said_of_writer(noun) or _counts_themselves_among(reading, noun)):
            yield _job(reading, noun)
            yield from _sites(reading, noun)
    for word in reading.tokens if "retired" in reading.words else ():
        is_stated = word.lower == "retired" and word.dep != "amod" and reading.asserts(word)
        if is_stated and (reading.does(word, alone=True) or reading.is_said_of_writer(word)):
            yield reading.detail(word.span, "work", "job", "people who have retired", "retired")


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


def _is_place_of_work(noun: Token) -> bool:
    return is_a(noun, "workplace", "trade") and noun.text not in ("it", "It", "home")


def _employs(verb: Token, noun: Token) -> bool:
    word = preposition(noun)
    is_employed = is_a(verb, "work-verb") or (is_a(verb, "hiring") and verb.child("auxpass"))
    if not is_employed or word not in ("at", "in", "for", "on", "by", "to"):
        return False
    return _is_named(noun) or _is_place_of_work(noun) or (word == "at" and noun.child("compound") is not None)


def _is_duty(verb: Token, noun: Token) -> bool:
    if not is_a(verb, "duty") or preposition(noun):
        return False
    if verb.lemma == "teach":
        return is_a(noun, "field") or noun.lemma in ("grade", "class", "course", "year", "school")
    if verb.lemma in ("operate", "inspect"):
        return noun.pos == "NOUN"
    if verb.lemma in ("do", "join") and not is_a(noun, "telling-workplace", "trade", "inside-record"):
        return noun.lemma == "team" and noun.child("compound", "amod") is not None
    return is_a(noun, "inside-record") or (_is_place_of_work(noun) and noun.lower != "line")


def _doings(reading: Reading) -> Iterator[Detail]:
    """Where the writer works, at what and under whom."""
    for verb in reading.members("work-verb", "hiring", "duty", "answering"):
        if verb.pos != "VERB" or not reading.does(verb) or not reading.asserts(verb):
            continue
        for noun in objects(verb):
            span, word = reading.through(noun, "of"), preposition(noun)
            span = joined(span, reading.tokens[noun.i + 1].span) if reading.word(noun.i + 1).isdigit() else span
            if is_a(verb, "answering") and verb.tag == "VBP" and word == "to" and is_person(noun):
                says = f"reports to {reading.said(span)}"
                yield reading.detail(joined(verb.span, span), "work", "superior", _UNDER_ONE_PERSON, says)
            elif _employs(verb, noun):
                says, blur = f"works {word} {reading.said(span)}", "the organisation" * (word != "on")
                yield reading.detail(span, "work", "workplace", "people who work there", says, blur)
            elif _is_duty(verb, noun) and reading.does(verb, alone=True):
                says = f"{'teaches' if verb.lemma == 'teach' else 'works with'} {reading.said(span)}"
                yield reading.detail(span, "work", "duties", "people whose work that is", says)
        if is_a(verb, "hiring") and verb.child("auxpass") and verb.lemma not in ("employ", "post", "assign", "station"):
            leaves = f"people who were {verb.lower}, which an employer has on file"
            yield reading.detail(verb.span, "work", "record", leaves, f"was {verb.lower}")
    for match, _ in reading.matches(_DUTIES) if reading.has_writer else ():
        yield reading.detail(Span(*match.span()), "work", "duties", "people whose work that is")


def _belongings(reading: Reading) -> Iterator[Detail]:
    """As in "my manager", "my patients", "our depot" and "my job in sales"."""
    for noun in reading.nouns("workplace", "superior", "charge", "role-noun"):
        if not (owner := reading.owner(noun)) or (noun.dep == "ccomp" and is_plural(noun)):
            continue
        span, plural, is_own = reading.phrase(noun), is_plural(noun), owner == "my"
        rest = reading.text[slice(*span)].partition(" ")[2]
        some = rest if plural else with_article(rest)
        if is_a(noun, "superior") and (is_own or not plural) and noun.lemma not in ("leader", "lead"):
            span = joined(span, *(t.span for t in reading.tokens[noun.i + 1 : noun.i + 3] if t.dep == "appos"))
            blur = "the employer" if noun.lemma == "employer" else "managers" if plural else "a manager"
            yield reading.detail(span, "work", "superior", _UNDER_ONE_PERSON, "", blur)
        elif is_a(noun, "charge") and (is_own or noun.lemma in ("patient", "postdoc")):
            yield reading.detail(span, "work", "charges", f"people who have {some}", f"has {some}", f"the {rest}")
        elif is_a(noun, "telling-workplace") or (is_own and _is_one_of_several(noun)):
            says = f"works in {some}" * (noun.lemma not in ("shift", "rota", "roster", "team", "desk"))
            # "In a lab we found" hides nothing.
            blur = "" if noun.lemma in ("lab", "laboratory") else f"the {rest}" if plural else some
            yield reading.detail(span, "work", "workplace", f"the people of one {noun.lemma}", says, blur)
        elif noun.lemma in ("job", "work", "career", "role", "post", "position") and _has_trade(noun):
            span = reading.through(noun, "in", "at")
            yield reading.detail(span, "work", "workplace", "people in that line of work", reading.said(span))


def _is_one_of_several(noun: Token) -> bool:
    return noun.lemma == "team" or (noun.lemma in ("desk", "office") and bool(noun.child("compound", "prep", "appos")))


def _has_trade(noun: Token) -> bool:
    before = any(is_a(child, "trade", "field", "occupation") for child in noun.children if child.i < noun.i)
    return before or any(_is_place_of_work(place) or place.pos == "PROPN" for place in objects(noun))


def _is_at_work(reading: Reading, token: Token) -> bool:
    verb = predicate(token)
    if is_a(verb, "work-verb", "hiring", "duty") and verb.lemma not in ("do", "run"):
        return reading.does(verb)
    is_here = verb.lower in ("been", "started") and any(child.lower in ("here", "there") for child in verb.children)
    is_there = is_here or any(is_a(noun, "occupation") or _is_place_of_work(noun) for noun in objects(verb))
    return is_there and verb.lemma in ("be", "start", "spend", "leave", "retire") and reading.does(verb, alone=True)


def _service(reading: Reading) -> Iterator[Detail]:
    leaves = "people with that length of service, which an employer has on file"
    for match, head in reading.matches(_TENURE):
        span, opening = Span(*match.span()), match[0].split()[0].lower()
        says_so = re.search(r"(?i)^(?:in )?my|service|experience", match[0]) and reading.has_writer
        is_placed = re.match(r" (?:at|with|in|as|here|there)\b", reading.text[span.end :])
        opens = span.start == 0 and match["unit"] and is_placed and reading.involves(head)
        if says_so or opens or (_is_at_work(reading, head) and reading.asserts(head)):
            blur = {"for": "for some time", "since": "for some time", "after": "after some time"}.get(opening, "")
            blur = "some time ago" if match["ago"] or match["point"] == "in" else blur
            says = f"in the job {reading.said(span)}" * (opening in ("for", "since"))
            yield reading.detail(span, "work", "service", leaves, says, blur)


def _shifts(reading: Reading) -> Iterator[Detail]:
    for match, head in reading.matches(_SHIFT):
        if reading.owner(head) or (reading.involves(head) and reading.asserts(head)):
            span = Span(*match.span())
            says = f"works {reading.said(span)}" * (match[0].lower() != "on duty")
            blur = "a shift" * bool(re.fullmatch(r"(?i)the .*shift", match[0]))
            yield reading.detail(span, "work", "shift", "people whom the rota shows for those hours", says, blur)


def work(reading: Reading) -> Iterator[Detail]:
    for rule in (_jobs, _doings, _belongings, _service, _shifts):
        yield from rule(reading)
