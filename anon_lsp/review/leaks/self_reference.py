"""Phrases by which a writer points to what they have published under their own name."""

import re

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, per_sentence

_EARLIER = r"(?:earlier|previous|prior|recent|forthcoming|companion|published|preliminary|(?:19|20)\d\d)"
_PUBLICATION = r"(?:papers?|articles?|publications?|books?|essays?|columns?|preprints?|monograph|(?:blog )?posts?)"
_RESEARCH = r"(?:works?|stud(?:y|ies)|research|reports?|findings|results|analys[ie]s|experiments|writings?)"
_WORK = rf"(?:{_PUBLICATION}|work|study)"
_SHOWED = (
    r"(?:show(?:ed|n)?|argued?|demonstrated?|reported|described?|proposed|proved|introduced|published|wrote"
    r"|written|discussed|documented|presented|established|developed|found|noted|explained|blogged)"
)
_CITATION = rf"(?:\[\d|\[@|\(?{OPAQUE}|\((?-i:[A-Z])[^()]{{0,60}}\d{{4}}[a-z]?\)|(?-i:[A-Z])\w+ et al)"
_WE = r"(?:I|we)(?:'ve| have| had)?"
_SELF_REFERENCE = re.compile(
    r"\b(?:"
    + "|".join(
        (
            rf"(?:in )?(?:our|my)(?: own| (?:group|lab|team)'s)?(?: most)? {_EARLIER}(?:ly published)?"
            rf" (?:{_PUBLICATION}|{_RESEARCH})\b(?! (?:experience|history|place|environment|day|schedule|as an?)\b)",
            rf"(?:in )?(?:our|my) (?:last|latest) {_PUBLICATION}\b",
            rf"(?:our|my)(?: own)? (?:{_PUBLICATION}|{_RESEARCH})(?= (?:in )?(?:\[\d|\[@|{OPAQUE}|\(\w+ et al))",
            rf"(?:our|my) {_PUBLICATION},? (?:published|which appeared) (?:in|by|last)\b",
            r"my (?:(?:Ph\.?D\.?|doctoral|master's) thesis|(?:Ph\.?D\.? |doctoral )?dissertation)\b",
            r"on my (?:other |personal |own |main )blog\b",
            rf"{_WE}(?: previously| recently| already)? {_SHOWED}(?: this| about this| it)? elsewhere\b",
            rf"as {_WE}(?: previously| recently)? {_SHOWED} in(?= {_CITATION}| (?:19|20)\d\d\b)",
            rf"{_WE} (?:previously|recently) (?:showed|shown|demonstrated|reported|proved|argued)(?= that| in\b)",
            rf"{_WE} (?:showed|shown|demonstrated|reported) previously\b",
            rf"{_WE} (?:previously|recently) {_SHOWED}(?=[^.]{{0,120}}?(?:\[\d|\[@| et al))",
            rf"in (?:an? )?{_EARLIER} {_WORK}(?: {_CITATION}[^ ]{{0,12}})?,? {_WE} {_SHOWED}\b",
            rf"{_WE} {_SHOWED} in (?:an? )?{_EARLIER} {_WORK}\b",
            rf"{_EARLIER} (?:{_PUBLICATION}|{_RESEARCH})"
            r" (?:of (?:ours|mine)|(?:by|from|in) (?:our|my) (?:group|lab))\b",
        )
    )
    + ")",
    re.IGNORECASE,
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Oo]urs?|[Mm]y|mine)\b")


@per_sentence
def self_references(sentence: Sentence) -> list[Leak]:
    """Spans count in the sentence's text."""
    matches = _SELF_REFERENCE.finditer(sentence.text) if _FIRST_PERSON.search(sentence.text) else ()
    message = "This points to other writing of yours. Cite it as you would a stranger's, or leave it out."
    return [Leak(Span(*match.span()), "self-reference", message) for match in matches]
