"""The attacker's own tools, from files to results that are plain data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from anon_lsp.errors import UserError
from anon_lsp.session.texts import Texts

_FEATURES_SHOWN = 10
_CROWD_FITS_BADLY = (
    "The people compared write other kinds of text, so this is a rough figure. "
    "Give --others a folder of other people's writing of this kind."
)
_OTHER_GENRE = "The text is of another kind than the known writing, so a low figure proves little."


def attribute(
    texts: Texts, files: Sequence[Path], authors: Path, method: str, classifier: str | None, cross_validate: bool
) -> dict[str, Any]:
    from anon_lsp.attribution.tools.attribute import FEATURE_SETS, Attribution

    if classifier and method not in FEATURE_SETS:
        raise UserError(f"--classifier goes with --method {' or '.join(FEATURE_SETS)}.")
    attribution = Attribution(texts.candidates(authors), method, classifier or "svm")
    names = attribution.names
    rows = attribution.probabilities(texts.questioned()).tolist() if files else []
    result: dict[str, Any] = {
        "method": method,
        "chance": 1 / len(names),
        "files": [
            {"path": str(path), "authors": dict(sorted(zip(names, row, strict=True), key=lambda pair: -pair[1]))}
            for path, row in zip(files, rows, strict=True)
        ],
        "features": [
            {"name": name, "information_gain": gain} for name, gain in attribution.ranked_features()[:_FEATURES_SHOWN]
        ],
    }
    if cross_validate:
        tested = attribution.cross_validate()
        if len(tested.untested) == len(names):
            raise UserError("To keep documents apart, cross-validation needs two or more from a candidate.")
        result["cross_validation"] = {
            "accuracy": tested.accuracy,
            "authors": names,
            "confusion": tested.confusion.tolist(),
            "untested": tested.untested,
        }
    return result


def verify(texts: Texts, known: Sequence[Path], others: Path | None) -> dict[str, Any]:
    from anon_lsp.attribution.tools import verify as verification

    pieces, authors = texts.known(known, others)
    result = verification.verify(pieces, texts.questioned(thinned=True)[0], authors)
    values = result.p_values
    return {
        "probability": result.probability,
        "p_values": {"cosine": values.cosine, "jaccard": values.jaccard, "combined": list(values.combined)},
        "distractors": values.distractors,
        "notes": [_CROWD_FITS_BADLY] * (not result.crowd_fits) + [_OTHER_GENRE] * (not result.like_known),
    }


def cluster(texts: Texts, folder: Path, method: str, distance: str, groups: int | None) -> dict[str, Any]:
    from anon_lsp.attribution.tools import cluster as clustering

    names, documents = zip(*texts.documents(folder), strict=True)
    if groups is not None and not 1 <= groups <= len(names):
        raise UserError(f"--groups must be from 1 to {len(names)}, the number of documents.")
    distances = clustering.DISTANCES[distance](documents)
    labels = clustering.cluster(distances, method, groups)
    result: dict[str, Any] = {
        "method": method,
        "distance": distance,
        "groups": [
            [name for name, label in zip(names, labels, strict=True) if label == group]
            for group in range(labels.max() + 1)
        ],
        **clustering.quality(distances, labels)._asdict(),
    }
    folders = [_top_folder(Path(name), folder) for name in names]
    if all(folders) and len(set(folders)) > 1:
        result |= clustering.agreement(labels, folders)._asdict()
    return result


def _top_folder(path: Path, root: Path) -> str:
    parts = path.relative_to(root).parts if path.is_relative_to(root) else ()
    return parts[0] if len(parts) > 1 else ""
