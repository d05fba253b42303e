"""Figures and verdicts in a writer's terms."""

import unicodedata

from anon_lsp.analysis.results import Habit, Report, SentenceAdvice, Verdict
from anon_lsp.text.phrasing import amount, counted

VERDICT_NAMES = {
    Verdict.BLENDS_IN: "Blends in",
    Verdict.BORDERLINE: "Borderline",
    Verdict.EXPOSED: "Exposed",
    Verdict.TOO_SHORT: "Too short to judge",
    Verdict.NOT_ENGLISH: "Not English",
    Verdict.NO_PROFILE: "No profile",
    Verdict.UNREADABLE: "Unreadable",
}
_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
STYLE_ONLY = (
    "The verdict judges style alone, and the search for details misses some. What you say, who could have known it, "
    "and people who know you can still give you away."
)
PORTRAIT = "What it tells a reader about you"
NO_REWRITE = "No rewrite was found that both keeps the sense and hides you better. Reword this one by hand."
KIND_NAMES = {
    "leak": "Leak",
    "detail": "Detail about you",
    "wording": "A word of yours",
    "rewrite": "Rewrite",
    "typography": "Typing habit",
    "edit": "Small edit",
    "sentence": "Sentence to rework",
}


def printable(text: str, keep: str = "") -> str:
    """Spells out what a terminal or a browser would obey or hide: escape codes, direction overrides."""
    if text.isprintable():
        return text
    return "".join(
        f"<U+{ord(c):04X}>" if c not in keep and unicodedata.category(c) in _UNSEEN_CATEGORIES else c for c in text
    )


def percent(share: float) -> str:
    """Never 0% or 100%, which would claim a certainty that no estimate has."""
    return "<1%" if share < 0.005 else ">99%" if share >= 0.995 else f"{share:.0%}"


def standing(report: Report) -> str:
    """As in "risk 81% (70%–90%), chance 10%". Empty where there is no risk."""
    if report.risk is None:
        return ""
    spread = f" ({' to '.join(map(percent, report.risk_range))})" if report.risk_range else ""
    return f"risk {percent(report.risk)}{spread}, chance {percent(report.chance)}"


def verdict_name(report: Report) -> str:
    """Beside a leak or a detail, a bare "Blends in" would read as all clear."""
    is_qualified = report.verdict == Verdict.BLENDS_IN and (report.has_leaks or report.unread)
    return "Style blends in" if is_qualified else VERDICT_NAMES[report.verdict]


def unread_details(report: Report) -> str:
    """As in "6 details could still point to you". Empty where there is none."""
    still = "still " * (report.verdict == Verdict.BLENDS_IN)
    return f"{counted(report.unread, 'detail')} could {still}point to you" if report.unread else ""


def portrait_line(report: Report) -> str:
    return f"{PORTRAIT}: {'; '.join(report.portrait)}." if report.portrait else ""


def aids(advice: SentenceAdvice) -> list[tuple[str, str]]:
    """Prompts for writing a sentence afresh, each with its label. They are shown only on request."""
    prompts = (
        ("Try it without:", ", ".join(advice.remove)),
        ("Words that others use more than you do:", ", ".join(advice.add)),
        ("Write it afresh from these shuffled words:", advice.shuffled),
        ("Or from these, which are less like you:", advice.shuffled_without if advice.remove else ""),
    )
    return [(label, text) for label, text in prompts if text]


def aim(habit: Habit) -> str:
    if amount(habit.present) == amount(habit.target) or (not habit.unit and abs(habit.present - habit.target) < 1):
        return "on target"
    down, up = ("aim lower", "aim higher") if habit.unit else ("use fewer", "use more")
    return down if habit.present > habit.target else up
