"""The PAN 2014 essay problems, and the analysts' evidence on them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from anon_lsp.attribution.methods.scoring import auc, c_at_1
from anon_lsp.attribution.verdict.evidence import Company, Suspect
from bench.cases import Cases, cohort, concatenated, crowd_alone, draft_of, fingerprint, kept_on_disk, samples_of
from bench.corpora import read_text

FOLDS = 4
# About as many as `--others` reads from one unsorted folder.
OTHERS_TEXTS = 120


class Problem(NamedTuple):
    known: tuple[str, ...]
    unknown: str
    same: bool


def problems(corpora: Path, part: str) -> list[Problem]:
    folder = corpora / "pan14-essays" / part
    truth = dict(line.split() for line in read_text(folder / "truth.txt").strip().split("\n"))
    return [
        Problem(
            tuple(map(read_text, sorted((folder / name).glob("known*.txt")))),
            read_text(folder / name / "unknown.txt"),
            answer == "Y",
        )
        for name, answer in truth.items()
    ]


def texts_of(problems: Sequence[Problem]) -> list[str]:
    return list(dict.fromkeys(text for problem in problems for text in (*problem.known, problem.unknown)))


def company_of(training: Sequence[Problem], judged: Sequence[Problem]) -> Company:
    """Training texts as the others, but none that is being judged."""
    taken = set(texts_of(judged))
    texts = [text for text in texts_of(training) if text not in taken]
    chosen = np.unique(np.linspace(0, len(texts) - 1, OTHERS_TEXTS).astype(int))
    return Company(cohort(), {str(number): samples_of(texts[number]) for number in chosen})


def _cases(judged: Sequence[Problem], training: Sequence[Problem] | None) -> Iterator[Cases]:
    step = -(-len(judged) // FOLDS) if judged is training else len(judged)
    for first in range(0, len(judged), step):
        fold = judged[first : first + step]
        company = company_of(training, fold) if training else crowd_alone()
        for problem in fold:
            drafts = company.vocabulary.tally([draft_of(problem.unknown)])
            labels = {"corpus": "pan", "kind": "untouched", "others": "unsorted" if training else "none"}
            labels |= {"writer": "known", "author": "known" if problem.same else "another"}
            evidence = Suspect(samples_of(*problem.known), company).evidence(drafts)
            yield asdict(evidence) | {name: np.array([label]) for name, label in labels.items()}


def pan_cases(judged: Sequence[Problem], training: Sequence[Problem] | None) -> Cases:
    """With the crowd alone, where there is no `training`. Training problems are judged fold by fold."""
    version = fingerprint(judged[0].known, judged[1].known)
    return kept_on_disk([version, judged, training], lambda: concatenated(list(_cases(judged, training))))


def training_cases(corpora: Path) -> Cases:
    training = problems(corpora, "train")
    return concatenated([pan_cases(training, None), pan_cases(training, training)])


def logistic_answers(training: np.ndarray, same: np.ndarray, judged: np.ndarray) -> np.ndarray:
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(training, same)
    return model.predict_proba(judged)[:, 1]


def print_marks(name: str, answers: np.ndarray, same: np.ndarray) -> None:
    area, accuracy = auc(answers, same), c_at_1(answers, same)
    print(f"{name:58} AUC {area:.3f}  c@1 {accuracy:.3f}  product {area * accuracy:.3f}", flush=True)
