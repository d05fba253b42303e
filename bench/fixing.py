"""How often the six attackers still pick the writer after `fix`. They never steer an edit.

Parts: main (the EBG-10 protocol), others (--others set to the line-up), genres (blogs and news),
retrained (attackers who also train on fixed text), and effects (what `fix` does to the product's own view).
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.planner import Claims
from bench.corpora import arguments, authors, document, ebg_folds, read_text
from bench.fixed_drafts import analyser_for, fixed
from bench.lineups import lineup_hits, print_hits

Fold = Mapping[str, Any]
GENRE_KNOWN, GENRE_DRAFTS, GENRE_WORDS = 12, 4, (250, 1000)


def drafts_of(fold: Fold) -> Iterator[tuple[Analyser, Path]]:
    for author, known in fold["known"].items():
        if drafts := [path for path in fold["drafts"] if path.parent.name == author]:
            analyser = analyser_for(known)
            yield from ((analyser, path) for path in drafts)


def fixed_texts(fold: Fold, paths: Sequence[Path]) -> dict[Path, str]:
    return {path: fixed(analyser, path).document.source for analyser, path in drafts_of({**fold, "drafts": paths})}


def randomly_edited(analyser: Analyser, path: Path, count: int) -> str:
    """The same typography, then so many safe edits picked by chance."""
    fixer, chance = fixed(analyser, path, limit=0), random.Random(path.name)
    for _ in range(4):
        alternatives = analyser.catalogue.alternatives(fixer.document, Placer(fixer.document.source, "text"))
        claims, edits = Claims(), []
        for number in chance.sample(range(len(alternatives.candidates)), len(alternatives.candidates)):
            candidates = alternatives.candidates[number]
            if (
                count
                and candidates
                and candidates[0].proposal.safe
                and alternatives.edits(number)
                and claims.claim(candidates)
            ):
                edits += alternatives.edits(number)
                count -= 1
        fixer.apply(edits)
    return fixer.document.source


def nouns_of(path: Path) -> str:
    """What the draft is about, which no edit may change."""
    tokens = (token for sentence in document(path).sentences for token in sentence.tokens)
    return " ".join(token.text for token in tokens if token.pos in ("NOUN", "PROPN") and not token.is_opaque)


def main_part(folds: Sequence[Fold]) -> None:
    results, counts, again = [], [], []
    for fold in folds:
        variants: dict[str, dict[Path, str]] = {}
        for analyser, path in drafts_of(fold):
            fixer = fixed(analyser, path)
            second = analyser.fixer(fixer.document.source, "text")
            second.run()
            counts.append(len(fixer.steps))
            again.append(len(second.edits))
            for name, text in {
                "untouched": read_text(path),
                "only nouns and names": nouns_of(path),
                "typography only": fixed(analyser, path, limit=0).document.source,
                "as many random edits": randomly_edited(analyser, path, len(fixer.steps)),
                "first 10 edits": fixed(analyser, path, limit=10).document.source,
                "fixed": fixer.document.source,
            }.items():
                variants.setdefault(name, {})[path] = text
        results.append(lineup_hits(fold, variants))
    print_hits(results)
    print(f"Edits per draft: {np.mean(counts):.1f}; by a second fix: {np.mean(again):.2f}")


def others_part(folds: Sequence[Fold]) -> None:
    results = []
    for fold in folds:
        hits = []
        for lineup in fold["lineups"]:
            texts = {}
            for author in {path.parent.name for path in lineup["drafts"]}:
                others = {name: fold["known"][name] for name in lineup["authors"] if name != author}
                analyser = analyser_for(fold["known"][author], others)
                texts |= {p: fixed(analyser, p).document.source for p in lineup["drafts"] if p.parent.name == author}
            hits.append(lineup_hits({**fold, "lineups": [lineup]}, {"": texts})[""])
        results.append({"fixed with --others": np.concatenate(hits)})
    print_hits(results)


def genre_fold(folder: Path) -> Fold:
    """Line-ups of ten, with each author's first files known and the next few of a fair length as drafts."""
    by_author = dict(list(authors(folder).items())[: len(authors(folder)) // 10 * 10])
    shortest, longest = GENRE_WORDS
    drafts = {
        name: [path for path in paths[GENRE_KNOWN:] if shortest <= document(path).words <= longest][:GENRE_DRAFTS]
        for name, paths in by_author.items()
    }
    groups = [list(by_author)[first : first + 10] for first in range(0, len(by_author), 10)]
    return {
        "known": {name: paths[:GENRE_KNOWN] for name, paths in by_author.items()},
        "drafts": [path for paths in drafts.values() for path in paths],
        "lineups": [{"authors": group, "drafts": [p for name in group for p in drafts[name]]} for group in groups],
    }


def genres_part(corpora: Path) -> None:
    for genre in ("blogs", "news"):
        fold = genre_fold(corpora / genre)
        untouched = {path: read_text(path) for path in fold["drafts"]}
        variants = {f"{genre}, untouched": untouched, f"{genre}, fixed": fixed_texts(fold, fold["drafts"])}
        print_hits([lineup_hits(fold, variants)])


def retrained_part(folds: Sequence[Fold]) -> None:
    """The attackers run `fix` on each suspect's known files, against that suspect's profile, and train on both."""
    results = []
    for fold in folds:
        known = fixed_texts(fold, [path for paths in fold["known"].values() for path in paths])
        variants = {"fixed, retrained": fixed_texts(fold, fold["drafts"])}
        results.append(lineup_hits(fold, variants, lambda path, known=known: [read_text(path), known[path]]))
    print_hits(results)


def effects_part(folds: Sequence[Fold]) -> None:
    pairs, writers, changes = [], [], []
    for fold in folds:
        for analyser, path in drafts_of(fold):
            pairs += read_text(path), fixed(analyser, path).document.source
            writers += [path.parent.name] * 2
            before, after = (analyser.analyse(text, "text") for text in pairs[-2:])
            if before.risk is not None and after.risk is not None:
                changes.append((before.risk, after.risk, after.score - before.score))
    before, after, scores = np.transpose(changes)
    log_odds = np.log(after / (1 - after)) - np.log(before / (1 - before))
    print(f"Mean risk: {before.mean():.1%} before, {after.mean():.1%} after")
    print(f"Log-odds of the risk per unit of score: {log_odds @ scores / (scores @ scores):.1f}")
    features = TfidfVectorizer(token_pattern=r"\w+(?:'\w+)?|[^\w\s]", ngram_range=(1, 2), min_df=5, sublinear_tf=True)
    detector, labels = make_pipeline(features, LogisticRegression(C=10, max_iter=1000)), [0, 1] * (len(pairs) // 2)
    for measure in ("accuracy", "roc_auc"):
        value = cross_val_score(detector, pairs, labels, groups=writers, cv=GroupKFold(5), scoring=measure).mean()
        print(f"Telling fixed from untouched text, for unseen writers: {measure} {value:.3f}")


def main() -> None:
    parts = {"main": main_part, "others": others_part, "retrained": retrained_part, "effects": effects_part}
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=["main"], metavar="PART")
    parser.add_argument("--folds", type=int, default=3, help="use only the first so many")
    args = parser.parse_args()
    for part in args.parts:
        if part == "genres":
            genres_part(args.corpora)
        else:
            parts[part](ebg_folds(args.corpora)[: args.folds])


if __name__ == "__main__":
    main()
