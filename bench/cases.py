"""The analysts' evidence on every pair of a writer and a draft in the trials, beside what the attackers did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields, replace
from functools import cache

import numpy as np

from anon_lsp.analysts.cohort import Cohort, load_cohort
from anon_lsp.analysts.evidence import Company, Evidence, Suspect
from anon_lsp.analysts.tally import Tally, Vocabulary, stack
from anon_lsp.style.pieces import Piece, count_piece, cut_pieces
from anon_lsp.text.document import read_document
from anon_lsp.text.tokens import Sentence
from bench.corpora import stored_parser
from bench.trials import Trial, attackers_picks

# Columns by name, all of one length: the fields of Evidence, and what `_cases` adds.
Cases = dict[str, np.ndarray]
UNSORTED_TEXTS_EACH = 3


class _RememberingVocabulary(Vocabulary):
    """The trials use each piece many times."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary.observations)
        self._rows: dict[Piece, Tally] = {}

    def tally(self, pieces: Sequence[Piece]) -> Tally:
        if missing := [piece for piece in pieces if piece not in self._rows]:
            new = super().tally(missing)
            self._rows |= {piece: new.rows(np.array([row])) for row, piece in enumerate(missing)}
        return stack([self._rows[piece] for piece in pieces])


@cache
def cohort() -> Cohort:
    shipped = load_cohort()
    vocabulary = _RememberingVocabulary(shipped.tally.vocabulary)
    return replace(shipped, tally=replace(shipped.tally, vocabulary=vocabulary))


@cache
def crowd_alone() -> Company:
    return Company(cohort(), {})


def sentences(text: str) -> list[Sentence]:
    return read_document(text, "text", stored_parser()).sentences


@cache
def draft_of(text: str) -> Piece:
    return count_piece(sentences(text), thinned=False)


@cache
def samples_of(*texts: str) -> list[Piece]:
    return cut_pieces(map(sentences, texts))


def _companies(trial: Trial, writer: str, with_others: bool) -> Iterator[tuple[str, Company]]:
    yield "none", crowd_alone()
    if with_others:
        others = {name: samples_of(*texts) for name, texts in trial.known.items() if name != writer}
        yield "sorted", Company(cohort(), others)
        pieces = [piece for own in others.values() for piece in own[::4][:UNSORTED_TEXTS_EACH]]
        yield "unsorted", Company(cohort(), {str(number): [piece] for number, piece in enumerate(pieces)})


def _cases(trial: Trial, with_others: bool) -> Iterator[Cases]:
    picks = np.array(attackers_picks(trial))
    drafts = cohort().tally.vocabulary.tally([draft_of(draft.text) for draft in trial.drafts])
    by = np.array([draft.author for draft in trial.drafts])
    for writer, texts in trial.known.items():
        # A stranger is nobody in the line-up.
        wanted = (by == writer) | ~np.isin(by, list(trial.known))
        for others, company in _companies(trial, writer, with_others):
            columns = asdict(Suspect(samples_of(*texts), company).evidence(drafts)) | {
                "hit": (picks == writer).mean(axis=1),
                "author": by,
                "kind": np.array([draft.kind for draft in trial.drafts]),
                "writer": np.full(len(by), writer),
                "corpus": np.full(len(by), trial.corpus),
                "others": np.full(len(by), others),
            }
            yield {name: column[wanted] for name, column in columns.items()}


def gather_cases(trials: Sequence[Trial]) -> Cases:
    """With others too in blogs and news, and in every fifth EBG line-up."""
    parts: list[Cases] = []
    seen: Counter[str] = Counter()
    for trial in trials:
        seen[trial.corpus] += 1
        with_others = trial.corpus in ("blogs", "news") or (trial.corpus == "ebg" and seen["ebg"] % 5 == 1)
        parts += _cases(trial, with_others)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def select(cases: Cases, wanted: np.ndarray) -> Cases:
    return {name: column[wanted] for name, column in cases.items()}


def evidence_of(cases: Cases) -> Evidence:
    return Evidence(**{field.name: cases[field.name] for field in fields(Evidence)})
