"""The analysts' evidence on each writer and draft in the trials, beside what the attackers did."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, fields, replace
from functools import cache

import numpy as np

from anon_lsp.attribution.methods.cohort import Cohort, load_cohort
from anon_lsp.attribution.table import CountTable, TableLayout, stack
from anon_lsp.attribution.tools.attribute import Attribution
from anon_lsp.attribution.verdict.evidence import Company, Evidence, Suspect
from anon_lsp.features.pieces import Piece, count_piece, cut_pieces
from anon_lsp.features.typography import count_typography, habitual
from anon_lsp.objective.space import load_space
from anon_lsp.rewriting.sources.typography import find_tells, rare_habits
from anon_lsp.samples.sample import unparsed_document
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.tokens import Sentence
from bench import analyst
from bench.cmcc import PROTOCOLS
from bench.corpora import CACHE, digest, stored_parser
from bench.trials import Trial

# Columns by name, all of one length: the fields of Evidence, and what `_cases` adds.
Cases = dict[str, np.ndarray]
UNSORTED_TEXTS_EACH = 3
ATTACKERS = 8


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
        if trial.alike:
            yield "alike", Company(cohort(), {n: samples_of(*texts) for n, texts in trial.alike.items() if n != writer})
        elif trial.corpus not in PROTOCOLS:
            pieces = [piece for own in others.values() for piece in own[::4][:UNSORTED_TEXTS_EACH]]
            yield "unsorted", Company(cohort(), {str(number): [piece] for number, piece in enumerate(pieces)})


def _hits(scores: np.ndarray, suspect: int, absent: np.ndarray) -> np.ndarray:
    """Per draft and attacker, whether the suspect is picked, once each draft's `absent` suspects are taken away."""
    return np.where(absent[:, None], -np.inf, scores).argmax(axis=2) == suspect


def _cases(trial: Trial, with_others: bool) -> Iterator[Cases]:
    """A stranger is nobody in the line-up. CMCC has few, so there a member who is taken out counts too."""
    texts, names = [draft.text for draft in trial.drafts], np.array(list(trial.known))
    scores = analyst.scores(trial.known, texts, trial.usual)
    joint = analyst.combine(trial.known, scores)[:, None]
    drafts = cohort().tally.vocabulary.tally(list(map(draft_of, texts)))
    by, kinds = np.array([draft.author for draft in trial.drafts]), np.array([draft.kind for draft in trial.drafts])
    for number, (writer, known) in enumerate(trial.known.items()):
        absent, each = (by[:, None] == names) & (names != writer), np.full((len(by), ATTACKERS), np.nan)
        each[:, : scores.shape[1]] = _hits(scores, number, absent)
        habits = _typing_habits(*known)
        typing = np.array([any(_holds_verdict(text, habit) for habit in habits) for text in texts])
        for others, company in _companies(trial, writer, with_others):
            stands_in = (trial.corpus in PROTOCOLS and others == "none") & np.isin(kinds, ("untouched", "message"))
            columns = asdict(Suspect(samples_of(*known), company).evidence(drafts)) | {
                "hit": _hits(joint, number, absent)[:, 0].astype(float),
                "each": each,
                "typing": typing,
                "author": by,
                "kind": kinds,
                "writer": np.full(len(by), writer),
                "corpus": np.full(len(by), trial.corpus),
                "others": np.full(len(by), others),
            }
            yield {name: column[~absent.any(axis=1) | stands_in] for name, column in columns.items()}


def _places(trial: Trial, cases: Cases) -> np.ndarray:
    """Where `attribute` puts the writer among sorted others, from 0 for first to 1. It is 1 with no such others."""
    places, drafts = np.ones(len(cases["writer"])), [[draft_of(draft.text)] for draft in trial.drafts]
    by = np.array([draft.author for draft in trial.drafts])
    for others, theirs in ("sorted", trial.known), ("alike", trial.alike):
        shared = None
        for number, writer in enumerate(trial.known):
            if (rows := (cases["writer"] == writer) & (cases["others"] == others)).any():
                if shared is None or others == "alike":
                    known = {name: samples_of(*(trial.known if name == writer else theirs)[name]) for name in theirs}
                    shared = Attribution(known).scores(drafts)
                scores = shared[(by == writer) | ~np.isin(by, list(trial.known))]
                places[rows] = (scores > scores[:, [number]]).sum(axis=1) / len(theirs)
    return places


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
    """With others too in blogs, news and CMCC, and in every fifth EBG line-up."""
    version = fingerprint(*list(trials[0].known.values())[:2])
    model = digest(load_space().emphasis.tolist())
    lineups = list(dict.fromkeys(digest(trial.known) for trial in trials if trial.corpus == "ebg"))

    def cases(trial: Trial) -> Cases:
        with_others = trial.corpus in ("blogs", "news", *PROTOCOLS) or digest(trial.known) in lineups[::5]
        found = kept_on_disk([version, asdict(trial)], lambda: concatenated(list(_cases(trial, with_others))))
        return found | kept_on_disk([version, model, asdict(trial)], lambda: {"place": _places(trial, found)})

    return concatenated(list(map(cases, trials)))


def select(cases: Cases, wanted: np.ndarray) -> Cases:
    return {name: column[wanted] for name, column in cases.items()}


def evidence_of(cases: Cases) -> Evidence:
    return Evidence(**{field.name: cases[field.name] for field in fields(Evidence)})
