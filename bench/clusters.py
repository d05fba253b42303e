"""How well documents are grouped by author, and how well a second voice among a writer's samples is noticed."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from anon_lsp.attribution.tools.cluster import DISTANCES, LINKAGES, agreement, cluster
from anon_lsp.attribution.tools.voices import second_voice
from anon_lsp.features.pieces import Piece
from bench.corpora import arguments, authors, sample_pieces

CORPORA = ("ebg/samples", "rj/samples", "blogs", "news")
AUTHORS = 12
DOCUMENTS = 12
GROUP_AUTHORS = 4
Writers = list[list[list[Piece]]]  # each writer's documents, in pieces


def print_groups(corpora: dict[str, Writers]) -> None:
    print(f"{GROUP_AUTHORS} authors at a time: groups found, purity, entropy, Rand index; one author left whole")
    everyone = [writer for writers in corpora.values() for writer in writers]
    mixes = [everyone[first : first + GROUP_AUTHORS] for first in range(0, len(everyone), GROUP_AUTHORS)]
    for name, measure in DISTANCES.items():
        tables = [measure([document for writer in mix for document in writer]) for mix in mixes]
        truths = [np.repeat(range(len(mix)), list(map(len, mix))) for mix in mixes]
        for method in ("k-means", "em", *LINKAGES):
            marks, whole = [], []
            for distances, truth in zip(tables, truths, strict=True):
                labels = cluster(distances, method)
                marks.append([labels.max() + 1, *agreement(labels, truth)])
                whole.append(not cluster(distances[np.ix_(truth == 0, truth == 0)], method).any())
            figures = (f"{mark:6.2f}" for mark in np.mean(marks, axis=0))
            print(f"  {name:15}{method:9}", *figures, f"{np.mean(whole):6.0%}", flush=True)


def _noticed(own: list[list[Piece]], foreign: list[list[Piece]]) -> bool:
    """With no foreign documents, any alarm. With some, an alarm that names mostly those, and most of them."""
    named = set(second_voice([replace(p, document=n) for n, pieces in enumerate(own + foreign) for p in pieces]))
    wanted = set(range(len(own), len(own) + len(foreign)))
    return bool(named) and (not wanted or len(named & wanted) >= len(named | wanted) / 2)


def print_voices(corpora: dict[str, Writers]) -> None:
    print("Second voices: false alarms; 1 and 4 documents noticed, from the same genre and from another")
    for name, writers in corpora.items():
        elsewhere = corpora["news" if name == "blogs" else "blogs"]
        rates = [np.mean([_noticed(own, []) for own in writers])]
        for source, count in product((writers[1:] + writers[:1], elsewhere), (1, 4)):
            rates.append(np.mean([_noticed(own, other[:count]) for own, other in zip(writers, source, strict=True)]))
        print(f"  {name:12}", *(f"{rate:5.0%}" for rate in rates), flush=True)


def main() -> None:
    folder, corpora = arguments(__doc__).parse_args().corpora, {}
    for name in CORPORA:
        chosen = Random(0).sample(list(authors(folder / name).values()), AUTHORS)
        documents = [[sample_pieces([path])[:2] for path in paths[:DOCUMENTS]] for paths in chosen]
        corpora[name] = [[own for own in writer if own and own[0].words >= 150] for writer in documents]
    print_groups(corpora)
    print_voices(corpora)


if __name__ == "__main__":
    main()
