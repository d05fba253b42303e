"""The risk, kept in sight: as a notification for plug-ins, and as a code lens for editors without one."""

from dataclasses import asdict
from typing import Any

from lsprotocol import types

from anon_lsp.analysis.results import Forecast, Habit, Report, Verdict
from anon_lsp.lsp import names
from anon_lsp.lsp.draft import Draft, Result
from anon_lsp.session.gate import passes
from anon_lsp.text.phrasing import capitalised, counted
from anon_lsp.views.wording import STYLE_ONLY, percent, unread_details, verdict_name

TOP_HABITS = 5
TOP_SENTENCES = 5
_CHECKING = "Checking…"


def headline(report: Report) -> str:
    """As in "Exposed: risk 81%, chance 10%, 2 leaks. 6 details could point to you"."""
    figures = [] if report.risk is None else [f"risk {percent(report.risk)}", f"chance {percent(report.chance)}"]
    if leaks := len(report.leaks):
        figures.append(counted(leaks, "leak"))
    stated = f"{verdict_name(report)}: {', '.join(figures)}" if figures else verdict_name(report)
    return f"{stated}. {unread_details(report)}" if report.unread else stated


def status(draft: Draft) -> dict[str, Any]:
    common = {"uri": draft.uri, "version": draft.snapshot.version, "on": draft.on}
    if not draft.result:
        waiting = _CHECKING if draft.on else "Off"
        return common | {"settled": False, "headline": waiting, "label": waiting}
    report = draft.result.report
    label = verdict_name(report) + ("" if report.risk is None else f" {percent(report.risk)}")
    leaks = len(report.leaks)
    counts = [counted(number, noun) for number, noun in ((leaks, "leak"), (report.unread, "detail")) if number]
    return common | {
        "version": draft.result.snapshot.version,
        "settled": draft.result.settled,
        "headline": headline(report),
        "label": ", ".join([label, *counts]),
        "verdict": report.verdict,
        "passes": passes(report),
        "reason": report.reason,
        "risk": report.risk,
        "chance": report.chance,
        "words": report.words,
        "leaks": leaks,
        "details": report.unread,
    }


def effect(before: float | None, after: float | None) -> str:
    """Empty where there is no risk to change."""
    if before is None or after is None:
        return ""
    if percent(before) != percent(after):
        return f"risk {percent(before)} → {percent(after)}"
    return f"risk a little lower, still {percent(after)}" if after < before else f"risk stays {percent(after)}"


def fix_all_title(result: Result) -> str:
    """Empty where it is known that there is nothing to fix."""
    if not result.forecast:
        return "Apply all safe fixes" if result.report.words else ""
    changes, after = len(result.forecast.edits), result.forecast.after
    remarks = filter(None, (counted(changes, "change"), effect(result.report.risk, after.risk)))
    return f"Apply all safe fixes ({'; '.join(remarks)})" if changes else ""


def outlook(forecast: Forecast) -> dict[str, Any]:
    return {"changes": len(forecast.edits), "risk": forecast.after.risk, "headline": headline(forecast.after)}


def lens_offers(draft: Draft) -> dict[str, str]:
    """Commands by their titles."""
    if not draft.result:
        return {f"anon-lsp · {_CHECKING}": names.SHOW_SUMMARY} if draft.on else {}
    offers = {f"anon-lsp · {headline(draft.result.report)}": names.SHOW_SUMMARY}
    if draft.result.report.words:
        offers |= {"Open the report": names.OPEN_REPORT, fix_all_title(draft.result): names.FIX_ALL}
    return {title: command for title, command in offers.items() if title}


def code_lenses(draft: Draft) -> list[types.CodeLens]:
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    offers = lens_offers(draft).items()
    return [types.CodeLens(top, types.Command(title, name, arguments=[draft.uri])) for title, name in offers]


def _habits(report: Report) -> tuple[Habit, ...]:
    """Counts in a few words show no habit."""
    return () if report.verdict is Verdict.TOO_SHORT else report.habits[:TOP_HABITS]


def summary_lines(report: Report) -> list[str]:
    """Without the draft's sentences, so that it may be shown as a message."""
    habits = [f"{capitalised(habit.name)}: {habit.figures}" for habit in _habits(report)]
    return [f"{headline(report)}.", report.reason, *report.notes, *habits, STYLE_ONLY]


def details(result: Result) -> dict[str, Any]:
    """What a plug-in's panel shows beyond the status."""
    report = result.report
    sentences = report.sentences[:TOP_SENTENCES]
    return {
        "lines": summary_lines(report),
        "notes": report.notes,
        "caveat": STYLE_ONLY,
        "forecast": outlook(result.forecast) if result.forecast else None,
        "habits": [asdict(habit) | {"figures": habit.figures} for habit in _habits(report)],
        "sentences": [
            {"range": result.snapshot.range(advice.span), "text": advice.text, "advice": advice.advice}
            for advice in sentences
        ],
        "leakFindings": [
            {"range": result.snapshot.range(leak.span), "text": leak.text, "advice": leak.message}
            for leak in report.leaks
        ],
        "detailFindings": [
            {"range": result.snapshot.range(d.span), "text": d.text, "advice": d.message, "about": d.about}
            for d in report.details
        ],
        "portrait": report.portrait,
        "analysts": [asdict(view) for view in report.analysts],
    }
