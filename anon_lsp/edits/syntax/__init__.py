"""Rewrites of a sentence's structure and punctuation, each guarded by its parse."""

from anon_lsp.edits.rewrite import PairRule, Rule
from anon_lsp.edits.syntax import (
    adverbs,
    clause_order,
    commas,
    complements,
    compounds,
    connectives,
    coordination,
    demonstratives,
    existentials,
    links,
    marks,
    modifiers,
    objects,
    openers,
    pairs,
    participles,
    phrase_order,
    possessives,
    predicates,
    purposes,
    reduction,
    relatives,
    reporting,
    splitting,
    subordination,
    voice,
)
from anon_lsp.edits.syntax.joining import join_sentences
from anon_lsp.edits.syntax.patterns import as_rule

PATTERNS = (
    *adverbs.PATTERNS,
    *clause_order.PATTERNS,
    *commas.PATTERNS,
    *complements.PATTERNS,
    *compounds.PATTERNS,
    *connectives.PATTERNS,
    *coordination.PATTERNS,
    *demonstratives.PATTERNS,
    *existentials.PATTERNS,
    *links.PATTERNS,
    *marks.PATTERNS,
    *modifiers.PATTERNS,
    *objects.PATTERNS,
    *openers.PATTERNS,
    *pairs.PATTERNS,
    *participles.PATTERNS,
    *phrase_order.PATTERNS,
    *possessives.PATTERNS,
    *predicates.PATTERNS,
    *purposes.PATTERNS,
    *reduction.PATTERNS,
    *relatives.PATTERNS,
    *reporting.PATTERNS,
    *splitting.PATTERNS,
    *subordination.PATTERNS,
    *voice.PATTERNS,
)
RULES: tuple[Rule, ...] = (as_rule(PATTERNS),)
PAIR_RULES: tuple[PairRule, ...] = (join_sentences, demonstratives.point_back)
