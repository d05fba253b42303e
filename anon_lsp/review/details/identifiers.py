"""Details that pick out one person by themselves."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a
from anon_lsp.review.details.detail import About, Detail
from anon_lsp.review.details.reading import Reading, is_past, is_plural, objects, predicate
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

_CODE = r"#?(?-i:[A-Z]{0,4})[-/ ]?\d[\w/-]*+(?![.,]\d)(?: \d{2,}\b)*+"
_HOLDER = (
    r"staff|employee|payroll|badge|personnel|student|warrant|collar|licen[cs]e|registration|passport|social security"
    r"|national insurance|NHS|patient|member(?:ship)?|clock|driver|operator"
)
_NUMBERED = re.compile(
    rf"(?i)(?:\bmy |^|\()(?:(?:{_HOLDER}) (?:number|no\.?|ID(?: number)?|#)|(?<=my )"
    r"(?:badge|ID(?: number)?|SSN|extension|(?P<desk>desk|locker|cubicle|workstation|parking (?:space|spot|bay))"
    r"(?: number| no\.?)?))"
    rf"(?: is| was|:|,)? ?\(?(?:number |no\.? )?{_CODE}(?! ?(?:feet|foot|metres|meters|yards|years|days|hours|minutes"
    r"|times|inches|[ap]m)\b)"
    r"|\bI(?: am|'m| sit| sat| work)(?: at| in)? (?P<seat>desk|cubicle|workstation|badge|employee) "
    rf"(?:number |no\.? )?{_CODE}"
)
_STREET = re.compile(
    r"\b(?:(?i:flat|apartment|apt\.?) \w+, )?\d{1,5}[A-Za-z]?,? (?:(?:[A-Z][\w'.]*|\d+(?:st|nd|rd|th)) ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Close|Court|Crescent|Way|Place|Terrace|Gardens|Boulevard|Blvd"
    r"|Grove|Row|Square|Walk|Hill|Mews|Circle)\b"
)
_AT_HOME = re.compile(
    r"(?i)(?:\b(?:I|we)(?:'ve| have| still| now)* (?:live|lived|reside|rent|own)\b|\bmy (?:home )?address\b|\b"
    r"(?:my|our) (?:home|house|flat|apartment)\b"
    r"|\b(?:write to|reach|find|contact) me\b|\bI am the (?:tenant|owner|resident)\b)[^.;]{0,30}$"
)
_PRIVILEGES = frozenset(
    {
        "access",
        "key",
        "keys",
        "password",
        "code",
        "login",
        "authority",
        "authorised",
        "authorized",
        "clearance",
        "certified",
        "qualified",
    }
)


def _sole(reading: Reading, span: Span, about: About, sort: str, says: str, *blurs: str) -> Detail:
    message = "This fits one person, so it names you as surely as a signature. Take it out."
    return reading.detail(span, about, sort, "", says, *blurs)._replace(message=message, sole=True)


def _scope(noun: Token) -> list[Token]:
    """Where it holds. The parser hangs "on Ward 4" on the noun or on the verb."""
    holders = (noun, predicate(noun)) if noun.dep == "attr" else (noun,)
    return [place for holder in holders for place in objects(holder) if place is not noun]


def _only_ones(reading: Reading) -> Iterator[Detail]:
    for word in reading.tokens:
        if word.lower not in ("only", "sole") or reading.word(word.i - 1) not in ("the", "their", "its", "our", "'s"):
            continue
        # The parser may hang "only" on any word of "the only night nurse".
        noun = next((t for t in word.ancestors() if t.dep not in ("compound", "amod", "nmod", "npadvmod")), word)
        if is_plural(noun) or noun.i <= word.i or noun.lemma == "child":
            continue
        if not reading.is_said_of_writer(noun):
            continue
        scope, span = _scope(noun), reading.through(noun, "on", "in", "at", "for")
        at_work = any(
            is_a(place, "workplace", "trade", "closed-gathering")
            and place.lower not in ("it", "home", "school", "group", "line")
            for place in scope
        )
        is_job = is_a(noun, "occupation")
        is_trusted = any(token.lower in _PRIVILEGES for token in reading.tokens[noun.i : noun.i + 8])
        is_anyone = noun.lower in ("one", "person")
        if is_job or (is_trusted and is_anyone) or (at_work and not is_anyone):
            about: About = (
                "work" if is_job else "gender" if is_a(noun, "woman", "man") else "access" if is_anyone else "other"
            )
            blur = "a member of staff" * (not noun.child("relcl", "acl") and not is_anyone)
            yield _sole(reading, span, about, "the only one", reading.said(span), blur)
        elif is_anyone:
            detail = reading.detail(span, "access", "hint", "one person, for anyone who knows the circumstances")
            yield detail._replace(circumstantial=not at_work)


def _posts(reading: Reading) -> Iterator[Detail]:
    """A post that one person holds at a named place: "I am the finance director at Acme"."""
    for noun in reading.nouns("sole-post"):
        article = noun.child("det", "poss")
        is_definite = (
            (article.lower == "the" or article.pos == "PROPN")
            if article
            else noun.lemma in ("head", "director", "chair")
        )
        if not is_definite or is_plural(noun) or not reading.is_said_of_writer(noun):
            continue
        if noun.dep == "attr" and is_past(noun.head) and noun.head.tag == "VBD":
            continue
        scope = [inner for place in _scope(noun) for inner in (place, *objects(place))]
        if any(
            place.pos == "PROPN" or is_a(place, "trade", "telling-workplace") for place in scope if place.lower != "it"
        ):
            span = reading.through(noun, "of", "at", "for")
            yield _sole(
                reading, span, "work", "sole post", reading.said(span), "a member of staff" * (not noun.child("relcl"))
            )


def identifiers(reading: Reading) -> Iterator[Detail]:
    if reading.has_writer:
        yield from _only_ones(reading)
        yield from _posts(reading)
    if not any(map(str.isdigit, reading.text)):
        return
    for match, _ in reading.matches(_NUMBERED):
        # In brackets a number is that of whoever was last named.
        if (
            match[0][0] != "("
            or re.search(r"(?i)\b(?:I|me|myself) $", reading.text[: match.start()])
            or _follows_own_job(reading, match.start())
        ):
            is_seat = match["desk"] or match["seat"] in ("desk", "cubicle", "workstation")
            span = Span(match.start() + (match[0][0] == "("), match.end())
            yield _sole(reading, span, "place" if is_seat else "work", "own number", reading.said(span))
    for match, head in reading.matches(_STREET):
        if _AT_HOME.search(reading.text[: match.start()]) and reading.asserts(head):
            yield _sole(reading, Span(*match.span()), "place", "own address", f"lives at {match[0]}")


def _follows_own_job(reading: Reading, offset: int) -> bool:
    return any(noun.end < offset and reading.is_said_of_writer(noun) for noun in reading.nouns("occupation"))
