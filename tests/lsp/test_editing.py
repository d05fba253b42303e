"""Whole exchanges with a real server, as a writer has them."""

import random
import re

import pytest

from anon_lsp.analysis.results import Fix, Report, Verdict
from anon_lsp.rewriting.wishes import Wishes
from anon_lsp.text.spans import apply_edits
from anon_lsp.views.wording import percent
from tests.lsp.client import DIAGNOSTICS, STATUS, ReplyError
from tests.lsp.workplace import DRAFT


@pytest.fixture(scope="module")
def report(analyser):
    return analyser.analyse(DRAFT, "markdown")


@pytest.fixture(scope="module")
def fixable(report):
    return next(f for f in report.findings if f.kind == "style" and f.fixes and f.fixes[0].safe)


@pytest.fixture(scope="module")
def all_fixed(analyser):
    return apply_edits(DRAFT, analyser.plan(DRAFT, "markdown"))


def opened(client, text=DRAFT, **how):
    uri = client.open(text, **how)
    client.settled(uri)
    return uri


def underlined(client, uri):
    return [(client.span(uri, d["range"]), d["message"]) for d in client.diagnostics(uri)[1:]]


def titled(actions, start):
    return next(action for action in actions if action["title"].startswith(start))


@pytest.mark.parametrize("kind", ["plain", "rich"])
def test_underlines_and_the_risk_are_those_of_a_check(request, kind, report):
    client = request.getfixturevalue(kind)
    uri = opened(client)
    assert underlined(client, uri) == [(finding.span, finding.message) for finding in report.findings]
    assert len(report.findings) > 5
    lens = client.request("textDocument/codeLens", {"textDocument": {"uri": uri}})[0]
    for shown in (
        client.diagnostics(uri)[0]["message"],
        lens["command"]["title"],
        client.settled(uri)["headline"],
    ):
        assert f"risk {percent(report.risk)}" in shown
    assert client.settled(uri)["verdict"] == report.verdict


def test_the_second_opinion_comes_after_a_pause(plain):
    uri = opened(plain)
    plain.edit(uri, len(DRAFT), len(DRAFT), "More follows.")
    plain.settled(uri)
    statuses = [status for status in plain.sent(STATUS) if status["version"] == 1]
    assert [status["settled"] for status in statuses] == [False, True]
    assert plain.command("anon-lsp.summary", uri)["analysts"]


@pytest.mark.parametrize("text", ["", "Too short.", "Ceci n'est pas écrit en anglais, mais en français. " * 60])
def test_what_cannot_be_judged_is_never_met_with_silence(plain, text):
    uri = opened(plain, text)
    summary = plain.diagnostics(uri)[0]
    assert (summary["code"], summary["severity"]) == ("risk", 2)
    assert (plain.settled(uri)["risk"], plain.settled(uri)["passes"]) == (None, False)


def test_the_extension_decides_where_the_language_id_only_says_text(plain, tmp_path):
    text = "```\n" + DRAFT.replace("`", "") + "\n```\n"
    as_markdown = opened(plain, text, uri=(tmp_path / "never saved.MD").as_uri(), language="text")
    assert plain.settled(as_markdown)["words"] == 0
    assert plain.settled(opened(plain, text, language="plaintext"))["words"] > 300


@pytest.mark.parametrize(("kind", "markup"), [("plain", "plaintext"), ("rich", "markdown")])
def test_a_hover_gives_the_target_in_the_markup_asked_for(request, kind, markup, report):
    client = request.getfixturevalue(kind)
    uri = opened(client)
    finding = next(f for f in report.findings if f.habit in {habit.name for habit in report.habits})
    hover = client.hover(uri, finding.span.start)
    assert hover["contents"]["kind"] == markup
    assert re.search(r"here\. You usually have .* the crowd .* Target: \d", hover["contents"]["value"])
    assert ("```" in hover["contents"]["value"]) == (markup == "markdown")
    assert client.span(uri, hover["range"]) == finding.span


def test_a_revealing_sentence_gets_its_shuffle_as_a_prompt_only(plain, report):
    uri, advice = opened(plain), report.sentences[0]
    assert advice.shuffled[:100] not in plain.hover(uri, advice.span.end - 1)["contents"]["value"]
    plain.command("anon-lsp.toggleAids", uri)
    assert advice.shuffled[:100] in plain.hover(uri, advice.span.end - 1)["contents"]["value"]
    assert advice.shuffled not in str(plain.actions(uri, *advice.span))


