"""The writer's gender, age, family, health and origins."""

import re
from collections.abc import Iterator

from anon_lsp.review.details.classes import is_a
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.numbers import DECADES, NUMBER, decade_of, value_of
from anon_lsp.review.details.reading import (
    NOUNS,
    Reading,
    first_conjunct,
    is_past,
    is_plural,
    joined,
    predicate,
    preposition,
    with_article,
)
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Token

_NO_KIN = ("heavenly", "inner", "holy", "founding", "lab", "business", "study", "dance", "friends", "friend")
_FLAGS = re.IGNORECASE | re.ASCII
_GENDERED_EMOJI = re.compile(
    "[\U0001f3c3-\U0001f9df][\U0001f3fb-\U0001f3ff]?\u200d?([♀♂])\ufe0f?"
    "|([👩👨])[\U0001f3fb-\U0001f3ff]?\u200d?[🍳🎓🏫💻🔬🎨🔧💼🌾⚕⚖]\ufe0f?"
)
_NO_UNIT = r"(?= ?(?:$|[,;!?)—]|\.(?!\d)|- |(?:and|but|now|so|this|next|last|when|in|with|on|today|soon|I)\b))"
_AGE = re.compile(
    rf"\b(?:(?P<am>I'?m|I am|I was|I'll be|I will be|turn(?:ed|ing)|I turn) "
    rf"(?:(?:now|only|just|almost|nearly|about|already|over) )?(?P<stated>{NUMBER})(?: years? old| yo\b|{_NO_UNIT})"
    rf"|at (?:the )?age (?:of )?(?P<then>{NUMBER})|^at (?P<opening>{NUMBER})(?=,? I\b)"
    rf"|my (?P<birthday>\d\d)(?:st|nd|rd|th) birthday|(?:I|me|my) \((?P<tag>\d\d) ?[mf]\))",
    _FLAGS,
)
_YEARS_OLD = re.compile(rf"\b({NUMBER})[- ](?:years?|yrs?)[- ]old\b", _FLAGS)
_STAGE = re.compile(
    rf"\b(?:(?:in(?:to)? )?my (?:(?:early|mid|late)[- ])?{DECADES}\b|I was born (?:in|on) [^,;]{{0,16}}?\d{{4}}"
    rf"|(?:I'm|I am) (?:pushing|nearing|approaching) {NUMBER}|my (?:retirement|menopause)"
    rf"|(?:I'm|I am) (?:due to retire|(?:close to|nearing|{NUMBER} (?:years?|months?) (?:away )?from) retirement))",
    _FLAGS,
)
_GROWING_UP = re.compile(r"(?i)\b(?:grew up|growing up|as a (?:kid|child|teen\w*)) (?:back )?in the '?(?:19)?\d0'?s")
_STATUS = re.compile(
    r"(?i)\b(?:(?:post|since|after)[- ](?:the )?(?:divorce|breakup)|(?:single|married|divorced) life"
    r"|(?:staying|being|newly|happily|recently) (?:single|married|divorced|engaged|widowed)|divorce papers"
    r"|wedding planning|empty nest\w*)\b"
)
_ABROAD = re.compile(
    r"(?i)\bmy (?:(?:work |student )?(?:visa|permit)|green card|accent|home country|(?:first|native|second) "
    r"(?:language|tongue))\b"
)
_LEAVE = re.compile(
    r"(?i)\b(?:(maternity|paternity|parental|adoption)|sick|medical|stress|disability) leave\b|\boff "
    r"(?:sick|(?:work )?with stress)\b"
)


def gender(reading: Reading) -> Iterator[Detail]:
    for word in reading.members("woman", "man", "gender"):
        says = "a woman" if is_a(word, "woman") else "a man" if is_a(word, "man") else word.lower
        leaves = {"a woman": "women", "a man": "men"}.get(says, f"people who are {says}")
        describes = word.dep in ("amod", "compound") and word.lower in ("female", "male", "woman", "trans")
        noun = word.head if describes else word
        if (
            noun.dep in ("amod", "compound")
            or noun.child("poss")
            or (word.lower in ("guys", "girls") and word.dep == "appos")
        ):
            continue
        if reading.is_said_of_writer(noun) or _is_the_only(reading, noun):
            span = reading.phrase(noun)
            plain = reading.text[slice(*span)].lower() == f"a {word.lower}" and not is_a(word, "parenthood", "relative")
            yield reading.detail(span, "gender", "gender", leaves, says, "a person" * plain)
    if not reading.text.isascii():
        for match, _ in reading.matches(_GENDERED_EMOJI):
            says, leaves = ("a woman", "women") if (match[1] or match[2]) in "♀👩" else ("a man", "men")
            yield reading.detail(Span(*match.span()), "gender", "emoji", f"{leaves}, as the emoji shows one", says)


