"""Details in whole drafts: where they are sought, what they add up to, and what the views say."""

from dataclasses import replace

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.live import LiveDraft
from anon_lsp.analysis.results import Verdict
from anon_lsp.cli.formats import as_json, as_sarif
from anon_lsp.cli.formats.as_text import Summary
from anon_lsp.features.pieces import cut_pieces
from anon_lsp.lsp.status import headline
from anon_lsp.review.details.finder import DetailFinder
from anon_lsp.samples.parts import Part
from anon_lsp.session.checking import Checked
from anon_lsp.session.gate import passes
from anon_lsp.settings import Settings
from anon_lsp.text.document import read_document
from anon_lsp.text.spans import apply_edits
from anon_lsp.views.page import render_page

TIP = (
    "I am a woman of few words, and I have worked as a dispatcher for eleven years. "
    "On 14 March the manager called the four of us in.\n\n"
    "The fines come to £48,312. I have not told my daughter.\n"
)


def texts(report):
    return [finding.text for finding in report.details]


def blending(report):
    return replace(report, verdict=Verdict.BLENDS_IN, risk=0.06, reason="Nobody picks you.")


@pytest.fixture(scope="module")
def report(analyser):
    return analyser.analyse(TIP, "text")


def test_the_details_add_up_to_a_portrait(report):
    assert report.portrait[:2] == ("a woman", "a dispatcher")
    assert {"has a daughter", "one of 4"} <= set(report.portrait)
    assert "This narrows the search to people who have a daughter." in [d.message for d in report.details]


def test_a_blur_is_offered_but_never_planned(analyser, report):
    blurs = [fix for finding in report.details for fix in finding.fixes]
    assert blurs
    assert not any(fix.safe for fix in blurs)
    fixed = apply_edits(TIP, analyser.plan(TIP, "text"))
    assert all(fact in fixed for fact in ("dispatcher", "March", "daughter", "48,312"))


def test_only_a_sole_detail_fails_a_draft(analyser, report):
    assert passes(blending(report))
    sole = analyser.analyse(f"{TIP}I am the only night nurse on Ward 4.\n", "text")
    assert [(leak.text, leak.about) for leak in sole.leaks] == [("the only night nurse on Ward 4", "work")]
    assert not passes(blending(sole))


def test_a_meant_detail_is_not_reported_but_still_tells(profile, parser, report):
    meant = Analyser(profile, Settings(allowed=frozenset({"My  Daughter"})), parser).analyse(TIP, "text")
    assert set(texts(report)) - set(texts(meant)) == {"my daughter"}
    assert "has a daughter" in meant.portrait


def test_an_exact_figure_tells_only_in_a_first_hand_account(analyser, report):
    assert "£48,312" in texts(report)
    assert texts(analyser.analyse("The fines come to £48,312, the court heard on 14 March.", "text")) == []


def test_a_quotation_is_somebody_elses(analyser):
    source = 'The driver said, "I am a welder and my wife is ill."\n\n> I am a nurse, and I live in Leeds.\n'
    assert texts(analyser.analyse(source, "markdown")) == []


def test_front_matter_and_attachments_tell_too(analyser):
    source = "---\nsummary: I worked as a dispatcher in that year\n---\n\nThe logs were changed.\n"
    part = Part("published", "the attachment", "I have not told my daughter.")
    attached, matter = analyser.analyse(source, "markdown", parts=[part]).details
    assert (matter.text, matter.fixes) == ("a dispatcher", ())
    assert (attached.text, attached.span, attached.fixes) == ("my daughter", (0, 0), ())
    assert attached.message.startswith("In the attachment")


def test_a_blur_leaves_markup_whole(analyser):
    [detail] = analyser.analyse("I have not told my *daughter* yet.", "markdown").details
    assert detail.fixes == ()
    source = r"I have not told \emph{my daughter} yet."
    [detail] = analyser.analyse(source, "latex").details
    assert apply_edits(source, detail.fixes[0].edits) == r"I have not told \emph{a relative} yet."


