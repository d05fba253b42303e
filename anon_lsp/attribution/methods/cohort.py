"""What the analysts keep of the crowd: a few nameless pieces per member, as counts of common observations."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from anon_lsp.attribution.methods.fine_grained import Configuration
from anon_lsp.attribution.table import CountTable, Integers, TableLayout
from anon_lsp.errors import UserError
from anon_lsp.objective.space import write_arrays
from anon_lsp.storage import MODELS

FORMAT = 1
COUNTS_FILE = "analysts.npz"
SETTINGS_FILE = "analysts.json"


@dataclass(frozen=True, eq=False)
class Cohort:
    tally: CountTable
    authors: Integers
    fine_grained: Configuration


def save_cohort(cohort: Cohort, folder: Path) -> None:
    tally = cohort.tally
    arrays: dict[str, Integers] = {
        "counts": tally.counts.astype(np.uint16),
        "sizes": tally.sizes.astype(np.uint32),
        "phrases": np.concatenate(tally.phrases),
        "phrase_ends": np.cumsum([len(row) for row in tally.phrases]),
        "authors": cohort.authors,
    }
    settings = {
        "format": FORMAT,
        "fine_grained": asdict(cohort.fine_grained),
        "vocabulary": tally.vocabulary.observations,
    }
    write_arrays(folder / COUNTS_FILE, arrays)
    (folder / SETTINGS_FILE).write_bytes(json.dumps(settings).encode() + b"\n")


@cache
def load_cohort(folder: Path = MODELS) -> Cohort:
    settings = json.loads((folder / SETTINGS_FILE).read_bytes())
    if settings["format"] != FORMAT:
        raise UserError(f"The analysts' model in {folder} is from another release. Train it again.")
    with np.load(folder / COUNTS_FILE) as arrays:
        tally = CountTable(
            TableLayout(settings["vocabulary"]),
            arrays["counts"].astype(np.float32),
            arrays["sizes"].astype(np.float32),
            np.split(arrays["phrases"], arrays["phrase_ends"][:-1]),
        )
        return Cohort(tally, arrays["authors"], Configuration.from_json(settings["fine_grained"]))
