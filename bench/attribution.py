"""Attribution by the pretrained model: EBG-45, RJ-21, and the AUC of its score.

With --peer, also a linear SVM on `writeprints-static` (install it with --no-deps).
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
import spacy
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler
from sklearn.svm import SVC

from anon_lsp.objective.space import load_space, unit
from anon_lsp.text.parser import SPACY_MODEL
from bench.corpora import arguments, authors, draft_piece, ebg_folds, read_text, sample_pieces


def model_scores(known: Mapping[str, Sequence[Path]], drafts: Sequence[Path]) -> np.ndarray:
    space = load_space()
    writers = unit(np.array([space.embed(sample_pieces(paths)).mean(axis=0) for paths in known.values()]))
    return space.embed([draft_piece(path) for path in drafts]) @ writers.T - list(map(space.baseline, writers))


@cache
def whole_pipeline() -> spacy.Language:
    return spacy.load(SPACY_MODEL)


@cache
def writeprints(path: Path) -> np.ndarray:
    from writeprints_static import WriteprintsStatic

    with patch("spacy.load", return_value=whole_pipeline()):  # it asks for the same model by name
        return WriteprintsStatic().transform([read_text(path)]).toarray()[0]


def peer_picks(known: Mapping[str, Sequence[Path]], drafts: Sequence[Path]) -> np.ndarray:
    rows = [writeprints(path) for paths in known.values() for path in paths]
    labels = [number for number, paths in enumerate(known.values()) for _ in paths]
    classifier = make_pipeline(Normalizer("l1"), StandardScaler(), SVC(kernel="linear")).fit(rows, labels)
    return classifier.predict([writeprints(path) for path in drafts])


def report(name: str, problems: Sequence[tuple[Mapping, Sequence[Path], Sequence[str]]], peer: bool) -> None:
    scores = [model_scores(known, drafts) for known, drafts, _ in problems]
    own = [np.array(truth)[:, None] == np.array(list(known)) for known, _, truth in problems]
    hits = [score.argmax(axis=1) == mask.argmax(axis=1) for score, mask in zip(scores, own, strict=True)]
    auc = roc_auc_score(np.concatenate(own, axis=None), np.concatenate(scores, axis=None))
    print(f"{name}: accuracy {np.concatenate(hits).mean():.1%} (chance {1 / own[0].shape[1]:.1%}), AUC {auc:.3f}")
    print("  by fold:", *(f"{fold.mean():.1%}" for fold in hits))
    if peer:
        picks = np.concatenate([peer_picks(known, drafts) for known, drafts, _ in problems])
        print(f"  writeprints-static: {(picks == np.concatenate([mask.argmax(axis=1) for mask in own])).mean():.1%}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--peer", action="store_true")
    args = parser.parse_args()
    folds = ebg_folds(args.corpora)
    report("EBG-45", [(f["known"], f["drafts"], [path.parent.name for path in f["drafts"]]) for f in folds], args.peer)
    essays = sorted((args.corpora / "rj/new-essay").glob("*.txt"))
    report("RJ-21", [(authors(args.corpora / "rj/samples"), essays, [path.stem for path in essays])], args.peer)


if __name__ == "__main__":
    main()
