"""SARIF 2.1.0. It holds no time, user name, working folder or command line."""

import os
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from anon_lsp.analysis.results import Fix, Report, Verdict
from anon_lsp.cli.lines import Lines
from anon_lsp.session.checking import Checked
from anon_lsp.session.gate import Outcome, outcome
from anon_lsp.text.spans import Span
from anon_lsp.views.wording import standing, verdict_name

RULES = {
    "verdict": ("error", "The draft does not blend in, or could not be judged."),
    "together": ("error", "The drafts do not blend in when they are read as one body."),
    "leak": ("error", "Something that identifies the writer outright."),
    "detail": ("warning", "Something that the text says, or a rare word, that narrows down who wrote it."),
    "typography": ("warning", "A habit of spacing or punctuation marks that points to the writer."),
    "style": ("note", "Wording that points to the writer."),
}


def document(files: Sequence[Checked], together: Report | None) -> dict[str, object]:
    results = [result for file in files for result in _results(file, alone=together is None)]
    if together and together.verdict != Verdict.BLENDS_IN:
        results.append(_result("together", _verdict(together), [_location(file) for file in files]))
    rules = [
        {"id": name, "shortDescription": {"text": text}, "defaultConfiguration": {"level": level}}
        for name, (level, text) in RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "anon-lsp", "version": version("anon-lsp"), "rules": rules}},
        "invocations": [
            {"executionSuccessful": outcome([file.report for file in files], together) != Outcome.UNJUDGED}
        ],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\r", "\n"],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _results(file: Checked, alone: bool) -> Iterator[dict[str, object]]:
    report, lines = file.report, Lines(file.source)
    if report.verdict != Verdict.BLENDS_IN and (alone or report.verdict != Verdict.TOO_SHORT):
        # Viewers hide a result that has no line.
        result = _result("verdict", _verdict(report), [_location(file, _region(lines, Span(0, 0)))])
        yield {
            **result,
            "properties": {"verdict": report.verdict, "risk": report.risk, "chance": report.chance},
        }
    for finding in report.findings:
        result = _result(finding.kind, finding.message, [_location(file, _region(lines, finding.span))])
        if finding.about:
            result["properties"] = {"about": finding.about}
        # A tool applies these without asking, so only those that keep the meaning.
        if not file.extracted and (fixes := [_fix(file, lines, fix) for fix in finding.fixes if fix.safe]):
            result["fixes"] = fixes
        yield result


def _verdict(report: Report) -> str:
    return f"{': '.join(filter(None, [verdict_name(report), standing(report)]))}. {report.reason}"


def _result(rule: str, message: str, locations: list[dict[str, object]]) -> dict[str, object]:
    return {"ruleId": rule, "level": RULES[rule][0], "message": _message(message), "locations": locations}


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, square brackets would make a link, and braces a placeholder."""
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": text.translate(str.maketrans(escapes))}


def _location(file: Checked, region: dict[str, int] | None = None) -> dict[str, object]:
    place = {"region": region} if region and not file.extracted else {}
    return {"physicalLocation": {"artifactLocation": _artifact(file), **place}}


def _artifact(file: Checked) -> dict[str, str]:
    path = Path(file.path)
    if path.is_absolute() and path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())  # the rest of the path often holds the writer's name
    return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _region(lines: Lines, span: Span) -> dict[str, int]:
    corners = (*lines.position(span.start), *lines.position(span.end))
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), corners, strict=True))


def _fix(file: Checked, lines: Lines, fix: Fix) -> dict[str, object]:
    replacements = [
        {"deletedRegion": _region(lines, edit.span), "insertedContent": {"text": edit.text}} for edit in fix.edits
    ]
    return {
        "description": _message(fix.title),
        "artifactChanges": [{"artifactLocation": _artifact(file), "replacements": replacements}],
    }
