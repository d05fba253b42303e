"""Proposals for a sentence's structure and punctuation, each guarded by its parse."""

from anon_lsp.rewriting.proposal import PairRule, Rule
from anon_lsp.rewriting.sources.syntax import connectives, optional, punctuation, reference, sentences
from anon_lsp.rewriting.sources.syntax.patterns import as_rule
from anon_lsp.rewriting.sources.syntax.sentences.joining import join_sentences

PATTERNS = (*punctuation.PATTERNS, *sentences.PATTERNS, *connectives.PATTERNS, *optional.PATTERNS, *reference.PATTERNS)

RULES: tuple[Rule, ...] = (as_rule(PATTERNS),)
PAIR_RULES: tuple[PairRule, ...] = (join_sentences,)
