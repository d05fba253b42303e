"""The six reference attackers. They read raw text, and share no feature code with the product."""

import marshal
import re
import sqlite3
import string
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import RidgeClassifier
from sklearn.preprocessing import Normalizer, StandardScaler, normalize
from sklearn.svm import SVC
from spacy.lang.en.stop_words import STOP_WORDS

from anon_lsp.text.parser import load_spacy
from bench.corpora import CACHE

NAMES = ("writeprints-svm", "writeprints-forest", "function-words", "delta", "characters", "masked-tags")
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD", "FW")


@cache
def _tag_store() -> sqlite3.Connection:
    store = sqlite3.connect(CACHE / "attacker-tags.sqlite", timeout=120)
    store.execute("pragma journal_mode=wal")
    store.execute("create table if not exists tags (text text primary key, tags blob)")
    return store


@cache
def tagged(text: str) -> list[tuple[str, str]]:
    if row := _tag_store().execute("select tags from tags where text = ?", (text,)).fetchone():
        return marshal.loads(row[0])
    doc = load_spacy()(text, disable=["parser", "attribute_ruler", "lemmatizer"])
    tokens = [(token.lower_, token.tag_) for token in doc]
    with _tag_store() as store:
        store.execute("insert or ignore into tags values (?, ?)", (text, marshal.dumps(tokens)))
    return tokens


def _grams(items: Sequence[str], n: int) -> list[str]:
    return [" ".join(items[i : i + n]) for i in range(len(items) - n + 1)]


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:['’][a-z]+)?", text.lower())


def _masked(text: str) -> list[str]:
    items = [tag if tag.startswith(_CONTENT_TAGS) and word not in STOP_WORDS else word for word, tag in tagged(text)]
    return [gram for n in (1, 2, 3) for gram in _grams(items, n)]


@cache
def _writeprints_counts(text: str) -> dict[str, Counter[str]]:
    words, tags = _words(text), [tag for _, tag in tagged(text)]
    groups: dict[str, Iterable[str]] = {
        **{f"letters{n}": [w[i : i + n] for w in words for i in range(len(w) - n + 1)] for n in (1, 2, 3)},
        **{f"tags{n}": _grams(tags, n) for n in (1, 2, 3)},
        **{f"words{n}": _grams(words, n) for n in (1, 2, 3)},
        "function": [word for word in words if word in STOP_WORDS],
        "lengths": [str(len(word)) for word in words],
        "digits": re.findall(r"\d", text),
        "digit-runs": re.findall(r"\d{2,3}", text),
        "marks": [c for c in text if c in string.punctuation or c in "‘’“”–—…"],
        "classes": ["digit" if c.isdigit() else "upper" if c.isupper() else "lower" for c in text if c.isalnum()],
    }
    return {group: Counter(items) for group, items in groups.items()}


class _Rates:
    """Per group, the rates of the training texts' most frequent items."""

    def __init__(self, texts: Sequence[str], count: Callable[[str], dict[str, Counter[str]]], top: int) -> None:
        totals: dict[str, Counter[str]] = {}
        for text in texts:
            for group, counts in count(text).items():
                totals.setdefault(group, Counter()).update(counts)
        self.count = count
        self.columns = [(group, item) for group, total in totals.items() for item, _ in total.most_common(top)]

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        rows = [(self.count(text), max(len(_words(text)), 1)) for text in texts]
        return np.array([[counts[group][item] / words for group, item in self.columns] for counts, words in rows])


class _CosineDelta:
    def fit(self, rows: np.ndarray, authors: Sequence[int]) -> "_CosineDelta":
        self.coef_ = normalize([rows[np.array(authors) == number].mean(axis=0) for number in np.unique(authors)])
        return self

    def decision_function(self, rows: np.ndarray) -> np.ndarray:
        return rows @ self.coef_.T


class _Forest(RandomForestClassifier):
    def decision_function(self, rows: np.ndarray) -> np.ndarray:
        return self.predict_proba(rows)


def _standardised(rates: Callable, texts: Sequence[str]) -> Callable:
    scaler = StandardScaler().fit(rates(texts))
    return lambda new: scaler.transform(rates(new))


def _word_rates(texts: Sequence[str], **options: object) -> Callable:
    vectoriser = CountVectorizer(analyzer=_words, **options).fit(texts)
    return lambda new: vectoriser.transform(new).toarray() / [[max(len(_words(text)), 1)] for text in new]


class Attackers:
    """All six, trained on one line-up's known texts."""

    def __init__(self, known: Mapping[str, Sequence[str]]) -> None:
        texts = [text for own in known.values() for text in own]
        authors = [number for number, own in enumerate(known.values()) for _ in own]
        writeprints = _standardised(_Rates(texts, _writeprints_counts, top=50), texts)
        frequent = _standardised(_word_rates(texts, max_features=500), texts)
        recipes = (
            (writeprints, SVC(kernel="linear")),
            (writeprints, _Forest(300, random_state=0)),
            (_standardised(_word_rates(texts, vocabulary=sorted(STOP_WORDS)), texts), SVC(kernel="linear")),
            (lambda new: Normalizer().transform(frequent(new)), _CosineDelta()),
            (
                TfidfVectorizer(analyzer="char", ngram_range=(2, 4), sublinear_tf=True, min_df=2, lowercase=False)
                .fit(texts)
                .transform,
                RidgeClassifier(class_weight="balanced"),
            ),
            (
                TfidfVectorizer(analyzer=_masked, sublinear_tf=True, min_df=2).fit(texts).transform,
                RidgeClassifier(class_weight="balanced"),
            ),
        )
        self._trained = [(features, classifier.fit(features(texts), authors)) for features, classifier in recipes]

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """By text, attacker and suspect."""
        return np.stack([classifier.decision_function(features(texts)) for features, classifier in self._trained], 1)
