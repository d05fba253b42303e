"""Vets a rewrite of a whole sentence: by the checks on any change, by the account of its words, and by entailment."""

from collections.abc import Callable

from anon_lsp.rewriting.vetting.drift.account import accounts_for_words
from anon_lsp.rewriting.vetting.drift.bonds import keeps_mood, keeps_qualifiers, keeps_reference
from anon_lsp.rewriting.vetting.drift.links import keeps_links
from anon_lsp.rewriting.vetting.drift.verbs import keeps_clauses, keeps_forms
from anon_lsp.rewriting.vetting.revision import Check, Revision, for_a_model
from anon_lsp.rewriting.vetting.vetter import Ruling, Vetter

LEAST_ENTAILMENT = 0.99
CHECKS: tuple[Check, ...] = (
    keeps_mood,
    keeps_clauses,
    keeps_forms,
    keeps_links,
    accounts_for_words,
    keeps_qualifiers,
    keeps_reference,
)

# Two texts, and the probability below which the exact one does not matter.
Entailment = Callable[[str, str, float], float]


def rule_on_rewrite(revision: Revision, vetter: Vetter, entailment: Entailment) -> Ruling:
    revision.rebuilt = True
    if refusal := next(filter(None, (check(revision) for check in CHECKS)), None):
        return Ruling(refusal)
    (ruling,) = vetter.rule([revision])
    old, new = for_a_model(revision.old), for_a_model(revision.new)
    if not ruling.refusal and entailment(old, new, LEAST_ENTAILMENT) < LEAST_ENTAILMENT:
        return Ruling("may say something else")
    return ruling
