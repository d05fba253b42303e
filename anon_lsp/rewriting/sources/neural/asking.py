"""From a sentence and the habits that it shows to a request for the model, and from its reply to a proposal."""

from collections.abc import Callable, Sequence

from anon_lsp.language_models.rewriter import Ask
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.neural.prompt import SPLIT, Request, messages
from anon_lsp.rewriting.vetting.drift.account import stand_ins, vocabulary
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import WORD, Sentence

FAMILY, ID = "sentence rewrites", "neural/rewrite"
# The model sees this name in place of code, a formula or a quotation.
_STAND_IN = "Xyz"
# A word that points at the writer is made less likely, and one that hides them a little likelier.
_NATS_PER_PULL, _MOST_NATS = 400, 2.5


def _shown(text: str) -> str:
    return text.replace(OPAQUE, _STAND_IN)


def ask_for(sentences: Sequence[Sentence], request: Request, pull: Callable[[str], float], count: int) -> Ask:
    """`pull` says how much one more use of a word would point at the writer."""
    request = Request(*map(_shown, request))
    tokens = [token for sentence in sentences for token in sentence.tokens]
    # The parser cuts "don't" and "5.5" otherwise than a reply is cut, so those are left to vetting.
    spelt = {word for word in WORD.findall(request.text.lower()) if word.isalpha()}
    needed = (words for token, words in stand_ins(tokens).items() if token.lower in spelt and "n't" not in words)
    return Ask(
        tuple(messages(request)),
        request.text,
        tuple((word, _nats(pull(word))) for word in sorted(vocabulary(tokens))),
        tuple(tuple(sorted(words)) for words in needed),
        request.aim == SPLIT,
        count,
    )


def _nats(pull: float) -> float:
    return round(max(min(pull * _NATS_PER_PULL, _MOST_NATS), -_MOST_NATS / 2) * 2) / 2


def proposal_of(original: str, reply: str) -> Proposal:
    new = " ".join(reply.split()).replace(_STAND_IN, OPAQUE if OPAQUE in original else _STAND_IN)
    return Proposal(FAMILY, Span(0, len(original)), tuple(edits_between(original, new)), "Rewrite", safe=False, id=ID)
