"""The details in one sentence."""

from anon_lsp.review.details.access import access
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.education import education
from anon_lsp.review.details.identifiers import identifiers
from anon_lsp.review.details.money import money
from anon_lsp.review.details.own_part import own_part
from anon_lsp.review.details.person import age, family, gender, health, origins
from anon_lsp.review.details.places import places
from anon_lsp.review.details.reading import Reading
from anon_lsp.review.details.refereeing import refereeing
from anon_lsp.review.details.work import work
from anon_lsp.text.tokens import Sentence, per_sentence

# Where two of one `about` overlap, the earlier rule's stands.
_RULES = (identifiers, refereeing, age, work, family, health, education, money, gender, origins, places, access)


@per_sentence
def details_in(sentence: Sentence) -> list[Detail]:
    """Spans count in the sentence's text."""
    reading, found = Reading(sentence), list[Detail]()
    for rule in _RULES:
        for detail in rule(reading):
            if not any(_repeats(detail, earlier) for earlier in found):
                found.append(detail._replace(value=sentence.text[slice(*detail.span)]))
    for detail in own_part(reading) if reading.has_writer else ():
        if not any(detail.span.overlaps(earlier.span) for earlier in found):
            found.append(detail._replace(value=sentence.text[slice(*detail.span)]))
    return sorted(found)


def _repeats(detail: Detail, earlier: Detail) -> bool:
    if detail.about == "access" and earlier.about != "access":
        return earlier.span.contains(detail.span) and detail.sort in ("date", "figure", "hint")
    if detail.about == earlier.about == "access":
        return earlier.span.contains(detail.span)
    is_same_matter = detail.about == earlier.about or (earlier.sole and detail.about != "gender")
    return (is_same_matter or detail.sort == "room") and detail.span.overlaps(earlier.span)