@pytest.mark.parametrize("kind", ["plain", "rich"])
def test_a_quick_fix_carries_its_edit_and_is_followed_by_a_new_score(request, kind, fixable):
    client = request.getfixturevalue(kind)
    uri = opened(client)
    action = client.actions(uri, fixable.span.start, fixable.span.start)[0]
    assert action["title"].startswith(f"{fixable.fixes[0].title} (risk ")
    client.apply(action["edit"])
    assert client.texts[uri] == apply_edits(DRAFT, fixable.fixes[0].edits)
    assert (fixable.span, fixable.message) not in underlined(client, uri)


def test_fix_all_is_one_edit_that_lowers_the_risk(rich, all_fixed, report):
    uri = opened(rich)
    rich.apply(rich.request("codeAction/resolve", titled(rich.actions(uri, 0, 0), "Apply all safe fixes"))["edit"])
    assert rich.texts[uri] == all_fixed
    assert rich.settled(uri)["risk"] < report.risk


@pytest.mark.parametrize("kind", ["source", "source.fixAll"])
def test_saving_a_draft_changes_nothing(rich, kind):
    assert rich.actions(opened(rich), 0, len(DRAFT), only=[kind]) == []


def test_a_draft_that_must_not_be_edited_says_why(plain, tmp_path):
    uri = opened(plain, uri=(tmp_path / "draft.xyz").as_uri(), language="plaintext")
    for command in ("fixAll", "previewFixes"):
        with pytest.raises(ReplyError, match="syntax is not known"):
            plain.command(f"anon-lsp.{command}", uri)


def test_a_client_that_cannot_resolve_gets_bulk_fixes_by_command(plain, all_fixed):
    uri = opened(plain)
    command = titled(plain.actions(uri, 0, 0), "Apply all safe fixes")["command"]
    plain.command(command["command"], *command["arguments"])
    (asked,) = plain.sent("workspace/applyEdit")
    plain.apply(asked["edit"])
    assert plain.texts[uri] == all_fixed


def test_a_habit_is_fixed_everywhere(rich, analyser, fixable):
    uri = opened(rich)
    action = titled(rich.actions(uri, *fixable.span), "Fix this habit everywhere")
    rich.apply(rich.request("codeAction/resolve", action)["edit"])
    expected = analyser.plan(DRAFT, "markdown", Wishes(family=fixable.fixes[0].family))
    assert rich.texts[uri] == apply_edits(DRAFT, expected) != DRAFT


def test_fixes_in_a_selection_leave_the_rest_alone(rich):
    uri = opened(rich)
    start, end = len(DRAFT) // 4, 3 * len(DRAFT) // 4
    action = titled(rich.actions(uri, start, end), "Apply all safe fixes in the selection")
    rich.apply(rich.request("codeAction/resolve", action)["edit"])
    fixed = rich.texts[uri]
    assert fixed != DRAFT and fixed.startswith(DRAFT[:start]) and fixed.endswith(DRAFT[end:])


def test_bulk_fixes_show_their_effect_on_the_risk(rich, report, fixable):
    uri = opened(rich)
    habit = titled(rich.actions(uri, *fixable.span), "Fix this habit everywhere")["title"]
    selection = titled(rich.actions(uri, 0, len(DRAFT)), "Apply all safe fixes in the selection")["title"]
    before, after = map(int, re.search(r"\(risk \D*(\d+)% → \D*(\d+)%\)", selection).groups())
    assert f"{before}%" in percent(report.risk) and after < before
    assert re.search(r"\(risk .*\d%\)$", habit)


def test_the_effects_of_fixes_multiply_the_odds():
    def joint_risk(before, singly):
        return Report(Verdict.EXPOSED, "", risk=before).risk_after(Fix("", True, risk, ()) for risk in singly)

    assert joint_risk(0.5, [0.2, 0.2]) == pytest.approx(1 / 17)
    assert joint_risk(0.7, [0.6]) == pytest.approx(0.6)
    assert joint_risk(1.0, [1.0]) == pytest.approx(1)


def test_the_preview_shows_the_fixed_text_and_changes_nothing(rich, all_fixed):
    preview = rich.command("anon-lsp.previewFixes", opened(rich))
    assert preview["text"] == all_fixed
    assert preview["changes"] == len(preview["edit"]["documentChanges"][0]["edits"])
    assert rich.sent("workspace/applyEdit") == []


