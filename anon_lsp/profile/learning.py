"""Builds a profile from a writer's files, and gives an account of what was read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from anon_lsp.attribution.limits import MIN_SAMPLE_WORDS
from anon_lsp.attribution.tools.voices import second_voice
from anon_lsp.errors import UserError
from anon_lsp.features.phrases import phrase_hashes
from anon_lsp.features.pieces import PIECE_WORDS
from anon_lsp.features.typography import count_typography
from anon_lsp.profile.counting import added, stage, stored_pieces
from anon_lsp.profile.others import learn_others
from anon_lsp.profile.profile import Profile
from anon_lsp.samples.drafts import DraftFile
from anon_lsp.samples.folders import others_folder
from anon_lsp.samples.gathering import Gathered, Gatherer
from anon_lsp.samples.sample import Skipped, parse_all, skipped_lines
from anon_lsp.samples.senders import WhichSenderError, bare_address, personal_names
from anon_lsp.samples.survey import survey_own
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.text.phrasing import counted

MAX_WORDS = 60_000


@dataclass(frozen=True)
class Learned:
    profile: Profile
    read: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    # What puts the verdict in doubt, and so is worth showing even where the summary is not.
    warnings: tuple[str, ...] = ()

    def summary(self) -> list[str]:
        return [*self.read, *skipped_lines(self.skipped), *self.warnings]


def learn(
    paths: Sequence[Path],
    *,
    others: Path | None = None,
    settings: Settings,
    parser: Parser,
    exclude: Sequence[Path | DraftFile] = (),
    progress: Progress = no_progress,
) -> Learned:
    """`exclude` holds the drafts to be judged: they, and copies of them, are left out."""
    others = others and others_folder(others)
    own_progress = stage(progress, 0, 0.3 if others else 1)
    survey, me = survey_own(paths, settings.me, stage(own_progress, 0, 0.1))
    if others:  # the others' folder may lie inside the writer's
        survey.leave_out(others, unless_under=paths)
    gathered = Gatherer(exclude, settings.quotes_are_mine).gather(survey, MAX_WORDS, stage(own_progress, 0.1, 0.2))
    if survey.unwanted_messages:
        gathered.skipped.append(Skipped(counted(survey.unwanted_messages, "message"), "somebody else sent it"))
    if gathered.words < MIN_SAMPLE_WORDS:
        if survey.unwanted_messages and not survey.wanted_messages:
            raise WhichSenderError(f"No message comes from {' or '.join(sorted(me))}.", survey.senders)
        raise UserError(_too_little(gathered, paths))

    documents = parse_all(gathered.samples, parser, stage(own_progress, 0.2, 1))
    typed = [d for d, sample in zip(documents, gathered.samples, strict=True) if sample.shows_typography]
    profile = Profile(
        pieces=stored_pieces(document.sentences for document in documents),
        typography=added(map(count_typography, typed)),
        names=personal_names(sender for sender in survey.senders if bare_address(sender.address) in me),
        withheld=tuple(frozenset(key for s in copy for key in phrase_hashes(s)) for copy in gathered.withheld),
    )
    del documents, typed
    read, warnings = _account(gathered, profile), _voices(gathered, profile)
    if others:
        crowd = learn_others(
            others,
            settings=replace(settings, me=me),
            parser=parser,
            writer=profile.pieces,
            writer_files=[candidate.path for candidate in survey.files],
            exclude=exclude,
            progress=stage(progress, 0.3, 1),
        )
        profile = crowd.added_to(profile)
        read.append(crowd.summary())
        gathered.skipped += crowd.skipped
    progress(1, 1)
    return Learned(profile, tuple(read), tuple(gathered.skipped), warnings)


def _too_little(gathered: Gathered, paths: Sequence[Path]) -> str:
    where = paths[0] if len(paths) == 1 else "these files"
    problem = (
        f"Found {counted(gathered.words, 'word')} of writing in {where}; at least {MIN_SAMPLE_WORDS:,} are needed. "
        "Add more of your earlier writing."
    )
    return "\n".join([problem, *_repeats(gathered), *skipped_lines(gathered.skipped)])


def _repeats(gathered: Gathered) -> list[str]:
    words = gathered.repeated_words
    return [f"Left out {counted(words, 'word')} of boilerplate and repeated passages."] if words else []


def _voices(gathered: Gathered, profile: Profile) -> tuple[str, ...]:
    apart = [gathered.samples[number] for number in second_voice(profile.pieces)]
    if not apart:
        return ()
    # A piece of short texts goes by the first of them.
    names = (s.name + " (and short texts after it)" * (s.words < PIECE_WORDS / 2) for s in apart)
    return (
        "These samples read unlike the rest. If somebody else wrote them, remove them and learn again:",
        *(f"  {name}" for name in dict.fromkeys(names)),
    )


def _account(gathered: Gathered, profile: Profile) -> list[str]:
    senders = [sample.sender for sample in gathered.samples if sample.sender is not None]
    files = len(gathered.samples) - len(senders)
    sources = [counted(files, "file")] if files else []
    if senders:
        sources.append(f"{counted(len(senders), 'message')} from {', '.join(sorted(set(senders)))}")
    lines = [f"Read {counted(profile.words, 'word')} in {' and '.join(sources)}.", *_repeats(gathered)]
    if gathered.sampled:
        lines.append(f"That is an even sample of what there is: a profile holds about {MAX_WORDS:,} words.")
    if profile.names:
        lines.append(f"A draft that names {' or '.join(sorted(profile.names))} will be flagged.")
    return lines
