"""Whether the risk means what it says. Each figure is on authors whom its fit did not see.

With --write, it then fits on all the development corpora and stores models/calibration.json. With --test, it measures
the stored fit on CMCC's test writers instead. It needs TORCH_PYTHON and `anon-lsp models add`.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from itertools import pairwise, product
from zlib import crc32

import numpy as np

from anon_lsp.analysis.judging import LEAST_PLACE
from anon_lsp.attribution.limits import MIN_DRAFT_WORDS, MIN_SAMPLE_WORDS, SHORT_WORDS
from anon_lsp.attribution.methods.roster import METHODS
from anon_lsp.attribution.methods.scoring import auc
from anon_lsp.attribution.verdict import calibration
from anon_lsp.attribution.verdict.calibration import Calibration, Standing, load_calibration
from bench import neural
from bench.attackers import NAMES
from bench.cases import Cases, concatenated, evidence_of, gather_cases, select
from bench.cmcc import PROTOCOLS
from bench.corpora import arguments
from bench.fitting import fit, fit_same_author, groups, is_own, writer_errors
from bench.pan import training_cases
from bench.trials import cmcc_trials, development_trials
from bench.yardstick import rate

FOLDS = 3
CHANCE = 0.1
EXPOSED = (1 + CHANCE) / 2
LENIENT_SHARE = 0.45
DRAFT_BANDS = (0, 70, 120, 250, 400, 750, 1500, 4000)
SAMPLE_BANDS = (0, 1200, 2000, 4000, 20_000)


def judgeable(cases: Cases) -> np.ndarray:
    """Three EBG files count as the least sample, though they fall a few words short of it."""
    return (cases["words"] >= MIN_DRAFT_WORDS) & (cases["sample_words"] >= 0.85 * MIN_SAMPLE_WORDS)


def judged(cases: Cases, fitted: Calibration) -> Cases:
    standing = Standing(evidence_of(cases))
    risk, agree = fitted.risk(standing), fitted.agree(standing)
    return cases | {
        "risk": risk,
        "blends": (risk <= CHANCE) & agree & ~cases["typing"] & (cases["place"] >= LEAST_PLACE),
        "fits": standing.crowd_fits & standing.like_samples,
        "same_author": fitted.same_author.probability(standing),
        "spread": np.where(cases["words"] < SHORT_WORDS, fitted.short_spread, fitted.writer_spread),
    }


def held_out(cases: Cases, pan: Cases) -> Cases:
    """The cases whose writer and draft's author share a fold, judged by a fit on the other folds."""
    writers, authors = (np.array([crc32(n.encode()) % FOLDS for n in cases[c]]) for c in ("writer", "author"))
    parts = []
    for fold in range(FOLDS):
        seen = select(cases, (writers != fold) & (authors != fold) & judgeable(cases))
        fitted = fit(seen, fit_same_author(concatenated([pan, seen])))
        parts.append(judged(select(cases, (writers == fold) & (authors == fold)), fitted))
    return concatenated(parts)


def calibration_error(risk: np.ndarray, hit: np.ndarray, weights: np.ndarray | float = 1.0) -> float:
    """Over ten bins of equal width."""
    weights = np.broadcast_to(weights, risk.shape)
    return np.abs(np.bincount((risk * 10).astype(int).clip(max=9), weights * (risk - hit))).sum() / weights.sum()


def where(cases: Cases, **wanted: str | tuple[str, ...]) -> Cases:
    return select(cases, np.all([np.isin(cases[name], values) for name, values in wanted.items()], axis=0))


