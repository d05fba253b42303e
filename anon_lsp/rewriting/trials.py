"""What proposals really do to the counts, found by parsing their results.

An estimate may favour both a change and its reverse. A measure cannot, so planned fixes never undo each other.
"""

from collections.abc import Sequence

import numpy as np

from anon_lsp.features.tally import Tallier
from anon_lsp.objective.gauge import Changes
from anon_lsp.rewriting.catalogue import Alternatives
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.text.parser import Parser, Progress, in_steps
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import apply_edits
from anon_lsp.text.tokens import Sentence

_TRIALS_PER_STEP = 32
_Trial = tuple[tuple[Sentence, ...], Proposal]


class Trials:
    def __init__(self, parser: Parser, tallier: Tallier) -> None:
        self._parser, self._tallier = parser, tallier
        self._measured: dict[_Trial, Changes] = {}

    def measure(self, alternatives: Alternatives, numbers: Sequence[int], progress: Progress) -> dict[int, Changes]:
        """A group keeps its estimate: it swaps spellings, which changes no parse."""
        firsts = {number: alternatives.candidates[number][0] for number in numbers}
        trials = {n: (first.sentences, first.proposal) for n, first in firsts.items() if not first.proposal.group}
        new = [trial for trial in dict.fromkeys(trials.values()) if trial not in self._measured]
        for first in in_steps(range(0, len(new), _TRIALS_PER_STEP), 1, progress):
            self._run(new[first : first + _TRIALS_PER_STEP])
        return {n: self._measured[trials[n]] if n in trials else alternatives.changes.row(n) for n in numbers}

    def _run(self, trials: Sequence[_Trial]) -> None:
        texts = [apply_edits(" ".join(s.text for s in before), proposal.edits) for before, proposal in trials]
        results = [[text[start:end] for start, end in split_sentences(text)] for text in texts]
        parsed = iter(self._parser.parse([text for result in results for text in result]))
        for trial, result in zip(trials, results, strict=True):
            before, after = self._tallier.tally(trial[0]), self._tallier.tally([next(parsed) for _ in result])
            change = after.counts - before.counts
            columns = change.nonzero()[0]
            amounts, words = change[columns].astype(np.int32), np.array([after.words - before.words])
            self._measured[trial] = Changes(np.zeros(len(columns), np.int32), columns, amounts, words)
