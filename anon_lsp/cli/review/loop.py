"""Asks about one item after another, and writes only at the end."""

import argparse
from pathlib import Path

from anon_lsp.analysis.results import Report, Verdict
from anon_lsp.cli.formats.as_changes import show_changes
from anon_lsp.cli.review.screen import Screen, flat
from anon_lsp.cli.terminal import progress_bar
from anon_lsp.cli.who import session_with_profile
from anon_lsp.errors import UserError
from anon_lsp.session.decisions import Decisions, Item
from anon_lsp.session.documents import free_name
from anon_lsp.session.files import check_editable, check_output, fitting, fixed_copy, open_draft
from anon_lsp.session.gate import passes
from anon_lsp.session.queue import Turn, model_hint, next_turn
from anon_lsp.storage import rewrite_atomically, write_atomically
from anon_lsp.text.differences import edits_between
from anon_lsp.text.phrasing import counted
from anon_lsp.text.spans import Edit, apply_edits
from anon_lsp.views.wording import STYLE_ONLY, portrait_line

INTERRUPTED = 130


def review(args: argparse.Namespace) -> int:
    sitting, status = _Sitting(args), 0
    try:
        sitting.decide_all()
    except (KeyboardInterrupt, EOFError):
        print()
        status = INTERRUPTED
    finally:
        # Whatever stopped the loop, the decisions so far are still the writer's to keep.
        try:
            sitting.finish(interrupted=bool(status))
        except (KeyboardInterrupt, EOFError):
            print("\nNothing was written.")
            status = INTERRUPTED
    return status


