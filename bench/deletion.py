"""The deletion test: the EBG-10 hit rate after deleting the 5% of tokens that an index ranks worst.

It compares two importances, each averaged over a word's features as published and summed, with deleting at random.
The product ships the model's weights, summed.
"""

import random
from collections.abc import Callable

import numpy as np

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.objective.gauge import Gauge
from anon_lsp.objective.index import feature_pulls, token_sums
from anon_lsp.objective.targets import information_gain
from anon_lsp.text.document import Document
from anon_lsp.text.spans import Edit, apply_edits
from bench.corpora import arguments, document, ebg_folds
from bench.fixed_drafts import analyser_for
from bench.yardstick import hits

SHARE = 0.05


def without_worst(draft: Document, indices: list[np.ndarray]) -> str:
    tokens = [
        (values[token.i], place.source_span(token.span))
        for place, values in zip(draft.located, indices, strict=True)
        for token in place.sentence.tokens
        if not token.is_opaque
    ]
    worst = sorted(tokens)[: round(len(tokens) * SHARE)]
    return apply_edits(draft.source, {Edit(*span, "") for _, span in worst})


def indices_for(analyser: Analyser, crowd_rates: np.ndarray) -> Callable[[Document], dict[str, list[np.ndarray]]]:
    vocabulary = analyser.space.vocabulary
    own = np.array([vocabulary.count(piece) / piece.words for piece in analyser.profile.pieces])
    gain, crowd_mean = information_gain(own, crowd_rates), crowd_rates.mean(axis=0)
    # A standard deviation past the crowd's mean, on the side away from the writer.
    target = (crowd_mean + np.sign(crowd_mean - own.mean(axis=0)) * crowd_rates.std(axis=0)).clip(0)

    def indices(draft: Document) -> dict[str, list[np.ndarray]]:
        gauge: Gauge = analyser.standpoint([draft]).gauge(analyser.tallier.tally(draft.sentences))
        present = gauge.counts / draft.words
        needed = (target - present) / np.maximum(np.maximum(target, present), 1e-9)
        pulls = feature_pulls(gauge)

        def sums(values: np.ndarray) -> list[np.ndarray]:
            return [token_sums(analyser.tallier.features(s), values, len(s.tokens)) for s in draft.sentences]

        def published(importance: np.ndarray) -> list[np.ndarray]:
            totals = sums(np.ones_like(importance))
            return [own / total.clip(1) for own, total in zip(sums(importance * needed), totals, strict=True)]

        chance = random.Random(draft.source)
        return {
            "untouched": [],
            "at random": [np.array([chance.random() for _ in s.tokens]) for s in draft.sentences],
            "information gain, mean": published(gain),
            "model weights, mean": published(np.abs(pulls)),
            "information gain, sum": sums(gain * needed),
            "model weights, sum": sums(pulls),
        }

    return indices


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--folds", type=int, default=3, help="use only the first so many")
    args = parser.parse_args()
    folds, variants = ebg_folds(args.corpora)[: args.folds], {}
    for number, fold in enumerate(folds):
        for author, known in fold["known"].items():
            analyser = analyser_for(known)
            indices = indices_for(analyser, analyser.space.crowd_sample())
            for path in (path for path in fold["drafts"] if path.parent.name == author):
                draft = document(path)
                for name, values in indices(draft).items():
                    texts = variants.setdefault(name, [{} for _ in folds])[number]
                    texts[path] = without_worst(draft, values) if values else draft.source
    for name, texts in variants.items():
        print(f"{name}: {hits(folds, texts).mean():.1%}")


if __name__ == "__main__":
    main()
