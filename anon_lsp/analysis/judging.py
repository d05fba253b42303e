"""The verdict on a draft's style, before any finding."""

from collections.abc import Sequence

from anon_lsp.analysis import verdicts
from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.analysis.standpoint import Standpoint
from anon_lsp.attribution.limits import MIN_DRAFT_WORDS, MIN_SAMPLE_WORDS
from anon_lsp.objective.gauge import Gauge
from anon_lsp.rewriting.sources.typography import Tell, rare_habits
from anon_lsp.samples.parts import Part
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.language import is_english
from anon_lsp.text.parser import Parser, Progress

# A draft with more quotation than this is also scored with it, in case the quoted words are the writer's.
QUOTED_SHARE = 0.25


def are_english(documents: Sequence[Document]) -> bool:
    return is_english(" ".join(sentence.text for document in documents for sentence in document.sentences))


def judge(
    documents: Sequence[Document],
    parts: Sequence[Part],
    standpoint: Standpoint,
    gauge: Gauge,
    tells: Sequence[Tell],
    parser: Parser,
    progress: Progress,
) -> Report:
    words = gauge.tally.words
    if not are_english(documents):
        return Report(Verdict.NOT_ENGLISH, verdicts.NOT_ENGLISH, words)
    if words and (not standpoint.writer or (standpoint.left_out and standpoint.words < MIN_SAMPLE_WORDS)):
        reason = verdicts.ONLY_THE_DRAFT if standpoint.left_out else verdicts.NO_PROFILE
        return Report(Verdict.NO_PROFILE, reason, words)
    score = gauge.score if words else None
    notes = [verdicts.LEFT_OUT] * bool(standpoint.left_out)
    opinion = verdicts.second_opinion(standpoint.panel, documents, progress) if words >= MIN_DRAFT_WORDS else None
    quoted = sum(document.quoted_words for document in documents)
    if standpoint.writer and quoted > QUOTED_SHARE * (quoted + words) and quoted + words >= MIN_DRAFT_WORDS:
        as_own = [read_document(d.source, d.syntax, parser, True, progress) for d in documents]
        with_quotations = verdicts.second_opinion(standpoint.panel, as_own, progress)
        opinion = verdicts.graver(opinion, with_quotations)
        notes.append(verdicts.SCORED_BOTH_WAYS)
    if not opinion:
        return Report(Verdict.TOO_SHORT, verdicts.too_short(words, MIN_DRAFT_WORDS), words, score, notes=tuple(notes))
    verdict, reason = verdicts.decide(opinion.risk, opinion.chance, opinion.agree, rare_habits(tells))
    notes += verdicts.notes_on(opinion, words)
    return Report(
        verdict,
        reason,
        words,
        score,
        opinion.risk,
        opinion.risk_range,
        opinion.chance,
        analysts=opinion.views,
        notes=tuple(notes),
    )
