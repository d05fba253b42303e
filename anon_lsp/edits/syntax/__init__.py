"""Rewrites of a sentence's structure and punctuation, each guarded by its parse."""

from anon_lsp.edits.rewrite import PairRule, Rule
from anon_lsp.edits.syntax import (
    adverbials,
    adverbs,
    commas,
    complements,
    connectives,
    coordination,
    demonstratives,
    existentials,
    marks,
    objects,
    participles,
    possessives,
    predicates,
    relatives,
    reporting,
    splitting,
    voice,
)
from anon_lsp.edits.syntax.joining import join_sentences
from anon_lsp.edits.syntax.patterns import as_rule

PATTERNS = tuple(
    pattern
    for module in (
        adverbials,
        adverbs,
        commas,
        complements,
        connectives,
        coordination,
        demonstratives,
        existentials,
        participles,
        predicates,
        marks,
        objects,
        possessives,
        relatives,
        reporting,
        splitting,
        voice,
    )
    for pattern in module.PATTERNS
)
RULES: tuple[Rule, ...] = (as_rule(PATTERNS),)
PAIR_RULES: tuple[PairRule, ...] = (join_sentences,)