def test_a_series_adds_up(analyser):
    posts = [("I am a dispatcher.", "text"), ("We live in Leeds.", "text"), ("I am 54 and tired.", "text")]
    together = analyser.analyse_together(posts)
    assert together.portrait == ("aged 54", "a dispatcher", "lives or lived in Leeds")
    assert together.unread == 3


def test_chatty_posts_let_a_reader_guess(analyser):
    posts = "nurses aren't saints, whatever people say!\n\n" + "so true, the buses never come on time!\n\n" * 8
    assert analyser.analyse(posts, "text").portrait == ("perhaps a nurse",)
    essay = "Nurses are not saints, whatever people say. " + "The buses never come on time. " * 8
    assert analyser.analyse(essay, "text").portrait == ()


def test_a_keystroke_finds_what_a_check_does(analyser):
    live = LiveDraft(analyser, "text")
    live.update(TIP)
    typed = TIP.replace("my daughter.", "my daughter or my husband.")
    quick = live.update(typed)
    assert "my husband" in texts(quick)
    assert sorted(d.span for d in quick.details) == sorted(d.span for d in analyser.analyse(typed, "text").details)


def test_words_that_only_the_writer_uses_come_before_the_subjects(parser):
    def read(text):
        return read_document(text, "text", parser)

    sample = "Send an e:mail to Zorabel about the centrifuge, and dont wait for the flimflam. " + "It is so. " * 100
    pieces = cut_pieces([read(sample).sentences] * 2)
    others = cut_pieces([read("That is flimflam.").sentences])
    draft = read("The centrifuge broke, so I sent an e:mail to Zorabel. We dont like flimflam or kerfuffle.")
    found = [(detail.value, detail.sort) for detail in DetailFinder(pieces, others).inferred([draft])]
    assert found == [("e:mail", "own word"), ("Zorabel", "shared name"), ("centrifuge", "subject's term")]
    assert [d.value for d in DetailFinder(pieces, others, {"centrifuge"}, {"Zorabel"}).inferred([draft])] == ["e:mail"]


def test_no_view_says_a_bare_blends_in(analyser, report, capsys):
    calm, warning = blending(report), f"{len(report.details)} details could still point to you"
    assert headline(calm) == f"Style blends in: risk 6%, chance 10%. {warning}"
    Summary(all_findings=False, analysts=False).show([Checked("tip.txt", calm)], None)
    printed = capsys.readouterr().out
    page = render_page("tip.txt", TIP, calm, analyser.picture(analyser.examine(analyser.read(TIP, "text"))))
    for view in (printed, page):
        assert all(words in view for words in ("Style blends in", warning, "a dispatcher;", "misses some"))


def test_json_and_sarif_say_what_a_detail_is_about(report):
    files = [Checked("tip.txt", report)]
    [entry] = as_json.document(files, None)["files"]
    assert ("detail", "family") in [(f["kind"], f.get("about")) for f in entry["findings"]]
    assert entry["portrait"] == report.portrait
    results = [r for r in as_sarif.document(files, None)["runs"][0]["results"] if r["ruleId"] == "detail"]
    assert {"about": "family"} in [result["properties"] for result in results]
    assert not any("fixes" in result for result in results)


def test_whatever_else_a_tip_tells_of_its_writer_is_found_but_not_in_a_diary(analyser):
    own = "I fitted boilers for thirty years."
    tip = f"The inspector signed a certificate for a flue that he never saw. {own} I think you should ask him."
    assert [detail.text for detail in analyser.analyse(tip, "text").details] == [own[:-1]]
    assert not analyser.analyse(f"It rained all day and the garden looked grey. {own}", "text").details


def test_any_clause_on_the_writer_tells_in_a_tip_but_not_in_an_essay(analyser):
    own = "I carried the boxes down the back stairs. "
    tip = own + "The manager forged the invoices, and the supervisor hid the records."
    essay = tip + " Honesty matters a great deal to any town, whatever its size." * 16
    assert any("boxes" in text for text in texts(analyser.analyse(tip, "text")))
    assert not any("boxes" in text for text in texts(analyser.analyse(essay, "text")))
