"""Line-ups of ten, with drafts of many lengths and kinds, and whom the reference attackers give each draft to."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from bench.corpora import CACHE, authors, by_author, ebg_folds, read_text

LINEUP = 10
SHORT_LENGTHS = (75, 150, 300)
JOINED_FILES = (2, 6)  # of 500 words each
SMALL_SAMPLES = (2, 3, 6)
LONGEST_DRAFT = 3000
KNOWN_FILES = 12


class Draft(NamedTuple):
    author: str
    kind: str
    text: str


@dataclass(frozen=True)
class Trial:
    corpus: str
    known: Mapping[str, Sequence[str]]
    drafts: Sequence[Draft]  # by the ten, and by strangers


def first_words(text: str, words: int) -> str:
    """Whole sentences as they were typed, up to the one that reaches that many words."""
    end = 0
    for seen, form in enumerate(text.split(), 1):
        end = text.index(form, end) + len(form)
        if seen >= words and (form[-1] in ".?!" or seen > words * 1.3):
            break
    return text[:end]


def _other_lengths(drafts: Sequence[Draft]) -> Iterator[Draft]:
    for number, draft in enumerate(drafts):
        words = SHORT_LENGTHS[number % len(SHORT_LENGTHS)]
        yield Draft(draft.author, "short", first_words(draft.text, words))
    for author in dict.fromkeys(draft.author for draft in drafts):
        texts = [draft.text for draft in drafts if draft.author == author]
        for files in {min(files, len(texts)) for files in JOINED_FILES} - {1}:
            yield Draft(author, "long", "\n\n".join(texts[:files]))


def ebg_trials(corpora: Path, fixed: Sequence[Mapping[str, str]]) -> Iterator[Trial]:
    """The EBG-10 protocol; then each line-up again, with fewer samples."""
    for number, fold in enumerate(ebg_folds(corpora)):
        for place, lineup in enumerate(fold["lineups"]):
            known = {name: list(map(read_text, fold["known"][name])) for name in lineup["authors"]}
            paths = [*lineup["drafts"], *(path for path in fold["drafts"] if path.parent.name not in known)]
            untouched = [Draft(path.parent.name, "untouched", read_text(path)) for path in paths]
            own = len(lineup["drafts"])
            drafts = [*untouched[:own], *untouched[own::2]]
            drafts += list(_other_lengths(drafts))
            essays = [
                Draft(name, kind, read_text(corpora / "ebg" / kind / f"{name}.txt"))
                for name in known
                for kind in ("disguised", "imitation")
            ]
            yield Trial("ebg", known, [*drafts, *essays])
            yield Trial("ebg", known, [Draft(p.parent.name, "fixed", fixed[number][p.name]) for p in lineup["drafts"]])
            files = SMALL_SAMPLES[(number + place) % len(SMALL_SAMPLES)]
            yield Trial("ebg-small", {name: texts[:files] for name, texts in known.items()}, drafts)


def _in_tens(whole: Trial) -> Iterator[Trial]:
    names = list(whole.known)
    for first in range(0, len(names), LINEUP):
        members = (names * 2)[first : first + LINEUP]
        yield replace(whole, known={name: whole.known[name] for name in members})


def genre_trials(corpora: Path, corpus: str) -> Iterator[Trial]:
    """An author's first twelve files are known, and the rest are drafts."""
    texts = {name: list(map(read_text, paths)) for name, paths in authors(corpora / corpus).items()}
    known = {name: [first_words(text, 1000) for text in own[:KNOWN_FILES]] for name, own in texts.items()}
    drafts = [
        Draft(name, "untouched", first_words(text, LONGEST_DRAFT))
        for name, own in texts.items()
        for text in own[KNOWN_FILES:]
    ]
    return _in_tens(Trial(corpus, known, drafts))


def rj_trials(corpora: Path) -> Iterator[Trial]:
    known = {name: list(map(read_text, paths)) for name, paths in authors(corpora / "rj/samples").items()}
    drafts = [
        Draft(name, kind, read_text(corpora / "rj" / folder / f"{name}.txt"))
        for name in known
        for kind, folder in (("untouched", "new-essay"), ("translated", "round-trip-german"))
    ]
    return _in_tens(Trial("rj", known, drafts))


def fixed_drafts(corpora: Path, afresh: bool) -> list[dict[str, str]]:
    """Per fold, each draft after `fix`, by its file's name."""
    path = CACHE / "fixed-drafts.json"
    if afresh or not path.exists():
        from bench.fixed_drafts import analyser_for, fixed

        folds = []
        for fold in ebg_folds(corpora):
            folds.append({})
            for name, drafts in by_author(fold["drafts"]).items():
                analyser = analyser_for(fold["known"][name])
                folds[-1] |= {draft.name: fixed(analyser, draft).document.source for draft in drafts}
        path.write_text(json.dumps(folds))
    return json.loads(path.read_bytes())


def all_trials(corpora: Path, fix_afresh: bool) -> list[Trial]:
    genres = [trial for corpus in ("blogs", "news") for trial in genre_trials(corpora, corpus)]
    return [*ebg_trials(corpora, fixed_drafts(corpora, fix_afresh)), *genres, *rj_trials(corpora)]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def attackers_picks(trial: Trial) -> list[list[str]]:
    """Per draft, the author whom each attacker names. Kept on disk, by the texts and the attackers' code."""
    path = CACHE / f"picks-{digest([trial.known, read_text(Path(__file__).with_name('attackers.py'))])}.json"
    picks = json.loads(path.read_bytes()) if path.exists() else {}
    if missing := [draft.text for draft in trial.drafts if digest(draft.text) not in picks]:
        from bench.attackers import Attackers

        named = Attackers(trial.known).attribute(missing).values()
        picks |= dict(zip(map(digest, missing), zip(*named, strict=True), strict=True))
        path.write_text(json.dumps(picks))
    return [picks[digest(draft.text)] for draft in trial.drafts]
