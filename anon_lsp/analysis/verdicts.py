"""From the analysts' opinion to one verdict and its reason."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from anon_lsp.analysis.odds import moved
from anon_lsp.analysis.results import Verdict
from anon_lsp.attribution.limits import SHORT_WORDS
from anon_lsp.attribution.verdict.opinion import Opinion
from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.features.pieces import count_piece, cut_evenly
from anon_lsp.text.document import Document
from anon_lsp.text.parser import Progress, in_steps
from anon_lsp.text.phrasing import counted
from anon_lsp.text.tokens import Sentence

SECTION_WORDS = 1000
NO_PROFILE = "There is no profile to compare it with. Make one from your earlier writing: anon-lsp learn FOLDER"
NOT_ENGLISH = "Too much of it is not English prose, the only kind that can be judged. Check the English part alone."
ONLY_THE_DRAFT = "Your profile holds little but this very draft. Learn again from other writing of yours."
LEFT_OUT = (
    "A version of this draft is among your samples, and was left out of the comparison. "
    "If that version is known to be yours, no change of style will hide you."
)
RECASED = "Capitals and lower case hide nothing from an analyst, so it was also scored in ordinary case."
NOT_EDITED = (
    "That passage is sent with the draft, but no fix changes it. If the words are yours, rewrite them or leave them "
    "out. If they are somebody else's, they happen to resemble yours: quote less of them."
)
CROWD_FITS_BADLY = (
    "The people you are compared with write other kinds of text, so the risk is rough, and allows for that. "
    "For a truer one, add to your profile some writing of this kind by other people, such as your colleagues."
)
UNLIKE_SAMPLES = (
    "This is another kind of text than your samples, which can hide a likeness that an analyst would still find. "
    "So the risk is rough, and allows for that. For a truer one, add to your profile some writing of this kind, "
    "by you and by other people."
)
STILL_A_SUSPECT = (
    "The risk is at chance, but of the people you named, you are still among the likeliest authors. "
    "Rework one or two of the most revealing sentences."
)
# How far the risk's log-odds move with the score. `bench.fixing CORPORA effects` measures it.
LOG_ODDS_PER_SCORE = 12.7


def second_opinion(panel: Panel, documents: Sequence[Document], progress: Progress) -> Opinion:
    return opinion_of(panel, [sentence for document in documents for sentence in document.sentences], progress)


def opinion_of(panel: Panel, sentences: Sequence[Sentence], progress: Progress) -> Opinion:
    """An analyst can pick an excerpt, so a long text is judged by its sections too."""
    cuts = in_steps(cut_evenly(sentences, SECTION_WORDS), 1, progress)
    return panel.judge_sections(count_piece(sentences[cut], thinned=False) for cut in cuts)


def notes_on(opinion: Opinion, words: int) -> list[str]:
    notes = [] if opinion.crowd_fits else [CROWD_FITS_BADLY if opinion.like_samples else UNLIKE_SAMPLES]
    if words < SHORT_WORDS:
        notes.append("So few words tell little either way: mind the range. Several short messages add up.")
    if opinion.section is not None:
        where = (
            f"words {opinion.section * SECTION_WORDS + 1:,} to {min((opinion.section + 1) * SECTION_WORDS, words):,}"
        )
        notes.append(f"An analyst can pick an excerpt, so the risk is that of the most revealing: roughly {where}.")
    return notes


def with_series(posts: int, sets_risk: bool) -> str:
    earlier = counted(posts, "earlier post")
    if sets_risk:
        return f"The risk is that of this draft read together with {earlier}, which no edit here can take back."
    return f"It was also read together with {earlier}, which did not raise the risk."


def graver(one: Opinion, other: Opinion) -> Opinion:
    return replace(max(one, other, key=lambda opinion: opinion.risk), agree=one.agree and other.agree)


def exposed_from(chance: float) -> float:
    return (1 + chance) / 2


def estimated_risk(risk: float, score_change: float) -> float:
    """The pretrained model's estimate of where a change moves a risk that the analysts gave."""
    return moved(risk, LOG_ODDS_PER_SCORE * score_change)


def too_short(words: int, needed: int) -> str:
    if not words:
        return "It holds no prose of your own to judge."
    return (
        f"It has {counted(words, 'word')} of your own prose, and a verdict needs {needed:,}. "
        "Deal with the findings all the same: a short text can still give you away."
    )


def decide(risk: float, chance: float, agree: bool | None, tells: Collection[str] = ()) -> tuple[Verdict, str]:
    """`agree` is None until the analysts have seen the present text."""
    if risk >= exposed_from(chance):
        return Verdict.EXPOSED, (
            "An analyst who holds your earlier writing would probably pick you out. "
            "Make any small edits that are left, and rework the most revealing sentences."
        )
    if risk > chance:
        return Verdict.BORDERLINE, (
            "An analyst would still pick you more often than by chance. "
            "Make any small edits that are left, and rework the most revealing sentences."
        )
    if agree is None:
        return Verdict.BORDERLINE, "The risk seems to be at chance. Pause a moment, for the full check."
    if not agree:
        return Verdict.BORDERLINE, (
            "The risk is at chance, but one way of comparing styles still points at you. "
            "Rework one or two of the most revealing sentences."
        )
    if tells:
        return Verdict.BORDERLINE, (
            f"The wording is at chance, but your typing shows: {', '.join(sorted(tells))}. Even out those marks."
        )
    return Verdict.BLENDS_IN, "By style alone, an analyst would pick you no more often than by chance."
