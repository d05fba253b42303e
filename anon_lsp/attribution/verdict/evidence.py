"""Where a draft and a writer stand among other people, by each analyst, before any calibration."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from anon_lsp.attribution.methods.analyst import TINY, Absent, Scorer, per_tally
from anon_lsp.attribution.methods.cohort import Cohort
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.table import CountTable, Floats, Integers, evenly, numbered, runs_of_documents, stack
from anon_lsp.attribution.verdict.genre import Genres
from anon_lsp.features.pieces import Piece

LEAST_LINEUP = 10
MOST_OTHERS_PIECES = 260
_SELF_FOLDS = 3


@dataclass(frozen=True)
class Evidence:
    """A row per draft. Where there are columns, there is one per analyst, and the unit is a z-score."""

    among_authors: Floats  # the writer among other authors, for this draft
    among_texts: Floats  # this draft among other people's texts, for this writer
    usual: Floats  # the writer's own documents among those texts, when held out; NaN for one piece
    words: Floats
    sample_words: Floats
    writer_gap: Floats  # how far the writer's genre lies from everyone else's
    draft_gap: Floats
    apart: Floats  # how far the draft's genre lies from the writer's
    others_near: Floats  # the share of the texts nearest the writer that are by their others
    others_near_draft: Floats


class Company:
    """Everyone but the writer: the crowd's cohort, and then the writer's others."""

    def __init__(self, cohort: Cohort, others: Mapping[str, Sequence[Piece]], asked: Collection[str] = METHODS) -> None:
        """An analyst that is not `asked` gives every text the same score."""
        each = max(MOST_OTHERS_PIECES // max(len(others), 1), 1)
        pieces, authors = numbered([evenly(own, each) for own in others.values() if own][:MOST_OTHERS_PIECES])
        self.crowd_size, self.crowd_texts = int(cohort.authors.max()) + 1, len(cohort.tally)
        self.vocabulary = cohort.tally.vocabulary
        self.texts = stack([cohort.tally, self.vocabulary.tally(pieces)]) if pieces else cohort.tally
        self.authors = np.concatenate([cohort.authors, authors + self.crowd_size])
        self.analysts = [method.make(self.texts) if name in asked else Absent() for name, method in METHODS.items()]
        self.genres = Genres(self.texts, self.crowd_texts)
        # The crowd counts only for the places that it fills in the line-up.
        self.others_share = min(len(set(authors)) / (LEAST_LINEUP - 1), 1.0)
        rivals = [analyst.learn(self.texts, self.authors) for analyst in self.analysts]
        self.rival_scores = per_tally(partial(self._rival_scores, rivals))

    def _rival_scores(self, rivals: Sequence[Scorer], drafts: CountTable) -> tuple[Floats, Floats]:
        return self.usual_scores(np.stack([score(drafts).T for score in rivals], axis=-1), self.crowd_size)

    def usual_scores(self, scores: Floats, from_crowd: int) -> tuple[Floats, Floats]:
        """The mean and the spread along the first axis, where the crowd comes first and the others after."""
        crowd, others = scores[:from_crowd], scores[from_crowd:]
        mean = crowd.mean(axis=0)
        if len(others):
            mean = mean + self.others_share * (others.mean(axis=0) - mean)
        return mean, crowd.std(axis=0) + TINY


class Suspect:
    """A writer in company."""

    def __init__(self, pieces: Sequence[Piece], company: Company) -> None:
        self.company = company
        samples = company.vocabulary.tally(pieces)
        self._scorers = self._learn(samples)
        self._strangers = company.usual_scores(_scores(self._scorers, company.texts), company.crowd_texts)
        self._usual = self._among_texts(
            self._held_out_scores(samples, runs_of_documents(pieces, _SELF_FOLDS)).mean(axis=0)
        )
        self._words = float(samples.words.sum())
        whole = samples.summed()
        self._genre = company.genres.place(whole)
        (self._gap,), (self._others_near,) = company.genres.gaps(whole)

    def _learn(self, samples: CountTable) -> list[Scorer]:
        return [analyst.learn(samples, np.zeros(len(samples), np.intp)) for analyst in self.company.analysts]

    def _held_out_scores(self, samples: CountTable, folds: Integers) -> Floats:
        if not folds.any():
            return np.full((1, len(self._scorers)), np.nan)
        splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]
        return np.vstack([_scores(self._learn(samples.rows(rest)), samples.rows(held)) for rest, held in splits])

    def _among_texts(self, scores: Floats) -> Floats:
        mean, spread = self._strangers
        return (scores - mean) / spread

    def evidence(self, drafts: CountTable) -> Evidence:
        scores = _scores(self._scorers, drafts)
        mean, spread = self.company.rival_scores(drafts)
        return Evidence(
            among_authors=(scores - mean) / spread,
            among_texts=self._among_texts(scores),
            usual=np.tile(self._usual, (len(drafts), 1)),
            words=drafts.words,
            sample_words=np.full(len(drafts), self._words),
            writer_gap=np.full(len(drafts), self._gap),
            draft_gap=self.company.genres.gaps(drafts)[0],
            apart=self.company.genres.gaps_to(drafts, self._genre),
            others_near=np.full(len(drafts), self._others_near),
            others_near_draft=self.company.genres.gaps(drafts)[1],
        )


def _scores(scorers: Sequence[Scorer], texts: CountTable) -> Floats:
    return np.hstack([score(texts) for score in scorers])
