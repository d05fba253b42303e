"""From a survey to the texts that are learned from, with an account of all that was left out."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.samples.chats import IS_EARLIER_MAIL, own_words
from anon_lsp.samples.documents import why_unreadable
from anon_lsp.samples.drafts import STANDARD_INPUT, DraftFile, read_draft
from anon_lsp.samples.messages import typed_text
from anon_lsp.samples.repeats import KnownDrafts, without_repeats
from anon_lsp.samples.sample import Sample, Skipped, unparsed_document
from anon_lsp.samples.survey import Candidate, Survey
from anon_lsp.text.language import is_english
from anon_lsp.text.limits import check_size
from anon_lsp.text.parser import Progress
from anon_lsp.text.phrasing import counted
from anon_lsp.text.syntaxes.mail_history import without_earlier_mail
from anon_lsp.text.tokens import Sentence

# However long the first texts are, this many are read, so that a profile does not rest on one subject.
_MIN_TEXTS = 10
_IS_DRAFT = "it is the draft, or a near copy of it"


@dataclass
class Gathered:
    samples: list[Sample] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    repeated_words: int = 0
    # There was more writing than was asked for.
    sampled: bool = False
    # For each text that held a copy of a draft: the sentences that were taken out.
    withheld: list[list[Sentence]] = field(default_factory=list)

    @property
    def words(self) -> int:
        return sum(sample.words for sample in self.samples)


class Gatherer:
    def __init__(self, drafts: Sequence[Path | DraftFile], quotes_are_mine: bool) -> None:
        """A draft that came through a pipe cannot be read again, and is given as a DraftFile."""
        self._quotes_are_mine = quotes_are_mine
        self._draft_files = {_identity(draft) for draft in drafts if isinstance(draft, Path)}
        documents = []
        for draft in drafts:
            if isinstance(draft, Path) and (draft == STANDARD_INPUT or not os.path.isfile(draft)):
                continue
            with suppress(UserError):  # whoever judges the draft reports that
                file = read_draft(draft, searched=False) if isinstance(draft, Path) else draft
                documents.append(unparsed_document(file.sample or file.source, file.syntax, quotes_are_mine))
        self._drafts = KnownDrafts(documents)

    def gather(
        self,
        survey: Survey,
        words: int,
        progress: Progress,
        words_per_text: int | None = None,
        objection: Callable[[Path, Sample], str | None] = lambda path, sample: None,
    ) -> Gathered:
        """About `words` words at most. `objection` may give a reason to leave a text out."""
        result = Gathered(skipped=list(survey.skipped))
        unused: Counter[tuple[str, str]] = Counter()  # messages, by mailbox and reason

        def skip(name: str, mailbox: str | None, reason: str) -> None:
            if mailbox:
                unused[mailbox, reason] += 1
            else:
                result.skipped.append(Skipped(name, reason))

        read: dict[Candidate, Sample] = {}
        sentences: set[int] = set()
        new_words = 0
        candidates = survey.candidates
        for done, candidate in enumerate(candidates):
            if new_words >= words:
                result.sampled = True
                break
            progress(max(done * words // len(candidates), new_words), words)
            try:
                whole, left_out = self._read(candidate, survey.me)
                if reason := objection(candidate.path, whole):
                    raise UserError(reason)
            except UserError as error:
                skip(str(candidate.path), _mailbox_of(candidate), str(error))
                continue
            if left_out:
                skip(f"part of {whole.name}", None, left_out)
            sample = self._drafts.removed_from(whole)
            if sample.words < whole.words:
                skip(f"part of {whole.name}" if sample.words else whole.name, whole.mailbox, _IS_DRAFT)
                kept = set(map(id, sample.document.located))
                result.withheld.append([place.sentence for place in whole.document.located if id(place) not in kept])
            if sample.words:
                read[candidate] = sample.cut_to(words_per_text or words)
                result.sampled |= read[candidate] is not sample
                new_words += min(_new_words(read[candidate], sentences), words // _MIN_TEXTS)

        # Of two copies the first stays, so a PDF comes after its source.
        order = sorted(read, key=lambda c: (not read[c].shows_typography, c.path, c.message))
        samples, copies = without_repeats([read[candidate] for candidate in order])
        for copy, original in copies.items():
            skip(copy.name, copy.mailbox, "it repeats another" if copy.mailbox else f"it repeats {original}")
        for sample in samples:
            if not sample.words:
                skip(sample.name, sample.mailbox, "it holds only boilerplate")
        result.repeated_words = _words_in(read.values()) - _words_in(copies) - _words_in(samples)
        result.sampled |= _words_in(samples) > words
        result.samples = _shared_out([sample for sample in samples if sample.words], words)
        result.skipped += [Skipped(f"{counted(n, 'message')} in {box}", why) for (box, why), n in unused.items()]
        result.skipped.sort()
        return result

    def _read(self, candidate: Candidate, me: frozenset[str] | None) -> tuple[Sample, str]:
        """With the reason, if other people's words were taken out of a file."""
        name, left_out = str(candidate.path), ""
        if self._draft_files and _identity(candidate.path) in self._draft_files:
            raise UserError(_IS_DRAFT)
        if candidate.message:
            try:
                body = typed_text(candidate.message.read())
            except OSError as error:
                raise UserError(why_unreadable(error)) from None
            # In mail, a quotation is somebody else's even for a writer of fiction.
            document = unparsed_document(body, "text", quotes_are_mine=False)
            mailbox = _mailbox_of(candidate)
            sample = Sample(f"a message in {mailbox}" if mailbox else name, document, candidate.sender, mailbox)
        else:
            file = read_draft(candidate.path.absolute(), searched=False)
            source, syntax, left_out = _own_part(file, me)
            document = unparsed_document(source, syntax, self._quotes_are_mine)
            sample = Sample(name, document, shows_typography=candidate.path.suffix.lower() != ".pdf")
        if not sample.words:
            raise UserError("it holds no prose, or only quotations")
        if not is_english(" ".join(sentence.text for sentence in document.sentences)):
            raise UserError("it is not in English")
        return sample, left_out


