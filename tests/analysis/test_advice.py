from dataclasses import replace

import pytest

from anon_lsp.analysis import verdicts
from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.habits import HabitTable
from anon_lsp.analysis.results import Verdict
from anon_lsp.attribution.tools.attribute import Attribution
from anon_lsp.features.pieces import count_piece
from anon_lsp.features.usage import habit_names
from anon_lsp.settings import Settings
from anon_lsp.storage import lexicon_rows
from tests.attribution.writers import pieces_by


def test_every_remedy_is_for_a_habit_that_is_counted(analyser):
    names = habit_names(analyser.space.vocabulary)
    assert [row[0] for row in lexicon_rows("habits-advice.tsv") if not any(n.startswith(row[0]) for n in names)] == []


def test_advice_gives_an_example_and_is_never_undone_by_the_next(analyser, example_draft):
    run_on = example_draft.replace(". ", ", and ")
    chopped = example_draft.replace(", and ", ". ").replace("; ", ". ").replace(", ", ". ")
    advice = [s.advice for text in (run_on, chopped) for s in analyser.analyse(text, "markdown", vet=False).sentences]
    assert advice and all("For example" in line for line in advice)
    assert not (any("cut it" in line for line in advice) and any("join it" in line for line in advice))


def test_no_target_lies_beyond_the_middle_of_the_crowd(analyser, example_draft):
    source = example_draft.replace(" and ", ", and, ").replace(" the ", ", the ")
    (commas,) = HabitTable(analyser.examine(analyser.read(source, "markdown"), vet=False).gauge, ()).named(["commas"])
    assert commas.present > commas.crowd[1] > commas.target > commas.crowd[0]


@pytest.mark.parametrize(
    ("risk", "agree", "tells"),
    [(0.9, False, ()), (0.3, False, ()), (0.05, None, ()), (0.05, False, ()), (0.05, True, ["double hyphens"])],
)
def test_every_verdict_short_of_blending_in_ends_with_a_step(risk, agree, tells):
    verdict, reason = verdicts.decide(risk, 0.1, agree, tells)
    assert verdict is not Verdict.BLENDS_IN
    assert reason.split(". ")[-1].startswith(("Make", "Pause", "Rework", "Even out"))


def test_a_writer_whom_attribute_ranks_first_does_not_blend_in(profile, parser, analyser, example_draft, monkeypatch):
    monkeypatch.setattr(verdicts, "decide", lambda *_: (Verdict.BLENDS_IN, ""))
    draft = count_piece(analyser.read(example_draft, "markdown").sentences, thinned=False)
    strangers = {str(number): tuple(pieces_by(number, 3)) for number in range(2)}
    outcomes = set()
    for others in strangers, strangers | {"twin": (draft, draft)}:
        is_first = Attribution({"me": profile.pieces, **others}).probabilities([[draft]])[0].argmax() == 0
        hidden_among = Analyser(replace(profile, others=others, others_sorted=True), Settings(), parser)
        outcomes.add((is_first, hidden_among.analyse(example_draft, "markdown", vet=False).verdict))
    assert outcomes == {(True, Verdict.BORDERLINE), (False, Verdict.BLENDS_IN)}