class _Sitting:
    def __init__(self, args: argparse.Namespace) -> None:
        self._path: Path = args.file
        self._output: Path | None = args.output
        self._file = open_draft(self._path, args.syntax)
        check_editable(self._path, self._file)
        if self._output:
            check_output(self._output, self._path, self._file)
        if self._file.decoded is None:
            fixed_copy(self._path, self._file, ())  # if it must be refused, then before the work
        self._session = session_with_profile(args, {self._path: self._file})
        self._decisions, self._screen = Decisions(self._file.source), Screen()
        self._told_of_model = False

    def _turn(self) -> Turn:
        # Opened afresh, since a decision may have changed the settings.
        with progress_bar("Reading") as progress:
            return next_turn(self._session.open_file(self._path, self._file), self._decisions, progress)

    def decide_all(self) -> None:
        turn, say = self._turn(), self._screen.say
        if turn.report.verdict in (Verdict.NOT_ENGLISH, Verdict.NO_PROFILE):
            raise UserError(f"{self._path}: {turn.report.reason}")
        self._screen.standing(turn.report)
        for line in filter(None, (portrait_line(turn.report), *turn.report.notes)):
            say(line)
        say(
            "Nothing is written until the end. Words are shown as [new] or [-dropped-], and ? explains the keys.", "dim"
        )
        while self._decide(turn):
            earlier, turn = turn, self._turn()
            self._screen.standing(turn.report, earlier.report)

    def _decide(self, turn: Turn) -> bool:
        """False when the writer is done."""
        if not (item := turn.item):
            self._screen.say()
            keys = {"y": "go on to saving", "u": "undo the last decision"}
            if not self._decisions.can_undo or self._screen.ask("That was the last. Finish?", keys) == "y":
                return False
            self._make(self._decisions.undo())
            return True
        if item.kind == "sentence" and not self._told_of_model and (hint := model_hint()):
            self._told_of_model = True
            self._screen.say(hint, "dim")
        self._screen.item(str(self._path), self._decisions.source, item, len(turn.small_edits))
        question = "Make this change?" if item.options else "What should happen to it?"
        while (key := self._screen.ask(question, self._keys(turn, item))) != "q":
            try:
                self._act(key, turn, item)
                return True
            except UserError as error:
                self._screen.say(str(error), "red")
        return False

    def _keys(self, turn: Turn, item: Item) -> dict[str, str]:
        others = {str(number): f"take option {number}" for number in range(2, len(item.options) + 1)}
        rest = counted(len(turn.small_edits), "small edit")
        keys = {
            "y": item.options and "make this change",
            **others,
            "n": "leave it as it is, and don't ask again",
            "e": item.context.end and "write your own version",
            "m": item.text and "it is meant: let it pass in every draft",
            "a": turn.small_edits and f"see the remaining {rest} together, and make them",
            "x": turn.small_edits and "never suggest this, in any draft",
            "u": self._decisions.can_undo and "undo the last decision",
            "q": "stop here, and go on to saving",
        }
        return {key: meaning for key, meaning in keys.items() if meaning and isinstance(meaning, str)}

    def _act(self, key: str, turn: Turn, item: Item) -> None:
        decisions = self._decisions
        match key:
            case "n":
                decisions.refuse(item)
            case "m":
                decisions.allow(item)
            case "x":
                decisions.never(item)
            case "u":
                self._make(decisions.undo())
            case "e":
                old = decisions.source[item.context.start : item.context.end]
                new = self._screen.edit("Your version: ", flat(old))
                if new == flat(old):
                    raise UserError("That is the same as before.")
                self._make(decisions.write(item, new))
            case "a":
                edits = decisions.accept_all(turn.small_edits)
                show_changes(str(self._path), decisions.source, edits)
                if self._screen.ask("Make these?", {"y": "make them all", "n": "go on one by one"}) == "y":
                    self._make(edits)
            case _:
                self._make(decisions.accept(item, 0 if key == "y" else int(key) - 1))

    def _make(self, edits: list[Edit]) -> None:
        source = apply_edits(self._decisions.source, edits)
        in_all = edits_between(self._file.source, source)
        if self._file.decoded:
            self._file.decoded.encode(source)
        elif len(fitting(self._path, self._file, in_all)) < len(in_all):
            raise UserError("That would change a number, a field or the layout. Do it in your word processor.")
        self._decisions.follow(source)

    def finish(self, interrupted: bool) -> None:
        edits, is_document = edits_between(self._file.source, self._decisions.source), self._file.decoded is None
        if not edits and (interrupted or not (is_document or self._output)):
            return self._screen.say("The draft is as it was.")
        target = self._output or (free_name(self._path) if is_document else self._path)
        keys = {"y": "write it", "d": "see the changes", "o": "write to another file", "n": "throw the changes away"}
        while True:
            what = "a clean copy with " * is_document + counted(len(edits), "change")
            replacing = ", replacing it" * (target != self._path and target.exists())
            key = self._screen.ask(f"Write {what} to {target}{replacing}?", keys)
            if key == "n":
                return self._screen.say("Nothing was written.")
            if key == "d":
                show_changes(str(self._path), self._file.source, edits)
            elif key == "o":
                target = Path(self._screen.edit("File: ", str(free_name(self._path))) or target).expanduser()
            elif self._write(target, edits):
                return self._sum_up(target)

    def _write(self, target: Path, edits: list[Edit]) -> bool:
        try:
            copy = fixed_copy(self._path, self._file, edits)
            if self._file.decoded and target == self._path:
                rewrite_atomically(target, fixed_copy(self._path, self._file, ()), copy)
            else:
                check_output(target, self._path, self._file)
                write_atomically(target, copy)
        except UserError as error:
            self._screen.say(f"{error} Your changes are still here: o writes them to another file.", "red")
            return False
        return True

    def _sum_up(self, target: Path) -> None:
        written, say = open_draft(target, self._file.syntax), self._screen.say
        report: Report = self._session.open_file(target, written).check(written.source, vet=False)
        say(f"Wrote {target}, and checked it.")
        self._screen.standing(report)
        for leak in report.leaks:
            say(f"Leak: {leak.message}", "red")
        say(STYLE_ONLY if passes(report) else f"It does not pass yet. {report.reason}")
        say("Read it through once more, as its recipient will.")
