"""Line-ups of ten, with drafts of many lengths and kinds, for fitting and measuring the risk."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from bench.cmcc import PROTOCOLS, cmcc_folds
from bench.corpora import authors, ebg_folds, read_text
from bench.treated import essays_of, fixed_texts, rewritten_texts

LINEUP = 10
SHORT_LENGTHS = (50, 80, 150, 300)
MESSAGE_WORDS = 80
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
    usual: Sequence[str] = ()  # given where the neural attackers are to run
    alike: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the ten's writing in the drafts' genre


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


def ebg_trials(corpora: Path) -> Iterator[Trial]:
    """The EBG-10 protocol; then each line-up again, with fewer samples."""
    for number, fold in enumerate(ebg_folds(corpora)):
        (fixed,) = fixed_texts([fold])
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
            essays += [Draft(path.parent.name, "fixed", fixed[path]) for path in lineup["drafts"]]
            yield Trial("ebg", known, [*drafts, *essays])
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


def _texts(paths: Mapping[str, Sequence[Path]]) -> dict[str, list[str]]:
    return {name: list(map(read_text, own)) for name, own in paths.items()}


def cmcc_trials(corpora: Path, test: bool) -> Iterator[Trial]:
    """The neural attackers, and the rewrites, run on the first rotation only."""
    for protocol in PROTOCOLS:
        for rotation, fold in enumerate(cmcc_folds(corpora, test, protocol)):
            kinds = {"untouched": {path: read_text(path) for path in fold["drafts"]}, "fixed": fixed_texts([fold])[0]}
            kinds["message"] = {path: first_words(text, MESSAGE_WORDS) for path, text in kinds["untouched"].items()}
            if not rotation and protocol == "new-subject":
                kinds["rewritten"] = rewritten_texts([essays_of(fold, every=1 if test else 2)])[0]
            drafts = [Draft(p.parent.name, kind, text) for kind, texts in kinds.items() for p, text in texts.items()]
            drafts += [Draft(path.parent.name, "untouched", read_text(path)) for path in fold["strangers"]]
            usual = [] if rotation else list(map(read_text, fold["usual"]))
            yield Trial(protocol, _texts(fold["known"]), drafts, usual, _texts(fold["alike"]))


def development_trials(corpora: Path) -> list[Trial]:
    genres = [trial for corpus in ("blogs", "news") for trial in genre_trials(corpora, corpus)]
    return [*ebg_trials(corpora), *genres, *rj_trials(corpora), *cmcc_trials(corpora, test=False)]
