import re

import pyromark
from lsprotocol import types

from anon_lsp.analysis.results import Finding, Habit, Report, SentenceAdvice, Verdict
from anon_lsp.lsp.draft import Result
from anon_lsp.lsp.hovers import hover
from anon_lsp.lsp.snapshot import Counting, Snapshot
from anon_lsp.text.spans import Span

SNAPSHOT = Snapshot.of("One thing; another. And more.", 0, Counting())
SEMICOLON = Finding("style", Span(9, 10), ";", -0.8, "You use these a lot.", "semicolons")
HABIT = Habit("semicolons", present=10, target=1, you=7, crowd=(0, 2))


def shown(column, markdown=False, now=SNAPSHOT, findings=(SEMICOLON,), sentences=(), with_aids=False):
    report = Report(Verdict.EXPOSED, "Why.", risk=0.55, findings=findings, habits=(HABIT,), sentences=sentences)
    return hover(Result(SNAPSHOT, report, True), now, types.Position(0, column), markdown, with_aids)


def test_a_habit_is_set_between_the_writer_and_the_crowd():
    assert shown(9).contents.value.split("\n\n") == [
        "Semicolons: 10 here. You usually have 7, the crowd 0–2. Target: 1.",
        "this draft  ████████████████████ 10\nyou usually ██████████████ 7\nthe crowd   ░░░░ 0–2\ntarget      ██ 1",
        "You use these a lot.",
        "the crowd ├──────────●──────────┤ you   ● this draft, risk 55%",
    ]


def test_there_is_no_hover_on_an_innocent_word_but_the_first_place_gives_the_verdict():
    assert shown(5) is None
    assert "risk 55%, chance 10%. Why." in shown(0).contents.value


def test_an_earlier_report_still_answers_for_what_has_only_moved():
    moved = Snapshot.of(f"Well. {SNAPSHOT.text}", 1, Counting())
    assert shown(15, now=moved).range == types.Range(types.Position(0, 15), types.Position(0, 16))
    assert shown(9, now=moved) is None
    assert shown(9, now=Snapshot.of(SNAPSHOT.text.replace(";", ","), 1, Counting())) is None


def test_a_draft_cannot_put_markup_into_a_hover():
    hostile = "# ![x](http://example.org/a.png) <img src=x>\n\n```\n*a* [b](command:c) &lt; www.example.org \x1b"
    advice = SentenceAdvice(Span(0, 19), hostile, -1, hostile, (hostile,), (hostile,), hostile, hostile)
    finding = Finding("style", Span(9, 10), hostile, -1, hostile)
    markdown = shown(9, markdown=True, with_aids=True, findings=(finding,), sentences=(advice,)).contents.value
    page = pyromark.html(markdown)
    assert set(re.findall(r"<(\w+)", page)) == {"p", "strong", "pre", "code"}
    assert page.count("# ![x](http://example.org/a.png) &lt;img src=x&gt; ``` *a* [b](command:c) &amp;lt;") == 6
    assert not re.search(r"http://|www\.|\x1b", markdown)
