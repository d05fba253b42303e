"""Where the writer lives, sits or has been."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import classes_of, is_a
from anon_lsp.review.details.dates import MONTH
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.reading import NOUNS, Reading, is_past, predicate, preposition, subject, with_article
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

_LOCATIVE = ("in", "at", "to", "from", "near", "around", "outside", "into", "amidst", "across")
_ROOM = re.compile(
    r"\b(?i:(?:room|ward|floor|building|block|bay|line|unit|wing|gate|dock|lab|office|suite|level|site|store|branch)"
    r" (?:no\.? |number |#)?)(?:[A-Z]?-?\d[\w.-]*(?<![.-])|[A-HJ-Z]\b)"
    r"|\b(?i:the (?:\d+(?:st|nd|rd|th)|ground|top|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)"
    r"[- ]floor|the (?:north|south|east|west) (?:wing|site|building|campus))\b"
)
_BESIDE = re.compile(
    r"(?i)\b(?:I (?:sit|sat|work|live|park)|my (?:desk|office|window|room|house|flat|apartment|cubicle|locker|bench"
    r"|station)(?: is| was)?)"
    r" (?:right |just |directly )?(?:next (?:door )?to|opposite|across (?:from|the \w+ from)|beside|behind|outside"
    r"|above|below"
    r"|overlooks|faces|adjoins|(?:\w+ )(?:doors?|desks?|blocks?|streets?|miles?|minutes) (?:down |away )?from)\b"
    r"|\bI share[d]? an? (?:office|desk|room|wall) with\b"
)


def names_in(reading: Reading) -> Iterator[tuple[Span, Token, bool]]:
    """Each name with its last token, and whether it is known for a place's."""
    tokens, i = reading.tokens, 0
    while i < len(tokens):
        size, known = 0, False
        if tokens[i].pos in (*NOUNS, "ADJ") and not reading.is_quoted(tokens[i]):
            for size in (3, 2, 1):
                if size > 1 and (i + size > len(tokens) or tokens[i + size - 1].pos not in NOUNS):
                    continue
                found = classes_of(" ".join(token.lower for token in tokens[i : i + size]))
                if known := "place" in found or ("place-if-capital" in found and i > 0 and tokens[i].text.istitle()):
                    break
        # The first word of a longer name is no place: "Indiana Jones".
        following = tokens[i + size : i + size + 1] if known else ()
        if any(token.pos == "PROPN" and not classes_of(token.lower) for token in following):
            known = False
        if not known:
            size = 0
            while i + size < len(tokens) and tokens[i + size].pos == "PROPN" and tokens[i + size].text.istitle():
                size += 1
        if size and not reading.is_quoted(tokens[i]):
            yield Span(tokens[i].start, tokens[i + size - 1].end), tokens[i + size - 1], known
        i += max(size, 1)


def _tie(reading: Reading, span: Span, name: Token, known: bool) -> str:
    """How the writer is tied to the place, as the portrait puts it."""
    describes = name.dep in ("compound", "poss", "nmod") and name.head.pos in NOUNS
    noun = name.head if describes else name
    word, verb = preposition(noun), predicate(noun)
    above = noun.head.head if word else noun
    if re.search(r"(?i)\bhere in $", reading.text[: span.start]) or (known and reading.word(name.i + 1) == "here"):
        return "is in"
    is_site = describes and noun.pos == "NOUN" and is_a(noun, "workplace", "home")
    if (known and describes and reading.owner(noun)) or (is_site and reading.owner(noun)):
        return "has a tie to"
    if word in (*_LOCATIVE, "of") and is_a(above, "home", "workplace", "occupation") and above.pos in NOUNS:
        if (known or is_a(above, "home")) and (reading.owner(above) or reading.is_said_of_writer(above)):
            return "lives in" if is_a(above, "home") else "works in"
        if known and word != "of" and is_a(verb, "work-verb", "duty", "dwelling") and reading.does(verb):
            return "lives in" if is_a(verb, "dwelling") else "works in"
    doer = subject(verb)
    if name.dep == "attr" and doer and is_a(doer, "home") and reading.owner(doer):
        return "lives in"
    if not reading.asserts(name) or not (
        reading.does(verb) or (verb.lemma == "base" and reading.does(predicate(verb.head)))
    ):
        return ""
    if word in _LOCATIVE and (above is verb or above.pos in ("ADV", "ADP")):
        if is_a(verb, "dwelling") or (verb.lemma in ("be", "come") and word == "from"):
            return "" if describes and not (known or is_site) else "is from" if word == "from" else "lives or lived in"
        # "We are in Iraq" and "we went into Iraq" speak for a country.
        is_personal = reading.does(verb, alone=True) or (is_past(verb) and word != "into" and verb.lemma != "be")
        if (known and not describes and (is_personal or is_a(verb, "work-verb"))) or is_site:
            return "works in" if is_a(verb, "work-verb") else "has been in"
    if is_site and word in _LOCATIVE and above.pos in NOUNS and reading.is_said_of_writer(above):
        return "works in"
    return "has been in" if known and name.dep == "dobj" and verb.lemma in ("visit", "leave") else ""


def places(reading: Reading) -> Iterator[Detail]:
    for span, name, known in names_in(reading):
        words = reading.text[slice(*span)]
        if (known or not re.fullmatch(rf"{MONTH}|\w+day", words)) and (tie := _tie(reading, span, name, known)):
            leaves = f"people who have been in {words}" if tie == "has been in" else f"people with a tie to {words}"
            is_bare = name.dep == "pobj" and reading.phrase(name) == span and not name.child("appos", "conj")
            blur = {"in": "the area", "from": "elsewhere"}.get(preposition(name), "") * (is_bare and tie != "is in")
            says = f"{tie} {words}"
            if name.dep == "compound" and is_a(site := name.head, "workplace") and site.pos == "NOUN":
                span, leaves = reading.phrase(site), f"people at that {site.lemma}"
                says, blur = f"at {reading.said(span)}", with_article(site.lower) * (site.tag == "NN")
            yield reading.detail(span, "place", "place", leaves, says, blur)
    if not reading.has_writer:
        return
    for match, head in reading.matches(_ROOM):
        doer = subject(predicate(head))
        is_theirs = reading.involves(head) or any(reading.owner(noun) for noun in (*head.ancestors(), doer) if noun)
        # A reviewer's "line 12" is in the paper.
        in_paper = match[0].lower().startswith(("line", "level")) and not is_a(predicate(head), "work-verb", "duty")
        if is_theirs and not in_paper and reading.asserts(head):
            span = Span(*match.span())
            kind = next(
                word
                for word in match[0].lower().replace("-", " ").split()[:: -1 if match[0][:4].lower() == "the " else 1]
            )
            blur = f"one of the {kind}{'es' if kind.endswith('ch') else 's'}" * (head.dep == "pobj")
            yield reading.detail(
                span,
                "place",
                "room",
                f"people who use {match[0]}",
                f"{'on' if kind in ('floor', 'ward', 'line') else 'in'} {match[0]}",
                blur,
            )
    for match, head in reading.matches(_BESIDE):
        if reading.asserts(head):
            yield reading.detail(Span(*match.span()), "place", "neighbour", "the few people who are placed there")
