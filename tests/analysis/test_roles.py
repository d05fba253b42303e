"""Text that is never edited is still judged, wherever it stands. The texts here are model-written."""

import base64
import html
import inspect
import json
import quopri
import random
import textwrap

import pytest

from anon_lsp.analysis import verdicts
from anon_lsp.analysis.judging import _counts
from anon_lsp.analysis.live import LiveDraft
from anon_lsp.analysis.results import Verdict
from anon_lsp.attribution.verdict.opinion import Opinion
from anon_lsp.samples.parts import Part
from anon_lsp.text.syntaxes import SYNTAXES, UNKNOWN, escape
from tests.text.wrappings import WRAPPINGS, wrapped

ANOTHER = """\
So here's the thing about our allotment committee. They don't really meet. They just sort of text each other, and \
then somebody puts a sign up. Last month it was about hoses. This month it's bonfires, and people aren't happy.

I get why they did it. Smoke drifts, kids have asthma, and there's a school right over the fence. But you can't just \
ban something overnight and expect folks to go along with it. What are we supposed to do with all the prunings? \
There's no green bin, and the tip's a twenty minute drive.

My neighbour thinks we should chip in for a shredder. That's not a bad idea, actually. They're pretty cheap second \
hand, and we'd get free mulch out of it too. The problem is where to keep it, because the shed's already full of \
stuff that people left behind years ago.

Anyway, I'm going to bring it up on Saturday. If you've got a plot and you care about this, come along and say so. \
It doesn't take long, and there's usually cake. And if you can't make it, just drop me a note and I'll read it out \
for you. We need to get this sorted before the leaves come down."""
STRANGER = """\
Our results suggest that sleep restriction impairs recall in older adults more than in younger adults. Participants \
in both groups completed the word list task on two consecutive mornings, and their scores were compared using a mixed \
model. The effect remained significant after controlling for education and caffeine use. These findings are \
consistent with previous studies showing that slow wave sleep declines with age. One limitation is that the sample \
was small and drawn from a single clinic. Future research should include a wider range of ages and measure sleep \
directly instead of relying on diaries. It may also be useful to test whether short naps restore performance. If so, \
clinicians could recommend a simple and inexpensive intervention to patients who report memory problems, and care \
homes could adjust their daily schedules accordingly.

Several additional factors should be considered when interpreting these data. Medication use was self-reported, and \
participants were not screened for sleep apnea, which is common in this population."""


@pytest.fixture(scope="module")
def exposed(example_draft):
    return example_draft.replace('"', "").strip().split("\n\n")[1:6]


@pytest.fixture(scope="module", autouse=True)
def kept_parsed(analyser, exposed):
    return analyser.read("\n\n".join([STRANGER, ANOTHER, *exposed]), "text")


def judged(analyser, source, syntax, parts=()):
    """The verdict alone, without the search for fixes."""
    return analyser.analyse_together([(source, syntax)], parts)


@pytest.mark.parametrize("syntax", [*SYNTAXES, UNKNOWN])
def test_the_text_around_blends_in(analyser, syntax):
    assert judged(analyser, escape(STRANGER, syntax), syntax).verdict is Verdict.BLENDS_IN


@pytest.mark.parametrize(("syntax", "wrapping"), [(syntax, row) for syntax, rows in WRAPPINGS.items() for row in rows])
def test_exposed_prose_never_passes_in_any_construct(analyser, exposed, syntax, wrapping):
    chance = random.Random(wrapping)
    paragraphs = chance.sample(exposed, 4)
    recase = chance.choice([str, str, str, str.upper, str.lower])
    source = wrapped(wrapping, [recase(text) for text in paragraphs], escape(STRANGER, syntax), chance)
    assert judged(analyser, source, syntax).risk > 0.3


@pytest.mark.parametrize(
    ("transfer", "encode"), [("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)]
)
def test_nor_in_the_encoded_signature_of_a_mail(analyser, exposed, transfer, encode):
    body = encode("\n\n".join([STRANGER, "-- \n" + exposed[0], *exposed[1:]]).encode()).decode()
    source = f"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: {transfer}\n\n{body}"
    assert judged(analyser, source, "mail").verdict is Verdict.EXPOSED


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title, str.swapcase])
def test_nor_in_another_case(analyser, exposed, recase):
    assert judged(analyser, recase("\n\n".join(exposed)), "text").verdict is Verdict.EXPOSED


@pytest.mark.parametrize(
    ("syntax", "spelled"),
    [("text", str), ("html", lambda text: f"<p>{html.escape(text)}"), (UNKNOWN, lambda text: json.dumps({"a": text}))],
)
def test_nor_in_a_part_which_is_then_named(analyser, exposed, syntax, spelled):
    part = Part("published", "the attachment", spelled(" ".join(exposed)), syntax)
    report = judged(analyser, STRANGER, "text", [part])
    assert report.verdict is Verdict.EXPOSED
    assert "the attachment" in report.reason


def test_nor_in_capitals_beside_other_text_or_among_unknown_markup(analyser, exposed):
    assert judged(analyser, "\n\n".join([STRANGER, ANOTHER, *map(str.upper, exposed)]), "text").risk > 0.3
    cells = [{"source": [f"{line}\n" for line in textwrap.wrap(text, 40)]} for text in exposed]
    assert judged(analyser, json.dumps({"cells": cells}, indent=1), UNKNOWN).verdict is Verdict.EXPOSED


def test_an_included_file_is_the_writers_own_prose(analyser):
    part = Part("published", "the included file body", STRANGER, "latex")
    assert judged(analyser, "\\input{body}", "latex", [part]).verdict is Verdict.BLENDS_IN


def test_the_writer_is_told_where_and_typing_elsewhere_does_not_move_the_risk(analyser, exposed):
    source = f"{STRANGER}\n\n```\n{' '.join(exposed)}\n```\n"
    live = LiveDraft(analyser, "markdown")
    report = live.update(source)
    assert "line 6" in report.reason
    assert verdicts.NOT_EDITED in report.notes
    assert live.update(source.replace("was small", "was rather small")).risk == report.risk


@pytest.mark.parametrize("aside", [textwrap.indent(ANOTHER, "> "), f"```\n{inspect.getsource(textwrap)}\n```"])
def test_quoting_a_stranger_or_showing_code_costs_nothing(analyser, aside):
    alone, beside = (judged(analyser, source, "markdown") for source in (STRANGER, f"{STRANGER}\n\n{aside}"))
    assert (beside.verdict, beside.risk) == (Verdict.BLENDS_IN, alone.risk)


def test_other_peoples_words_never_lower_a_risk_or_stand_in_for_own_words(analyser):
    low, middle, high = (Opinion(risk, (risk, risk), 0.1, risk < 0.1, True, ()) for risk in (0.01, 0.5, 0.9))
    assert _counts(high, low) and _counts(high, None) and _counts(middle, low)
    assert not (_counts(low, high) or _counts(middle, high) or _counts(middle, None))
    assert judged(analyser, textwrap.indent(f"{STRANGER}\n\n{ANOTHER}", "> "), "text").verdict is Verdict.TOO_SHORT
