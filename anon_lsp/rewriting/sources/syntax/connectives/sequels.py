"""Connectives that suit a sentence only because of what the one before it says."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import in_second, proposal
from anon_lsp.rewriting.sources.syntax.parse.connective_table import opening_connective
from anon_lsp.rewriting.sources.syntax.parse.grammar import first_of, has, is_spliced, statement, subject
from anon_lsp.rewriting.sources.wording import Casing, casing
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "connectives"


def _verbs(first: Sentence, second: Sentence) -> tuple[Token, Token] | None:
    """The main verbs of two plain statements."""
    verb, next_verb = statement(first), statement(second)
    if verb is None or next_verb is None or is_spliced(verb) or is_spliced(next_verb):
        return None
    return (verb, next_verb) if {casing(first), casing(second)} == {Casing.SENTENCE} else None


def answering_connective(first: Sentence, second: Sentence) -> Iterator[Proposal]:
    """After a statement, "So" becomes "And so"; after a denial, "Instead" becomes "Rather"."""
    if not (found := opening_connective(second, 0)) or not (verbs := _verbs(first, second)):
        return
    (connective, start), (verb, next_verb) = found, verbs
    doer = subject(next_verb)
    if connective.words == "instead" and verb.child("neg") and not has(first.tokens + second.tokens, ("but", "rather")):
        text = "Rather, "
    elif connective.words == "so" and doer and first_of(doer) is start and not has(first.tokens, ("so",)):
        text = "And so "
    else:
        return
    yield in_second(first, proposal(_FAMILY, second.tokens[0], Edit(0, start.start, text)))
