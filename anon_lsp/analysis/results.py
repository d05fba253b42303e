"""What an analysis says. Plain frozen data in code points of the source; every view renders these."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from anon_lsp.analysis.odds import log_odds, moved
from anon_lsp.attribution.verdict.opinion import AnalystView
from anon_lsp.review.details.detail import About
from anon_lsp.text.phrasing import amount, interval
from anon_lsp.text.spans import Edit, Span


class Verdict(StrEnum):
    BLENDS_IN = "blends-in"
    BORDERLINE = "borderline"
    EXPOSED = "exposed"
    TOO_SHORT = "too-short"
    NOT_ENGLISH = "not-english"
    NO_PROFILE = "no-profile"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Fix:
    title: str  # the change alone; views add its effect
    safe: bool
    risk: float | None  # estimated, with this fix alone applied
    edits: tuple[Edit, ...]
    family: str = ""  # its sort of change, which `Wishes` can ask for everywhere
    id: str = ""  # leads to the rule, or the line of data, that proposed it


@dataclass(frozen=True)
class Rewrite:
    """Other ways to put a sentence, or two that they join. They are only ever offered."""

    span: Span
    options: tuple[Fix, ...]


@dataclass(frozen=True)
class Finding:
    kind: Literal["style", "typography", "leak", "detail"]
    span: Span
    text: str
    index: float  # from -1, the most revealing, to 0
    message: str
    habit: str = ""  # the name of one of `Report.habits`, where one explains it; else its sort
    fixes: tuple[Fix, ...] = ()
    about: About | None = None  # for a detail, and a leak that comes of what the text says


def urgency(finding: Finding) -> int:
    """Leaks, details, words that only the writer uses, and then style."""
    if finding.kind == "detail":
        return 2 if finding.about == "wording" else 1
    return 0 if finding.kind == "leak" else 3


@dataclass(frozen=True)
class Habit:
    """One nameable habit. Counts are scaled to the draft's length."""

    name: str
    present: float
    target: float
    you: float | None  # None with no profile
    crowd: tuple[float, float]
    you_range: tuple[float, float] | None = None
    clusters: tuple[tuple[float, float, float], ...] = ()  # the crowd's: low, centre, high
    unit: str = ""  # empty for a count, else as in "words per sentence"
    times_the_crowd: float | None = None  # the writer's usual value over the crowd's mean

    @property
    def figures(self) -> str:
        """As in "9 here. You usually have 7, the crowd 0–2. Target: 1."."""
        here = f"{amount(self.present)} {self.unit}".rstrip()
        usual = "The crowd has" if self.you is None else f"You usually have {amount(self.you)}, the crowd"
        return f"{here} here. {usual} {interval(*map(amount, self.crowd))}. Target: {amount(self.target)}."


@dataclass(frozen=True)
class SentenceAdvice:
    """A revealing sentence, with prompts for rewriting it by hand."""

    span: Span
    text: str
    index: float
    advice: str  # the habit to break, as a sentence
    remove: tuple[str, ...]
    add: tuple[str, ...]
    shuffled: str
    shuffled_without: str  # less the words to remove


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    reason: str
    words: int = 0
    score: float | None = None
    risk: float | None = None
    risk_range: tuple[float, float] | None = None
    chance: float = 0.1
    findings: tuple[Finding, ...] = ()  # by `urgency`, then the strongest first
    habits: tuple[Habit, ...] = ()  # the most revealing first
    sentences: tuple[SentenceAdvice, ...] = ()  # the most revealing first
    words_to_remove: tuple[str, ...] = ()
    words_to_add: tuple[str, ...] = ()
    analysts: tuple[AnalystView, ...] = ()  # empty until the second opinion has run on this text
    notes: tuple[str, ...] = ()  # what the writer should know about this result
    portrait: tuple[str, ...] = ()  # what the text tells a reader of its writer, meant or not: "a woman", "aged 52"
    series_details: int = 0  # of a series, whose findings stay with its drafts

    @property
    def leaks(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "leak"]

    @property
    def details(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "detail"]

    @property
    def unread(self) -> int:
        """How many details the writer has neither blurred nor marked as meant."""
        return len(self.details) + self.series_details

    @property
    def has_leaks(self) -> bool:
        return bool(self.leaks)

    def risk_after(self, fixes: Iterable[Fix]) -> float | None:
        """Each fix moves the log-odds as far as it would alone."""
        singly = [fix.risk for fix in fixes if fix.risk is not None]
        if self.risk is None or not singly:
            return None
        return moved(self.risk, sum(log_odds(risk) - log_odds(self.risk) for risk in singly))


@dataclass(frozen=True)
class Forecast:
    """What all the safe fixes together would do to a draft."""

    edits: tuple[Edit, ...]
    after: Report  # from a full check of the fixed text
    fixes: tuple[Fix, ...] = ()  # the plan, change by change


@dataclass(frozen=True)
class Picture:
    """What the HTML page draws beyond a Report."""

    word_indices: tuple[tuple[Span, float], ...]  # every word; -1 gives the writer away, +1 hides them
    # Each member's share of the suspicion, the largest first. The writer is "You"; the crowd has no names.
    lineup: tuple[tuple[str, float], ...]
    draft_point: tuple[float, float]  # these three on the first two principal components
    writer_points: tuple[tuple[float, float], ...]
    crowd_points: tuple[tuple[float, float], ...]
