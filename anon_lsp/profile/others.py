"""The people among whom a writer hides: one folder per author, or one unsorted folder."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.features.phrases import thinned_phrase_hashes
from anon_lsp.features.pieces import Piece
from anon_lsp.features.typography import count_typography
from anon_lsp.profile.counting import MIN_PIECE_WORDS, added, stage, stored_pieces
from anon_lsp.profile.profile import Profile
from anon_lsp.profile.sections import other_name
from anon_lsp.samples.drafts import DraftFile
from anon_lsp.samples.folders import is_hidden, is_maildir, others_folder
from anon_lsp.samples.gathering import Gathered, Gatherer
from anon_lsp.samples.repeats import NEAR_COPY_SHARE
from anon_lsp.samples.sample import Sample, Skipped
from anon_lsp.samples.senders import bare_address
from anon_lsp.samples.survey import Survey
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.text.phrasing import counted

MAX_AUTHORS = 250
MAX_WORDS_IN_ALL = 250_000
MAX_WORDS_PER_AUTHOR = 20_000
MAX_UNSORTED_WORDS = 100_000
MAX_WORDS_PER_TEXT = 3000
_MIN_PHRASES = 5
_IS_WRITERS = "it is your own writing"


@dataclass
class Others:
    authors: dict[str, tuple[Piece, ...]] = field(default_factory=dict)  # by folder, file or sender
    is_sorted: bool = False
    skipped: list[Skipped] = field(default_factory=list)
    typography: dict[str, Mapping[str, int]] = field(default_factory=dict)

    def added_to(self, profile: Profile) -> Profile:
        numbered = {other_name(number): pieces for number, pieces in enumerate(self.authors.values())}
        typed = {
            other_name(n): self.typography[name] for n, name in enumerate(self.authors) if self.typography.get(name)
        }
        return replace(
            profile, others=numbered, others_sorted=self.is_sorted and bool(numbered), others_typography=typed
        )

    def summary(self, verb: str = "Read") -> str:
        words = sum(piece.words for pieces in self.authors.values() for piece in pieces)
        whose = counted(len(self.authors), "other author" if self.is_sorted else "unsorted text")
        return f"{verb} {counted(words, 'word')} to hide among: {whose}."


class _Writer:
    """Knows the writer's texts again from their counts, since a stored profile has nothing else."""

    def __init__(self, pieces: Sequence[Piece], files: Collection[Path]) -> None:
        self._phrases = {phrase for piece in pieces for phrase in piece.counts["phrases"]}
        self._files = {os.path.realpath(file) for file in files}
        self.folders = {os.path.dirname(file) for file in self._files}

    def objection(self, path: Path, sample: Sample) -> str | None:
        phrases = [phrase for s in sample.document.sentences for phrase in thinned_phrase_hashes(s)]
        return _IS_WRITERS if self.wrote(phrases) or os.path.realpath(path) in self._files else None

    def wrote(self, phrases: Collection[str]) -> bool:
        known = sum(phrase in self._phrases for phrase in phrases)
        return known >= _MIN_PHRASES and known > NEAR_COPY_SHARE * len(phrases)


def kept_others(earlier: Profile, writer: Sequence[Piece]) -> Others:
    """An earlier profile's others, less any whose texts are now among the writer's."""
    known, others = (
        _Writer(writer, ()),
        Others(is_sorted=earlier.others_sorted, typography=dict(earlier.others_typography)),
    )
    for name, pieces in earlier.others.items():
        own = tuple(piece for piece in pieces if not known.wrote(piece.counts["phrases"]))
        if 2 * len(own) >= len(pieces):
            others.authors[name] = own
    return others


