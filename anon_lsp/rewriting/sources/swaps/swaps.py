"""Applies the lists in models/lexicons/swaps."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.collocations import breaks_collocation, in_compound
from anon_lsp.rewriting.sources.swaps.entries import CONTENT_KINDS, FIRST_WORD, Entry, entries_by_first_word
from anon_lsp.rewriting.sources.swaps.forms import in_form_of
from anon_lsp.rewriting.sources.swaps.guards import Site
from anon_lsp.rewriting.sources.swaps.sites import is_plain_prose, may_be_respelt
from anon_lsp.rewriting.sources.swaps.spelling import VARIETY
from anon_lsp.rewriting.sources.wording import replacement
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence

_ASCII_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


def swap_words(sentence: Sentence) -> Iterator[Proposal]:
    """Swaps a word or a stock phrase for another of the same sense and strength."""
    offered: set[tuple[Span, str]] = set()
    for site, entry in matches(sentence):
        focus = Span(site.first.start, site.last.end)
        for lemma, new in alternatives(site, entry):
            if (focus, new) not in offered and (edits := replacement(*site, new)):
                offered.add((focus, new))
                family, group = (VARIETY, entry.family) if entry.kind == "spelling" else (entry.family, "")
                yield Proposal(family, focus, edits, group=group, id=entry.id(lemma))


def matches(sentence: Sentence) -> Iterator[tuple[Site, Entry]]:
    """Where an entry's guard holds. The words inside a listed phrase are left to that phrase."""
    index, text = entries_by_first_word(), sentence.text
    lowered = text.translate(_ASCII_LOWER)  # str.lower() can change the length
    ending = {token.end: token for token in sentence.tokens}
    taken = 0
    for token in sentence.tokens:
        start = token.start
        word = FIRST_WORD.match(lowered, start)
        if start < taken or word is None or word[0] not in index:
            continue
        for form, entries in index[word[0]].items():
            if lowered.startswith(form, start) and (end := start + len(form)) >= taken and end in ending:
                site = Site(sentence, token, ending[end])
                for entry in entries:
                    if entry.holds(site) and _is_free(site, entry):
                        taken = end
                        yield site, entry


def _is_free(site: Site, entry: Entry) -> bool:
    if entry.kind in CONTENT_KINDS and in_compound(*site):
        return False
    if entry.kind == "spelling":
        return may_be_respelt(site.sentence, site.first)
    return is_plain_prose(site)


def alternatives(site: Site, entry: Entry) -> Iterator[tuple[str, str]]:
    """Each as it is listed, and as it would stand here."""
    _, first, last = site
    for lemma in entry.alternatives:
        new: str | None = lemma
        if entry.kind in ("verb", "noun"):
            new = in_form_of(first if entry.kind == "verb" else last, entry.lemma, lemma)
        if new is None or _stutters(site, new):
            continue
        if entry.kind in CONTENT_KINDS and (_is_contrasted(site, lemma) or breaks_collocation(*site, new)):
            continue
        yield lemma, new


def _stutters(site: Site, new: str) -> bool:
    tokens, words = site.sentence.tokens, new.split()
    before, after = tokens[max(site.first.i - 1, 0) : site.first.i], tokens[site.last.i + 1 : site.last.i + 2]
    return any(t.lower == words[0] for t in before) or any(t.lower == words[-1] for t in after)


def _is_contrasted(site: Site, lemma: str) -> bool:
    """A writer who uses both words close together may mean two things by them."""
    near = site.sentence.tokens[max(site.first.i - 20, 0) : site.last.i + 20]
    return any(lemma in (token.lemma, token.lower) for token in near if not site.first.i <= token.i <= site.last.i)