def test_after_a_longer_pause_fixing_all_is_offered_with_its_effect(rich, analyser, all_fixed):
    uri = opened(rich)
    forecast = rich.notification("anon-lsp/forecast", uri=uri)
    assert forecast["risk"] == pytest.approx(analyser.analyse(all_fixed, "markdown").risk)
    action = titled(rich.actions(uri, 0, 0), f"Apply all safe fixes ({forecast['changes']} changes; risk ")
    assert action["title"].endswith(f"{percent(forecast['risk'])})")
    rich.apply(rich.request("codeAction/resolve", action)["edit"])
    assert rich.texts[uri] == all_fixed


@pytest.mark.parametrize("reopened", [False, True])
def test_a_stale_action_never_yields_an_edit(rich, fixable, reopened):
    uri = opened(rich)
    actions = [action for action in rich.actions(uri, *fixable.span) if "data" in action]
    if reopened:  # the version is 0 again
        rich.close(uri)
        rich.open(f"New. {DRAFT}", uri)
    else:
        rich.edit(uri, 0, 0, "New. ")
    assert {action["kind"] for action in actions} == {"quickfix", "refactor.rewrite"}
    for action in actions:
        assert not rich.request("codeAction/resolve", action).keys() & {"edit", "command"}
    assert "has changed" in rich.sent("window/showMessage")[-1]["message"]


def test_a_change_during_planning_calls_the_fix_off(rich):
    uri = rich.open(DRAFT)
    number = rich.ask("workspace/executeCommand", {"command": "anon-lsp.fixAll", "arguments": [uri]})
    rich.edit(uri, 0, 0, "New. ")
    reply = rich.wait_for(lambda message: message.get("id") == number)
    # Had the change arrived before the planning began, the edit would be for the new text.
    versions = [
        ask["edit"]["documentChanges"][0]["textDocument"]["version"] for ask in rich.sent("workspace/applyEdit")
    ]
    assert versions == ([] if "error" in reply else [1])


def test_after_a_burst_of_changes_the_result_is_that_of_a_fresh_analysis(rich, analyser):
    uri, chance = opened(rich), random.Random(7)
    for _ in range(150):
        start = chance.randrange(len(rich.texts[uri]) - 5)
        new = chance.choice(["", " ", "whilst ", "\n\n", "; ", "😀", "\f", "\u2028", "\ud83d", "*", "\x85"])
        rich.edit(uri, start, start + chance.randrange(4), new, whole=chance.random() < 0.2)
    fresh = analyser.analyse(rich.texts[uri], "markdown")
    assert rich.settled(uri)["risk"] == pytest.approx(fresh.risk)
    # The revealing sentences that the burst has reworked are left alone.
    shown, found = underlined(rich, uri), [(finding.span, finding.message) for finding in fresh.findings]
    assert shown == [finding for finding in found if finding in shown] and len(shown) > len(found) / 2
    versions = [published["version"] for published in rich.sent(DIAGNOSTICS)]
    assert versions == sorted(versions)


def test_a_lost_change_stops_all_edits_until_the_whole_text_comes(plain, fixable):
    uri = opened(plain)
    plain.received.clear()
    broken = {"textDocument": {"uri": uri, "version": 1}, "contentChanges": [{"range": "?", "text": "x"}]}
    plain.notify("textDocument/didChange", broken)
    assert "open it again" in plain.settled(uri, verdict="unreadable")["reason"]
    assert not any("edit" in action for action in plain.actions(uri, *fixable.span))
    plain.edit(uri, 0, 0, "", whole=True)
    assert plain.settled(uri)["risk"]


def test_an_older_version_that_comes_late_is_ignored(plain, fixable):
    uri = opened(plain)
    earlier = plain.prepare_edit(uri, 0, len(DRAFT), "Gone.", whole=True)
    plain.edit(uri, 0, len("Gone."), DRAFT, whole=True)
    plain.send(earlier)
    assert plain.settled(uri)["words"] > 300


def test_a_draft_can_be_turned_off_and_closing_it_clears_its_underlines(plain):
    uri = opened(plain)
    plain.command("anon-lsp.turnOff")
    assert plain.diagnostics(uri) == []
    (action,) = plain.actions(uri, 0, 0)
    plain.received.clear()
    plain.command(action["command"]["command"], *action["command"]["arguments"])
    assert plain.diagnostics(uri)
    since = len(plain.received)
    plain.close(uri)
    assert plain.notification(DIAGNOSTICS, since, uri=uri, diagnostics=[])
