"""Juola's test: is the questioned text nearer the known writing than each distractor author is?"""

from typing import NamedTuple

import numpy as np

from anon_lsp.attribution.methods import phrases
from anon_lsp.attribution.methods.analyst import author_means
from anon_lsp.attribution.table import CountTable, Integers


class PValues(NamedTuple):
    """The chance of so high a rank, if the questioned text's author were just one more distractor."""

    cosine: float
    jaccard: float
    distractors: int

    @property
    def combined(self) -> tuple[float, float]:
        """If the two tests are independent, and if they are one and the same."""
        return self.cosine * self.jaccard, max(self.cosine, self.jaccard)


def distractor_test(known: CountTable, questioned: CountTable, distractors: CountTable, authors: Integers) -> PValues:
    ranks = []
    for measure in (phrases.cosine, phrases.jaccard):
        score = phrases.SharedPhrases(3, measure).learn(known, np.zeros(len(known), np.intp))
        theirs = author_means(score(distractors), authors)
        # A tie counts against the questioned text: sharing nothing, like everyone else, is no sign.
        ranks.append((1 + int((theirs >= score(questioned).mean()).sum())) / (len(theirs) + 1))
    return PValues(ranks[0], ranks[1], int(authors.max()) + 1)
