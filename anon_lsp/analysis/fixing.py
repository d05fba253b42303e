"""Plans the safe fixes of one draft: invisible marks, typography and wording."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from anon_lsp.analysis.leaks import leak_findings
from anon_lsp.analysis.results import Fix
from anon_lsp.analysis.standpoint import Standpoint
from anon_lsp.features.tally import Tallier
from anon_lsp.rewriting.catalogue import Catalogue
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.planner import Planner
from anon_lsp.rewriting.screening import Screen, is_ruled_out
from anon_lsp.rewriting.sources.typography import SHAPES, Tell
from anon_lsp.text.document import Document
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, apply_edits


def wanted_tells(tells: list[Tell], screen: Screen) -> list[Tell]:
    """Quotation marks change all together or not at all, even where wording must stay: their shape hides no leak."""
    wishes = screen.wishes
    shaped = [tell.edit for tell in tells if tell.habit in SHAPES]
    anywhere = replace(wishes, leave=())
    may_reshape = {t.id: anywhere.allow_edits(t.id, shaped) for t in {t.id: t for t in tells}.values()}
    return [
        tell
        for tell in tells
        if wishes.allow_rule(tell.id, tell.habit)
        and not is_ruled_out(tell.id, screen.settings)
        and not tell.is_ignored(screen.settings.ignored_habits)
        and (may_reshape[tell.id] if tell.habit in SHAPES else screen.is_free(tell.id, [tell.edit]))
    ]


class _Edited:
    """The characters of the source that fixes have taken, and the gaps between them."""

    def __init__(self) -> None:
        self._halves: set[int] = set()

    def take(self, edit: Edit) -> bool:
        halves = range(2 * edit.start + 1, 2 * edit.end) or [2 * edit.start]
        is_free = self._halves.isdisjoint(halves)
        if is_free:
            self._halves.update(halves)
        return is_free


class Fixer:
    def __init__(
        self,
        document: Document,
        standpoint: Standpoint,
        screen: Screen,
        tallier: Tallier,
        catalogue: Catalogue,
        progress: Progress,
    ) -> None:
        self._document, self._standpoint, self._screen = document, standpoint, screen
        self._tallier, self._catalogue, self._progress = tallier, catalogue, progress

    def run(self, limit: int | None = None) -> tuple[Fix, ...]:
        """Disjoint fixes of the source, each whole in itself. `limit` counts changes of wording."""
        standpoint, edited = self._standpoint, _Edited()
        marks = [
            fix
            for whole in self._marks()
            if (fix := replace(whole, edits=tuple(filter(edited.take, whole.edits)))).edits
        ]
        tells = standpoint.tells(self._document)
        tells = wanted_tells(tells, self._screen)
        wording = [fix for fix in islice(self._wording(tells), limit) if all(map(edited.take, fix.edits))]
        # New words are typed evenly already, so typography gives way where it meets them.
        by_habit: dict[str, list[Tell]] = {}
        for tell in tells:
            if edited.take(tell.edit):
                by_habit.setdefault(tell.habit, []).append(tell)
        typography = [
            Fix(own[0].title, True, None, tuple(tell.edit for tell in own), habit, own[0].id)
            for habit, own in by_habit.items()
        ]
        return (*marks, *typography, *wording)

    def _marks(self) -> Iterator[Fix]:
        """Invisible and look-alike characters."""
        document, wishes = self._document, self._screen.wishes
        leaks = self._standpoint.leaks.in_source(document.source, document.syntax)
        for fix in (fix for finding in leak_findings(document, leaks, None) for fix in finding.fixes):
            if wishes.allow_rule(fix.id, fix.family):
                yield replace(fix, edits=tuple(edit for edit in fix.edits if wishes.allow_edits(fix.id, [edit])))

    def _wording(self, tells: list[Tell]) -> Iterator[Fix]:
        document, progress = self._document, self._progress
        evened = apply_edits(document.source, filter(_Edited().take, (tell.edit for tell in tells)))
        apostrophe = self._standpoint.apostrophe(document.syntax)
        alternatives = self._catalogue.alternatives(document, Placer(evened, document.syntax, apostrophe), progress)
        gauge = self._standpoint.gauge(self._tallier.tally(document.sentences, progress))
        for step in Planner(alternatives, gauge, self._screen, self._tallier).steps(progress):
            proposal = step.candidates[0].proposal
            yield Fix(step.title, True, None, step.edits, proposal.family, proposal.id)
