"""Runs the checks on revisions of one draft, the dearest last."""

from collections.abc import Sequence
from typing import NamedTuple

from anon_lsp.rewriting.vetting import fluency
from anon_lsp.rewriting.vetting.doubt import has_sound_parse
from anon_lsp.rewriting.vetting.facts import keeps_literals, keeps_strength
from anon_lsp.rewriting.vetting.ignored import keeps_habits
from anon_lsp.rewriting.vetting.register import Register
from anon_lsp.rewriting.vetting.revision import Check, Revision
from anon_lsp.rewriting.vetting.roles import keeps_roles
from anon_lsp.rewriting.vetting.speech import leaves_speech
from anon_lsp.rewriting.vetting.terms import keeps_terms
from anon_lsp.settings import Settings
from anon_lsp.text.document import Document


class Ruling(NamedTuple):
    refusal: str | None
    cost: float = 0.0  # in nats of fluency; negative where the revision reads better


def _refusal(checks: Sequence[Check], revision: Revision) -> str | None:
    return next(filter(None, (check(revision) for check in checks)), None)


class Vetter:
    def __init__(self, draft: Document, settings: Settings, judge: fluency.Judge = fluency.shipped_judge) -> None:
        self._judge, self._register = judge, Register(draft.sentences)
        self._on_any_change = (leaves_speech(draft.located), keeps_literals, keeps_habits(settings.ignored_habits))
        self._on_wording = (
            *self._on_any_change,
            keeps_strength,
            keeps_roles,
            has_sound_parse,
            keeps_terms(draft.sentences),
            self._register.check,
        )

    def rule(self, revisions: Sequence[Revision]) -> list[Ruling]:
        refusals = list(map(self.refusal_of_wording, revisions))
        sound = [revision for revision, refusal in zip(revisions, refusals, strict=True) if not refusal]
        judged = {
            revision: Ruling(None if fluency.is_fluent(revision, cost) else "reads less naturally", cost)
            for revision, cost in zip(sound, fluency.costs(sound, self._judge), strict=True)
        }
        return [judged.get(revision, Ruling(refusal)) for revision, refusal in zip(revisions, refusals, strict=True)]

    def refusal_of_wording(self, revision: Revision) -> str | None:
        """By every check but fluency."""
        return _refusal(self._on_wording, revision)

    def rule_on_notation(self, revision: Revision) -> Ruling:
        """For the same words in another notation, such as "color" or "5%", used throughout the draft."""
        return Ruling(_refusal(self._on_any_change, revision))

    def accept(self, revision: Revision) -> None:
        """Later revisions are judged as adding to this one."""
        self._register.accept(revision)
