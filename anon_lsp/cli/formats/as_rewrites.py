"""What `rewrite` prints."""

from collections.abc import Callable, Iterable, Sequence

from anon_lsp.analysis.results import Fix, Report, Rewrite
from anon_lsp.cli.review.screen import Screen
from anon_lsp.session.decisions import Item
from anon_lsp.session.queue import CHECK_THE_SENSE
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Edit, Span, apply_edits


def document(source: str, report: Report, rewrites: Sequence[Rewrite]) -> dict[str, object]:
    def option(span: Span, fix: Fix) -> dict[str, object]:
        text = apply_edits(source[span.start : span.end], [edit.shifted(-span.start) for edit in fix.edits])
        return {"text": text, "risk": None if fix.risk is None else round(fix.risk, 4)}

    sentences = [
        {"start": span.start, "end": span.end, "options": [option(span, fix) for fix in options]}
        for span, options in ((rewrite.span, rewrite.options) for rewrite in rewrites)
    ]
    return {"verdict": report.verdict, "risk": report.risk and round(report.risk, 4), "sentences": sentences}


def show(name: str, source: str, report: Report, rewrites: Iterable[Rewrite], check: Callable[[str], Report]) -> None:
    """Each as it comes."""
    screen, edits, count = Screen(), list[Edit](), 0
    screen.standing(report)
    screen.say(f"Each sentence takes a few seconds. New words are in [brackets]. {CHECK_THE_SENSE}", "dim")
    for count, rewrite in enumerate(rewrites, 1):  # noqa: B007
        screen.item(name, source, Item("rewrite", rewrite.span, rewrite.span, "", rewrite.options), 0)
        edits += rewrite.options[0].edits
    screen.say()
    if not count:
        return screen.say("There is no rewrite to offer. `anon-lsp review` goes through what else can be done.")
    screen.say(f"With the first option for each of {counted(count, 'sentence')}:")
    screen.standing(check(apply_edits(source, edits)), report)
    screen.say("Nothing was changed. `anon-lsp review` lets you take or refuse each.")
