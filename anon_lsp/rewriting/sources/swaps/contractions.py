"""Contractions, written out and made."""

from collections.abc import Iterator
from itertools import pairwise

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.guards import Site, guard, word_class
from anon_lsp.rewriting.sources.swaps.sites import is_plain_prose
from anon_lsp.rewriting.sources.wording import Casing, casing, replacement
from anon_lsp.text.inflection import inflect
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, Token

FAMILY = "contractions"
_PERSONS = ("i", "you", "he", "she", "we", "they")
_SINGULARS = ("he", "she", "it", "that", "there", "who")
_REGULAR_NEGATIVES = "do does did is are was were has have had would could should"
_WITH_NOT = {verb: f"{verb}n't" for verb in _REGULAR_NEGATIVES.split()} | {"will": "won't"}
_WRITTEN_OUT = {short: f"{verb} not" for verb, short in _WITH_NOT.items()} | {
    "can't": "cannot",
    "mustn't": "must not",
    "needn't": "need not",
    "shan't": "shall not",
}
_PLAIN_CLITICS = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
# Per verb: its short form, and the subjects that take it.
_CLITICS = {
    "am": ("'m", ("i",)),
    "are": ("'re", ("you", "we", "they")),
    "is": ("'s", _SINGULARS),
    "has": ("'s", _SINGULARS),
    "have": ("'ve", ("i", "you", "we", "they")),
    "will": ("'ll", (*_PERSONS, "it")),
    "would": ("'d", _PERSONS),
    "had": ("'d", _PERSONS),
}


def _proposal(site: Site, new: str | None) -> Iterator[Proposal]:
    emphatic = site.last.text.isupper() and casing(site.sentence) is not Casing.UPPER
    if new and not emphatic and is_plain_prose(site) and (edits := replacement(*site, new)):
        if site.first.text == "I":
            edits = (edits[-1]._replace(text="I" + edits[-1].text[1:]),)
        yield Proposal(FAMILY, Span(site.first.start, site.last.end), edits)


def expand_contractions(sentence: Sentence) -> Iterator[Proposal]:
    """Writes a contraction out, where the parse tells "is" from "has" and "would" from "had"."""
    for token in sentence.tokens:
        # spaCy leaves "DON'T" in one piece.
        if token.lower in _WRITTEN_OUT and not guard("$inverted")(site := Site(sentence, token, token)):
            yield from _proposal(site, _WRITTEN_OUT[token.lower])
    for host, clitic in pairwise(sentence.tokens):
        if host.end != clitic.start or "'" not in clitic.text:
            continue
        site = Site(sentence, host, clitic)
        if clitic.lower == "n't":
            if not guard("$inverted")(site):
                yield from _proposal(site, _WRITTEN_OUT.get(host.lower + "n't"))
        elif verb := _verb_behind(site, clitic.lower):
            yield from _proposal(site, f"{host.lower} {verb}")


def _next_after_adverbs(sentence: Sentence, token: Token) -> Token | None:
    for following in sentence.tokens[token.i + 1 : token.i + 6]:
        adverb = following.tag == "RB" or following.lower in ("all", "both")
        if not adverb or following.lower in ("better", "rather", "here", "there"):
            return following
    return None


def _verb_behind(site: Site, clitic: str) -> str | None:
    sentence, host, verb = site
    following = _next_after_adverbs(sentence, verb)
    if host.lower not in word_class("@clitic_host") or following is None:
        return None
    if clitic == "'d":
        return _would_or_had(following) if host.lower in (*_PERSONS, "it", "that", "there") else None
    if clitic == "'s":
        return _is_or_has(following) if guard("$verbal_s")(site) else None
    return _PLAIN_CLITICS.get(clitic)


def _would_or_had(following: Token) -> str | None:
    if following.lower in ("better", "rather"):
        return "had" if following.lower == "better" else "would"
    if not following.tag.startswith("VB"):
        return None
    is_participle = following.lower == inflect(following.lemma, "VBN") or following.lower == "gotten"
    if is_participle == (following.lower == following.lemma):  # "she'd put"
        return None
    return "had" if is_participle else "would"


def _is_or_has(following: Token) -> str | None:
    if following.lower in word_class("@only_after_has"):
        return "has"
    if following.tag not in ("VBN", "VBD") and following.lower not in word_class("@after_is_or_has"):
        return None if following.tag in ("VB", "VBP", "VBZ") else "is"
    if following.child("dobj"):
        return None if following.lemma in word_class("@two_objects") else "has"
    return "is" if following.child("agent") or following.lower in word_class("@only_after_is") else None


def make_contractions(sentence: Sentence) -> Iterator[Proposal]:
    """Contracts a verb with "not" or with its subject, except where the verb bears stress."""
    for first, second in pairwise(sentence.tokens):
        site = Site(sentence, first, second)
        if second.lower == "not":
            cannot = first.lower == "can" and first.end == second.start
            short = "can't" if cannot else _WITH_NOT.get(first.lower)
            if short and guard("$negated_auxiliary")(site):
                yield from _proposal(site, short)
        elif second.lower in _CLITICS:
            clitic, subjects = _CLITICS[second.lower]
            if first.lower in subjects and _may_lean_on_subject(site):
                yield from _proposal(site, first.lower + clitic)


def _may_lean_on_subject(site: Site) -> bool:
    """Only where a reader could tell again which verb the short form stands for."""
    sentence, _, verb = site
    following = _next_after_adverbs(sentence, verb)
    if following is None or not guard("$unstressed_verb")(site):
        return False
    if verb.lower in ("have", "has", "had", "will", "would"):
        if verb.dep != "aux" or sentence.tokens[verb.i + 1].lower == "not":
            return False
        if verb.lower == "have":
            return following.tag == "VBN" and following.lower == inflect(following.lemma, "VBN")
    return _verb_behind(site, _CLITICS[verb.lower][0]) == verb.lower
