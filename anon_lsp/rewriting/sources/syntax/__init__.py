"""Rewrites of a sentence's structure and punctuation, each guarded by its parse."""

from anon_lsp.rewriting.proposal import PairRule, Rule
from anon_lsp.rewriting.sources.syntax.connectives import adverbs, links, placement, sequels
from anon_lsp.rewriting.sources.syntax.optional import (
    additions,
    complements,
    coordination,
    modifiers,
    pairs,
    participles,
    partners,
    possessives,
    purposes,
)
from anon_lsp.rewriting.sources.syntax.order import (
    auxiliaries,
    clause_order,
    existentials,
    extraposition,
    interruptions,
    objects,
    phrase_order,
    reporting,
    voice,
)
from anon_lsp.rewriting.sources.syntax.patterns import as_rule
from anon_lsp.rewriting.sources.syntax.punctuation import commas, marks, openers
from anon_lsp.rewriting.sources.syntax.reference import (
    agents,
    attributes,
    compounds,
    demonstratives,
    reduction,
    relatives,
)
from anon_lsp.rewriting.sources.syntax.sentences import predicates, splitting, subordination
from anon_lsp.rewriting.sources.syntax.sentences.joining import join_sentences

PATTERNS = (
    *additions.PATTERNS,
    *adverbs.PATTERNS,
    *agents.PATTERNS,
    *attributes.PATTERNS,
    *auxiliaries.PATTERNS,
    *clause_order.PATTERNS,
    *commas.PATTERNS,
    *complements.PATTERNS,
    *compounds.PATTERNS,
    *placement.PATTERNS,
    *coordination.PATTERNS,
    *demonstratives.PATTERNS,
    *existentials.PATTERNS,
    *extraposition.PATTERNS,
    *interruptions.PATTERNS,
    *links.PATTERNS,
    *marks.PATTERNS,
    *modifiers.PATTERNS,
    *objects.PATTERNS,
    *openers.PATTERNS,
    *pairs.PATTERNS,
    *participles.PATTERNS,
    *partners.PATTERNS,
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
PAIR_RULES: tuple[PairRule, ...] = (join_sentences, demonstratives.point_back, sequels.answering_connective)
