"""What a revision costs in fluency, by the judgement of a small language model."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import starmap

from anon_lsp.language_models.fluency import fluency_judge
from anon_lsp.rewriting.vetting.revision import Revision, for_a_model
from anon_lsp.text.tokens import Sentence, per_sentence

# In nats. Stilted changes gather beyond this.
MAX_COST = 2.5
# However many changes a sentence takes, it may lose no more than so many could.
_CHANGES_THAT_ADD_UP = 2

# Given texts, each with variants of it: how much likelier each variant is.
Judge = Callable[[Sequence[tuple[str, Sequence[str]]]], Sequence[Sequence[float]]]


def shipped_judge(texts: Sequence[tuple[str, Sequence[str]]], threads: int = 1) -> list[list[float]]:
    changes = fluency_judge().changes
    if min(threads, len(texts)) < 2:
        return list(starmap(changes, texts))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(changes, *zip(*texts, strict=True)))


@per_sentence
def _known_costs(_: Sentence) -> dict[tuple[str, str], float]:
    return {}


def costs(revisions: Sequence[Revision], judge: Judge) -> list[float]:
    """Variants of one text are judged together, which is quicker."""
    unknown: dict[str, list[Revision]] = {}
    for revision in revisions:
        if (revision.old, revision.new) not in _known_costs(revision.before[0]):
            unknown.setdefault(revision.old, []).append(revision)
    texts = [
        (for_a_model(old), [for_a_model(variant.new) for variant in variants]) for old, variants in unknown.items()
    ]
    for variants, gains in zip(unknown.values(), judge(texts) if texts else (), strict=True):
        for variant, gain in zip(variants, gains, strict=True):
            _known_costs(variant.before[0])[variant.old, variant.new] = -gain
    return [_known_costs(revision.before[0])[revision.old, revision.new] for revision in revisions]


def is_fluent(revision: Revision, cost: float) -> bool:
    return cost <= MAX_COST * min(revision.changes, _CHANGES_THAT_ADD_UP)
