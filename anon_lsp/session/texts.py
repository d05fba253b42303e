"""Files and folders to pieces, for the commands that compare texts with each other."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from anon_lsp.attribution.limits import MIN_KNOWN_WORDS, SHORT_WORDS
from anon_lsp.errors import UserError
from anon_lsp.features.pieces import Piece, count_piece, cut_evenly
from anon_lsp.profile.counting import stored_pieces
from anon_lsp.profile.others import learn_others
from anon_lsp.samples.drafts import DraftFile
from anon_lsp.samples.folders import is_hidden, others_folder
from anon_lsp.samples.gathering import Gatherer
from anon_lsp.samples.sample import Sample, Skipped, parse_all, skipped_lines, unparsed_document
from anon_lsp.samples.survey import Survey, survey_own
from anon_lsp.session.files import open_draft
from anon_lsp.settings import Settings
from anon_lsp.text.language import is_english
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.text.phrasing import counted

# Past these, an even sample is read.
MOST_WORDS = 1_000_000
MOST_WORDS_EACH = 120_000
MOST_CANDIDATES = 250
MOST_DOCUMENTS = 1000

Authors = Mapping[str, Sequence[Piece]]


class Onlooker(Protocol):
    """Whoever is told how the reading goes."""

    def note(self, text: str) -> None: ...

    def progress_bar(self, label: str) -> AbstractContextManager[Progress]: ...


class Texts:
    """The questioned files, and copies of them, are left out of everything else that is read."""

    def __init__(self, questioned: Sequence[Path], syntax: str | None, settings: Settings, onlooker: Onlooker) -> None:
        self.settings, self.parser, self._onlooker = settings, Parser(), onlooker
        files = [open_draft(path, syntax) for path in questioned]
        self.excluded: list[Path | DraftFile] = [*questioned, *files]
        self._questioned = list(map(self._checked, questioned, files))
        self._gatherer = Gatherer(self.excluded, settings.quotes_are_mine)

    def _checked(self, path: Path, file: DraftFile) -> Sample:
        try:
            document = unparsed_document(file.source, file.syntax, self.settings.quotes_are_mine)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
        if not is_english(" ".join(sentence.text for sentence in document.sentences)):
            raise UserError(f"{path}: it is not in English.")
        if document.words < SHORT_WORDS:
            raise UserError(f"{path}: it has {counted(document.words, 'word')}, and needs {SHORT_WORDS}.")
        return Sample(str(path), document).cut_to(MOST_WORDS_EACH)

    def questioned(self, thinned: bool = False) -> list[list[Piece]]:
        return self._each_in_pieces(self._questioned, thinned)

    def _each_in_pieces(self, samples: Sequence[Sample], thinned: bool = True) -> list[list[Piece]]:
        texts = []
        with self._onlooker.progress_bar("Reading") as progress:
            for done, sample in enumerate(samples):
                progress(done, len(samples))
                sentences = parse_all([sample], self.parser, no_progress)[0].sentences
                texts.append([count_piece(sentences[cut], thinned=thinned) for cut in cut_evenly(sentences)])
        return texts

    def _gather(self, survey: Survey, words: int, place: Path) -> list[Sample]:
        gathered = self._gatherer.gather(survey, words, no_progress)
        self._report(gathered.skipped)
        if gathered.sampled:
            self._onlooker.note(f"Read an even sample of {counted(gathered.words, 'word')} from {place}.")
        return gathered.samples

    def _gather_all(self, folder: Path, words: int) -> list[Sample]:
        return self._gather(Survey([folder], lambda sender: True, no_progress), words, folder)

    def _pooled(self, samples: Sequence[Sample], label: str) -> Sequence[Piece]:
        with self._onlooker.progress_bar(label) as progress:
            return stored_pieces(document.sentences for document in parse_all(samples, self.parser, progress))

    def known(self, paths: Sequence[Path], others: Path | None) -> tuple[Sequence[Piece], Authors]:
        """One person's writing, and that of the others."""
        others = others and others_folder(others)
        survey, me = survey_own(paths, self.settings.me, no_progress)
        if others:
            survey.leave_out(others, unless_under=paths)
        samples = self._gather(survey, MOST_WORDS_EACH, paths[0])
        if (words := sum(sample.words for sample in samples)) < MIN_KNOWN_WORDS:
            raise UserError(f"Found {counted(words, 'word')} of known writing; {MIN_KNOWN_WORDS} are needed.")
        pieces = self._pooled(samples, "Reading")
        if not others:
            return pieces, {}
        with self._onlooker.progress_bar("Reading the others") as progress:
            read = learn_others(
                others,
                settings=replace(self.settings, me=me),
                parser=self.parser,
                writer=pieces,
                writer_files=[candidate.path for candidate in survey.files],
                exclude=self.excluded,
                progress=progress,
            )
        self._report(read.skipped)
        return pieces, read.authors

    def candidates(self, folder: Path) -> Authors:
        """By the names of the folders in it."""
        if not folder.is_dir():
            raise UserError(f"There is no folder at {folder}.")
        entries = sorted(entry for entry in folder.iterdir() if not is_hidden(entry))
        authors = [entry for entry in entries if entry.is_dir()]
        if len(authors) > MOST_CANDIDATES:
            raise UserError(f"{folder} holds {len(authors):,} authors' folders; the most is {MOST_CANDIDATES}.")
        self._report([Skipped(str(e), "it is in no author's folder") for e in entries if e not in authors])
        candidates: dict[str, Sequence[Piece]] = {}
        for author in authors:
            samples = self._gather_all(author, min(MOST_WORDS // len(authors), MOST_WORDS_EACH))
            if sum(sample.words for sample in samples) >= SHORT_WORDS:
                candidates[author.name] = self._pooled(samples, f"Author {len(candidates) + 1} of {len(authors)}")
            else:
                self._report([Skipped(str(author), f"it holds fewer than {SHORT_WORDS} words")])
        if len(candidates) < 2:
            raise UserError(f"{folder} needs a folder of writing for each candidate, and at least two of them.")
        return candidates

    def documents(self, folder: Path) -> list[tuple[str, list[Piece]]]:
        """Each by its name."""
        samples = self._gather_all(folder, MOST_WORDS)
        short = f"it has fewer than {SHORT_WORDS} words"
        self._report([Skipped(sample.name, short) for sample in samples if sample.words < SHORT_WORDS])
        samples = [sample for sample in samples if sample.words >= SHORT_WORDS]
        if not 2 <= len(samples) <= MOST_DOCUMENTS:
            found = counted(len(samples), "document")
            raise UserError(f"Found {found} in {folder}; from 2 to {MOST_DOCUMENTS:,} can be grouped.")
        return list(zip((sample.name for sample in samples), self._each_in_pieces(samples), strict=True))

    def _report(self, skipped: Sequence[Skipped]) -> None:
        for line in skipped_lines(skipped):
            self._onlooker.note(line)
