"""The verdict on a draft's style, before any finding."""

from collections.abc import Sequence
from dataclasses import replace

from anon_lsp.analysis import verdicts
from anon_lsp.analysis.passages import Passage, asides, most_revealing, published_lines
from anon_lsp.analysis.results import Finding, Report, Verdict
from anon_lsp.analysis.series import Post, with_earlier
from anon_lsp.analysis.standpoint import Standpoint
from anon_lsp.attribution.limits import MIN_DRAFT_WORDS, MIN_SAMPLE_WORDS
from anon_lsp.attribution.verdict.opinion import Opinion
from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.features.pieces import count_piece, cut_evenly
from anon_lsp.objective.gauge import Gauge
from anon_lsp.rewriting.sources.typography import Tell, rare_habits
from anon_lsp.samples.inputs import is_included
from anon_lsp.samples.parts import Part
from anon_lsp.text.casing import in_sentence_case
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.language import is_english
from anon_lsp.text.parser import Parser, Progress
from anon_lsp.text.tokens import Sentence

# A passage counts from this far along the way from chance to certainty. Strangers' words often lie a little above
# chance, and a draft must not fail for quoting them. `bench.reading CORPORA published` measures both sides.
PASSAGE_COUNTS_FROM = 0.3
# A draft with more of its words in recased sentences is also judged in ordinary case.
RECASED_SHARE = 0.1
# Of the people whom the writer named, this share must be likelier authors than they are.
LEAST_PLACE = 0.5


def are_english(documents: Sequence[Document]) -> bool:
    return is_english(" ".join(sentence.text for document in documents for sentence in document.sentences))


def _in_ordinary_case(own: Sequence[Sentence], parser: Parser, progress: Progress) -> list[Sentence] | None:
    texts = [in_sentence_case(sentence.text) for sentence in own]
    recased = sum(sentence.words for sentence, text in zip(own, texts, strict=True) if text != sentence.text)
    return parser.parse(texts, progress) if recased > RECASED_SHARE * sum(s.words for s in own) else None


def _counts(passage: Opinion, own: Opinion | None) -> bool:
    """Other people's words can raise a risk, but never lower it or stand in for too few of the writer's own."""
    if own is None:
        return passage.risk >= verdicts.exposed_from(passage.chance)
    return passage.risk > max(own.risk, passage.chance + PASSAGE_COUNTS_FROM * (1 - passage.chance))


def _with_passage(report: Report, passage: Passage) -> Report:
    first, is_editable = passage.lines[0], all(line.editable for line in passage.lines)
    cause = f"The risk comes from the text in {passage.place}."
    advice = "Rewrite that text first." if is_editable else verdicts.NOT_EDITED
    findings = []
    if isinstance(first.where, Document) and not is_editable:
        span = first.span._replace(end=min(first.span.end, first.span.start + 200))
        findings.append(Finding("style", span, first.where.source[span.start : span.end], -1.0, f"{cause} {advice}"))
    return replace(report, reason=f"{report.reason} {cause}", findings=tuple(findings), notes=(*report.notes, advice))


def _own_opinion(
    panel: Panel, own: Sequence[Sentence], parser: Parser, held: list[Sentence], progress: Progress
) -> tuple[Opinion, list[str]]:
    opinion = verdicts.opinion_of(panel, own, progress)
    if not (ordinary := _in_ordinary_case(own, parser, progress)):
        return opinion, []
    held += ordinary
    recased = verdicts.opinion_of(panel, ordinary, progress)
    return verdicts.graver(opinion, recased), [verdicts.RECASED] * (recased.risk > opinion.risk)


def _is_a_suspect(standpoint: Standpoint, own: Sequence[Sentence]) -> bool:
    """As `attribute` would find, given the writer and their others."""
    if not (standpoint.profile and standpoint.profile.others_sorted and standpoint.others):
        return False
    from anon_lsp.attribution.tools.attribute import Attribution

    candidates = {str(number): known for number, known in enumerate([standpoint.pieces, *standpoint.others.values()])}
    pieces = [count_piece(own[cut], thinned=False) for cut in cut_evenly(own)]
    (scores,) = Attribution(candidates).scores([pieces])
    return bool((scores > scores[0]).mean() < LEAST_PLACE)


def judge(
    documents: Sequence[Document],
    parts: Sequence[Part],
    standpoint: Standpoint,
    gauge: Gauge,
    tells: Sequence[Tell],
    posts: Sequence[Post],
    parser: Parser,
    progress: Progress,
) -> Report:
    """The files that a draft includes count as its own prose. All other published text can only raise the risk."""
    words = gauge.tally.words
    included = [(read_document(p.value, p.syntax, parser, False, progress), p.place) for p in parts if is_included(p)]
    placed = [*((document, "") for document in documents), *included]
    own = [sentence for document, _ in placed for sentence in document.sentences]
    own_words = sum(sentence.words for sentence in own)
    if not are_english([document for document, _ in placed]):
        return Report(Verdict.NOT_ENGLISH, verdicts.NOT_ENGLISH, words)
    has_samples = standpoint.writer and not (standpoint.left_out and standpoint.words < MIN_SAMPLE_WORDS)
    if own_words and not has_samples:
        reason = verdicts.ONLY_THE_DRAFT if standpoint.left_out else verdicts.NO_PROFILE
        return Report(Verdict.NO_PROFILE, reason, words)
    score = gauge.score if words else None
    notes = [verdicts.LEFT_OUT] * bool(standpoint.left_out)
    held = documents[0].held if documents else []
    held[:] = own if included else []
    opinion = passage = None
    if own_words >= MIN_DRAFT_WORDS:
        opinion, on_case = _own_opinion(standpoint.panel, own, parser, held, progress)
        notes += on_case
    if has_samples and (series := with_earlier(own, posts)) and series[0].words >= MIN_DRAFT_WORDS:
        together = standpoint.panel.judge(series[0])
        notes.append(verdicts.with_series(series[1], opinion is None or together.risk > opinion.risk))
        opinion = verdicts.graver(opinion, together) if opinion else together
    # No passage can make an exposed draft's verdict worse.
    if has_samples and not (opinion and opinion.risk >= verdicts.exposed_from(opinion.chance)):
        lines = published_lines(placed, [part for part in parts if part.kind == "published" and not is_included(part)])
        if own_words + sum(line.words for line in lines) >= MIN_DRAFT_WORDS:
            passage = most_revealing(standpoint.panel, own, lines, list(asides(placed)), parser, held, progress)
        if passage and _counts(passage.opinion, opinion):
            opinion = replace(passage.opinion, section=None)
        else:
            passage = None
    if not opinion:
        reason = verdicts.too_short(own_words, MIN_DRAFT_WORDS)
        return Report(Verdict.TOO_SHORT, reason, words, score, notes=tuple(notes))
    verdict, reason = verdicts.decide(opinion.risk, opinion.chance, opinion.agree, rare_habits(tells))
    if verdict is Verdict.BLENDS_IN and _is_a_suspect(standpoint, own):
        verdict, reason = Verdict.BORDERLINE, verdicts.STILL_A_SUSPECT
    notes += verdicts.notes_on(opinion, own_words)
    report = Report(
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
    return _with_passage(report, passage) if passage else report
