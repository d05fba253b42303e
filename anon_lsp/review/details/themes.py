"""What chatty posts let a reader guess. They drop the "I", and come back to the writer's own trade and town."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anon_lsp.review.details.classes import classes_of, is_a
from anon_lsp.review.details.detail import About, Detail
from anon_lsp.review.details.places import names_in
from anon_lsp.review.details.reading import NOUNS, SINGULAR, Reading, is_plural, preposition, with_article
from anon_lsp.text.document import Located
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, Token, per_sentence

GUESS = "guess"
# Of a chatty text's sentences, this share open in lower case or without a subject, or end in an exclamation.
_CHATTY_SHARE = 0.3
_LEAST_SENTENCES = 3
_LEAST_WORDS = 5
# A mention weighs 1, or this much where its wording is an insider's. It takes this much to guess.
_ENOUGH = 2
_ARGUING = frozenset({"they", "their", "should", "shouldnt", "must", "war", "government", "issue", "issues", "men"})
_ENDING = re.compile(r"(?:ists?|icians?|ics|ians?|ers?|ors?|ants?|ing|y|e|s)$")
_TRADES = ("er", "or", "ant", "ist", "icist", "ian", "ician", "e", "yer")
_SCHOOLING = re.compile(
    r"(?i)\b(?:(?:at|in|during|since|after|throughout|through|from) (?:uni|college|university)"
    r"|(?:med|law|grad|business|art) school"
    r"|(?:college|uni) (?:days|years|taught)|(?:studied|majored in) \w+)\b"
)
_PARTNERED = re.compile(
    r"(?i)^(single)(?= ?[=,—]| but| here| and)|(?<!who )\b(?:even|now|got|being|still) "
    r"(engaged|married|hitched|single|divorced)\b(?! (?:in|with))"
)
_GENDERED = re.compile(
    r"(?i)\b(?:being an?|as an?|only|other|fellow|us|(?:rare|unusual|odd|weird) for(?: an?)?) "
    r"(?:(?P<woman>wom[ae]n|females?|gals?|lad(?:y|ies)|girls?)|m[ae]n|males?|guys?|dudes?)\b"
)
_HARD_UP = re.compile(
    r"(?i)\b(?:low (?:pay|income|wages?)|(?:rent|bills) (?:eats?|struggles?|takes?)|(?:can't|cannot|barely) afford"
    r"|barely (?:covers?|making)"
    r"|paycheck|tight budget|(?:cash|money)(?:'s| is) tight|scraping by)\b"
)


class _Mention(NamedTuple):
    about: About
    key: str  # the same for "nurses" and "nursing"
    span: Span
    guess: str
    weight: int


@per_sentence
def _is_offhand(sentence: Sentence) -> bool:
    if sentence.words < _LEAST_WORDS:  # a heading, or an item of a list
        return False
    has_subject = any(t.dep in ("nsubj", "nsubjpass", "expl") and t.head.dep == "ROOT" for t in sentence.tokens)
    is_diary = not has_subject and (sentence.tokens[0].tag in ("VBD", "VBN", "VBG", "RB", "UH") or "—" in sentence.text)
    return is_diary or sentence.text[0].islower() or sentence.text.endswith("!")


def _stem(job: str) -> str:
    return _ENDING.sub("", job)[:6]


def _practitioner(word: Token) -> str:
    """As "curator" is of "curating", and "physicist" of "physics"."""
    is_activity = word.lower.endswith("ing")
    if not (is_activity or is_a(word, "field", "trade")) or len(stem := _ENDING.sub("", word.lower)) < 3:
        return ""
    jobs = (job for ending in _TRADES if "occupation" in classes_of(job := stem + ending))
    return next((job for job in jobs if "everyday-doer" not in classes_of(job)), "")


def _trades(reading: Reading) -> Iterator[_Mention]:
    for word in reading.tokens:
        if reading.is_quoted(word) or word.child("poss"):
            continue
        if is_a(word, "occupation") and word.pos in NOUNS and not word.child("det") and not _is_vague(word):
            job = word.lemma.lower().removesuffix("s") if word.tag == "NNPS" else word.lemma.lower()
            # People speak up for their own trade: "Nurses aren't saints".
            speaks_for = (
                is_plural(word) and word.dep in ("nsubj", "nsubjpass", "ROOT") and reading.opens_clause(_first(word))
            )
            is_defence = speaks_for and not reading.words.isdisjoint(("n't", "not", "we", "?", "seen", "pegged"))
            yield _Mention("work", _stem(job), word.span, with_article(job), 1 + is_defence)
        elif (job := _practitioner(word)) and not word.child("prt") and reading.word(word.i + 1) != "into":
            yield _Mention("work", _stem(job), word.span, with_article(job), 1)
        elif is_a(word, "trade", "workplace") and word.lower not in ("it", "home"):
            verb = word.head.head if preposition(word) in ("in", "at") else word.head
            if verb.lower in ("working", "job", "gig", "career", "shifts") and verb is not word:
                yield _Mention("work", word.lemma, word.span, f"in {word.lower}", _ENOUGH)


def _is_vague(word: Token) -> bool:
    return is_a(word, "everyday-doer") and (not is_plural(word) or word.lemma in ("temp", "head", "lead", "chair"))


def _first(noun: Token) -> int:
    return noun.subtree()[0].i


def _is_writers_trade(reading: Reading, mention: _Mention) -> bool:
    """It stands in a clause about the writer, and is no pastime such as "digging"."""
    word = next(token for token in reading.tokens if token.span == mention.span)
    return word.pos in NOUNS and reading.involves(word, alone=True)


@per_sentence
def _mentions(sentence: Sentence) -> list[_Mention]:
    reading = Reading(sentence)
    # An argument names trades and places as its subject.
    found = list(_trades(reading)) if reading.words.isdisjoint(_ARGUING) else []
    if not reading.words.isdisjoint(SINGULAR):
        found = [m._replace(weight=_ENOUGH) if _is_writers_trade(reading, m) else m for m in found]
    if not reading.words.isdisjoint(("he", "she", "his", "her", "him")):
        return []
    for span, name, known in names_in(reading):
        if (
            known
            and name.text not in ("la", "La")
            and reading.word(name.i + 1) != "-"
            and preposition(name) not in ("like", "than")
            and reading.words.isdisjoint(_ARGUING)
        ):
            place = sentence.text[slice(*span)]
            found.append(_Mention("place", place.lower(), span, f"tied to {place}", _ENOUGH))
    if not reading.has_others:
        for match, _ in reading.matches(_SCHOOLING):
            found.append(_Mention("education", "", Span(*match.span()), "a graduate", _ENOUGH))
        for word in reading.members("degree"):
            if word.lower in ("degree", "degrees", "phd", "masters", "mba", "thesis", "diploma") and not word.child(
                "nummod"
            ):
                found.append(
                    _Mention("education", "", word.span, "a graduate", 1 + word.lower.endswith(("phd", "ters", "mba")))
                )
        for match, _ in reading.matches(_GENDERED):
            guess = "a woman" if match["woman"] else "a man"
            found.append(_Mention("gender", guess, Span(*match.span()), guess, _ENOUGH))
        for match, _ in reading.matches(_PARTNERED):
            status = (match[1] or match[2]).lower().replace("hitched", "married")
            found.append(_Mention("family", status, Span(*match.span()), status, _ENOUGH))
        for match, _ in reading.matches(_HARD_UP):
            found.append(
                _Mention("money", "", Span(*match.span()), "short of money", _ENOUGH - (match[0].lower() == "paycheck"))
            )
    return list({(mention.about, mention.key): mention for mention in found}.values())


def is_chatty(places: Sequence[Located]) -> bool:
    offhand = sum(_is_offhand(place.sentence) for place in places)
    return len(places) >= _LEAST_SENTENCES and offhand >= _CHATTY_SHARE * len(places)


def guesses(places: Sequence[Located], stated: Sequence[Detail]) -> list[Detail]:
    """At most one of each `about`, and none where the text says it outright."""
    if not is_chatty(places):
        return []
    known = {detail.about for detail in stated if detail.says}
    mentions = [(place, m) for place in places for m in _mentions(place.sentence) if m.about not in known]
    weights = Counter[tuple[About, str]]()
    for _, mention in mentions:
        weights[mention.about, mention.key] += mention.weight
    found: dict[About, Detail] = {}
    for place, mention in sorted(mentions, key=lambda pair: (-weights[pair[1][:2]], -pair[1].weight)):
        if mention.about not in found and weights[mention.about, mention.key] >= _ENOUGH:
            message = f"From this and the like, a reader may guess that you are {mention.guess}."
            span, value = place.source_span(mention.span), place.sentence.text[slice(*mention.span)]
            found[mention.about] = Detail(span, mention.about, GUESS, message, f"perhaps {mention.guess}", value=value)
    return sorted(found.values())