def print_row(name: str, cases: Cases) -> None:
    own = is_own(cases)
    if not own.any():
        return
    risk, hit, blends = cases["risk"], cases["hit"], cases["blends"]
    among_blending = f"{hit[own & blends].mean():6.1%}" if (own & blends).any() else "     -"
    print(
        f"{name:26}{own.sum():5} {hit[own].mean():6.1%} {risk[own].mean():6.1%}",
        f"{calibration_error(risk[own], hit[own]):6.3f} {(risk[own] >= EXPOSED).mean():6.1%} {blends[own].mean():6.1%}",
        among_blending,
        f"{cases['fits'][own].mean():6.1%}",
        end="",
    )
    if not own.all():
        print(
            f" |{(~own).sum():5} {risk[~own].mean():6.1%} {(risk[~own] >= EXPOSED).mean():6.1%}",
            f"{blends[~own].mean():6.1%} {auc(risk, own):6.3f}",
            end="",
        )
    print()


def report(everything: Cases) -> None:
    print(f"{'':26}  own    hit   risk    ECE expos. blends  ..hit   fits |  str.  risk expos. blends    AUC")
    cases = select(everything, judgeable(everything))
    ebg = where(cases, corpus="ebg", others="none")
    print_row("EBG untouched and fixed", where(ebg, kind=("untouched", "fixed")))
    for kind in ("untouched", "fixed", "disguised", "imitation"):
        print_row(f"EBG {kind}", where(ebg, kind=kind))
    for kind in ("untouched", "translated"):
        print_row(f"RJ {kind}", where(cases, corpus="rj", kind=kind))
    for corpus in ("ebg", "blogs", "news"):
        for others in ("none", "sorted", "unsorted")[corpus == "ebg" :]:
            print_row(f"{corpus}, others {others}", where(cases, corpus=corpus, others=others, kind="untouched"))
    for protocol in PROTOCOLS:
        for kind in ("untouched", "fixed", "message"):
            print_row(f"{protocol} {kind}", where(cases, corpus=protocol, kind=kind, others="none"))
    print_row("all", cases)
    for corpora, kinds, column, bands in (
        ("ebg", ("untouched", "short", "long"), "words", DRAFT_BANDS),
        (("ebg", "ebg-small"), "untouched", "sample_words", SAMPLE_BANDS),
    ):
        chosen = where(everything, corpus=corpora, kind=kinds, others="none")
        for low, high in pairwise(bands):
            print_row(f"{column} {low}-{high}", select(chosen, (chosen[column] >= low) & (chosen[column] < high)))
    for label, rows in ("short", cases["words"] < SHORT_WORDS), ("other", cases["words"] >= SHORT_WORDS):
        covered = writer_errors(select(cases, rows), cases["risk"][rows]) <= cases["spread"][rows].mean()
        print(f"Writers whose hit rate on {label} drafts lies within the range shown: {covered.mean():.1%}")
    print_price_of_leniency(cases, ("ebg", "blogs", "news", *PROTOCOLS))
    print_verification(cases)
    untouched = where(ebg, kind="untouched")
    for name, likeness in zip(METHODS, Standing(evidence_of(untouched)).likeness.T, strict=True):
        print(f"AUC on EBG of {name} alone: {auc(likeness, is_own(untouched)):.3f}")


