"""Fits the calibration's few numbers to cases."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize

from anon_lsp.attribution.limits import SHORT_WORDS
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.verdict.calibration import Calibration, Curve, Standing, logit
from anon_lsp.attribution.verdict.lineup import STANDARD
from bench.cases import Cases, evidence_of, select
from bench.cmcc import PROTOCOLS

_GENRE = ("new_genre", "likeness_in_new_genre", "others_near_draft")
IN_GENRE = (
    "bias",
    "likeness",
    "first_likeness",
    "likeness_by_length",
    "draft_length",
    "sample_size",
    "others_near",
    "usual",
    *_GENRE,
)
OUT_OF_GENRE = ("bias", "likeness", "usual", "likeness_by_length", "draft_length", "draft_gap", *_GENRE)
CORPUS_SHARES = {"ebg": 1, "ebg-small": 0.4, "blogs": 0.35, "news": 0.35, "rj": 0.07, "pan": 1} | dict.fromkeys(
    PROTOCOLS, 0.5
)
OTHERS_SHARES = {"none": 1, "sorted": 0.3, "unsorted": 0.3, "alike": 0.3}
# An untouched draft is the commonest kind, and the one whose risk it does most harm to understate. A short
# message of the writer's own is the easiest to pass by mistake.
UNTOUCHED_SHARE = 3
# Strangers, as perfect disguises, beside writers' own drafts. Real drafts are all their writers' own, so strangers
# count in full only where the genre makes them look like the writer.
STRANGERS_SHARE = 0.2
# How hard the fit pulls the mean risk of strangers in the crowd's own genres towards chance.
PULL_TO_CHANCE = 10
_STRANGERS_KEPT = 6000
_LEAST_WEIGHT = 0.05
_LEAST_DRAFTS = 4


def is_own(cases: Cases) -> np.ndarray:
    return cases["author"] == cases["writer"]


def groups(cases: Cases, *columns: str) -> list[np.ndarray]:
    """The rows of each combination of values."""
    codes = np.column_stack([np.unique(cases[name], return_inverse=True)[1] for name in columns])
    numbers = np.unique(codes, axis=0, return_inverse=True)[1]
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])


def _importance(cases: Cases, strangers_share: float) -> np.ndarray:
    own = is_own(cases)
    weights = np.where((cases["kind"] == "untouched") | (own & (cases["words"] < SHORT_WORDS)), UNTOUCHED_SHARE, 1.0)
    for rows in groups(cases | {"own": own}, "corpus", "others", "own"):
        corpus, others = cases["corpus"][rows[0]], cases["others"][rows[0]]
        in_full = own[rows[0]] or (corpus in ("blogs", "news") and others != "sorted")
        share = CORPUS_SHARES[corpus] * OTHERS_SHARES[others] * (1 if in_full else strangers_share)
        weights[rows] *= share / weights[rows].sum()
    return weights / weights.sum()


def _loss(predicted: np.ndarray, truth: np.ndarray, importance: np.ndarray) -> float:
    predicted = predicted.clip(1e-6, 1 - 1e-6)
    return -importance @ (truth * np.log(predicted) + (1 - truth) * np.log(1 - predicted))


def _named(names: Sequence[str], values: np.ndarray) -> dict[str, float]:
    return dict(zip(names, values.tolist(), strict=True))


def _fit_curve(loss_of: Callable[[Curve], float]) -> Curve:
    """An analyst's weight is what it adds to the others' skill. None is negative, and a trace counts as none."""
    ends = np.cumsum([len(METHODS), len(IN_GENRE)])

    def curve(numbers: np.ndarray) -> Curve:
        weights, inside, outside = np.split(numbers, ends)
        shares = _named(list(METHODS), weights / weights.sum())
        return Curve(shares, _named(IN_GENRE, inside), _named(OUT_OF_GENRE, outside))

    def loss(numbers: np.ndarray) -> float:
        return (
            loss_of(curve(numbers)) + 1e-4 * np.sum(numbers[ends[0] :] ** 2) + (numbers[: ends[0]].sum() - 1) ** 2 / 100
        )

    start = np.concatenate([np.full(len(METHODS), 1 / len(METHODS)), [-2, 1], np.zeros(len(IN_GENRE) - 2)])
    start = np.concatenate([start, [-1, 1], np.zeros(len(OUT_OF_GENRE) - 2)])
    # A change of genre may be allowed for, but never counts as a disguise.
    free = [(0 if name == "new_genre" else None, None) for name in (*IN_GENRE, *OUT_OF_GENRE)]
    numbers = minimize(loss, start, method="L-BFGS-B", bounds=[(0, 1)] * len(METHODS) + free, tol=1e-8).x
    kept = [(0, 1 if weight >= _LEAST_WEIGHT else 0) for weight in numbers[: ends[0]]]
    numbers = minimize(loss, numbers, method="L-BFGS-B", bounds=kept + free, tol=1e-8).x
    return curve(numbers)


def _thinned(cases: Cases) -> Cases:
    kept = is_own(cases) | (cases["corpus"] == "pan")
    return select(cases, kept | (np.random.default_rng(0).random(len(kept)) < _STRANGERS_KEPT / len(kept)))


def fit_hit(cases: Cases) -> Curve:
    cases = _thinned(cases)
    standing, importance = Standing(evidence_of(cases)), _importance(cases, STRANGERS_SHARE)
    disguises = ~is_own(cases) & np.isin(cases["corpus"], ["ebg", "ebg-small"]) & (cases["others"] == "none")
    # A few words cannot show that somebody else wrote them, so those are not pulled.
    disguises &= cases["words"] >= 2 * SHORT_WORDS

    def loss_of(curve: Curve) -> float:
        risk = curve.probability(standing)
        return _loss(risk, cases["hit"], importance) + PULL_TO_CHANCE * (risk[disguises].mean() - 1 / STANDARD) ** 2

    return _fit_curve(loss_of)


def fit_same_author(cases: Cases) -> Curve:
    plain = np.isin(cases["kind"], ["untouched", "short", "long"]) & ~np.isin(cases["corpus"], list(PROTOCOLS))
    cases = _thinned(select(cases, plain & (cases["words"] >= SHORT_WORDS)))
    standing, importance, same = Standing(evidence_of(cases)), _importance(cases, 1), is_own(cases)
    return _fit_curve(lambda curve: _loss(curve.probability(standing), same, importance))


def _strangers(cases: Cases) -> dict[str, tuple[float, float]]:
    standing = Standing(evidence_of(select(cases, ~is_own(cases) & (cases["corpus"] == "ebg"))))
    likeness = standing.likeness[standing.crowd_fits]
    return {name: (float(own.mean()), float(own.std())) for name, own in zip(METHODS, likeness.T, strict=True)}


def writer_errors(cases: Cases, risk: np.ndarray) -> np.ndarray:
    """Per writer and line-up, how far the hit rate on their drafts lies from their mean risk, in log odds."""
    own = select(cases | {"risk": risk}, is_own(cases))
    writers = [rows for rows in groups(own, "writer", "sample_words", "others") if len(rows) >= _LEAST_DRAFTS]
    # Half a draft either way keeps a clean sweep finite.
    rates = [[(own[name][rows].sum() + 0.5) / (len(rows) + 1) for name in ("hit", "risk")] for rows in writers]
    return np.abs(np.diff(logit(np.array(rates)))).ravel()


def _section_spread(cases: Cases, hit: Curve) -> float:
    strangers = select(cases, ~is_own(cases) & (cases["kind"] == "untouched") & (cases["corpus"] == "ebg"))
    likeness = hit.likeness(Standing(evidence_of(strangers)))
    texts = groups(strangers, "writer", "author", "sample_words", "others")
    return float(np.sqrt(np.mean([likeness[rows].var(ddof=1) for rows in texts if len(rows) > 1])))


def fit(cases: Cases, same_author: Curve) -> Calibration:
    hit = fit_hit(cases)
    risk = hit.probability(Standing(evidence_of(cases)))
    short = cases["words"] < SHORT_WORDS
    spreads = [float(np.quantile(writer_errors(select(cases, rows), risk[rows]), 0.8)) for rows in (~short, short)]
    return Calibration(hit, same_author, _strangers(cases), spreads[0], max(spreads), _section_spread(cases, hit))
