"""PAN 2014 English essays: fitted on the training problems alone, and marked on the test problems."""

from collections.abc import Sequence

import numpy as np

from anon_lsp.attribution.methods import phrases
from anon_lsp.attribution.methods.fine_grained import FineGrained
from anon_lsp.attribution.methods.genetic import Problems, search
from anon_lsp.attribution.table import CountTable, numbered
from anon_lsp.attribution.verdict.calibration import Standing, load_calibration
from bench.cases import cohort, draft_of, evidence_of
from bench.corpora import arguments
from bench.fitting import fit_same_author
from bench.pan import Problem, logistic_answers, pan_cases, print_marks, problems


def _tallied(judged: Sequence[Problem]) -> Problems:
    """Each document is one piece, with all its phrases, as in the paper."""
    pieces, authors = numbered(list(map(draft_of, problem.known)) for problem in judged)
    tally, numbers = cohort().tally.vocabulary.tally, np.arange(len(judged))
    unknown = tally([draft_of(problem.unknown) for problem in judged])
    return Problems(tally(pieces), authors, unknown, numbers, numbers, np.array([int(p.same) for p in judged]))


def _scores(analyst, asked: Problems) -> np.ndarray:
    return analyst.learn(asked.known, asked.authors)(asked.questioned).diagonal()


def moreau(training: Problems, test: Problems, reference: CountTable) -> None:
    robust = [_scores(phrases.SharedPhrases(4, phrases.robust), part)[:, None] for part in (training, test)]
    print_marks("Moreau, robust (paper: 0.325)", logistic_answers(robust[0], training.same, robust[1]), test.same)
    configuration = search(training, reference)
    print_marks("Moreau, fine-grained (paper: 0.372)", _scores(FineGrained(configuration, reference), test), test.same)
    print(f"  chosen: {', '.join(configuration.observations)}; {configuration.measures}")


def main() -> None:
    corpora = arguments(__doc__).parse_args().corpora
    training, test = problems(corpora, "train"), problems(corpora, "test")
    truth = np.array([problem.same for problem in test])
    for label, others in (("the training texts as others", training), ("no others", None)):
        standing = Standing(evidence_of(pan_cases(test, others)))
        fitted = fit_same_author(pan_cases(training, others))
        print_marks(f"verify, fitted on PAN training alone, {label}", fitted.probability(standing), truth)
        print_marks(f"verify as shipped, {label}", load_calibration().same_author.probability(standing), truth)
    tallied = _tallied(training)
    moreau(tallied, _tallied(test), tallied.known)


if __name__ == "__main__":
    main()
