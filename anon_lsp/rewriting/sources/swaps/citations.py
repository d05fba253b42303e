"""How an author and a year are cited."""

import re
from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence

_FAMILY = "citations"
_BRACKETS = re.compile(r"\([^()]{6,300}\)")
_CITED = re.compile(r"\b(?P<name>[A-Z][a-z]+|et al\.)(?P<comma>,?) (?:1[89]|20)\d\d[a-z]?(?=[,;:)])")
_DATES = re.compile(
    "January|February|March|April|May|June|July|August|September|October|November|December|"
    "Spring|Summer|Fall|Autumn|Winter"
)


def citation_commas(sentence: Sentence) -> Iterator[Proposal]:
    """Writes (Author, 1999) as (Author 1999), or the reverse."""
    for brackets in _BRACKETS.finditer(sentence.text):
        for cited in _CITED.finditer(sentence.text, *brackets.span()):
            # A lone name with no comma may be a product, as in "(Windows 2000)".
            shared = cited["name"] == "et al." or sentence.text.endswith((" & ", " and "), 0, cited.start())
            if not _DATES.fullmatch(cited["name"]) and (cited["comma"] or shared):
                new, group = ("", "citations without a comma") if cited["comma"] else (",", "citations with a comma")
                yield Proposal(_FAMILY, Span(*cited.span()), (Edit(*cited.span("comma"), new),), group=group)
