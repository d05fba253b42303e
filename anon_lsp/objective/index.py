"""The anonymity index: negative for a word that gives the writer away, positive for one that hides them."""

from collections.abc import Iterator

import numpy as np

from anon_lsp.features.habits import NEGATIONS, function_words
from anon_lsp.features.tally import Features, Tallier
from anon_lsp.features.vocabulary import Vector
from anon_lsp.objective.gauge import Gauge
from anon_lsp.text.document import Document, Located
from anon_lsp.text.parser import Progress, in_steps, no_progress
from anon_lsp.text.spans import Span
from anon_lsp.text.tokens import Sentence, Token

# A gain of this size has an index of about -0.75.
_STRONG_GAIN = 0.004


def squashed(gain: float) -> float:
    """The gain from changing a place, as an index from -1 to 1."""
    return round(float(-np.tanh(gain / _STRONG_GAIN)), 3)


def feature_pulls(gauge: Gauge) -> Vector:
    """Importance times change needed: the model's weight, times one use's share of the way to having none."""
    pulls, used = np.zeros_like(gauge.counts), gauge.counts.nonzero()[0]
    uses = gauge.counts[used].astype(np.int32)
    pulls[used] = gauge.weights[used] * gauge.moves(used, -uses) / uses
    return pulls


def token_sums(features: Features, values: Vector, tokens: int) -> Vector:
    """Per token, the sum of `values` over the features that it takes part in."""
    own = values[features.columns]
    sums = np.zeros(tokens, np.float32)
    for step in range(features.length.max(initial=0)):
        reaches = features.length > step
        sums += np.bincount(features.first[reaches] + step, own[reaches], tokens)
    return sums


class DraftIndex:
    """The index of every token and sentence of one document, as gains: `squashed` puts them on its scale."""

    def __init__(self, document: Document, tallier: Tallier, gauge: Gauge, progress: Progress = no_progress) -> None:
        self.document, self.tallier, self.gauge = document, tallier, gauge
        pulls, sentences = feature_pulls(gauge), in_steps(document.sentences, 200, progress)
        self.by_sentence = [
            token_sums(tallier.features(sentence), pulls, len(sentence.tokens)) for sentence in sentences
        ]
        self._of_sentence = dict(zip(document.sentences, self.by_sentence, strict=True))
        self.sentence_totals = [float(values.sum()) for values in self.by_sentence]

    def lowest_in(self, sentence: Sentence, span: Span) -> float:
        values = self._of_sentence[sentence]
        return min((values.item(t.i) for t in sentence.tokens if t.start < span.end and t.end > span.start), default=0)

    def most_revealing_tokens(self) -> Iterator[tuple[Located, Token, float]]:
        values = np.concatenate([np.empty(0), *self.by_sentence])
        firsts = np.cumsum([0, *map(len, self.by_sentence)])
        for position in np.argsort(values, kind="stable")[: np.count_nonzero(values < 0)]:
            sentence = int(firsts.searchsorted(position, side="right")) - 1
            place = self.document.located[sentence]
            token = place.sentence.tokens[position - firsts[sentence]]
            if place.editable(token.span):
                yield place, token, float(values[position])

    def places_of(self, column: int) -> Iterator[tuple[Located, Span, float]]:
        """Where a feature shows, in the most revealing sentences first."""
        for i in np.argsort(self.sentence_totals, kind="stable").tolist():
            place = self.document.located[i]
            features, tokens = self.tallier.features(place.sentence), place.sentence.tokens
            for row in (features.columns == column).nonzero()[0]:
                first = int(features.first[row])
                last = first + max(int(features.length[row]), 1) - 1
                yield place, Span(tokens[first].start, tokens[last].end), float(self.by_sentence[i][first])


def words_to_add(gauge: Gauge, count: int) -> list[str]:
    """Small words that others use and the writer does not, and for which the draft has room."""
    columns, small = gauge.space.vocabulary.columns["habits"], function_words() - NEGATIONS
    words = [name for name in columns if name[0] == "“" and name[1:-1].lower() in small]
    found = np.array([columns[name] for name in words])
    habits = found - gauge.habits.start
    lacking = (gauge.targets.mean - gauge.targets.usual)[habits] > 0
    gains = -gauge.weights[found] * gauge.moves(found, 1) * lacking * (gauge.counts[found] < gauge.high[habits])
    return [words[i][1:-1] for i in np.argsort(-gains, kind="stable")[:count] if gains[i] > 0]
