"""Whom the attackers give a text to, one by one and as a competent analyst would combine them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from bench import neural
from bench.attackers import NAMES, Attackers
from bench.corpora import CACHE, digest, read_text

Known = Mapping[str, Sequence[str]]
# Of each suspect's known files, one in so many is held out, to try the attackers on.
HELD_OUT = 4
TRIAL_WORDS = 250
# How hard the weights are pulled towards being equal, since a few dozen texts settle little.
_SHRINKAGE = 4.0


def _classical(known: Known, texts: Sequence[str]) -> np.ndarray:
    """Kept on disk, by the texts and the attackers' code."""
    path = CACHE / f"scores-{digest([known, read_text(Path(__file__).with_name('attackers.py'))])}.json"
    kept = json.loads(path.read_bytes()) if path.exists() else {}
    if missing := [text for text in texts if digest(text) not in kept]:
        kept |= dict(zip(map(digest, missing), Attackers(known).scores(missing).tolist(), strict=True))
        path.write_text(json.dumps(kept))
    return np.array([kept[digest(text)] for text in texts])


def scores(known: Known, texts: Sequence[str], usual: Sequence[str] = ()) -> np.ndarray:
    """By text, attacker and suspect, as z-scores among the suspects.

    With `usual`, texts that show each language model's usual loss, the two neural attackers come after the six.
    """
    raw = _classical(known, texts)
    if usual:
        losses = neural.scores("authorial", [*texts, *usual], known=known)
        authorial = losses[: len(texts)] - losses[len(texts) :].mean(axis=0)
        raw = np.concatenate([raw, np.stack([authorial, neural.scores("encoder", texts, known=known)], 1)], 1)
    return (raw - raw.mean(axis=2, keepdims=True)) / (raw.std(axis=2, keepdims=True) + 1e-9)


def _stretches(text: str) -> list[str]:
    """Cut at spaces, with the spacing kept."""
    words = text.split(" ")
    count = max(round(len(words) / TRIAL_WORDS), 1)
    return [" ".join(words[len(words) * i // count : len(words) * (i + 1) // count]) for i in range(count)]


def weights(known: Known, with_neural: bool) -> np.ndarray:
    """What each attacker is worth, when trained on most of the known files and tried on the rest."""
    kept, tried, truth = {}, [], []
    for number, (name, own) in enumerate(known.items()):
        held = range(len(own) - 1, 0, -HELD_OUT)
        kept[name] = [text for place, text in enumerate(own) if place not in held]
        tried += [stretch for place in held for stretch in _stretches(own[place])]
        truth += [number] * (len(tried) - len(truth))
    found = scores(kept, tried, tried if with_neural else ())

    def loss(shares: np.ndarray) -> float:
        chances = log_softmax(np.einsum("tas,a->ts", found, shares), axis=1)[np.arange(len(truth)), truth]
        return -chances.sum() + _SHRINKAGE * np.sum((shares - shares.mean()) ** 2)

    return minimize(loss, np.full(found.shape[1], 0.3), bounds=[(1e-3, None)] * found.shape[1]).x


def combine(known: Known, found: np.ndarray) -> np.ndarray:
    """By text and suspect, from what `scores` gave."""
    return np.einsum("tas,a->ts", found, weights(known, found.shape[1] > len(NAMES)))


def picks(known: Known, texts: Sequence[str], usual: Sequence[str] = (), combined: bool = False) -> np.ndarray:
    """A row per text and a column per attacker, holding a suspect's name. The combined analyst comes last."""
    found = scores(known, texts, usual)
    if combined:
        found = np.concatenate([found, combine(known, found)[:, None]], axis=1)
    return np.array(list(known))[found.argmax(axis=2)]
