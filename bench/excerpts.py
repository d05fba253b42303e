"""The shipped panel on long drafts, and on drafts of another genre than the samples."""

from itertools import permutations
from pathlib import Path

import numpy as np

from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.features.pieces import joined
from bench.corpora import arguments, authors, by_author, draft_piece, ebg_folds, sample_pieces
from bench.verdict import CHANCE

WRITERS = 20
SECTIONS = 6
GENRES = ("ebg/samples", "blogs", "news")
GENRE_WRITERS = 5


def long_drafts(corpora: Path) -> None:
    """Six sections of 1,000 words by one stranger; then with the first replaced by the writer's own."""
    fold, everyone = ebg_folds(corpora)[0], list(authors(corpora / "ebg/samples").items())
    writers = [(name, drafts) for name, drafts in by_author(fold["drafts"]).items() if len(drafts) > 1][:WRITERS]
    risks = []
    for number, (name, drafts) in enumerate(writers):
        panel = Panel(sample_pieces(fold["known"][name]), {}, False)
        files = [paths for author, paths in everyone if author != name][-number - 1]
        sections = [joined(list(map(draft_piece, files[2 * i : 2 * i + 2]))) for i in range(SECTIONS)]
        for texts in (sections, [joined(list(map(draft_piece, drafts[:2]))), *sections[1:]]):
            whole = joined(texts)
            highest = max(panel.judge(text).risk for text in [whole, *texts])
            risks.append([panel.judge(whole).risk, panel.judge(whole, texts).risk, highest])
    print(f"{len(writers)} writers: the whole alone; with sections; the highest section, with no allowance")
    for label, rows in (("a stranger's", np.array(risks[::2])), ("one section the writer's", np.array(risks[1::2]))):
        print(f"  {label:25} mean risk {rows.mean(axis=0).round(2)}, at chance {(rows <= CHANCE).mean(axis=0)}")


def other_genres(corpora: Path) -> None:
    writers = {genre: list(authors(corpora / genre).values()) for genre in GENRES}
    drafts = {genre: [draft_piece(paths[-1]) for paths in writers[genre][:WRITERS]] for genre in GENRES}
    panels = {}
    for genre, own in writers.items():
        others = {str(number): sample_pieces(paths[:6]) for number, paths in enumerate(own[-9:])}
        samples = [sample_pieces(paths[:10]) for paths in own[:GENRE_WRITERS]]
        panels[genre] = {"none": [Panel(s, {}, False) for s in samples]}
        panels[genre]["sorted"] = [Panel(s, others, True) for s in samples]
    for genre, other in permutations(GENRES, 2):
        for label, judges in panels[genre].items():
            opinions = [panel.judge(draft) for panel in judges for draft in drafts[other] if draft.words >= 150]
            flagged = np.mean([not opinion.crowd_fits for opinion in opinions])
            low = np.mean([opinion.risk <= CHANCE and opinion.agree for opinion in opinions])
            print(f"samples {genre:12} draft {other:12} others {label:7} flagged {flagged:4.0%}, at chance {low:4.0%}")


if __name__ == "__main__":
    folder = arguments(__doc__).parse_args().corpora
    long_drafts(folder)
    other_genres(folder)
