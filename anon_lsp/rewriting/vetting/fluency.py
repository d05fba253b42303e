"""What a revision costs in fluency, by the judgement of a small language model."""

from collections.abc import Callable, Sequence

from anon_lsp.language_models.fluency import fluency_judge
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.tokens import Sentence, per_sentence

# In nats. Stilted changes gather beyond this.
MAX_COST = 2.5
# However many changes a sentence takes, it may lose no more than so many could.
_CHANGES_THAT_ADD_UP = 2

# Given a text and variants of it, how much likelier each is.
Judge = Callable[[str, Sequence[str]], Sequence[float]]


def shipped_judge(original: str, variants: Sequence[str]) -> Sequence[float]:
    return fluency_judge().changes(original, variants)


@per_sentence
def _known_costs(_: Sentence) -> dict[tuple[str, str], float]:
    return {}


def costs(revisions: Sequence[Revision], judge: Judge) -> list[float]:
    """Variants of one text are judged together, which is quicker."""
    unknown: dict[str, list[Revision]] = {}
    for revision in revisions:
        if (revision.old, revision.new) not in _known_costs(revision.before[0]):
            unknown.setdefault(revision.old, []).append(revision)
    for old, variants in unknown.items():
        original, *texts = (text.replace(OPAQUE, "it") for text in (old, *(variant.new for variant in variants)))
        for variant, gain in zip(variants, judge(original, texts), strict=True):
            _known_costs(variant.before[0])[old, variant.new] = -gain
    return [_known_costs(revision.before[0])[revision.old, revision.new] for revision in revisions]


def is_fluent(revision: Revision, cost: float) -> bool:
    return cost <= MAX_COST * min(revision.changes, _CHANGES_THAT_ADD_UP)