def _is_the_only(reading: Reading, noun: Token) -> bool:
    return reading.word(noun.i - 1) == "only" and not reading.has_others and noun.dep in ("ROOT", "appos", "dep")


def age(reading: Reading) -> Iterator[Detail]:
    for match, head in reading.matches(_AGE):
        number = next(name for name in ("stated", "then", "opening", "birthday", "tag") if match[name])
        years, verb = value_of(match[number]), (match["am"] or "").lower()
        if not reading.asserts(head) or ((match["then"] or verb.startswith("turn")) and not reading.involves(head)):
            continue
        # How old the writer once was says nothing of how old they are.
        if years < 13 or ((verb == "i was" or (match["then"] and is_past(predicate(head)))) and years < 25):
            continue
        is_now = verb != "i was" and not match["then"]
        says = f"aged {years}" if is_now else f"{years} or older"
        if verb in ("i'm", "im", "i am", "i was"):
            span, blur = Span(match.end("am") + 1, match.end()), f"in my {decade_of(years)}"
        else:
            span, blur = Span(*match.span()), f"in my {decade_of(years)}" * bool(match["then"] or match["opening"])
        yield reading.detail(span, "age", "age", "people of that age", says, blur)
    for match, head in reading.matches(_YEARS_OLD):
        noun = head.head if head.dep in ("amod", "compound", "nmod") else head
        if reading.text[: match.start()].lower().endswith("my ") and (noun is head or noun.pos not in NOUNS):
            span = Span(match.start() - len("my "), match.end())
            yield reading.detail(
                span, "family", "relative", "people with a child of that age", f"has a {match[0]}", "a relative"
            )
        if noun.dep != "acomp" and reading.is_said_of_writer(noun):
            yield reading.detail(Span(*match.span()), "age", "age", "people of that age", f"aged {value_of(match[1])}")
    for match, head in reading.matches(_STAGE):
        if reading.asserts(head):
            span = Span(*match.span())
            says = re.sub(r"(?i)^(?:I'm|I am|I was) ", "", match[0]).replace("my ", "their ").replace("My ", "their ")
            yield reading.detail(span, "age", "age", "people of about that age", says)
    for match, _ in reading.matches(_GROWING_UP):
        if not reading.has_others:
            span = Span(*match.span())
            yield reading.detail(span, "age", "age", "people of about that age", f"young in the {match[0].split()[-1]}")


def _with_name(reading: Reading, noun: Token) -> Span:
    """A blur of "my son Tom" must take the name too."""
    span, last = reading.phrase(noun), noun.i
    while last + 1 < len(reading.tokens) and reading.tokens[last + 1].pos == "PROPN":
        last += 1
    return joined(span, reading.tokens[last].span)


def _relatives(reading: Reading) -> Iterator[Detail]:
    for noun in reading.members("partner", "child", "relative"):
        before_name = noun.dep == "compound" and noun.head.pos == "PROPN" and reading.word(noun.i - 1) == "my"
        if (noun.dep in ("compound", "amod") and not before_name) or noun.lemma == "law":
            continue
        if noun.child("amod", "compound") and reading.word(noun.i - 1) in _NO_KIN:
            continue
        owner = "my" if before_name else reading.owner(noun)
        # "Our children" are everybody's.
        if owner == "our" and (is_plural(noun) or is_a(noun, "relative")) and not is_past(predicate(noun)):
            continue
        if not owner and not (reading.has(noun) and noun.lemma not in ("parent", "partner")):
            continue
        span = _with_name(reading, noun)
        span = joined(span, reading.tokens[noun.i - 1].span) if before_name else span
        kin = re.sub(r"^their ", "", reading.said(span))
        kin = re.sub(r"^(?:youngest|eldest)$", "children", kin)
        kin = kin if kin == "children" or is_plural(noun) else with_article(kin)
        if noun.lemma in ("mother", "father", "mum", "mom", "dad", "parent"):
            leaves, says = "people of whose parents this is true", ""
        else:
            leaves, says = f"people who have {kin}", f"has {kin}"
        is_cut = any(child.dep in ("appos", "conj") and child.end > span.end for child in noun.children)
        is_whole = reading.text[slice(*span)].lower().startswith(("my ", "our ")) and not is_cut
        blur = "relatives" if is_plural(noun) else "someone close to me" if is_a(noun, "partner") else "a relative"
        blur = "a relative" if noun.dep == "poss" and not is_plural(noun) else blur
        yield reading.detail(span, "family", "relative", leaves, says, blur * is_whole)


