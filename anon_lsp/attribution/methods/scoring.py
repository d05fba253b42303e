"""How PAN 2014 marks a verifier's answers, which are probabilities with 0.5 for no answer."""

import numpy as np

from anon_lsp.attribution.table import Floats, Integers


def auc(answers: Floats, same: Integers) -> float:
    from scipy.stats import mannwhitneyu

    yes, no = answers[same == 1], answers[same == 0]
    return float(mannwhitneyu(yes, no, method="asymptotic").statistic / (len(yes) * len(no)))


def c_at_1(answers: Floats, same: Integers) -> float:
    unanswered = answers == 0.5
    correct = np.mean(~unanswered & ((answers > 0.5) == same))
    return float(correct * (1 + unanswered.mean()))


def pan_score(answers: Floats, same: Integers) -> float:
    return auc(answers, same) * c_at_1(answers, same)
