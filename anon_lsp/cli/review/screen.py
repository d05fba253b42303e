"""What the review shows and asks. The draft's words are printed as text, never as control codes."""

import re
import sys
from collections.abc import Mapping

from rich.padding import Padding
from rich.text import Text

from anon_lsp.analysis.results import Fix, Report
from anon_lsp.cli.lines import Lines
from anon_lsp.cli.terminal import console
from anon_lsp.session.decisions import Item, Kind
from anon_lsp.text.differences import edits_between
from anon_lsp.text.spans import Span, apply_edits
from anon_lsp.views.wording import KIND_NAMES, percent, printable, unread_details, verdict_name

_COLOURS: Mapping[Kind, str] = {"leak": "red", "detail": "magenta", "wording": "magenta", "typography": "yellow"}
_WIDTH = 100
_BREAK = re.compile(r"[ \t]*[\r\n]\s*")


def flat(text: str) -> str:
    return _BREAK.sub(" ", text)


class Screen:
    def __init__(self) -> None:
        self._console = console()
        if sys.platform != "win32":
            import readline

            readline.set_auto_history(False)

    def say(self, text: str | Text = "", style: str = "", indent: int = 0) -> None:
        line = Text(printable(text), style) if isinstance(text, str) else text
        padded = Padding(line, (0, 0, 0, indent), expand=False)
        self._console.print(padded, soft_wrap=False, width=min(self._console.width, _WIDTH))

    def ask(self, question: str, keys: Mapping[str, str]) -> str:
        while (answer := input(f"{printable(question)} [{','.join(keys)},?] ").strip().lower()) not in keys:
            for key, meaning in keys.items():
                self.say(f"{key} - {meaning}", "dim", 2)
        return answer

    def edit(self, label: str, text: str) -> str:
        """In the terminal's own line, since an outside editor would need the draft in a file."""
        if sys.platform == "win32":
            return input(label).strip() or text
        import readline

        readline.set_startup_hook(lambda: readline.insert_text(text))
        try:
            return input(label).strip()
        finally:
            readline.set_startup_hook()

    def standing(self, report: Report, earlier: Report | None = None) -> None:
        risk = "" if report.risk is None else f": risk {percent(report.risk)}, chance {percent(report.chance)}"
        if earlier and earlier.risk and report.risk and percent(earlier.risk) != percent(report.risk):
            risk = risk.replace("risk", f"risk {percent(earlier.risk)} →", 1)
        details = f" {unread_details(report)}." if report.unread else ""
        self.say(f"{verdict_name(report)}{risk}.{details}", "bold")

    def item(self, name: str, source: str, item: Item, left: int) -> None:
        heading, style = KIND_NAMES[item.kind], f"bold {_COLOURS.get(item.kind, 'cyan')}"
        place = Lines(source).place(name, item.span.start) if item.span.end else name
        more = f", {left - 1} more after it" if left > 1 else ""
        self.say()
        self.say(Text.assemble((heading, style), (printable(f" at {place}{more}"), "dim")))
        if item.context.end:
            self.say(_marked(source, item.context, item.span), indent=4)
        if item.message:
            self.say(item.message, indent=2)
        for number, fix in enumerate(item.options, 1):
            risk = (
                "" if fix.risk is None or fix.id.startswith("details/") else f" (risk then about {percent(fix.risk)})"
            )
            self.say(f"{number}. {flat(fix.title)}{risk}", "green", 2)
            self.say(_changed(source, item.context, fix), indent=5)


def _shown(text: str) -> str:
    return printable(flat(text))


def _marked(source: str, context: Span, span: Span) -> Text:
    before, within = source[context.start : span.start], source[span.start : span.end]
    style = "" if span == context else "reverse"
    return Text.assemble(_shown(before), (_shown(within), style), _shown(source[span.end : context.end]))


def _changed(source: str, context: Span, fix: Fix) -> Text:
    old = source[context.start : context.end]
    return _difference(
        old, apply_edits(old, [e.shifted(-context.start) for e in fix.edits if context.contains(e.span)])
    )


def _difference(old: str, new: str) -> Text:
    """The new text, with what is new or [-dropped-] in brackets, which need no colour to be seen."""
    text, position = Text(), 0
    for edit in edits_between(old, new):
        text.append(_shown(old[position : edit.start]))
        if edit.text.strip():
            text.append(f"[{_shown(edit.text)}]", "bold green")
        else:
            text.append(f"[-{_shown(old[edit.start : edit.end])}-]{edit.text}", "red")
        position = edit.end
    text.append(_shown(old[position:]))
    return text
