"""The analysts' evidence on each writer and draft in the trials, beside what the attackers did."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, fields, replace
from functools import cache
from itertools import compress

import numpy as np

from anon_lsp.attribution.methods.cohort import Cohort, load_cohort
from anon_lsp.attribution.table import CountTable, TableLayout, stack
from anon_lsp.attribution.verdict.evidence import Company, Evidence, Suspect
from anon_lsp.features.pieces import Piece, count_piece, cut_pieces
from anon_lsp.features.typography import count_typography, habitual
from anon_lsp.objective.space import load_space
from anon_lsp.rewriting.sources.typography import find_tells, rare_habits
from anon_lsp.samples.sample import unparsed_document
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.tokens import Sentence
from bench.corpora import CACHE, stored_parser
from bench.trials import Trial, attackers_picks, digest

# Columns by name, all of one length: the fields of Evidence, and what `_cases` adds.
Cases = dict[str, np.ndarray]
UNSORTED_TEXTS_EACH = 3


class _RememberingVocabulary(TableLayout):
    """The trials use each piece many times."""

    def __init__(self, vocabulary: TableLayout) -> None:
        super().__init__(vocabulary.observations)
        self._rows: dict[Piece, CountTable] = {}

    def tally(self, pieces: Sequence[Piece]) -> CountTable:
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


@cache
def _unparsed(text: str) -> Document:
    return unparsed_document(text, "text", quotes_are_mine=False)


def sentences(text: str) -> list[Sentence]:
    return read_document(text, "text", stored_parser()).sentences


@cache
def _typing_habits(*texts: str) -> set[str]:
    return habitual(sum((count_typography(_unparsed(text)) for text in texts), Counter()))


@cache
def _holds_verdict(text: str, habit: str) -> bool:
    return bool(rare_habits(find_tells(_unparsed(text), {habit: 1000}, load_space().typography)))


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


def _pairs(trial: Trial, writer: str) -> np.ndarray:
    """The writer's own drafts, and those of strangers, who are nobody in the line-up."""
    return np.array([draft.author == writer or draft.author not in trial.known for draft in trial.drafts])


def _typing_column(trial: Trial, companies: int) -> Iterator[bool]:
    for writer, texts in trial.known.items():
        drafts, habits = compress(trial.drafts, _pairs(trial, writer)), _typing_habits(*texts)
        yield from [any(_holds_verdict(draft.text, habit) for habit in habits) for draft in drafts] * companies


def _cases(trial: Trial, with_others: bool) -> Iterator[Cases]:
    picks = np.array(attackers_picks(trial))
    drafts = cohort().tally.vocabulary.tally([draft_of(draft.text) for draft in trial.drafts])
    by = np.array([draft.author for draft in trial.drafts])
    for writer, texts in trial.known.items():
        wanted = _pairs(trial, writer)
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


def concatenated(parts: Sequence[Cases]) -> Cases:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def fingerprint(writer: Sequence[str], other: Sequence[str]) -> str:
    """Changes with anything that changes the evidence on one writer and draft."""
    company = Company(cohort(), {"other": samples_of(*other)})
    evidence = Suspect(samples_of(*writer), company).evidence(company.vocabulary.tally([draft_of(other[0])]))
    return digest([np.round(column.astype(float), 1).tolist() for column in asdict(evidence).values()])


def kept_on_disk(key: object, compute: Callable[[], Cases]) -> Cases:
    path = CACHE / f"cases-{digest(key)}.npz"
    if not path.exists():
        np.savez(path, **compute())
    return dict(np.load(path))


def gather_cases(trials: Sequence[Trial]) -> Cases:
    """With others too in blogs and news, and in every fifth EBG line-up."""
    version = fingerprint(*list(trials[0].known.values())[:2])
    lineups = list(dict.fromkeys(digest(trial.known) for trial in trials if trial.corpus == "ebg"))

    def cases(trial: Trial) -> Cases:
        with_others = trial.corpus in ("blogs", "news") or digest(trial.known) in lineups[::5]
        found = kept_on_disk([version, asdict(trial)], lambda: concatenated(list(_cases(trial, with_others))))
        return found | {"typing": np.array(list(_typing_column(trial, len(set(found["others"])))))}

    return concatenated(list(map(cases, trials)))


def select(cases: Cases, wanted: np.ndarray) -> Cases:
    return {name: column[wanted] for name, column in cases.items()}


def evidence_of(cases: Cases) -> Evidence:
    return Evidence(**{field.name: cases[field.name] for field in fields(Evidence)})
