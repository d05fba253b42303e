"""The JSON that other tools rely on. Fields may be added, never changed."""

from collections.abc import Sequence
from dataclasses import asdict

from anon_lsp.analysis.results import Finding, Report
from anon_lsp.session.checking import Checked


def document(files: Sequence[Checked], together: Report | None) -> dict[str, object]:
    entries = {"files": [{"path": file.path, **_report(file.report)} for file in files]}
    return {**entries, **({"together": _report(together)} if together else {})}


def _report(report: Report) -> dict[str, object]:
    return {
        "words": report.words,
        "verdict": report.verdict,
        "reason": report.reason,
        "score": report.score,
        "risk": report.risk,
        "risk_range": report.risk_range,
        "chance": report.chance,
        "findings": [_finding(finding) for finding in report.findings],
        "habits": [
            {key: getattr(habit, key) for key in ("name", "present", "target", "you", "crowd", "unit")}
            for habit in report.habits
        ],
        "sentences": [
            {**s.span._asdict(), "index": s.index, "advice": s.advice, "remove": s.remove, "add": s.add}
            for s in report.sentences
        ],
        "words_to_remove": report.words_to_remove,
        "words_to_add": report.words_to_add,
        "analysts": [asdict(view) for view in report.analysts],
        "notes": report.notes,
        "details": report.unread,
        "portrait": report.portrait,
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "kind": finding.kind,
        **({"about": finding.about} if finding.about else {}),
        **finding.span._asdict(),
        "text": finding.text,
        "index": finding.index,
        "message": finding.message,
        "habit": finding.habit,
        "fixes": [
            {
                "id": fix.id,
                "title": fix.title,
                "safe": fix.safe,
                "risk": fix.risk,
                "edits": [e._asdict() for e in fix.edits],
            }
            for fix in finding.fixes
        ],
    }
