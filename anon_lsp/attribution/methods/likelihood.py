"""A language model of each author: their own counts, smoothed with everyone's, against everyone's."""

import numpy as np

from anon_lsp.attribution.methods.analyst import TINY, Scorer, author_means, per_tally
from anon_lsp.attribution.table import CountTable, Floats, Integers

# So many words of everyone's writing are added to an author's own.
PRIOR_WORDS = 8000


class Likelihood:
    """Unlike a cosine, it hears a rare word that both texts use, and does not mind one that neither does."""

    def __init__(self, kind: str, reference: CountTable) -> None:
        self._kind = kind
        self._usual = (reference.of(kind).sum(axis=0) + 0.5) / reference.words.sum()
        self._shares = per_tally(self._root_shares)

    def _root_shares(self, texts: CountTable) -> Floats:
        """Roots, since the tenth use of a word tells less than the first."""
        roots = np.sqrt(texts.of(self._kind))
        shares: Floats = roots / (roots.sum(axis=1, keepdims=True) + TINY)
        return shares

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        pieces = np.bincount(authors)[:, None].astype(np.float32)
        counts, words = (author_means(rows, authors) * pieces for rows in (known.of(self._kind), known.words[:, None]))
        ratios = np.log((counts / self._usual + PRIOR_WORDS) / (words + PRIOR_WORDS))
        # An author with more writing has larger ratios, whoever wrote the text.
        ratios -= (ratios @ np.sqrt(self._usual) / np.sqrt(self._usual).sum())[:, None]
        ratios /= ratios.std(axis=1, keepdims=True) + TINY
        return lambda questioned: self._shares(questioned) @ ratios.T