def learn_others(
    folder: Path,
    *,
    settings: Settings,
    parser: Parser,
    writer: Sequence[Piece] = (),
    writer_files: Collection[Path] = (),
    exclude: Sequence[Path | DraftFile] = (),
    progress: Progress = no_progress,
) -> Others:
    """Leaves out the writer's own texts and mail, and the drafts in `exclude`."""
    folder = others_folder(folder)
    authors, loose = _author_folders(folder)
    others = Others(is_sorted=bool(authors), skipped=[Skipped(str(f), "it is in no author's folder") for f in loose])
    gatherer, known = Gatherer(exclude, settings.quotes_are_mine), _Writer(writer, writer_files)
    me = set(map(bare_address, settings.me))

    def gather(path: Path, words: int, words_per_text: int | None, progress: Progress) -> Gathered:
        survey = Survey([path], lambda address: bare_address(address) not in me, stage(progress, 0, 0))
        return gatherer.gather(survey, words, progress, words_per_text, known.objection)

    groups: dict[str, list[Sample]] = {}
    reading = stage(progress, 0, 0.15)
    for number, author in enumerate(authors):
        words = min(MAX_WORDS_IN_ALL // len(authors), MAX_WORDS_PER_AUTHOR)
        gathered = gather(author, words, None, stage(reading, number / len(authors), (number + 1) / len(authors)))
        copies = sum(skipped.reason == _IS_WRITERS for skipped in gathered.skipped)
        if os.path.realpath(author) in known.folders or copies > len(gathered.samples):
            others.skipped.append(Skipped(str(author), _IS_WRITERS))
        else:
            others.skipped += gathered.skipped
            groups[author.name] = gathered.samples
    if not authors:
        gathered = gather(folder, MAX_UNSORTED_WORDS, MAX_WORDS_PER_TEXT, reading)
        others.skipped += gathered.skipped
        groups = _unsorted_groups(gathered.samples, folder)
    _count(groups, others, parser, stage(progress, 0.15, 1))
    if not others.authors:
        reasons = [f"  {name}: {reason}" for name, reason in others.skipped[:10]]
        raise UserError("\n".join([f"Found no writing by other people in {folder}.", *reasons]))
    return others


def _count(groups: dict[str, list[Sample]], others: Others, parser: Parser, progress: Progress) -> None:
    texts = {}
    for name, samples in groups.items():
        if (words := sum(sample.words for sample in samples)) < MIN_PIECE_WORDS:
            others.skipped.append(Skipped(name, f"it has {counted(words, 'word')}, and needs {MIN_PIECE_WORDS}"))
        else:
            texts[name] = [[sentence.text for sentence in sample.document.sentences] for sample in samples]
    for done, (name, pieces) in enumerate(zip(texts, parser.each(_pieces_of, list(texts.values())), strict=True), 1):
        others.authors[name] = pieces
        others.typography[name] = added(count_typography(s.document) for s in groups[name] if s.shows_typography)
        progress(done, len(texts))


def _pieces_of(parser: Parser, documents: Sequence[Sequence[str]]) -> tuple[Piece, ...]:
    parsed = iter(parser.parse([text for sentences in documents for text in sentences]))
    return stored_pieces([[next(parsed) for _ in sentences] for sentences in documents])


def _author_folders(folder: Path) -> tuple[list[Path], list[Path]]:
    """With the stray files beside them. Neither, where the folder is unsorted."""
    if not os.path.isdir(folder) or not os.access(folder, os.R_OK) or is_maildir(folder):
        return [], []
    entries = sorted(entry for entry in folder.iterdir() if not is_hidden(entry))
    authors = [entry for entry in entries if os.path.isdir(entry)]
    if len(entries) > 2 * len(authors):
        return [], []
    if len(authors) > MAX_AUTHORS:
        raise UserError(f"{folder} holds {len(authors):,} authors' folders; the most is {MAX_AUTHORS}.")
    return authors, [entry for entry in entries if entry not in authors]


def _unsorted_groups(samples: list[Sample], folder: Path) -> dict[str, list[Sample]]:
    """A sender's messages go together. What is still too short to judge is pooled."""
    by_origin: dict[str, list[Sample]] = {}
    for sample in samples:
        by_origin.setdefault(sample.sender or os.path.relpath(sample.name, folder), []).append(sample)
    groups: dict[str, list[Sample]] = {}
    pool = ""
    for name, group in by_origin.items():
        if sum(sample.words for sample in group) >= MIN_PIECE_WORDS:
            groups[name] = group
            continue
        if not pool or sum(sample.words for sample in groups[pool]) >= 2 * MIN_PIECE_WORDS:
            pool = name
        groups.setdefault(pool, []).extend(group)
    return groups
