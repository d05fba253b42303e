"""The draft as stretches of text, each with how much it gives away."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from anon_lsp.analysis.results import Finding
from anon_lsp.text.spans import Span

# Shares of the draft's words. Nearly every word leans one way, and a page all marked would say nothing.
STRONG, MILD, HIDING = 0.04, 0.12, 0.05


class Stretch(NamedTuple):
    text: str
    mark: str  # "leak", "detail", "strong", "mild", "hiding" or ""
    tip: str


def stretches(
    source: str, word_indices: Sequence[tuple[Span, float]], findings: Sequence[Finding]
) -> Iterator[Stretch]:
    """Their texts make up the whole source."""
    looks = [("", "")] * len(source)
    ranked = sorted(index for _, index in word_indices)
    for span, index in word_indices:
        looks[span.start : span.end] = [(_mark(index, ranked), "")] * (span.end - span.start)
    for finding in reversed(findings):  # the strongest is painted last
        fix = f" Fix: {finding.fixes[0].title}" if finding.fixes else ""
        look = (finding.kind if finding.kind in ("leak", "detail") else "strong", finding.message + fix)
        looks[finding.span.start : finding.span.end] = [look] * (finding.span.end - finding.span.start)
    start = 0
    for (mark, tip), run in groupby(looks):
        end = start + sum(1 for _ in run)
        yield Stretch(source[start:end], mark, tip)
        start = end


def _mark(index: float, ranked: Sequence[float]) -> str:
    share_below = bisect_left(ranked, index) / len(ranked)
    if index < 0 and share_below < MILD:
        return "strong" if share_below < STRONG else "mild"
    return "hiding" if index > 0 and share_below >= 1 - HIDING else ""
