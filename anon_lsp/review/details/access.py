"""Whatever narrows down who could have known: who was there, who was told, who saw the papers."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a, is_person
from anon_lsp.review.details.dates import DATE, MONTH, TIME, WEEKDAY, vaguer
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.numbers import NUMBER, value_of
from anon_lsp.review.details.reading import NOUNS, Reading, is_past, joined, objects, predicate, preposition, subject
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

# These show that a draft is a first-hand account of something that few know.
FIRST_HAND = frozenset({"confidence", "meeting", "papers", "objection", "witness", "order", "small group", "presence"})
_MOST_IN_A_SMALL_GROUP = 15
_CLOSED_IF_PARTICULAR = ("call", "review", "session", "interview")
_OF_US = re.compile(
    rf"(?i)\b(?:(?P<the>(?:just |only )?the |all )|only |just )?(?P<number>{NUMBER}) of us\b"
    rf"|\b(?:me|myself|I) and (?:only |just )?(?P<others>{NUMBER}) (?:others?|colleagues?|coworkers?)\b"
    rf"|\b(?P<before>{NUMBER}) (?:others?|colleagues?|coworkers?|other \w+) and (?:I|me|myself)\b"
)
_FEW = re.compile(
    r"(?i)\b(?:(?:only|just|one of(?: only| just| the)?|(?:sent|went|circulated|copied|restricted|limited|known"
    r"|shown|given|distributed)"
    r"(?: out)?(?: only)? to|shared with|(?:seen|attended|received) by)(?: only| just)? (?:the )?"
    rf"(?P<number>{NUMBER}|a handful of|a few)"
    rf"(?: [\w-]+){{0,2}}? (?P<who>[\w-]+s|people|staff|men|women)\b|(?:team|meeting|group|committee|panel|office"
    r"|department|crew|unit)"
    rf" of (?:only |just )?(?P<size>{NUMBER})(?! (?:years|hours|minutes|{MONTH}))"
    rf"|(?P<sized>{NUMBER})-(?:person|man|member|strong) \w+)"
)
_PRESENT = re.compile(
    r"(?i)\bI(?: was| am|'m| have been|'ve been| had been)(?: also| still)? "
    r"(?:in the room|present|there (?:when|that|on|at)|standing (?:next to|beside|behind|there|by)"
    r"|(?:copied|cc'?e?d|bcc'?e?d)(?: in)?|on (?:the|that) (?:call|(?:\w+ )?(?:list|thread|chain))|alone with|the "
    r"(?:one|person) who|responsible for|in charge of)\b"
    r"|\bI (?:have|had|was given|still have) (?:\w+ )?access to\b|\b(?:took|pulled|called|drew) me (?:aside|into)\b"
    r"|\bin front of me\b|\b(?:crossed|across|on|reached) my desk\b|\bI (?:took|take|kept) the (?:minutes|notes)\b"
    r"|\b(?:apart from|besides|except(?: for)?|other than) (?:me|myself)\b|\bonly (?:\w+ ){1,3}and (?:I|me)\b"
    r"|\b(?:nobody|no[- ]one) else (?:was|knew|knows|saw|has|had)\b|\bwith (?:just |only )?"
    r"(?:one|two|three) other \w+|\bwe were alone\b"
    r"|\b(?:addressed|sent|forwarded|handed|assigned|came|passed) (?:only |directly )?to me\b|\bin "
    r"(?:strict )?confidence\b"
    r"|\bmy (?:own )?(?:name (?:is|was|appears) on|signature|initials|login|credentials|inbox|swipe card|keycard)\b"
    r"|\bI (?:was|am) on call\b"
)
_EXACT = re.compile(
    r"(?<![\w.,])(?:[$£€] ?(?:\d{1,3}(?:,\d{3})+|\d{4,})(?:\.\d\d)?|\d{1,3}(?:,\d{3})+|\d{2,3}(?= [a-z]+s\b)(?<!0))"
    r"(?![\w%]|[.,]\d| [mb]illion)"
)
_PUBLIC_DAY = re.compile(r"(?i)\b(?:sept\w*\.? 11|july 4|4th of july|dec\w*\.? 25)(?:th)?\b(?!,? 20(?!01))")
_RECIPIENTS = re.compile(
    r"(?i)\b(?:sent|went|circulated|copied|restricted|distributed|shared) only (?:to|with)\b|\b"
    r"(?:sent|went|circulated) to [^,.;]{1,40} only\b"
)


def _told(reading: Reading) -> Iterator[Detail]:
    for verb in reading.members("confiding"):
        if verb.pos != "VERB" or not is_past(verb) or not reading.asserts(verb):
            continue
        clause = verb.child("ccomp", "xcomp")
        if verb.child("auxpass"):
            is_order = clause is not None and clause.dep == "xcomp" and is_a(verb, "speaking")
            if reading.does(verb) and (is_order or (verb.child("agent") and is_a(verb, "speaking"))):
                span = joined((verb.child("nsubjpass") or verb).span, verb.span)
                yield reading.detail(
                    span, "access", "order", "the people who were told this", "was given the order" * is_order
                )
            continue
        speaker = subject(verb)
        hearers = [*objects(verb), *(t for t in reading.tokens[verb.i + 1 : verb.i + 2] if t.lower in ("me", "us"))]
        hearer = next((t for t in hearers if reading.is_writer(t) and preposition(t) in ("", "to", "in")), None)
        if (
            not speaker
            or not hearer
            or reading.is_writer(speaker)
            or not (is_person(speaker) or is_a(speaker, "office"))
        ):
            continue
        paper = any(is_a(noun, "record") for noun in objects(verb))
        if not (is_a(verb, "speaking") or paper or is_a(verb, "contacting")):
            continue
        source = reading.phrase(speaker)
        is_whole = speaker.head is verb and reading.text[source.end : verb.start] == " " and hearer.i <= verb.i + 2
        span = joined(source if is_whole else verb.span, verb.span, hearer.span)
        is_report = (
            is_whole
            and verb.lemma in ("tell", "inform", "admit", "confide", "say")
            and reading.word(hearer.i + 1) == "that"
        )
        leaves = "the people who were told, and the teller knows who they are"
        says = f"was told by {reading.said(source)}" if speaker.pos in NOUNS else "was told in person"
        yield reading.detail(span, "access", "confidence", leaves, says, "I learned" * is_report)


def _deeds(reading: Reading) -> Iterator[Detail]:
    for verb in reading.members("objecting", "handling", "witnessing"):
        if verb.pos != "VERB" or not reading.does(verb) or verb.child("auxpass") or not reading.asserts(verb):
            continue
        nouns, doer, past = list(objects(verb)), verb.child("nsubj") or verb, is_past(verb)
        heard = next((noun for noun in nouns if is_a(noun, "office") and preposition(noun) in ("", "to", "with")), None)
        protests = verb.lemma in ("complain", "object", "refuse", "confront", "escalate") and reading.is_writer(
            doer, alone=True
        )
        raised = verb.lemma in ("raise", "report", "flag", "query") and any(
            n.lower in ("it", "this", "issue", "matter") for n in nouns
        )
        if past and is_a(verb, "objecting") and (heard or protests or raised):
            span = joined(doer.span, verb.span, *([reading.phrase(heard)] if heard else ()))
            yield reading.detail(
                span,
                "access",
                "objection",
                "the people who spoke up before, who are remembered",
                "has raised it before",
            )
            continue
        paper = next(
            (noun for noun in nouns if _is_paper(noun) and preposition(noun) in ("", "through", "in", "on")), None
        )
        if paper and is_a(verb, "handling") and (past or is_a(paper, "inside-record")):
            span, papers = (
                joined(doer.span, verb.span, reading.through(paper, "of")),
                reading.said(reading.through(paper, "of")),
            )
            yield reading.detail(
                span, "access", "papers", f"the people who could see {papers}, which may be logged", f"saw {papers}"
            )
            continue
        seen = verb.child("ccomp")
        actor = seen.child("nsubj") if seen and seen.tag in ("VB", "VBG") and not seen.child("aux") else None
        if (
            past
            and is_a(verb, "witnessing")
            and (
                (verb.lower in ("witnessed", "overheard") and not verb.child("aux"))
                or (actor and is_person(actor) and _is_deed(verb, actor))
            )
        ):
            yield reading.detail(
                joined(doer.span, verb.span),
                "access",
                "witness",
                "the people who were there to see or hear it",
                "was a witness",
            )


def _is_deed(verb: Token, actor: Token) -> bool:
    """One hears anybody talk. To have heard the manager, or to have seen anyone act, is to have been there."""
    return verb.lemma != "hear" or actor.pos != "NOUN" or is_a(actor, "occupation", "superior")


def _is_paper(noun: Token) -> bool:
    if noun.lower == "minutes":
        return not noun.child("nummod", "amod")
    is_particular = any(child.lower in ("the", "his", "her", "their", "these", "those") for child in noun.children)
    everyday = noun.lemma in (
        "book",
        "key",
        "list",
        "note",
        "figure",
        "result",
        "code",
        "system",
        "order",
        "claim",
        "draft",
        "minute",
        "drive",
        "copy",
    )
    is_record = is_a(noun, "record") and (
        not everyday or any(is_a(c, "trade", "closed-gathering") for c in noun.children)
    )
    return (
        is_a(noun, "inside-record")
        or (is_record and is_particular)
        or (
            noun.lemma in ("copy", "photograph", "photo", "picture", "screenshot")
            and any(map(_is_paper, objects(noun)))
        )
    )


def _attends(reading: Reading, noun: Token) -> bool:
    verb = predicate(noun)
    if not (is_past(verb) or verb.lemma in ("sit", "serve", "attend")) or not reading.asserts(noun):
        return False
    is_object = noun.dep == "dobj" and verb.lemma in ("attend", "chair", "join", "minute", "leave", "have")
    if (is_object or preposition(noun) in ("at", "in", "during", "into", "to", "on")) and reading.involves(noun):
        return True
    return bool(reading.owner(noun)) or any(t.lemma == "attend" and reading.does(t) for t in noun.subtree())


def _meetings(reading: Reading) -> Iterator[Detail]:
    for noun in reading.nouns("gathering"):
        is_particular = noun.child("compound", "amod") is not None
        is_closed = is_a(noun, "closed-gathering") or (is_particular and noun.lemma in _CLOSED_IF_PARTICULAR)
        if is_closed and (noun.tag in ("NN", "NNP") or noun.child("compound")) and _attends(reading, noun):
            span = reading.phrase(noun)
            blur = "a meeting" * (
                is_particular and noun.tag == "NN" and noun.lemma not in ("committee", "panel", "audit")
            )
            yield reading.detail(
                span, "access", "meeting", "the people who were there", f"at {reading.said(span)}", blur
            )


def _groups(reading: Reading) -> Iterator[Detail]:
    for match, head in reading.matches(_OF_US):
        size = value_of(match["number"]) if match["number"] else value_of(match["others"] or match["before"]) + 1
        if 1 < size <= _MOST_IN_A_SMALL_GROUP and not any(t.lower == "if" for t in reading.tokens[: head.i]):
            blur = "" if not match["number"] else "those present" if match["the"] else "several of us"
            leaves = f"{size} people, and the others know who they are"
            yield reading.detail(Span(*match.span()), "access", "small group", leaves, f"one of {size}", blur)
    for match, head in reading.matches(_FEW):
        number = match["number"] or match["size"] or match["sized"]
        size = 0 if number.lower().startswith("a ") else value_of(number)
        last = next(token for token in reversed(reading.tokens) if token.start < match.end())
        are_people = not match["who"] or last.lower in ("people", "staff", "others", "us") or is_person(last)
        if size != 1 and size <= _MOST_IN_A_SMALL_GROUP and are_people:
            leaves, says = (f"about {size} people", f"one of {size}") if size else ("a few people", "one of a few")
            detail = reading.detail(Span(*match.span()), "access", "few", leaves, says)
            is_own = reading.owner(head) or reading.is_said_of_writer(head)
            knows = re.search(r"(?i)\b(?:access|kn[eo]w|keys?|passwords?|copied|circulated|sent)\b", reading.text)
            yield detail._replace(circumstantial=not (is_own or (knows and size and reading.has_writer)))
    for match, _ in reading.matches(_RECIPIENTS):
        detail = reading.detail(Span(*match.span()), "access", "few", "those who received it", "one of a few")
        yield detail._replace(circumstantial=True)
    for match, head in reading.matches(_PRESENT):
        is_weak = not re.match(r"(?i)I\b|\w+ me a", match[0]) or re.search("responsible|charge|who|standing", match[0])
        if not match[0].startswith("I") or reading.asserts(head):
            detail = reading.detail(
                Span(*match.span()),
                "access",
                "hint" if is_weak else "presence",
                "the few people who were in that position",
            )
            yield detail._replace(circumstantial=bool(is_weak))


def _times(reading: Reading) -> Iterator[Detail]:
    leaves = "the people who were there at that time"
    for match, head in reading.matches(DATE):
        if not match["on"] and not (reading.has_writer or preposition(head)):  # a dateline
            continue
        if _PUBLIC_DAY.search(match[0]):
            continue
        attended = reading.has_writer and reading.involves(head) and reading.asserts(head)
        blurs = [] if re.match(r" (?:and|or|to) \d", reading.text[match.end() :]) else vaguer(match)
        when = match[0][len(match["on"] or "") :]
        detail = reading.detail(
            Span(*match.span()),
            "access",
            "date",
            leaves if attended else "the people who could know the very day",
            f"there on {when}" * attended,
            *blurs,
        )
        yield detail._replace(circumstantial=not attended)
    if reading.has_writer:
        for pattern in (WEEKDAY, TIME):
            for match, head in reading.matches(pattern):
                if reading.involves(head) and is_past(predicate(head)) and reading.asserts(head):
                    blur = "at one point" if pattern is TIME else "recently" if match["last"] else "one day"
                    yield reading.detail(Span(*match.span()), "access", "time", leaves, "", blur)._replace(
                        circumstantial=True
                    )


def _figures(reading: Reading) -> Iterator[Detail]:
    for match, head in reading.matches(_EXACT):
        sign, digits = (match[0][0] if match[0][0] in "$£€" else ""), re.sub(r"\D", "", match[0].partition(".")[0])
        before = reading.text[: match.start()].split()[-1:]
        is_count = not sign and len(digits) < 4
        if is_count and (
            head.dep != "nummod"
            or not (is_a(head.head, "record") or before == ["exactly"])
            or head.head.lemma == "minute"
        ):
            continue
        if is_count or (len(digits.rstrip("0")) >= 3 and len(digits) < 13):
            scale = 10 ** (len(digits) - 1)
            is_bare = (
                before not in (["exactly"], ["the"], ["a"], ["about"], ["over"], ["precisely"], ["only"])
                and head.dep != "compound"
            )
            floor = int(digits) // scale * scale
            blur = f"more than {sign}{floor:,}" * (is_bare and floor < int(digits))
            leaves = "the people who could see the exact figure"
            yield reading.detail(Span(*match.span()), "access", "figure", leaves, "knows exact figures", blur)._replace(
                circumstantial=True
            )


def access(reading: Reading) -> Iterator[Detail]:
    yield from _groups(reading)
    yield from _times(reading)
    if reading.has_writer:
        yield from _told(reading)
        yield from _meetings(reading)
        yield from _deeds(reading)
    yield from _figures(reading)