def _own_part(file: DraftFile, me: frozenset[str] | None) -> tuple[str, str, str]:
    """A source without other people's turns and mail, its syntax, and why some was left out."""
    source, syntax = file.sample or file.source, file.syntax
    check_size(source)
    if syntax != "latex" and (own := own_words(source, syntax == "html", me)):
        return own.text, "markdown" if syntax == "markdown" else "text", own.left_out
    if syntax == "text" and (own_text := without_earlier_mail(source)) != source:
        return own_text, syntax, IS_EARLIER_MAIL
    return source, syntax, ""


def _identity(path: Path) -> tuple[int, int] | str:
    """The same for a file under any name. Some file systems number no files."""
    with suppress(OSError):
        if (status := path.stat()).st_ino:
            return status.st_dev, status.st_ino
    return os.path.realpath(path)


def _mailbox_of(candidate: Candidate) -> str | None:
    if candidate.message and candidate.message.start:
        return str(candidate.path)
    if candidate.message and candidate.path.parent.name in ("cur", "new"):
        return str(candidate.path.parent.parent)
    return None


def _words_in(samples: Iterable[Sample]) -> int:
    return sum(sample.words for sample in samples)


def _new_words(sample: Sample, seen: set[int]) -> int:
    fresh = {hash(s.text): s.words for s in sample.document.sentences if hash(s.text) not in seen}
    seen.update(fresh)
    return sum(fresh.values())


def _shared_out(samples: list[Sample], words: int) -> list[Sample]:
    """Cuts the longest texts down to one length, at which all together fit."""
    for shorter, sample in enumerate(sorted(samples, key=lambda sample: sample.words)):
        share = words // (len(samples) - shorter)
        if sample.words > share:
            return [sample.cut_to(share) for sample in samples]
        words -= sample.words
    return samples
