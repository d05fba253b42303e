"""Rewrites of a sentence's structure and punctuation, each guarded by its parse."""

from anon_lsp.edits.rewrite import PairRule, Rule
from anon_lsp.edits.syntax import commas, complements, connectives, relatives, splitting
from anon_lsp.edits.syntax.joining import join_sentences
from anon_lsp.edits.syntax.patterns import as_rule

PATTERNS = tuple(
    pattern
    for module in (commas, complements, connectives, relatives, splitting)
    for pattern in module.PATTERNS
)
RULES: tuple[Rule, ...] = (as_rule(PATTERNS),)
PAIR_RULES: tuple[PairRule, ...] = (join_sentences,)