def report_on_test(everything: Cases) -> None:
    """Intervals are 90%, by resampling writers."""
    cases = select(everything, everything["words"] >= MIN_DRAFT_WORDS)
    for protocol, others in product(PROTOCOLS, ("none", "sorted", "alike")):
        for kind in ("untouched", "fixed", "rewritten", "message"):
            print_row(f"{protocol} {kind} {others}", where(cases, corpus=protocol, kind=kind, others=others))
    for label, chosen in ("No others", where(cases, others="none")), ("With or without others", cases):
        own = select(chosen, is_own(chosen))
        passed = select(own, own["blends"])
        print(f"{label}: {len(passed['hit'])} of {len(own['hit'])} own drafts blend in")
        if own["blends"].any():
            print(f"  caught by the combined analyst: {rate(passed['hit'], passed['writer'])}")
            for name, hits in zip((*NAMES, *neural.ATTACKERS), passed["each"].T, strict=True):
                ran = ~np.isnan(hits)
                print(f"  by {name}: {hits[ran].sum():.0f} of {ran.sum()}")
        print(f"  calibration error: {calibration_error(own['risk'], own['hit']):.3f}", _resampled(own, _error))
    for label, protocols in ("same genre", "new-subject"), ("new genre", ("from-essays", "to-essays")):
        for others in ("none", "sorted", "alike")[: 2 + (label == "new genre")]:
            chosen = where(cases, corpus=protocols, kind="untouched", others=others)
            theirs = select(chosen, ~is_own(chosen))
            print(f"Strangers that blend in, {label}, others {others}: {rate(theirs['blends'], theirs['writer'])}")
    for label, protocols in ("same genre", "new-subject"), ("all protocols", tuple(PROTOCOLS)):
        messages = where(cases, corpus=protocols, kind="message", others="none")
        own = select(messages, is_own(messages))
        print(f"Messages, {label}: AUC {_auc(messages):.3f}", _resampled(messages, _auc), end="; ")
        print(f"own that blend in: {rate(own['blends'], own['writer'])}")
    print_price_of_leniency(cases, tuple(PROTOCOLS))


def print_price_of_leniency(cases: Cases, corpora: tuple[str, ...]) -> None:
    """With no others, by the risk alone, and with a line drawn for each corpus, which no product could know."""
    for corpus in corpora:
        chosen = where(cases, corpus=corpus, others="none", kind=("untouched", "fixed"))
        own = is_own(chosen)
        passed = own & (chosen["risk"] <= np.quantile(chosen["risk"][~own], LENIENT_SHARE))
        print(
            f"Were {LENIENT_SHARE:.0%} of strangers to pass, {corpus}:",
            f"{chosen['hit'][passed].sum():.0f} of {passed.sum()} own drafts that pass would be caught",
        )


def _error(cases: Cases) -> float:
    return calibration_error(cases["risk"], cases["hit"])


def _auc(cases: Cases) -> float:
    return auc(cases["risk"], is_own(cases))


def _resampled(cases: Cases, measure: Callable[[Cases], float]) -> str:
    rows, chance = groups(cases, "writer"), np.random.default_rng(0)
    draws = (np.concatenate([rows[n] for n in chance.integers(len(rows), size=len(rows))]) for _ in range(200))
    return "({:.2f} to {:.2f})".format(*np.quantile([measure(select(cases, drawn)) for drawn in draws], [0.05, 0.95]))


def print_verification(cases: Cases) -> None:
    for corpus in ("ebg", "blogs", "news"):
        for others in ("none", "sorted"):
            chosen = where(cases, corpus=corpus, others=others, kind="untouched")
            own, answers = is_own(chosen), chosen["same_author"]
            even = np.where(own, 0.5 / own.sum(), 0.5 / (~own).sum())
            print(
                f"verify, {corpus}, others {others}: AUC {auc(answers, own):.3f},",
                f"accuracy {even @ ((answers > 0.5) == own):.1%}, ECE {calibration_error(answers, own, even):.3f}",
            )


def write(cases: Cases, pan: Cases) -> None:
    cases = select(cases, judgeable(cases))
    fitted = fit(cases, fit_same_author(concatenated([pan, cases])))
    rounded = json.loads(json.dumps(asdict(fitted)), parse_float=lambda number: round(float(number), 4))
    calibration.FILE.write_text(json.dumps({"format": calibration.FORMAT, **rounded}, indent=1) + "\n")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--test", action="store_true")
    args = parser.parse_args()
    if args.test:
        return report_on_test(judged(gather_cases(list(cmcc_trials(args.corpora, test=True))), load_calibration()))
    cases = gather_cases(development_trials(args.corpora))
    pan = training_cases(args.corpora)
    report(held_out(cases, pan))
    if args.write:
        write(cases, pan)


if __name__ == "__main__":
    main()
