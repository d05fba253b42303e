"""JStylo's way to attribute: a classifier on the features of highest information gain."""

from typing import Any

import numpy as np

from anon_lsp.attribution.methods.analyst import Scorer, standardiser
from anon_lsp.attribution.methods.ngrams import Features
from anon_lsp.attribution.table import CountTable, Floats, Integers

CLASSIFIERS = ("svm", "logistic", "forest", "bayes", "neural")
KEPT_FEATURES = 500
_QUARTILES = (0.25, 0.5, 0.75)
_LEAST_PROBABILITY = 1e-3


def information_gain(rows: Floats, authors: Integers) -> Floats:
    """In bits: what each column, cut at its quartiles, tells of the author."""
    from scipy.stats import entropy

    members = (authors == np.unique(authors)[:, None]).astype(float)
    bins = (rows > np.quantile(rows, _QUARTILES, axis=0)[:, None]).sum(axis=0)
    joint = np.stack([members @ (bins == number) for number in range(len(_QUARTILES) + 1)])
    gain: Floats = (
        entropy(members.sum(axis=1), base=2)
        + entropy(joint.sum(axis=1), base=2)
        - entropy(joint.reshape(-1, rows.shape[1]), base=2)
    )
    return gain


def _classifier(name: str) -> Any:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neural_network import MLPClassifier
    from sklearn.svm import SVC

    return {
        "svm": SVC(kernel="linear", class_weight="balanced"),
        "logistic": LogisticRegression(C=0.1, class_weight="balanced", max_iter=1000),
        "forest": RandomForestClassifier(200, class_weight="balanced", random_state=0),
        # A feature that an author happens never to use would otherwise have no variance at all.
        "bayes": GaussianNB(var_smoothing=0.3),
        "neural": MLPClassifier((64,), alpha=1.0, solver="lbfgs", max_iter=500, tol=1e-3, random_state=0),
    }[name]


class Classified:
    """Needs two authors or more."""

    def __init__(self, features: Features, classifier: str) -> None:
        self._features, self._classifier = features, classifier

    def learn(self, known: CountTable, authors: Integers) -> Scorer:
        rows = self._features(known).astype(float)
        kept = np.argsort(-information_gain(rows, authors), kind="stable")[:KEPT_FEATURES]
        standardise = standardiser(rows[:, kept])
        model = _classifier(self._classifier).fit(standardise(rows[:, kept]), authors)

        def score(questioned: CountTable) -> Floats:
            features = standardise(self._features(questioned)[:, kept])
            if hasattr(model, "decision_function"):
                margins: Floats = model.decision_function(features)
                return margins if margins.ndim == 2 else np.column_stack([-margins, margins])
            log_probabilities: Floats = np.log(model.predict_proba(features) + _LEAST_PROBABILITY)
            return log_probabilities

        return score
