"""From a sentence and the habits that it shows to a request for the model, and from its reply to a proposal."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb

from anon_lsp.language_models.rewriter import Ask
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.neural.prompt import Request, messages
from anon_lsp.rewriting.vetting.drift.account import vocabulary
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import Edit, Span, apply_edits
from anon_lsp.text.tokens import Sentence

FAMILY, ID = "sentence rewrites", "neural/rewrite"
# The model sees this name in place of code, a formula or a quotation.
_STAND_IN = "Xyz"
# A word that points at the writer is made less likely, and one that hides them a little likelier.
_NATS_PER_PULL, _MOST_NATS = 800, 4.0
# Parts of a reply with so many of its changes are tried only where there are this few ways to choose them.
_MOST_OF_A_SIZE = 15


def _shown(text: str) -> str:
    return text.replace(OPAQUE, _STAND_IN)


def ask_for(sentences: Sequence[Sentence], request: Request, pull: Callable[[str], float], count: int) -> Ask:
    """`pull` says how much one more use of a word would point at the writer."""
    request = Request(*map(_shown, request))
    words = sorted(vocabulary([token for sentence in sentences for token in sentence.tokens]))
    return Ask(tuple(messages(request)), request.text, tuple((word, _nats(pull(word))) for word in words), count)


def _nats(pull: float) -> float:
    return round(max(min(pull * _NATS_PER_PULL, _MOST_NATS), -_MOST_NATS / 2) * 2) / 2


def proposals_of(original: str, reply: str) -> list[Proposal]:
    """The whole reply, and then parts of it: a reply that spoils one place is often right about the others."""
    new = " ".join(reply.split()).replace(_STAND_IN, OPAQUE if OPAQUE in original else _STAND_IN)
    edits = edits_between(original, new)
    sizes = (size for size in range(len(edits), 0, -1) if comb(len(edits), size) <= _MOST_OF_A_SIZE)
    parts = (part for size in sizes for part in combinations(edits, size))
    return [proposal_of(original, p) for p in parts if apply_edits(original, p)[:1].isupper() >= original[:1].isupper()]


def proposal_of(original: str, edits: Sequence[Edit]) -> Proposal:
    return Proposal(FAMILY, Span(0, len(original)), tuple(edits), "Rewrite", safe=False, id=ID)