def family(reading: Reading) -> Iterator[Detail]:
    yield from _relatives(reading)
    for noun in reading.nouns("parenthood"):
        if reading.is_said_of_writer(noun):
            span = reading.through(noun, "of")
            says = with_article(reading.said(span))
            yield reading.detail(span, "family", "household", f"people who are {says}", says)
    for word in reading.members("marital"):
        if word.lower == "separated" and word.child("dobj"):
            continue
        if word.dep == "amod" or reading.word(word.i + 1) in ("in", "with", "by", "from", "out", "as"):
            continue
        as_verb = word.pos == "VERB" and word.lower != "single" and reading.does(word) and reading.asserts(word)
        alone = reading.opens_clause(word.i) and reading.word(word.i + 1) in ("but", "and", "now", "here", ",")
        if word.tag != "VB" and (as_verb or reading.is_said_of_writer(word) or (alone and not reading.has_others)):
            yield reading.detail(word.span, "family", "household", f"people who are or were {word.lower}", word.lower)
    for noun in reading.nouns("family-event"):
        if reading.owner(noun) == "my" or (reading.owner(noun) and not is_plural(noun)):
            yield reading.detail(reading.phrase(noun), "family", "household", "people who have been through that")
    for match, head in reading.matches(_STATUS):
        is_general = match[0].lower().startswith("being") and not reading.has_writer
        if not reading.has_others and not is_general and not head.child("poss"):
            status = re.search(r"single|married|engaged|widowed|divorce", match[0].lower())
            says = status[0].replace("divorce", "divorced") if status else ""
            yield reading.detail(Span(*match.span()), "family", "household", "people who live as you do", says)


def _undergoes(reading: Reading, noun: Token) -> bool:
    verb, first = predicate(noun), first_conjunct(noun)
    direct = first.dep == "dobj" or (first.dep == "pobj" and first.head.head is verb)
    if preposition(noun) in ("for", "with", "from", "after", "of") and first.head.head.pos in (*NOUNS, "ADV", "ADP"):
        direct = is_a(first.head.head, "treatment") or first.head.head.lower in ("leave", "treatment", "off", "work")
    is_theirs = noun.child("poss") is not None or verb.lemma in ("treat", "manage", "diagnose", "prescribe")
    if is_theirs and not verb.child("auxpass"):
        return False
    return direct and is_a(verb, "ailing") and reading.does(verb, alone=True) and reading.asserts(noun)


def health(reading: Reading) -> Iterator[Detail]:
    leaves = "people with that medical history, which an employer may have on file"
    for noun in reading.nouns("condition", "treatment", "medicine"):
        owned = reading.owner(noun) == "my"
        if owned or _undergoes(reading, noun):
            span = reading.phrase(noun)
            blur = ("my condition" if owned else "a health problem") * (is_a(noun, "condition") and not is_plural(noun))
            yield reading.detail(span, "health", "health", leaves, reading.said(span).removeprefix("their "), blur)
    for word in reading.members("unwell"):
        as_verb = word.tag == "VBN" and reading.does(word, alone=True) and reading.asserts(word)
        if as_verb or reading.is_said_of_writer(word.head if word.dep == "amod" else word):
            yield reading.detail(word.span, "health", "health", leaves, word.lower)
            if word.lower == "pregnant":
                yield reading.detail(word.span, "gender", "gender", "women", "a woman")
    for match, head in reading.matches(_LEAVE):
        is_theirs = reading.involves(head, alone=True) or ("i" in reading.words and not reading.has_others)
        if reading.owner(head) or (
            is_theirs and preposition(head) not in ("about", "for", "of") and reading.asserts(head)
        ):
            span, blur = Span(*match.span()), "leave" if match[0].lower().endswith("leave") else "away"
            says = f"took {match[0].lower() if match[1] else 'sick leave'}"
            leaves = "people who took that leave, which an employer has on file"
            yield reading.detail(span, "family" if match[1] else "health", "leave", leaves, says, blur)


def origins(reading: Reading) -> Iterator[Detail]:
    for match, _ in reading.matches(_ABROAD):
        yield reading.detail(Span(*match.span()), "other", "origin", "people who came from abroad", "from abroad")
    for word in reading.members("identity", "believer", "nationality"):
        noun = word.head if word.dep in ("amod", "compound") and is_a(word.head, "woman", "man") else word
        if reading.is_said_of_writer(noun) and not (is_plural(noun) and is_a(word, "nationality")):
            leaves = f"people who would call themselves “{word.text}”"
            yield reading.detail(
                word.span, "place" if is_a(word, "nationality") else "other", "origin", leaves, word.text
            )
